"""Named features, and the sparse binary matrix that they become."""

import zlib
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_matrix

from costar_core.candidates.coded import whole
from costar_core.compiled import compiled
from costar_core.features.hashing import FEATURE_SPACE, salted_ids
from costar_core.features.wording import in_words

#: A matrix's value for a feature that is `counted`. Any other has 1, and a classifier takes both as 1.
_COUNTED = 2


class Feature(NamedTuple):
    """One thing known of every instance. A null value is no feature at all."""

    group: str
    name: str
    values: pa.Array | pa.ChunkedArray
    #: Each instance's place in `values`, for what is worked out once a distinct term.
    rows: np.ndarray | None = None
    #: Whether it is counted on the user's corpus, where a starter label's terms may be missing.
    counted: bool = False

    def ids(self) -> np.ndarray:
        """A column number for each instance, or 0 where it lacks the feature."""
        return self.value_ids() if self.rows is None else self.value_ids().take(self.rows)

    def value_ids(self) -> np.ndarray:
        """A column number for each of `values`, or 0 for null."""
        return salted_ids(whole(self.values), zlib.crc32(self.name.encode()) << 24)

    def words(self, row: int) -> str:
        """The feature of one instance, for a person."""
        value = self.values[row if self.rows is None else int(self.rows[row])].as_py()
        return in_words(self.name, value)


class FeatureIds:
    """Some instances' features, hashed once for all the matrices that are made of them."""

    def __init__(self, features: Iterable[Feature]) -> None:
        kept = [feature for feature in features if feature.values.null_count < max(len(feature.values), 1)]
        self._groups = [feature.group for feature in kept]
        own_places = np.arange(len(kept[0].values if kept[0].rows is None else kept[0].rows))
        # A term's features share their `rows`, and so do a column's facts.
        places = {id(feature.rows): own_places if feature.rows is None else feature.rows for feature in kept}
        self._places = np.column_stack(list(places.values())).astype(np.uint32)
        ends = np.cumsum([len(feature.values) for feature in kept])
        self._ids = np.empty(ends[-1], np.int32)
        self._features = np.empty((len(kept), 3), np.uint32)
        for number, (feature, end) in enumerate(zip(kept, ends, strict=True)):
            start = end - len(feature.values)
            self._ids[start:end] = feature.value_ids()
            value = _COUNTED if feature.counted else 1
            self._features[number] = start, list(places).index(id(feature.rows)), value

    def matrix(self, groups: Collection[str], rows: np.ndarray | None = None) -> csr_matrix:
        """The features of the given groups, for the instances with these numbers or for all."""
        places = self._places if rows is None else self._places[rows]
        wanted = self._features[[group in groups for group in self._groups]]
        starts = np.zeros(len(places) + 1, np.int64)
        room = len(places) * len(wanted)  # what stays untouched takes no memory
        columns, values = np.empty(room, np.int32), np.empty(room, np.int8)
        _pack(self._ids, wanted, places, starts, columns, values)
        end = starts[-1]
        return csr_matrix((values[:end], columns[:end], starts), shape=(len(places), FEATURE_SPACE))


@compiled
def _pack(
    ids: np.ndarray,
    features: np.ndarray,
    places: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
) -> None:
    """A feature is where its ids start, which of a row's places picks one of them, and its matrix value."""
    end = np.uint64(0)
    for row in range(len(places)):
        for feature in range(len(features)):
            column = ids[features[feature, 0] + places[row, features[feature, 1]]]
            columns[end], values[end] = column, features[feature, 2]
            end += np.uint64(column != 0)  # an absent feature is overwritten, which needs no branch
        starts[row + 1] = end


def without_counted(matrix: csr_matrix, masked: np.ndarray) -> csr_matrix:
    """A matrix of `FeatureIds` in which the marked instances have lost their counted features."""
    matrix = matrix.copy()
    matrix.data *= (matrix.data != _COUNTED) | np.repeat(~masked, np.diff(matrix.indptr))
    matrix.eliminate_zeros()
    return matrix
