"""What the layout says about a pair, as the classifier's `name=value` facts.

A hyponym's facts describe its item and its list, and a hypernym's its node, so both are built once a node.
"""

import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.coded import choice, codes, for_rows, is_among, where
from costar_core.candidates.nodes import Nodes, Pairs
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of

_SIZES = ([2, 4, 8, 20, 60], ["1", "2-3", "4-7", "8-19", "20-59", "60+"])
_SHARES = ([0.01, 0.4, 0.8], ["none", "few", "half", "most"])
_DISTANCES = ([2, 3, 4], ["1", "2", "3", "4+"])


def _bucket(values: np.ndarray, scale: tuple[list, list[str]]) -> pa.DictionaryArray:
    edges, names = scale
    return choice(np.searchsorted(edges, values, side="right"), *names)


def unless(values: pa.DictionaryArray, usual: str) -> pa.DictionaryArray:
    """A fact that is left out where it has its usual value."""
    return where(~is_among(values, usual), values)


def _combinations(columns: Iterable[pa.DictionaryArray]) -> tuple[np.ndarray, np.ndarray]:
    """A row with each distinct combination of values, and the number of each row's combination."""
    numbers, bound = np.zeros(1, np.int64), 1
    for column in columns:
        width = len(column.dictionary) + 1
        if bound * width >= 1 << 63:
            numbers, bound = np.unique(numbers, return_inverse=True)[1], len(numbers)
        numbers, bound = numbers * width + codes(column) + 1, bound * width
    combinations = pa.array(numbers).dictionary_encode()
    examples = np.empty(len(combinations.dictionary), np.int64)
    examples[codes(combinations)] = np.arange(len(numbers))
    return examples, codes(combinations)


def join_facts(**facts: pa.DictionaryArray) -> pa.DictionaryArray:
    """Facts as one string a row. A null value leaves its fact out, and the first fact has none."""
    examples, rows = _combinations(facts.values())
    items = [
        pc.binary_join_element_wise(name, values.take(examples).dictionary_decode(), "=")
        for name, values in facts.items()
    ]
    return pa.DictionaryArray.from_arrays(
        rows, pc.binary_join_element_wise(*items, "|", null_handling="skip")
    )


