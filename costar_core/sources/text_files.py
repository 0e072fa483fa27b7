"""Finding the text files that the user's paths name, and telling early what is wrong with one."""

import glob
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

from costar_core.errors import InputError
from costar_core.sources.archives import check_archive
from costar_core.sources.compression import read_chunks, read_head
from costar_core.sources.encodings import known_encoding, to_utf8
from costar_core.sources.formats import (
    ARCHIVE,
    FORMATS,
    UnreadableError,
    check_installed,
    recognise,
    suffix_of,
)
from costar_core.sources.passages import Passage
from costar_core.sources.skips import skip

# Text, but no prose. Such a file is read only when it is named.
_CODE = """.bat .c .cfg .cpp .cs .css .go .h .ini .ipynb .java .js .jsx .lock .log .map .ncx .opf .php .ps1
.py .rb .rs .scss .sh .sql .svg .toml .ts .tsx .xml .yaml .yml"""
_CODE_SUFFIXES = frozenset(_CODE.split())
_WITH_FIELDS = ("JSON Lines", "JSON", "CSV", "Parquet")
# Any folder may hold these for other purposes than text.
_INCIDENTAL = ("JSON", "CSV")


def find_text_files(
    paths: Iterable[Path],
    counts: Counter[str],
    text_field: str = "text",
    encoding: str | None = None,
    workspace: Path | None = None,
) -> list[Path]:
    """The readable files that the paths name: files, folders and globs.

    A folder or a glob that holds the workspace doesn't name the workspace's files.
    """
    encoding = encoding and known_encoding(encoding)
    found: dict[Path, Path] = {}
    for path in paths:
        if path.is_dir() or (not path.exists() and glob.has_magic(str(path))):
            files = _readable_files(path, counts, text_field, encoding, workspace)
        else:
            files = [path]
            _check_archive_or_extra(path, examine(path, str(path), text_field, encoding)[0])
        for file in files:
            found.setdefault(file.resolve(), file)
    return sorted(found.values())


def examine(path: Path, name: str, text_field: str, encoding: str | None) -> tuple[str, str]:
    """A file's format and encoding. Raises InputError unless a first record can be read."""
    try:
        head = read_head(path)
    except InputError as error:
        raise UnreadableError(str(error), "file that can't be read") from error
    kind, own_encoding = recognise(path, name, head, encoding)
    if kind in _WITH_FIELDS:
        passage = Passage(
            path, name, name, lambda: to_utf8(read_chunks(path, 1 << 16), own_encoding), Counter(), text_field
        )
        try:
            next(FORMATS[kind].read(passage), None)
        except InputError as error:
            if kind in _INCIDENTAL:
                raise UnreadableError(str(error), "table without the text field") from error
            raise
    return kind, own_encoding


def examine_found(path: Path, name: str, text_field: str, encoding: str | None) -> tuple[str, str]:
    """The same for a file that only lay in a folder or an archive."""
    kind, own_encoding = examine(path, name, text_field, encoding)
    if kind in ("text", "lines") and suffix_of(name) in _CODE_SUFFIXES:
        raise UnreadableError(f"{name} is no prose. To read it all the same, name it with --text.")
    return kind, own_encoding


def is_hidden(relative: PurePath) -> bool:
    """Also an office program's lock file, and what macOS adds to an archive."""
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in relative.parts)


def _check_archive_or_extra(path: Path, kind: str) -> None:
    if kind == ARCHIVE:
        check_archive(path)
    else:
        check_installed(kind, path)


def _readable_files(
    path: Path, counts: Counter[str], text_field: str, encoding: str | None, workspace: Path | None
) -> list[Path]:
    files, refusals = [], []
    is_within = workspace and workspace in path.resolve().parents
    for file in _files_under(path, counts, None if is_within else workspace):
        try:
            kind, _ = examine_found(file, str(file), text_field, encoding)
        except UnreadableError as error:
            skip(counts, error.reason, file.name)
            refusals.append(str(error))
        else:
            _check_archive_or_extra(file, kind)
            files.append(file)
    if not files:
        likeliest = max(refusals, key=lambda message: " --" in message, default="Check the path.")
        raise InputError(f"{path} {'holds' if path.is_dir() else 'matches'} no text file. {likeliest}")
    return files


def _files_under(path: Path, counts: Counter[str], left_out: Path | None) -> Iterator[Path]:
    """A folder's files, or a glob's. Links to folders are followed, each once."""
    # Path.glob takes no absolute pattern.
    matches = [path] if path.is_dir() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    waiting, seen = sorted(matches, reverse=True), set()
    while waiting:
        entry = waiting.pop()
        real = Path(os.path.realpath(entry))  # Path.resolve raises on a loop of links
        if real in seen or (left_out and real.is_relative_to(left_out)):
            continue
        seen.add(real)
        if not entry.is_dir():
            yield entry
            continue
        try:
            children = sorted(entry.iterdir(), reverse=True)
        except OSError:
            skip(counts, "folder that can't be read", entry.name)
            continue
        for child in children:
            if is_hidden(PurePath(child.name)):
                skip(counts, "hidden file or folder", child.name)
            else:
                waiting.append(child)
