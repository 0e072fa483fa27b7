"""R_S: the pairs whose terms are both in the category system, where neither is an ancestor of the other."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from costar_core.compiled import compiled


class CategoryGraph:
    """Terms and their categories. An article and a category of the same term are one node.

    `categories` has the columns `page` and `category`, of any one type, and `hidden` lists the categories
    that don't count. Integer ids take the least memory.
    """

    def __init__(self, categories: pa.Table, hidden: pa.Array | pa.ChunkedArray) -> None:
        pages, parents = categories["page"], categories["category"]
        hidden = hidden.cast(pages.type)
        visible = pc.invert(pc.or_(pc.is_in(pages, hidden), pc.is_in(parents, hidden)))
        ends = pa.chunked_array([*pages.filter(visible).chunks, *parents.filter(visible).chunks], pages.type)
        self._terms = pc.unique(ends)
        children, parents = self._nodes(ends).reshape(2, -1)
        links = sparse.csr_array(
            (np.ones(len(children), bool), (children, parents)), shape=(len(self._terms), len(self._terms))
        )
        self._starts, self._parents = (
            links.indptr.astype(np.int64),
            links.indices.astype(np.int32, copy=False),
        )

    def unrelated(self, pairs: pa.Table, depth: int) -> np.ndarray:
        """Marks the (hyponym, hypernym) rows in R_S. An ancestor is at most `depth` links up.

        Each call indexes the graph's terms anew, so pass millions of pairs at a time.
        """
        terms = pa.chunked_array([*pairs["hyponym"].chunks, *pairs["hypernym"].chunks], pairs["hyponym"].type)
        hyponyms, hypernyms = self._nodes(terms).reshape(2, -1)
        unrelated = (hyponyms >= 0) & (hypernyms >= 0) & (hyponyms != hypernyms)
        is_category = np.zeros(len(self._terms), bool)
        is_category[self._parents] = True
        for lower, upper in ((hyponyms, hypernyms), (hypernyms, hyponyms)):
            rows = np.flatnonzero(unrelated)
            rows = rows[is_category[upper[rows]]]
            rows = rows[np.argsort(lower[rows])]
            unrelated[rows] = ~self._are_ancestors(lower[rows], upper[rows], depth)
        return unrelated

    def _nodes(self, terms: pa.ChunkedArray) -> np.ndarray:
        nodes: np.ndarray = pc.index_in(terms.cast(self._terms.type), self._terms).fill_null(-1).to_numpy()
        return nodes

    def _are_ancestors(self, lower: np.ndarray, upper: np.ndarray, depth: int) -> np.ndarray:
        found = np.empty(len(lower), bool)
        reached_from, queue = np.full((2, len(self._terms)), -1, np.int32)
        _search_upwards(self._starts, self._parents, lower, upper, depth, reached_from, queue, found)
        return found


@compiled
def _search_upwards(
    starts: np.ndarray,
    parents: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    depth: int,
    reached_from: np.ndarray,
    queue: np.ndarray,
    found: np.ndarray,
) -> None:
    """One breadth-first search for each distinct term of `lower`, which is sorted."""
    for row in range(len(lower)):
        origin = lower[row]
        if row == 0 or origin != lower[row - 1]:
            queue[0] = origin
            reached_from[origin] = origin
            head, tail = 0, 1
            for _ in range(depth):
                level = queue[head:tail]
                head = tail
                for node in level:
                    for parent in parents[starts[node] : starts[node + 1]]:
                        if reached_from[parent] != origin:
                            reached_from[parent] = origin
                            queue[tail] = parent
                            tail += 1
        found[row] = reached_from[upper[row]] == origin
