"""Plain text, with its hard-wrapped paragraphs put back on one line each."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import PurePath

from costar_core.sources.encodings import without_colours
from costar_core.sources.passages import Document, Passage

LINE_END = re.compile(rb"[\r\n]")
SENTENCE_END = re.compile(rb"\n\r?\n|[.!?][\r\n]|[a-z]{4}[.!?] (?=[A-Z])|" + "。|る．|た．|す．".encode())
_DOCUMENT_BYTES = 1 << 20
_FINISHED = re.compile(r"""[.!?。．！？:：]["'”’)\]」』）]*$""")
_ITEM = re.compile(r"\s*(?:[-*•#>]+\s|\d{1,3}[.)]\s|[・●○■□◆※①-⑳])|\u3000")
_WIDE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
# In columns, of which a Japanese character takes two.
_NARROWEST, _WIDEST = 30, 170
_FULL = 0.72


def read_plain(passage: Passage, boundary: re.Pattern[bytes] = SENTENCE_END) -> Iterator[Document]:
    """A long file gives several documents."""
    for position, text in enumerate(passage.pieces(boundary, _DOCUMENT_BYTES), 1):
        is_first = position == 1 and not passage.number
        name = passage.name if is_first else passage.record_id(None, position)
        yield Document(name, title_of(passage), unwrap(without_colours(text)))


def read_lines(passage: Passage) -> Iterator[Document]:
    """Text without sentence marks, which can only be cut between its lines."""
    return read_plain(passage, LINE_END)


def title_of(passage: Passage) -> str:
    return PurePath(passage.prefix).stem if passage.prefix == passage.name else passage.prefix


def join_lines(lines: Iterable[str]) -> str:
    """One paragraph from its lines. Japanese has no space where a line broke, nor has a hyphenated word."""
    parts: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if parts:
            last = parts[-1]
            is_hyphenated = last[-1] == "-" and last[-2:-1].isalpha()
            if not (is_hyphenated or _WIDE.search(last[-1] + line[0])):
                parts.append(" ")
        parts.append(line)
    return "".join(parts)


def unwrap(text: str) -> str:
    """One paragraph a line. Text that isn't wrapped at a margin only loses its empty lines."""
    lines = [line.rstrip() for line in text.split("\n")]
    margin = _margin(lines)
    if not margin:
        return "\n".join(filter(None, lines))
    paragraphs = [[lines[0]]]
    for line, following in pairwise(lines):
        if _may_go_on(line, following) and (_is_full(line, margin) or _is_cut(line, following)):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return "\n".join(filter(None, map(join_lines, paragraphs)))


def _margin(lines: list[str]) -> int:
    """The column at which sentences are broken off, or 0. Most unfinished lines reach a real margin."""
    followed = [pair for pair in pairwise(lines) if _may_go_on(*pair)]
    broken = [pair for pair in followed if not _FINISHED.search(pair[0][-8:])]
    if not broken or not any(_FINISHED.search(line[-8:]) for line in lines):
        return 0
    widths = sorted(_width(line) for line in lines if line)
    margin = widths[len(widths) * 9 // 10]
    full = [pair for pair in broken if _is_full(pair[0], margin)]
    is_regular = 2 * len(full) >= len(broken) and 3 * len(full) >= len(followed)
    # Headings above sentences have no mark either, but no lower case follows them.
    is_prose = any(_is_cut(line, following) or _WIDE.search(line) for line, following in full)
    return margin if is_regular and is_prose and _NARROWEST <= margin <= _WIDEST else 0


def _width(line: str) -> int:
    return (len(line) + len(line.encode())) // 2


def _is_full(line: str, margin: int) -> bool:
    return _width(line) >= _FULL * margin


def _may_go_on(line: str, following: str) -> bool:
    return bool(line and following) and not _ITEM.match(following)


def _is_cut(line: str, following: str) -> bool:
    return line.endswith(",") or (following.lstrip()[:1].islower() and not _FINISHED.search(line[-8:]))
