"""The user's text files as documents, shard by shard."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath

from costar_core.errors import InputError
from costar_core.sources import limits
from costar_core.sources.archives import unpack
from costar_core.sources.compression import read_head
from costar_core.sources.encodings import UTF8, known_encoding
from costar_core.sources.formats import (
    ARCHIVE,
    FORMATS,
    UnreadableError,
    bare_name,
    check_installed,
    recognise,
)
from costar_core.sources.passages import Document, Passage
from costar_core.sources.plain_text import LINE_END
from costar_core.sources.repacking import copy_path, writing
from costar_core.sources.skips import skip
from costar_core.sources.spans import Span, estimate_size, read_span, split_file
from costar_core.sources.text_files import examine_found, find_text_files, is_hidden

__all__ = ["Document", "TextShard", "find_text_files", "read_documents", "split_text"]

#: Opening a file costs about as much as reading this much of it.
_FILE_COST_BYTES = 4000
#: A file shares a shard if it is under this part of one.
_SMALL = 1 / 4


@dataclass(frozen=True)
class _Part:
    """A file or a stretch of one. The repr leaves out a copy's path, which changes with the file's times."""

    #: The user's file, which for a member of an archive is the archive.
    source: Path
    name: str
    prefix: str
    format: str
    text_field: str
    span: Span = field(repr=False)
    stretch: tuple[int, int | None] = (0, None)


@dataclass(frozen=True)
class TextShard:
    parts: tuple[_Part, ...]
    #: The counts of an archive's members that aren't read.
    skipped: tuple[tuple[str, int], ...] = ()

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(dict.fromkeys(part.source for part in self.parts))


def split_text(
    files: Iterable[Path],
    shard_bytes: int = 16_000_000,
    scratch: Path | None = None,
    encoding: str | None = None,
    text_field: str = "text",
) -> list[TextShard]:
    """Shards of about `shard_bytes` of content, from the files that find_text_files gave.

    Archives, and large files with no way in at the middle, are copied into `scratch`, which every worker must
    be able to read.
    """
    encoding = encoding and known_encoding(encoding)
    split = partial(_split, shard_bytes=shard_bytes, scratch=scratch)
    shards, loose = [], []
    for part in _named_parts(files, text_field, encoding):
        if part.format == ARCHIVE:
            skipped: Counter[str] = Counter()
            first, *others = split(_members(part, skipped, scratch, text_field, encoding))
            shards += [replace(first, skipped=tuple(skipped.items())), *others]
        else:
            loose.append(part)
    return [*split(loose), *shards]


def read_documents(shard: TextShard, counts: Counter[str]) -> Iterator[Document]:
    """The documents that start in a shard."""
    counts.update(dict(shard.skipped))
    for part in shard.parts:
        for document in _read(part, counts):
            if document.outline or (document.text and not document.text.isspace()):
                counts["documents"] += 1
                yield document
            else:
                skip(counts, "empty document", document.id)


def _read(part: _Part, counts: Counter[str]) -> Iterator[Document]:
    kind, span = FORMATS[part.format], part.span
    content = partial(read_span, span, kind.boundary or LINE_END)
    return kind.read(
        Passage(span.path, part.name, part.prefix, content, counts, part.text_field, span.number)
    )


def _named_parts(files: Iterable[Path], text_field: str, encoding: str | None) -> list[_Part]:
    """Files of one name are called by as much of their paths as tells them apart.

    The two sides of a parallel corpus keep their records' ids, as each language has its own documents.
    """
    namesakes: dict[tuple[str, bool], list[_Part]] = defaultdict(list)
    for path in files:
        head = read_head(path)
        kind, own_encoding = recognise(path, str(path), head, encoding)
        name = _printable(path.name)
        is_wide = kind == "JSON Lines" and len(head.decode(own_encoding, "ignore")) < 0.7 * len(head)
        part = _Part(path, name, bare_name(name), kind, text_field, Span(path, encoding=own_encoding))
        namesakes[part.prefix, is_wide].append(part)
    parts = []
    for group in namesakes.values():
        if len(group) > 1:
            paths = [part.source.absolute().parts for part in group]
            shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))
            names = [_printable("/".join(path[shared:])) for path in paths]
            group = [replace(part, name=name, prefix=name) for part, name in zip(group, names, strict=True)]
        parts += group
    return sorted(parts, key=lambda part: part.source)


def _printable(name: str) -> str:
    """A file system may hold names that aren't Unicode."""
    return name.encode(errors="replace").decode()


def _members(
    archive: _Part, skipped: Counter[str], scratch: Path | None, text_field: str, encoding: str | None
) -> list[_Part]:
    parts, refusal = [], ""
    for member, copy in unpack(archive.source, scratch):
        name = f"{archive.name}/{member}"
        try:
            if is_hidden(PurePosixPath(member)):
                raise UnreadableError(f"{name} is hidden.", "hidden file or folder")
            kind, own_encoding = examine_found(copy, name, text_field, encoding)
            if kind == ARCHIVE:
                raise UnreadableError(
                    f"{name} is an archive too. Unpack the outer one.", "archive in an archive"
                )
        except UnreadableError as error:
            skip(skipped, error.reason, name)
            refusal = str(error)
        else:
            check_installed(kind, name)
            parts.append(
                _Part(archive.source, name, name, kind, text_field, Span(copy, encoding=own_encoding))
            )
    if not parts:
        raise InputError(f"{archive.source} holds no text file. {refusal}")
    return parts


def _split(parts: list[_Part], shard_bytes: int, scratch: Path | None) -> list[TextShard]:
    """Whether a shard ends after a small file is drawn from its name, so other files hardly move that end."""
    groups: list[list[_Part]] = [[]]
    filled = 0
    for part in parts:
        size = estimate_size(part.span.path) + _FILE_COST_BYTES
        if size > _SMALL * shard_bytes:
            groups += [[stretch] for stretch in _stretches(part, shard_bytes, scratch)]
            is_last = True
        else:
            groups[-1].append(part)
            filled += size
            draw = int.from_bytes(hashlib.sha256(part.name.encode()).digest()[:4]) / 2**32
            is_last = draw < 2 * size / shard_bytes or filled > 2 * shard_bytes
        if is_last:
            groups.append([])
            filled = 0
    return [TextShard(tuple(group)) for group in groups if group]


def _stretches(part: _Part, shard_bytes: int, scratch: Path | None) -> list[_Part]:
    size = estimate_size(part.span.path)
    if part.format == "Markdown" and size > limits.PAGE_BYTES and size > shard_bytes:
        part = replace(part, format="text")
    elif part.format in ("CSV", "Parquet") and size > shard_bytes:
        part = _as_json_lines(part, scratch)
    if not FORMATS[part.format].boundary:
        return [part]
    spans = split_file(part.span.path, shard_bytes, part.span.encoding, scratch)
    return [replace(part, span=span, stretch=(span.start, span.stop)) for span in spans]


def _as_json_lines(part: _Part, scratch: Path | None) -> _Part:
    """A table's rows can't be found from its middle."""
    how = hashlib.sha256(repr((part.text_field, part.span.encoding)).encode()).hexdigest()[:8]
    copy = copy_path(part.span.path, f"rows-{how}", scratch)
    if not copy.is_file():
        with writing(copy) as file:
            for name, title, text, url, *_ in _read(part, Counter()):
                record = {"id": name[len(part.prefix) + 1 :], "title": title, "text": text, "url": url}
                file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
    return replace(part, format="JSON Lines", span=Span(copy, encoding=UTF8), text_field="text")
