"""Features counted on the user's corpus.

Every count leaves out the instance's own place, and a count of nothing is no feature. A starter label
whose page is missing then looks like any candidate whose terms occur nowhere else.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from costar_core.candidates.coded import whole
from costar_core.features.encoding import Feature
from costar_core.features.lexical import flag, same
from costar_core.features.terms import Terms, group_of

_FREQUENT_HEADING = 4


def _numbers(column: pa.ChunkedArray | pa.Array) -> np.ndarray:
    return np.maximum(whole(column).cast(pa.float64()).fill_null(0).to_numpy(), 0)


def magnitude(counts: pa.ChunkedArray | pa.Array, most: int = 4**8) -> pa.Array:
    """Counts rounded down to a power of 4, and null for none."""
    numbers = _numbers(counts)
    powers = 4 ** (np.log2(np.clip(numbers, 1, most)).astype(np.int64) // 2)
    return pa.array(powers, mask=numbers < 1)


def _balance(left: np.ndarray, right: np.ndarray) -> pa.Array:
    """The rounded log ratio of two counts, and null where both are nothing."""
    return pa.array(np.clip(np.round(np.log((left + 0.5) / (right + 0.5))), -3, 3), mask=left + right < 1)


def _term_features(side: str, instances: pa.Table) -> Iterator[Feature]:
    def column(name: str) -> pa.ChunkedArray:
        return instances[f"{side}_{name}"]

    def feature(group: str, name: str, values: pa.Array) -> Feature:
        return Feature(group, f"the {side}{name}", values, counted=True)

    headings, items, classes, members = (
        _numbers(column(name)) for name in ("as_heading", "as_item", "as_class", "as_member")
    )
    yield feature("structure", " is a frequent heading", flag(headings >= _FREQUENT_HEADING))
    yield feature("infobox", " is the value of an infobox's", column("infobox"))
    yield feature("noun classes", "'s noun class", column("noun_class"))
    yield feature("noun classes", "'s second noun class", column("second_noun_class"))
    yield feature("behaviour", "'s use as a heading against an item", _balance(headings, items))
    yield feature("behaviour", "'s use as a class against a member", _balance(classes, members))
    yield feature("behaviour", "'s uses in definitions and categories", magnitude(column("as_definition")))


def _share(part: np.ndarray, total: np.ndarray) -> pa.Array:
    """A share rounded to a power of 2, and null where there is too little to tell."""
    return pa.array(np.clip(np.round(np.log2((part + 0.2) / (total + 1))), -6, 0), mask=total < 3)


def _head_features(instances: pa.Table) -> Iterator[Feature]:
    together = magnitude(instances["heads_together"], most=16)
    yield Feature("heads", "other sentences with the two heads, about", together, counted=True)
    share = _share(_numbers(instances["head_with_group"]), _numbers(instances["head_places"]))
    yield Feature("heads", "the hypernym's head's share (log₂) of hyponyms of this kind", share, counted=True)


def corpus_features(instances: pa.Table, hypernyms: Terms) -> Iterator[Feature]:
    """The infobox, collocation and noun class features of Table 1, and how the terms behave elsewhere."""
    yield from _term_features("hyponym", instances)
    yield from _term_features("hypernym", instances)
    yield from _head_features(instances)

    def feature(group: str, name: str, values: pa.Array) -> Feature:
        return Feature(group, name, values, counted=True)

    together = _numbers(instances["together"])
    apart = _numbers(instances["hyponym_sentences"]) * _numbers(instances["hypernym_sentences"])
    pmi = np.log2(np.maximum(together * _numbers(instances["sample_size"]), 1) / np.maximum(apart, 1))
    yield feature("collocation", "the terms' PMI in sentences", pa.array(pmi // 3 * 3, mask=together < 1))

    defined_kind = whole(instances["defined_kind"])
    as_defined = same(group_of(defined_kind), group_of(hypernyms.kind).take(hypernyms.rows))
    yield feature("agreement", "the hyponym's own article makes it", defined_kind)
    yield feature("agreement", "the hyponym's own article gives the hypernym's kind", flag(as_defined))
    yield feature("agreement", "the hyponym has this head elsewhere, in", instances["head_elsewhere"])
    yield feature("agreement", "the hyponym has this kind elsewhere, in", instances["kind_elsewhere"])
