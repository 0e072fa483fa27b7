"""The kernel (x·x′ + 1)² on binary features, as a linear model over features and their pairs.

With n shared features the kernel is 1 + 3n + 2·n(n − 1)/2: a constant, a term for each feature and a term
for each pair. Features are ranked by their frequency in training, and each owns a block of weights, with a
cell for every commoner feature. Where those wouldn't fit the budget, the block is folded to a size that
follows its owner's frequency, and random signs make the partners that share a cell cancel out on average.
So the pairs that weigh most are exact, and those of a rare feature lie in one or two cache lines.
"""

from typing import NamedTuple

import numpy as np

from costar_core.compiled import compiled

_CACHE_LINE = 16  # weights
_SMALLEST_BLOCK = 8
_MIX = 2654435761  # Knuth's multiplier


class Rows(NamedTuple):
    """Rows of features: row i is `features[starts[i]:starts[i + 1]]`."""

    starts: np.ndarray
    features: np.ndarray


class PairMap:
    """Where each weight lies: the constant first, then the features by rank, then their blocks."""

    def __init__(self, vocabulary: np.ndarray, sizes: np.ndarray) -> None:
        self.vocabulary = vocabulary
        self.sizes = sizes
        first = -(-(len(vocabulary) + 1) // _SMALLEST_BLOCK) * _SMALLEST_BLOCK
        edges = first + np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
        self.length = int(edges[-1])
        self.blocks = np.column_stack([edges[:-1], sizes - 1]).astype(np.uint32)
        self._slots = np.full((4 << len(vocabulary).bit_length() >> 1, 2), -1, np.int32)
        _fill_slots(self._slots, vocabulary)

    @classmethod
    def of(cls, rows: Rows, budget: int) -> "PairMap":
        """The map for a training set, with about `budget` cells beyond each feature's smallest block."""
        vocabulary, counts = np.unique(rows.features, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        return cls(vocabulary[order], _block_sizes(counts[order], budget))

    def zeros(self) -> np.ndarray:
        """Weights whose smallest blocks never straddle a cache line."""
        weights = np.zeros(self.length + _CACHE_LINE, np.float32)
        skip = -weights.ctypes.data // weights.itemsize % _CACHE_LINE
        return weights[skip : skip + self.length]

    def ranked(self, rows: Rows) -> Rows:
        """The rows as ascending ranks, without repeats and without features that training didn't see."""
        starts = np.zeros(len(rows.starts), np.int64)
        ranks = np.empty(rows.starts[-1] - rows.starts[0], np.uint32)
        scratch = np.zeros((3, np.diff(rows.starts).max(initial=0) + 32), np.int32)
        _rank_rows(self._slots, *rows, starts, ranks, *scratch)
        return Rows(starts, ranks[: starts[-1]])

    def pair_weights(self, weights: np.ndarray, ranks: np.ndarray) -> np.ndarray:
        """What each pair of a ranked row adds to its score, below the diagonal of a square."""
        starts, masks = self.blocks[ranks].T
        signs = np.array([_sign(rank) for rank in ranks], np.float32)
        return np.tril(weights[starts[:, None] + (ranks & masks[:, None])] * signs, -1)


def _block_sizes(counts: np.ndarray, budget: int) -> np.ndarray:
    """Powers of two that follow the counts, none larger than it takes to be exact."""
    exact = np.ceil(np.log2(np.arange(1, len(counts) + 1)))
    wanted = np.log2(counts).round()
    least = np.log2(_SMALLEST_BLOCK)
    for scale in range(budget.bit_length(), -32, -1):
        sizes = 1 << np.maximum(np.minimum(exact, wanted + scale), least).astype(np.int32)
        if sizes.sum(dtype=np.int64) <= budget + _SMALLEST_BLOCK * len(counts):
            break
    return sizes


@compiled
def _fill_slots(slots: np.ndarray, vocabulary: np.ndarray) -> None:
    """Open addressing from feature to rank. Common features go in first, so they are found at once."""
    mask = len(slots) - 1
    for rank in range(len(vocabulary)):
        slot = (vocabulary[rank] * _MIX >> 24) & mask
        while slots[slot, 0] >= 0:
            slot = (slot + 1) & mask
        slots[slot, 0] = vocabulary[rank]
        slots[slot, 1] = rank


@compiled
def _rank_rows(
    slots: np.ndarray,
    starts: np.ndarray,
    features: np.ndarray,
    new_starts: np.ndarray,
    ranks: np.ndarray,
    found: np.ndarray,
    places: np.ndarray,
    ordered: np.ndarray,
) -> None:
    mask = np.uint64(len(slots) - 1)
    end = np.uint64(0)
    for row in range(len(starts) - 1):
        given = features[starts[row] : starts[row + 1]]
        for a in range(len(given)):  # only to fetch the slots together, before branches wait for them
            ordered[a] = slots[np.uint64(given[a] * _MIX >> 24) & mask, 0]
        n = 0
        for feature in given:
            slot = np.uint64(feature * _MIX >> 24) & mask
            while (slots[slot, 0] != feature) & (slots[slot, 0] >= 0):
                slot = (slot + np.uint64(1)) & mask
            found[np.uint64(n)] = slots[slot, 1]
            n += slots[slot, 1] >= 0
        # Sorting by counting smaller ranks has no branch to mispredict, and repeats land on one place.
        for a in range(n):
            places[a], ordered[a] = 0, -1
        for a in range(3):
            found[n + a] = len(slots)  # above every rank
        for b in range(0, n, 4):
            p, q, r, s = found[b], found[b + 1], found[b + 2], found[b + 3]
            for a in range((n + 31) & -32):  # whole vectors
                places[a] += (p < found[a]) + (q < found[a]) + (r < found[a]) + (s < found[a])
        for a in range(n):
            ordered[np.uint64(places[a])] = found[a]
        for a in range(n):
            ranks[end] = ordered[a]
            end += np.uint64(ordered[a] >= 0)
        new_starts[row + 1] = end


@compiled
def _sign(rank: np.uint32) -> np.float32:
    mixed = np.int64(rank) * _MIX & 0x7FFFFFFF
    return np.float32(1 - ((mixed ^ mixed >> 15) * _MIX >> 29 & 2))


@compiled
def score_row(weights: np.ndarray, blocks: np.ndarray, ranks: np.ndarray, scratch: np.ndarray) -> float:
    """The decision value of a ranked row."""
    starts, masks, n = scratch[0], scratch[1], len(ranks)
    total = weights[0]
    for a in range(n):
        starts[a], masks[a] = blocks[ranks[a], 0], blocks[ranks[a], 1]
        total += weights[ranks[a] + np.uint32(1)]

    def cell(owner: int, partner: np.uint32) -> int:
        return starts[owner] + (partner & masks[owner])

    # The inner loops go across blocks, so that their cache misses overlap. Four partners share a loop where
    # they can, since each loop's end is mispredicted. Unsigned positions need no check for a negative one.
    for b in range(n % 4):
        p, of_p = ranks[b], np.float32(0)
        for a in range(np.uint64(b + 1), np.uint64(n)):
            of_p += weights[cell(a, p)]
        total += of_p * _sign(p)
    for b in range(n % 4, n, 4):
        p, q, r, s = ranks[b], ranks[b + 1], ranks[b + 2], ranks[b + 3]
        of_p = weights[cell(b + 1, p)] + weights[cell(b + 2, p)] + weights[cell(b + 3, p)]
        of_q = weights[cell(b + 2, q)] + weights[cell(b + 3, q)]
        of_r, of_s = weights[cell(b + 3, r)], np.float32(0)
        for a in range(np.uint64(b + 4), np.uint64(n)):
            of_p += weights[cell(a, p)]
            of_q += weights[cell(a, q)]
            of_r += weights[cell(a, r)]
            of_s += weights[cell(a, s)]
        total += of_p * _sign(p) + of_q * _sign(q) + of_r * _sign(r) + of_s * _sign(s)
    return total


@compiled
def add_row(
    weights: np.ndarray, blocks: np.ndarray, ranks: np.ndarray, scratch: np.ndarray, step: float
) -> None:
    """Adds `step` times the kernel of this row to every decision value. The loops are `score_row`'s."""
    starts, masks, n = scratch[0], scratch[1], len(ranks)
    weights[0] += step
    for a in range(n):
        starts[a], masks[a] = blocks[ranks[a], 0], blocks[ranks[a], 1]
        weights[ranks[a] + np.uint32(1)] += 3 * step
    change = np.float32(2 * step)

    for b in range(n % 4):
        p, to_p = ranks[b], change * _sign(ranks[b])
        for a in range(np.uint64(b + 1), np.uint64(n)):
            weights[starts[a] + (p & masks[a])] += to_p
    for b in range(n % 4, n, 4):
        p, q, r, s = ranks[b], ranks[b + 1], ranks[b + 2], ranks[b + 3]
        to_p, to_q, to_r, to_s = change * _sign(p), change * _sign(q), change * _sign(r), change * _sign(s)
        for a in range(1, 4):
            weights[starts[b + a] + (p & masks[b + a])] += to_p
        for a in range(2, 4):
            weights[starts[b + a] + (q & masks[b + a])] += to_q
        weights[starts[b + 3] + (r & masks[b + 3])] += to_r
        for a in range(np.uint64(b + 4), np.uint64(n)):
            start, mask = starts[a], masks[a]
            weights[start + (p & mask)] += to_p
            weights[start + (q & mask)] += to_q
            weights[start + (r & mask)] += to_r
            weights[start + (s & mask)] += to_s
