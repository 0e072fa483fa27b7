"""Columns of strings that repeat, held as a dictionary and codes, so that each string is worked on once."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

CODED = pa.dictionary(pa.int32(), pa.string())


def whole(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """A column in one piece."""
    if isinstance(column, pa.ChunkedArray):
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return column


def coded(column: pa.Array | pa.ChunkedArray) -> pa.DictionaryArray:
    """A column in one piece, whose dictionary has each of its strings once, and no other."""
    column = whole(column)
    if not pa.types.is_dictionary(column.type):
        return column.cast(pa.string()).dictionary_encode()
    used = column.indices.dictionary_encode()
    return column.dictionary.take(used.dictionary).dictionary_encode().take(used.indices)


def for_rows(values: pa.Array, column: pa.DictionaryArray) -> pa.DictionaryArray:
    """Each row's value, given one for each string in the column's dictionary."""
    return values.dictionary_encode().take(column.indices)


def codes(column: pa.DictionaryArray) -> np.ndarray:
    """Each row's position in the dictionary, or -1 for null."""
    return np.asarray(column.indices.fill_null(-1) if column.null_count else column.indices)


def is_among(column: pa.DictionaryArray, *values: str) -> np.ndarray:
    """Which rows have one of these values."""
    is_wanted = np.asarray(pc.is_in(column.dictionary, pa.array(values, pa.string())))
    return np.append(is_wanted, False)[codes(column)]


def where(holds: np.ndarray, column: pa.DictionaryArray) -> pa.DictionaryArray:
    """The column, null in the rows where something doesn't hold."""
    indices = pc.if_else(holds, column.indices, None)
    return pa.DictionaryArray.from_arrays(indices, column.dictionary, safe=False)


def choice(positions: np.ndarray, *names: str | None) -> pa.DictionaryArray:
    """The name at each position."""
    return pa.array(names, pa.string()).dictionary_encode().take(positions.astype(np.int8))


def repeated(name: str | None, size: int) -> pa.DictionaryArray:
    """One value in every row."""
    return choice(np.zeros(size, np.int8), name)
