"""A forest as arrays, and its ancestor-descendant pairs as positions in them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from costar_core.candidates.coded import for_rows, is_among
from costar_core.candidates.items import Item
from costar_core.candidates.trees import Forest

_PATH_SEPARATOR = " > "


class Nodes:
    """One array for each field of a node."""

    def __init__(self, forest: Forest) -> None:
        self._language = language = forest.language
        parents, kinds, wrappers, items = zip(*forest.nodes, strict=True)
        self._fields = {"parent": parents, "kind": kinds, "wrapper": wrappers}
        self._fields.update(zip(Item._fields, zip(*items, strict=True), strict=True))
        self._columns: dict[str, pa.DictionaryArray] = {}
        self.size = len(forest.nodes)
        self.parent = np.array(self._fields["parent"], dtype=np.int32)
        self.terms: tuple[str, ...] = self._fields["term"]
        self.term = self.column("term")
        self.is_named = ~self.has("term", "")
        page = np.cumsum(self.parent < 0) - 1
        self.root = np.flatnonzero(self.parent < 0)[page]
        self.document = pa.array(forest.documents.values(), pa.string()).dictionary_encode().take(page)

        self.children = np.bincount(self.parent[self.parent >= 0], minlength=self.size)
        self._inner = np.flatnonzero(self.children).tolist()
        hypernyms = {self.terms[node] for node in self._inner} - {""}
        empty = set(filter(language.is_empty_hypernym, hypernyms))
        self.is_empty_hypernym = np.zeros(self.size, dtype=bool)
        self.is_empty_hypernym[[node for node in self._inner if self.terms[node] in empty]] = True
        classes = {
            term: [language.term(part, "class") for part in language.joined_classes(term)]
            for term in hypernyms
        }
        self.joined = {node: parts for node in self._inner if (parts := classes.get(self.terms[node]))}

    def column(self, field: str) -> pa.DictionaryArray:
        """A field of text."""
        if field not in self._columns:
            self._columns[field] = pa.array(self._fields[field], pa.string()).dictionary_encode()
        return self._columns[field]

    def has(self, field: str, *values: str) -> np.ndarray:
        """Which nodes have one of these values."""
        return is_among(self.column(field), *values)

    def add_terms(self, terms: list[str]) -> None:
        """Appends hypernyms that are no node's whole term to `term`."""
        known = self.term.dictionary
        added = pa.array(np.arange(len(known), len(known) + len(terms), dtype=np.int32))
        self.term = pa.DictionaryArray.from_arrays(
            pa.concat_arrays([self.term.indices, added]),
            pa.concat_arrays([known, pa.array(terms, pa.string())]),
        )

    @cached_property
    def sense(self) -> pa.Array:
        """The article that each node links to."""
        return pa.array(self._fields["sense"], pa.string())

    @cached_property
    def key(self) -> pa.DictionaryArray:
        """The key of each of `term`, which spelling variants share."""
        return for_rows(self._language.keys(self.term.dictionary), self.term)

    def paths(self, inner: np.ndarray) -> pa.DictionaryArray:
        """For nodes with children, the terms from the title down to each."""
        paths: dict[int, str] = {-1: ""}
        parents = self._fields["parent"]
        for node in self._inner:
            above, term = paths[parents[node]], self.terms[node]
            paths[node] = above + _PATH_SEPARATOR + term if above and term else above or term
        return (
            pa.array(paths.values(), pa.string())
            .dictionary_encode()
            .take(np.cumsum(self.children > 0)[inner])
        )


class Pairs(NamedTuple):
    """Positions of nodes. `hypernym` is a position in `Nodes.term`: `above`, unless that was split."""

    below: np.ndarray
    above: np.ndarray
    hypernym: np.ndarray
    child: np.ndarray  # the node under `above` on the way down
    distance: np.ndarray

    def where(self, rows: np.ndarray) -> "Pairs":
        """Some of the pairs."""
        return Pairs(*(column[rows] for column in self))


def ancestor_pairs(nodes: Nodes) -> Pairs:
    """Every named node with each named node above it, the nearest first."""
    # A column's header says what its cells are, and is no instance of the headings above the table.
    below: np.ndarray = np.flatnonzero(nodes.is_named & ~nodes.has("kind", "column"))
    child = below
    steps: list[tuple[np.ndarray, ...]] = []
    while True:
        has_parent = nodes.parent[child] >= 0
        below, child = below[has_parent], child[has_parent]
        above = nodes.parent[child]
        steps.append((below, above, above, child, np.full(len(below), len(steps) + 1)))
        if not len(below):
            break
        child = above
    pairs = Pairs(*map(np.concatenate, zip(*steps, strict=True)))
    pairs = pairs.where(nodes.is_named[pairs.above])
    return pairs.where(np.argsort(pairs.below, kind="stable"))
