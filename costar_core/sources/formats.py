"""The text formats, and how a file's is told from its name and its start."""

import re
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path, PurePath
from typing import NamedTuple

from costar_core.errors import InputError
from costar_core.sources import markdown, parses, plain_text, records, web
from costar_core.sources.compression import COMPRESSION_SUFFIXES, HEAD_BYTES, read_head
from costar_core.sources.encodings import UTF8, detect_encoding
from costar_core.sources.passages import Document, Passage
from costar_core.sources.sites import starts_like_dump


class Format(NamedTuple):
    read: Callable[[Passage], Iterator[Document]]
    suffixes: str = ""
    #: What its content starts with, for a file whose name doesn't tell.
    start: bytes = rb"(?!)"
    #: What ends a record, if a file can be entered in the middle.
    boundary: re.Pattern[bytes] | None = None
    #: The extra that installs the modules.
    extra: str = ""
    modules: tuple[str, ...] = ()


FORMATS = {
    "JSON Lines": Format(
        records.read_json_lines,
        ".jsonl .ndjson",
        rb'\{ ?"[^\r\n]*(?:\}[ \t,]*[\r\n]|\Z)',
        plain_text.LINE_END,
    ),
    "JSON": Format(records.read_json, ".json"),
    "CSV": Format(records.read_csv, ".csv .tsv"),
    "Parquet": Format(records.read_parquet, ".parquet .pq"),
    "wikiextractor": Format(records.read_wikiextractor, "", rb"<doc id=", records.ARTICLE_START),
    "Markdown": Format(markdown.read_markdown, ".md .markdown .mdx"),
    "HTML": Format(
        web.read_html, ".html .htm .xhtml", rb"(?i)<(?:!doctype html|html)", None, "web", ("trafilatura",)
    ),
    "WARC": Format(
        web.read_warc, ".warc .wet", rb"WARC/", web.RECORD_START, "web", ("trafilatura", "warcio")
    ),
    "KNP": Format(parses.read_knp, ".knp", rb"# S-ID:", parses.KNP_END, "parsed", ("rhoknp",)),
    "CoNLL-U": Format(
        parses.read_conllu,
        ".conllu",
        rb"# (?:newdoc|sent_id|global\.columns)",
        parses.CONLLU_END,
        "parsed",
        ("conllu",),
    ),
    "text": Format(plain_text.read_plain, ".txt .text", boundary=plain_text.SENTENCE_END),
    "lines": Format(plain_text.read_lines, boundary=plain_text.LINE_END),
}
ARCHIVE = "archive"
_BY_SUFFIX = {suffix: name for name, kind in FORMATS.items() for suffix in kind.suffixes.split()}
_ARCHIVE_SUFFIXES = (".zip", ".epub", ".tar", ".tgz", ".tbz2", ".txz")
_SUFFIXES = {*_BY_SUFFIX, *COMPRESSION_SUFFIXES, *_ARCHIVE_SUFFIXES}
_SEARCHED_BYTES = 8_000_000  # JSON is often ASCII to its end, and must not be read twice
_LONGEST_WORD = 64


class UnreadableError(InputError):
    """A file that holds no text: an error if the user named it, and only a skip if it lay in a folder."""

    def __init__(self, message: str, reason: str = "file that isn't text") -> None:
        super().__init__(message)
        self.reason = reason


def bare_name(name: str) -> str:
    """A file's name without the suffixes of its format and its compression."""
    while (path := PurePath(name)).suffix.lower() in _SUFFIXES:
        name = name[: -len(path.suffix)]
    return name


def suffix_of(name: str) -> str:
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in COMPRESSION_SUFFIXES else path.suffix


def recognise(path: Path, name: str, head: bytes, encoding: str | None) -> tuple[str, str]:
    """The format and the encoding of a file that starts with these bytes."""
    suffix = suffix_of(name)
    if head[257:262] == b"ustar" or (head.startswith(b"PK") and suffix in _ARCHIVE_SUFFIXES):
        return ARCHIVE, UTF8
    if head.startswith(b"PAR1\x15") or _BY_SUFFIX.get(suffix) == "Parquet":
        return "Parquet", UTF8
    if head.startswith(b"WARC/"):  # each of its records has an encoding of its own
        return "WARC", UTF8
    detected = None if head.startswith((b"%PDF", b"{\\rtf")) else detect_encoding(head)
    if not detected and not (encoding and suffix in _BY_SUFFIX):
        raise UnreadableError(
            f"{name} is not text in a format that costar reads. Save it as text, Markdown or HTML."
        )
    if not encoding and detected == UTF8 and len(head) >= HEAD_BYTES and head.isascii():
        detected = _later_encoding(path)
    encoding = encoding or detected or UTF8
    start = head.decode(encoding, "replace").lstrip("\ufeff \t\r\n").encode(errors="replace")
    if not start:
        raise UnreadableError(f"{name} is empty. Check that it was saved or copied whole.", "empty file")
    if starts_like_dump(start):
        raise UnreadableError(
            f"{name} is a MediaWiki dump. Pass it with --dump, or by name to `costar candidates`.",
            "dump among text files",
        )
    return _format_of(suffix, start), encoding


def _later_encoding(path: Path) -> str | None:
    """What the first letters after a long start in ASCII tell."""
    try:
        content = read_head(path, _SEARCHED_BYTES)
    except InputError:  # reading the file will say what is wrong with it
        return None
    if content.isascii():
        return None
    first = len(content) - len(content.lstrip(bytes(range(128))))
    return detect_encoding(content[max(0, first - _LONGEST_WORD) : first + HEAD_BYTES])


def _format_of(suffix: str, start: bytes) -> str:
    by_name = _BY_SUFFIX.get(suffix, "text")
    by_start = next((name for name, kind in FORMATS.items() if re.match(kind.start, start)), "")
    if by_name in ("JSON", "JSON Lines"):
        # Each goes by the other's suffix too. A .json of one line is one value.
        has_lines = re.match(rb"[^\r\n]*+\s++\S", start) or by_name == "JSON Lines"
        return "JSON" if re.match(rb"\[|\{\s*[\r\n]", start) or not has_lines else "JSON Lines"
    if by_name != "text":
        return by_name
    return by_start or ("text" if plain_text.SENTENCE_END.search(start) else "lines")


def check_installed(format_name: str, name: object) -> None:
    kind = FORMATS[format_name]
    if missing := [module for module in kind.modules if not find_spec(module)]:
        raise InputError(
            f"{name} is {format_name}, and reading it needs {' and '.join(missing)}. "
            f'In costar\'s folder, run: pip install ".[{kind.extra}]"'
        )
