"""Noun classes by EM on the mixture p(noun, context) = Σ p(class) p(noun | class) p(context | class)."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from costar_core.compiled import compiled

MAX_NOUNS = 40_000
MAX_CONTEXTS = 10_000
MEMBERSHIP = 0.2  # a noun has the classes with p(class | noun) of at least this
_NOUNS_A_CLASS = 20
_ITERATIONS = 12
_FLOOR = np.float32(1e-12)  # keeps products clear of subnormal numbers, which are very slow


def learn_noun_classes(counts: pa.Table, max_classes: int, seed: int) -> pa.Table:
    """From (noun, context, count) in any order to (noun, classes), with the likeliest class first.

    Nouns and contexts may be of any type. A noun outside the most frequent ones, with no context that
    another noun shares, or with no likely class, gets no row.
    """
    nouns, matrix = _count_matrix(counts.filter(pc.field("count") > 0))
    classes = min(max_classes, max(2, len(nouns) // _NOUNS_A_CLASS), len(nouns), 2**15)
    membership = _expectation_maximisation(matrix, classes, seed) if classes else np.empty((0, 0))
    noun, noun_class = np.nonzero(membership >= MEMBERSHIP)
    order = np.lexsort([-membership[noun, noun_class], noun])
    members, starts = np.unique(noun, return_index=True)
    lists = pa.ListArray.from_arrays(np.append(starts, len(noun)), noun_class[order].astype(np.int16))
    return pa.table({"noun": nouns.take(members), "classes": lists})


def _count_matrix(counts: pa.Table) -> tuple[pa.Array, sparse.csr_array]:
    """Nouns by contexts, both sorted, so that the order of the input doesn't matter."""
    nouns, contexts = (pc.unique(counts[name]).sort() for name in ("noun", "context"))
    cells = pc.index_in(counts["noun"], nouns).to_numpy(), pc.index_in(counts["context"], contexts).to_numpy()
    matrix = sparse.csr_array((counts["count"].to_numpy(), cells), shape=(len(nouns), len(contexts)))
    spread = np.bincount(matrix.indices, minlength=len(contexts))
    matrix = matrix[:, _largest(spread * (spread > 1), MAX_CONTEXTS)]
    kept = _largest(matrix.sum(axis=1), MAX_NOUNS)
    return nouns.take(kept), matrix[kept].astype(np.float32)


def _largest(totals: np.ndarray, limit: int) -> np.ndarray:
    return np.sort(np.argsort(-totals, kind="stable")[: min(limit, np.count_nonzero(totals))])


def _expectation_maximisation(matrix: sparse.csr_array, classes: int, seed: int) -> np.ndarray:
    """p(class | noun). Each class starts from one noun's contexts: random values take many more steps."""
    random = np.random.default_rng(seed)
    totals = matrix.sum(axis=1, dtype=np.float64)
    founders = random.choice(len(totals), classes, replace=False, p=totals / totals.sum())
    expected = np.ascontiguousarray(matrix[founders].toarray().T) / totals[founders].astype(np.float32)
    background = (matrix.sum(axis=0) / totals.sum()).astype(np.float32)
    expected += background[:, None] * (0.5 + random.random(expected.shape, np.float32))
    membership = np.full((len(totals), classes), 1 / classes, np.float32)
    cells = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64), matrix.data
    for _ in range(_ITERATIONS):
        expected += _FLOOR
        emission = np.maximum(expected / expected.sum(axis=0), _FLOOR)  # p(context | class)
        expected[:] = 0
        _step(*cells, membership, emission, expected, np.empty(classes, np.float32))
    return membership


@compiled
def _step(
    starts: np.ndarray,
    contexts: np.ndarray,
    counts: np.ndarray,
    membership: np.ndarray,
    emission: np.ndarray,
    expected: np.ndarray,
    shares: np.ndarray,
) -> None:
    """Shares each count among the classes, updating the nouns in place and adding up the contexts."""
    for noun in range(len(membership)):
        prior = membership[noun]
        shares[:] = 0
        total = np.float32(0)
        for cell in range(starts[noun], starts[noun + 1]):
            emitted, seen = emission[contexts[cell]], expected[contexts[cell]]
            scale = counts[cell] / np.dot(prior, emitted)
            for k in range(len(prior)):
                share = scale * prior[k] * emitted[k]
                shares[k] += share
                seen[k] += share
            total += counts[cell]
        for k in range(len(prior)):
            prior[k] = shares[k] / total + _FLOOR