def _without(pattern: str, texts: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(texts, pattern, "")


def endings(terms: pa.DictionaryArray, language: Language) -> pa.DictionaryArray:
    """Each term's head word or suffix, in lower case; empty for a term without letters."""
    markup, text = markup_of(language), pc.utf8_lower(terms.dictionary)
    # Cutting what is around the ending is several times as fast as capturing it.
    if markup.after_head:
        text = _without(markup.after_head, _without(r"^\PL+", text))
    text = pc.utf8_slice_codeunits(_without(r"\PL+$", text), -markup.ending_letters)
    return for_rows(_without(r"^.*\PL", text) if markup.ending_letters > 1 else text, terms)


class _Lists:
    """Siblings of one kind, which a reader takes as one list."""

    def __init__(self, nodes: Nodes, language: Language) -> None:
        kinds = nodes.column("kind")
        place = (nodes.parent.astype(np.int64) + 1) * len(kinds.dictionary) + codes(kinds)
        _, self.of_node, self.sizes = np.unique(place, return_inverse=True, return_counts=True)
        encoded = endings(nodes.term, language)
        self.endings, self.ending = encoded.dictionary, codes(encoded)
        cells = self._cell(np.arange(nodes.size), np.arange(nodes.size))
        self._cells, self._counts = np.unique(cells[nodes.is_named], return_counts=True)

    def _cell(self, members: np.ndarray, terms: np.ndarray) -> np.ndarray:
        return self.of_node[members] * len(self.endings) + self.ending[terms]

    def share(self, holds: np.ndarray) -> np.ndarray:
        """For each node, the share of its list of which something holds."""
        return (np.bincount(self.of_node, holds) / self.sizes)[self.of_node]

    def share_ending_like(self, members: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """For each member, the share of its list that ends as the given term does."""
        cells = self._cell(members, terms)
        found = np.searchsorted(self._cells, cells).clip(max=len(self._cells) - 1)
        return (self._cells[found] == cells) * self._counts[found] / self.sizes[self.of_node[members]]

    def commonest_ending(self) -> np.ndarray:
        """For each node, the ending that at least two and a third of its list have, or -1."""
        lists, ending = np.divmod(self._cells, len(self.endings))
        # Ties go to the first in the alphabet, so that other pages of the batch have no say.
        rank = np.asarray(pc.rank(self.endings)).astype(np.int64)
        order = np.lexsort((rank[ending], -self._counts, lists))
        best = order[np.unique(lists[order], return_index=True)[1]]
        best = best[(self._counts[best] >= 2) & (3 * self._counts[best] >= self.sizes[lists[best]])]
        commonest = np.full(len(self.sizes), -1)
        commonest[lists[best]] = ending[best]
        return commonest[self.of_node]


def _counts_from_root(nodes: Nodes, holds: np.ndarray) -> np.ndarray:
    """For each node, of how many of itself and its ancestors something holds."""
    total, above = holds.astype(np.int32), nodes.parent.copy()
    while (rows := np.flatnonzero(above >= 0)).size:
        total[rows] += holds[above[rows]]
        above[rows] = nodes.parent[above[rows]]
    return total


def _between(nodes: Nodes, pairs: Pairs, language: Language) -> pa.DictionaryArray:
    """The weightiest thing that stands between the two nodes."""
    region = re.compile(markup_of(language).region)
    inner = np.flatnonzero(nodes.children)
    is_region = np.zeros(nodes.size, dtype=bool)
    is_region[inner] = [region.fullmatch(nodes.terms[node]) is not None for node in inner.tolist()]
    is_real = nodes.is_named & ~is_region & ~nodes.is_empty_hypernym & ~nodes.has("kind", "column")
    is_heading = nodes.has("kind", "heading")
    is_item = (is_real & ~is_heading) | nodes.has("form", "sentence", "citation", "enumeration")
    weight = (pairs.distance > 1).astype(np.int8)
    is_term = nodes.has("kind", "term")
    by_weight = [is_region, is_real & is_heading, is_item & is_term, is_item & ~is_term]
    for rank, holds in enumerate(by_weight, 2):
        total = _counts_from_root(nodes, holds)
        weight[total[nodes.parent[pairs.below]] > total[pairs.above]] = rank
    return choice(weight, None, "index", "region", "heading", "term", "item")


def layout_facts(nodes: Nodes, pairs: Pairs, language: Language) -> dict[str, pa.Array]:
    """The three columns of facts."""
    if not len(pairs.below):
        return {}
    lists = _Lists(nodes, language)
    commonest = lists.commonest_ending()
    kind, wrapper = nodes.column("kind"), unless(nodes.column("wrapper"), "")
    node = choice(np.where(nodes.parent < 0, 0, 1 + (nodes.children == 0)), "root", "inner", "leaf")
    is_joined = np.zeros(nodes.size, dtype=bool)
    is_joined[list(nodes.joined)] = True
    hyponym = join_facts(
        kind=kind,
        node=node,
        wrapper=wrapper,
        form=nodes.column("form"),
        before=unless(nodes.column("before"), "none"),
        after=nodes.column("after"),
        size=_bucket(lists.sizes[lists.of_node], _SIZES),
        links=_bucket(lists.share(np.asarray(nodes.sense.is_valid())), _SHARES),
        prose=choice(lists.share(nodes.has("form", "sentence", "citation")) >= 0.25, None, "yes"),
        ending=pa.DictionaryArray.from_arrays(commonest, lists.endings, mask=commonest < 0),
        alike=choice((commonest >= 0) * (1 + (commonest == lists.ending[: nodes.size])), None, "no", "yes"),
    )
    hypernym = join_facts(
        kind=kind,
        node=node,
        wrapper=wrapper,
        form=unless(nodes.column("form"), "plain"),
        after=unless(nodes.column("after"), "none"),
        page=choice(~nodes.has("wrapper", "")[nodes.root], None, "list"),
    )
    was_split = pairs.hypernym != pairs.above
    pair = join_facts(
        distance=_bucket(pairs.distance, _DISTANCES),
        between=_between(nodes, pairs, language),
        heads=unless(_bucket(lists.share_ending_like(pairs.below, pairs.hypernym), _SHARES), "none"),
        joined=choice(is_joined[pairs.above] * (1 + was_split), None, "whole", "split"),
    )
    return {
        "hyponym_facts": hyponym.take(pairs.below),
        "hypernym_facts": hypernym.take(pairs.above),
        "pair_facts": pair,
    }
