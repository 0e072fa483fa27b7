"""Files as chunks of bytes, whatever they were compressed with."""

import bz2
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from isal import igzip, isal_zlib

from costar_core.errors import InputError
from costar_core.sources import limits

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK_BYTES = 1 << 20
HEAD_BYTES = 1 << 16
COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zstd")

# By content, since browsers unpack downloads without renaming them.
_SIGNATURES = {
    "gzip": (b"\x1f\x8b",),
    "bzip2": tuple(b"BZh%d%s" % (level, mark) for level in range(1, 10) for mark in (b"1AY&SY", b"\x17rE8P")),
    "xz": (b"\xfd7zXZ\0",),
    "zstd": (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"),
}
_OPENERS: dict[str, Callable[..., Any]] = {
    "": lambda stream: stream,
    "gzip": igzip.open,
    "bzip2": bz2.open,
    "xz": lzma.open,
    # Large corpora are packed with --long=31, which the default window refuses.
    "zstd": lambda stream: zstd.open(stream, options={zstd.DecompressionParameter.window_log_max: 31}),
}
DAMAGE: tuple[Any, ...] = (OSError, zlib.error, isal_zlib.error, lzma.LZMAError, zstd.ZstdError)


class CutShortError(InputError):
    """A file that ends before its compressed data does."""


def cut_short(name: object, offset: int) -> CutShortError:
    return CutShortError(f"{name} is cut short at byte {offset:,}. Download or copy it again.")


def corrupt(name: object, offset: int, cause: object) -> InputError:
    return InputError(f"{name} is corrupt near byte {offset:,} ({cause}). Download or copy it again.")


def open_file(path: Path) -> io.BufferedReader:
    """Opens one of the user's files."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a {'folder' if path.is_dir() else 'pipe or device'}. Name a file.")
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}. Check the path.") from error


def compression_of(stream: Any) -> str:
    """The compression that a buffered stream starts with, or an empty string."""
    start = stream.peek(10)
    return next((name for name, signatures in _SIGNATURES.items() if start.startswith(signatures)), "")


def check_expansion(name: object, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.FREE_EXPANSION_BYTES, limits.EXPANSION * packed):
        raise InputError(
            f"{name} unpacks to more than {limits.EXPANSION} times its size, which is past the limit. "
            "If you trust it, unpack it first."
        )


def decompress(stream: IO[bytes], name: object, size: int, chunk_bytes: int = CHUNK_BYTES) -> Iterator[bytes]:
    """The content of a buffered stream of `size` bytes. Only the last chunk is under `chunk_bytes`."""
    chunk, unpacked = bytearray(), 0
    try:
        reader = _OPENERS[compression_of(stream)](stream)
        # read() would throw away what it had decoded before the place where a file is cut.
        while data := reader.read1(chunk_bytes):
            chunk += data
            unpacked += len(data)
            check_expansion(name, size, unpacked)
            if len(chunk) >= chunk_bytes:
                yield bytes(chunk)
                chunk.clear()
    except EOFError as error:
        yield bytes(chunk)
        raise cut_short(name, size) from error
    except DAMAGE as error:
        raise corrupt(name, stream.tell(), error) from error
    yield bytes(chunk)


def read_chunks(path: Path, chunk_bytes: int = CHUNK_BYTES) -> Iterator[bytes]:
    with open_file(path) as stream:
        yield from decompress(stream, path, path.stat().st_size, chunk_bytes)


def read_head(path: Path, size: int = HEAD_BYTES) -> bytes:
    """The start of a file's content."""
    return next(filter(None, read_chunks(path, size)), b"")[:size]


def join_within(chunks: Iterable[bytes], limit: int) -> bytes | None:
    """All of the content, or None as soon as it passes the limit."""
    data = as_stream(chunks).read(limit + 1)
    return data if len(data) <= limit else None


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._unread = memoryview(b"")
        self._position = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        if not self._unread:
            self._unread = memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._unread))
        buffer[:size] = self._unread[:size]
        self._unread = self._unread[size:]
        self._position += size
        return size


def as_stream(chunks: Iterable[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_ChunkReader(chunks), 1 << 16)
