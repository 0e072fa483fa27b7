"""Copies, readable from anywhere, of files that can only be read from their start.

gzip, xz and zstd have no way in at the middle. One pass rewrites such a file as independent chunks of
UTF-8, so that time stays linear however many shards read it.
"""

import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO

import pyarrow as pa

from costar_core.sources.compression import CutShortError, read_chunks
from costar_core.sources.digests import identity
from costar_core.sources.encodings import to_utf8

_SCHEMA = pa.schema([("content", pa.binary()), ("cut_short", pa.string())])
#: Packing a copy takes longer than unpacking the file did, so it is done only where it saves much disk.
_LARGE_BYTES = 32_000_000


@cache
def _process_scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="costar-")


def copy_path(path: Path, kind: str, scratch: Path | None) -> Path:
    """Where a copy of a file belongs. Without a scratch folder, it lasts as long as this process."""
    folder = (scratch or Path(_process_scratch().name)) / "repacked"
    # Cleaning keeps a copy while a run uses the file whose identity starts its name: so too a copy's copy.
    origin = "-".join(path.relative_to(folder).parts) if path.is_relative_to(folder) else identity(path)
    return folder / f"{origin}-{kind}"


@contextmanager
def writing(copy: Path) -> Iterator[IO[bytes]]:
    """A file that gets its name once it is whole."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    unfinished = copy.with_suffix(f".{uuid.uuid4().hex}")
    try:
        with unfinished.open("wb") as file:
            yield file
        unfinished.replace(copy)
    finally:
        unfinished.unlink(missing_ok=True)


def repack(path: Path, encoding: str, chunk_bytes: int, scratch: Path | None) -> Path:
    """Makes the copy unless it is there."""
    copy = copy_path(path, f"{encoding}-{chunk_bytes}.arrow", scratch)
    if copy.is_file():
        return copy
    is_large = path.stat().st_size > _LARGE_BYTES
    options = pa.ipc.IpcWriteOptions(compression="zstd" if is_large else None, use_threads=False)
    with writing(copy) as sink, pa.ipc.new_file(sink, _SCHEMA, options=options) as writer:
        try:
            for chunk in to_utf8(read_chunks(path, chunk_bytes), encoding):
                writer.write(pa.record_batch([[chunk], [None]], schema=_SCHEMA))
        except CutShortError as error:
            writer.write(pa.record_batch([[b""], [str(error)]], schema=_SCHEMA))
    return copy


def count_chunks(copy: Path) -> int:
    with pa.OSFile(str(copy)) as source:
        return int(pa.ipc.open_file(source).num_record_batches)


def read_copy(copy: Path, start: int) -> Iterator[tuple[int, bytes]]:
    """The number and the content of each chunk from a number on."""
    with pa.OSFile(str(copy)) as source:
        reader = pa.ipc.open_file(source)
        for number in range(start, reader.num_record_batches):
            (row,) = reader.get_batch(number).to_pylist()
            if row["cut_short"]:
                raise CutShortError(row["cut_short"])
            yield number, row["content"]
