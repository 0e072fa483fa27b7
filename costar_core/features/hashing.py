"""Integer ids for strings. Saved models hold them, so they must never change with a library's version."""

import numpy as np
import pyarrow as pa

from costar_core.compiled import compiled


@compiled
def _fnv(data: np.ndarray, offsets: np.ndarray, hashes: np.ndarray) -> None:
    for row in range(len(hashes)):
        value = np.uint64(0xCBF29CE484222325)
        for position in range(offsets[row], offsets[row + 1]):
            value = (value ^ np.uint64(data[position])) * np.uint64(0x100000001B3)
        hashes[row] = value


def mix(values: np.ndarray) -> np.ndarray:
    """Spreads 64-bit values, so that any of their bits can serve as a hash."""
    values = (values ^ (values >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ (values >> np.uint64(29))


def whole(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """A column in one piece."""
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def hash_strings(column: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """A 64-bit id for each string. Null hashes as the empty string does."""
    strings = whole(column.cast(pa.large_string()).fill_null(""))
    hashes = np.empty(len(strings), np.uint64)
    if len(strings):
        _, offsets, data = strings.buffers()
        starts = np.frombuffer(offsets, np.int64)[strings.offset :]
        letters = np.frombuffer(data or b"", np.uint8)
        starts.flags.writeable = letters.flags.writeable = False  # one signature, so one compilation
        _fnv(letters, starts, hashes)
    return mix(hashes)


def distinct(column: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """A column's distinct strings, with null as the empty one, and each row's place among them."""
    encoded = whole(column).cast(pa.string()).fill_null("").dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()
