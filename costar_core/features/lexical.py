"""Features that a pair's terms give by themselves, which both views share."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.features.encoding import Feature
from costar_core.features.hashing import distinct
from costar_core.features.terms import Terms, group_of

_LENGTHS = np.array([0, 1, 2, 3, 4, 6, 9, 13, 20, 32])
_WORDS_OF_A_HYPERNYM = 4


def _term_features(side: str, terms: Terms) -> Iterator[Feature]:
    def feature(group: str, name: str, values: pa.Array) -> Feature:
        return Feature(group, f"{side}{name}", values, terms.rows)

    head = terms.head_position
    first = np.where(head > 0, 0, -1)
    yield feature("lexical", "", terms.keys)
    yield feature("lexical", "'s head", terms.head)
    yield feature("lexical", "'s head's part of speech", terms.tag(head))
    yield feature("lexical", "'s first word", terms.word(first))
    yield feature("lexical", "'s first part of speech", terms.tag(first))
    yield feature("lexical", "'s word before the head", terms.word(np.where(head > 1, head - 1, -1)))
    yield feature("lexical", "'s word after the head", terms.word(head + 1))
    yield feature("lexical", "'s parts of speech", terms.tags)

    letters = pc.utf8_length(terms.text).to_numpy()
    yield feature("shape", "'s letters, at least", pa.array(_LENGTHS[np.digitize(letters, _LENGTHS) - 1]))
    yield feature("shape", "'s shape", terms.shape)
    yield feature("shape", "'s ending", terms.ending)
    yield feature("kinds", "'s kind", terms.kind)
    yield feature("kinds", "'s broad kind", group_of(terms.kind).fill_null("unknown"))
    yield feature("kinds", "'s first word's kind", terms.kind_of(terms.word(first)))


def _combined(name: str, lower: pa.Array, upper: pa.Array, hyponyms: Terms, hypernyms: Terms) -> Feature:
    """Two kinds as one feature, which lets the kernel pair both with a third."""
    (lows, low_rows), (ups, up_rows) = (distinct(kinds.fill_null("unknown")) for kinds in (lower, upper))
    values = pa.array(map(" under ".join, product(lows.to_pylist(), ups.to_pylist())), pa.string())
    return Feature("kinds", name, values, low_rows[hyponyms.rows] * len(ups) + up_rows[hypernyms.rows])


def flag(holds: np.ndarray) -> pa.Array:
    """A feature's values for something that holds or doesn't."""
    return pa.array(holds, pa.bool_(), mask=~holds)


def same(left: pa.Array, right: pa.Array) -> np.ndarray:
    """Where two columns have the same value, and it isn't null."""
    return pc.equal(left, right).fill_null(False).to_numpy(zero_copy_only=False)


def lexical_features(hyponyms: Terms, hypernyms: Terms) -> Iterator[Feature]:
    """LF1 to LF3 of the 2009 paper, and the terms' shapes and kinds."""
    yield from _term_features("the hyponym", hyponyms)
    yield from _term_features("the hypernym", hypernyms)

    def shared(lower: pa.Array, upper: pa.Array) -> np.ndarray:
        return same(lower.take(hyponyms.rows), upper.take(hypernyms.rows))

    same_head = hyponyms.head_ids[hyponyms.rows] == hypernyms.head_ids[hypernyms.rows]
    longer = hyponyms.word_count[hyponyms.rows] > hypernyms.word_count[hypernyms.rows]
    yield Feature("lexical", "the terms share their head", flag(same_head))
    yield Feature("lexical", "the hyponym adds words to the same head", flag(same_head & longer))
    yield Feature("shape", "the terms end alike", flag(shared(hyponyms.ending, hypernyms.ending)))
    yield Feature("shape", "the terms start alike", flag(shared(hyponyms.word(0), hypernyms.word(0))))
    for position in range(_WORDS_OF_A_HYPERNYM):
        yield Feature("lexical", "a word of the hypernym", hypernyms.word(position), hypernyms.rows)
    lower, upper = group_of(hyponyms.kind), group_of(hypernyms.kind)
    yield _combined("the terms' kinds", hyponyms.kind, hypernyms.kind, hyponyms, hypernyms)
    yield _combined("the terms' broad kinds", lower, upper, hyponyms, hypernyms)
    yield Feature("kinds", "the terms are of one kind", flag(shared(hyponyms.kind, hypernyms.kind)))
    yield Feature("kinds", "the terms are of one broad kind", flag(shared(lower, upper)))
