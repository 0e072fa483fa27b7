"""Integer ids for strings. Saved models hold them, so they must never change with a library's version."""

import numpy as np
import pyarrow as pa

from costar_core.candidates.coded import whole
from costar_core.compiled import compiled

FEATURE_SPACE = 2**31 - 1
_FNV_START, _FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3


def mix(values: np.ndarray) -> np.ndarray:
    """Spreads 64-bit values, so that any of their bits can serve as a hash."""
    values = (values ^ (values >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ (values >> np.uint64(29))


_mix_one = compiled(mix)


@compiled
def _fnv(data: np.ndarray, offsets: np.ndarray, hashes: np.ndarray) -> None:
    for row in range(len(hashes)):
        value = np.uint64(_FNV_START)
        for position in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            value = (value ^ np.uint64(data[position])) * np.uint64(_FNV_PRIME)
        hashes[row] = _mix_one(value)


@compiled
def _salt(hashes: np.ndarray, is_valid: np.ndarray, salt: np.uint64, ids: np.ndarray) -> None:
    for row in range(len(ids)):
        mixed = _mix_one(_mix_one(hashes[row] + salt))
        ids[row] = (mixed % np.uint64(FEATURE_SPACE - 1) + np.uint64(1)) * is_valid[row]


def _view(buffer: pa.Buffer | None, kind: type[np.generic], start: int = 0) -> np.ndarray:
    """Always read-only, since numba would compile a loop a second time for a writable array."""
    array = np.frombuffer(buffer or b"", kind)[start:]
    array.flags.writeable = False
    return array


def _hash_slots(strings: pa.Array) -> np.ndarray:
    """A hash for each place of an array, which means nothing where it is null."""
    hashes = np.empty(len(strings), np.uint64)
    if len(strings):
        strings = strings.cast(pa.large_string())
        _, offsets, data = strings.buffers()
        _fnv(_view(data, np.uint8), _view(offsets, np.int64, strings.offset), hashes)
    return hashes


def hash_strings(column: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """A 64-bit id for each string. Null hashes as the empty string does."""
    return _hash_slots(whole(column.cast(pa.large_string()).fill_null("")))


def salted_ids(values: pa.Array, salt: int) -> np.ndarray:
    """An id below `FEATURE_SPACE` for each string or whole number, and 0 for null."""
    if pa.types.is_dictionary(values.type):
        ids = np.append(salted_ids(values.dictionary, salt), np.int32(0))
        return ids.take(values.indices.fill_null(len(ids) - 1).to_numpy())
    if pa.types.is_string(values.type) or pa.types.is_large_string(values.type):
        hashes = _view(_hash_slots(values).data if len(values) else None, np.uint64)
    else:
        numbers = values.cast(pa.int64(), safe=False)
        hashes = _view(numbers.buffers()[1], np.uint64, numbers.offset)
    ids = np.empty(len(values), np.int32)
    _salt(hashes, is_valid(values), np.uint64(salt), ids)
    return ids


def is_valid(values: pa.Array) -> np.ndarray:
    """Which values aren't null, several times as fast as Arrow converts them."""
    bits = values.is_valid()
    unpacked = np.unpackbits(_view(bits.buffers()[1], np.uint8), bitorder="little")
    return unpacked[bits.offset :][: len(values)].view(bool)


def distinct(column: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """A column's distinct strings, with null as the empty one, and each row's place among them."""
    column = whole(column)
    if pa.types.is_dictionary(column.type):
        used = column.indices.dictionary_encode(null_encoding="encode")
        strings, places = distinct(column.dictionary.take(used.dictionary))
        return strings, places.take(used.indices.to_numpy())
    encoded = column.cast(pa.string()).fill_null("").dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()
