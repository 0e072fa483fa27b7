"""Named features, and the sparse binary matrix that they become."""

import zlib
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_matrix

from costar_core.compiled import compiled
from costar_core.features.hashing import FEATURE_SPACE, salted_ids, whole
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
        ids = salted_ids(whole(self.values), zlib.crc32(self.name.encode()) << 24)
        return ids if self.rows is None else ids.take(self.rows)

    def words(self, row: int) -> str:
        """The feature of one instance, for a person."""
        value = self.values[row if self.rows is None else int(self.rows[row])].as_py()
        return in_words(self.name, value)


class FeatureIds:
    """Some instances' features, hashed once for all the matrices that are made of them."""

    def __init__(self, features: Iterable[Feature]) -> None:
        kept = [feature for feature in features if feature.values.null_count < max(len(feature.values), 1)]
        self._groups = [feature.group for feature in kept]
        self._values = np.array([_COUNTED if feature.counted else 1 for feature in kept], np.int8)
        self._ids = np.stack([feature.ids() for feature in kept])

    def matrix(self, groups: Collection[str], rows: np.ndarray | None = None) -> csr_matrix:
        """The features of the given groups, for the instances with these numbers or for all."""
        rows = np.arange(self._ids.shape[1]) if rows is None else rows
        wanted = np.flatnonzero([group in groups for group in self._groups])
        starts = np.zeros(len(rows) + 1, np.int64)
        room = len(rows) * len(wanted)  # what stays untouched takes no memory
        columns, values = np.empty(room, np.int32), np.empty(room, np.int8)
        _pack(self._ids, self._values, wanted, rows, starts, columns, values)
        end = starts[-1]
        return csr_matrix((values[:end], columns[:end], starts), shape=(len(rows), FEATURE_SPACE))


@compiled
def _pack(
    ids: np.ndarray,
    feature_values: np.ndarray,
    wanted: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
) -> None:
    end = np.uint64(0)
    for number in range(len(rows)):
        row = np.uint64(rows[number])
        for feature in wanted:
            column = ids[np.uint64(feature), row]
            columns[end], values[end] = column, feature_values[np.uint64(feature)]
            end += np.uint64(column != 0)  # an absent feature is overwritten, which needs no branch
        starts[number + 1] = end


def without_counted(matrix: csr_matrix, masked: np.ndarray) -> csr_matrix:
    """A matrix of `FeatureIds` in which the marked instances have lost their counted features."""
    matrix = matrix.copy()
    matrix.data *= (matrix.data != _COUNTED) | np.repeat(~masked, np.diff(matrix.indptr))
    matrix.eliminate_zeros()
    return matrix
