"""Compiled passes over a page's visible wikitext, in UTF-8. An expression takes five times as long."""

from typing import NewType

import numpy as np

from costar_core.candidates.wikitext import BREAK, CITATION
from costar_core.compiled import compiled

_OPEN, _CLOSE, _BAR, _COLON, _HASH, _QUOTE, _SLASH, _SPACE, _NEWLINE = b"[]|:#'/ \n"
_BREAK, _CITATION = ord(BREAK), ord(CITATION)
_WIDE_SPACE = tuple("\u3000".encode())
_SHORTEST_LINE = 10
_LONGEST_SCHEME = len("https:")
# The passes look a few bytes ahead without minding the end.
_PADDING = b"\n" * 16

Scannable = NewType("Scannable", bytes)


def character_set(members: str, size: int = 1 << 16) -> np.ndarray:
    """For each code point below the size, whether it is a member."""
    is_member = np.zeros(size, bool)
    is_member[list(map(ord, members))] = True
    return is_member


_ENDS_LINK_PART = character_set("[]|\n", 256)
_ENDS_ADDRESS = character_set("[] \t\n", 256)
_IS_LIST_MARK = character_set("*#:;", 256)
_STARTS_NO_PROSE = character_set("|!{}= ", 256)
_IS_MARKUP = character_set(f"[]'\n{BREAK}{CITATION}", 256)


@compiled
def _next(text: bytes, at: int, wanted: np.ndarray) -> int:
    while not wanted[text[np.uint64(at)]]:  # a signed position is checked for counting from the end
        at += 1
    return at


@compiled
def _copy_link_texts(text: bytes, size: int, out: np.ndarray) -> int:
    written = at = 0
    while at < size:
        at += 1
        if text[np.uint64(at - 1)] != _OPEN or text[at] != _OPEN:
            continue
        start = at + 1
        if text[start] == _COLON or text[start] == _HASH or _ENDS_LINK_PART[text[start]]:
            continue
        end = at = _next(text, start, _ENDS_LINK_PART)
        while text[at] == _BAR:
            at = _next(text, at + 1, _ENDS_LINK_PART)
        if at > end + 1:
            start, end = end + 1, at
        if text[at] == _CLOSE and text[at + 1] == _CLOSE:
            for position in range(start, end):
                out[written] = text[position]
                written += 1
            out[written] = _NEWLINE
            written += 1
    return written


@compiled
def _after_link_start(text: bytes, at: int) -> int:
    """Where the words of a link start, given its `[[`."""
    end = _next(text, at + 2, _ENDS_LINK_PART)
    return end + 1 if text[end] == _BAR else at + 2 + (text[at + 2] == _COLON)


@compiled
def _after_address(text: bytes, at: int) -> int:
    """Where the words of an external link start, given its `[`. Any other `[` is left where it is."""
    slashes = at + 1
    while slashes < at + _LONGEST_SCHEME and 97 <= text[slashes] <= 122:
        slashes += 1
    slashes += text[slashes] == _COLON
    if text[slashes] != _SLASH or text[slashes + 1] != _SLASH:
        return at
    end = slashes
    while not _ENDS_ADDRESS[text[end]] and (text[end], text[end + 1], text[end + 2]) != _WIDE_SPACE:
        end += 1
    while text[end] == _SPACE:
        end += 1
    return end


@compiled
def _copy_line(text: bytes, at: int, out: np.ndarray, written: int) -> int:
    """Copies the rest of a line without the marks of links and emphasis."""
    in_external_link = False
    while text[at] != _NEWLINE:
        byte = text[at]
        if not _IS_MARKUP[byte]:
            while not _IS_MARKUP[text[np.uint64(at)]]:
                out[np.uint64(written)] = text[np.uint64(at)]
                at, written = at + 1, written + 1
        elif byte == _OPEN and text[at + 1] == _OPEN:
            at = _after_link_start(text, at)
        elif byte == _CLOSE and text[at + 1] == _CLOSE:
            at += 2
        elif byte == _QUOTE and text[at + 1] == _QUOTE:
            at += 2 if text[at + 2] != _QUOTE else 5 if text[at + 3] == text[at + 4] == _QUOTE else 3
        elif byte == _OPEN and _after_address(text, at) > at:
            at, in_external_link = _after_address(text, at), True
        elif byte == _CLOSE and in_external_link:
            at, in_external_link = at + 1, False
        else:
            out[written] = _SPACE if byte == _BREAK else byte
            at, written = at + 1, written + (byte != _CITATION)
    return written


@compiled
def _holds_sentence(text: bytes, start: int, end: int, is_stop: np.ndarray) -> bool:
    """Whether a line is long enough and has a full stop. The last one is mostly at its end."""
    characters, has_stop = 0, False
    for at in range(end - 1, start - 1, -1):
        byte = text[at]
        if byte < 0x80:
            has_stop |= is_stop[byte]
        elif byte >> 4 == 0xE:
            has_stop |= is_stop[(byte & 0xF) << 12 | (text[at + 1] & 0x3F) << 6 | text[at + 2] & 0x3F]
        characters += byte >> 6 != 2
        if has_stop and characters >= _SHORTEST_LINE:
            return True
    return False


@compiled
def _copy_prose(text: bytes, size: int, is_stop: np.ndarray, out: np.ndarray) -> int:
    written = at = 0
    while at < size:
        while _IS_LIST_MARK[text[at]]:
            at += 1
        start = at = at + (text[at] == _SPACE)
        while text[np.uint64(at)] != _NEWLINE:
            at += 1
        if not _STARTS_NO_PROSE[text[start]] and _holds_sentence(text, start, at, is_stop):
            written = _copy_line(text, start, out, written)
            out[written] = _NEWLINE
            written += 1
        at += 1
    return max(written - 1, 0)


def scannable(text: str) -> Scannable:
    """A text as the passes take it."""
    return Scannable(text.encode() + _PADDING)


def link_texts(padded: Scannable) -> bytes:
    """What each link shows, with a line break after it, unless it leads out of the articles."""
    out = np.empty(len(padded), np.uint8)
    return out[: _copy_link_texts(padded, len(padded) - len(_PADDING), out)].tobytes()


def prose_lines(padded: Scannable, is_stop: np.ndarray) -> str:
    """The paragraphs and list items that hold a stop, as they read but for character references.

    Only a stop of one byte or three is seen.
    """
    out = np.empty(len(padded), np.uint8)
    return str(out[: _copy_prose(padded, len(padded) - len(_PADDING), is_stop, out)].data, "utf-8")
