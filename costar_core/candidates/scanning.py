"""Compiled passes over a page's visible wikitext, in UTF-8. An expression takes five times as long."""

import numpy as np

from costar_core.candidates.wikitext import BREAK, CITATION
from costar_core.compiled import compiled

_OPEN, _CLOSE, _BAR, _COLON, _HASH, _QUOTE, _SLASH, _SPACE, _NEWLINE = b"[]|:#'/ \n"
_BREAK, _CITATION = ord(BREAK), ord(CITATION)
_SHORTEST_LINE = 10
_LONGEST_SCHEME = len("https:")
# The passes look a few bytes ahead without minding the end.
_PADDING = b"\n" * 16


def _byte_set(members: bytes) -> np.ndarray:
    return np.isin(np.arange(256), list(members))


_ENDS_LINK_PART = _byte_set(b"[]|\n")
_ENDS_ADDRESS = _byte_set(b"[] \t\n")
_IS_LIST_MARK = _byte_set(b"*#:;")
_STARTS_NO_PROSE = _byte_set(b"|!{}= ")
_IS_MARKUP = _byte_set(b"[]'\n" + (BREAK + CITATION).encode())


@compiled
def _next(text: bytes, at: int, wanted: np.ndarray) -> int:
    while not wanted[text[at]]:
        at += 1
    return at


@compiled
def _copy_link_texts(text: bytes, size: int, out: np.ndarray) -> int:
    written = at = 0
    while at < size:
        at += 1
        if text[at - 1] != _OPEN or text[at] != _OPEN:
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
    end = _next(text, slashes, _ENDS_ADDRESS)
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
            out[written] = byte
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
def _holds_sentence(text: bytes, start: int, end: int, stops: bytes) -> bool:
    """Whether a line is long enough and has a full stop. The last one is mostly at its end."""
    characters, has_stop = 0, False
    for at in range(end - 1, start - 1, -1):
        if text[at] & 0xC0 == 0x80:
            continue
        characters += 1
        for stop in range(len(stops)):
            if stops[stop] == text[at]:
                has_stop |= text[at] < 0x80 or (
                    stops[stop + 1] == text[at + 1] and stops[stop + 2] == text[at + 2]
                )
        if has_stop and characters >= _SHORTEST_LINE:
            return True
    return False


@compiled
def _copy_prose(text: bytes, size: int, stops: bytes, out: np.ndarray) -> int:
    written = at = 0
    while at < size:
        while _IS_LIST_MARK[text[at]]:
            at += 1
        start = at = at + (text[at] == _SPACE)
        while text[at] != _NEWLINE:
            at += 1
        if not _STARTS_NO_PROSE[text[start]] and _holds_sentence(text, start, at, stops):
            written = _copy_line(text, start, out, written)
            out[written] = _NEWLINE
            written += 1
        at += 1
    return max(written - 1, 0)


def link_texts(text: str) -> bytes:
    """What each link shows, with a line break after it, unless it leads out of the articles."""
    padded = text.encode() + _PADDING
    out = np.empty(len(padded), np.uint8)
    return out[: _copy_link_texts(padded, len(padded) - len(_PADDING), out)].tobytes()


def prose_lines(text: str, stops: str) -> bytes:
    """The paragraphs and list items that hold one of the stops, as they read but for character references.

    A stop has one byte or three.
    """
    padded = text.encode() + _PADDING
    out = np.empty(len(padded), np.uint8)
    return out[: _copy_prose(padded, len(padded) - len(_PADDING), stops.encode(), out)].tobytes()
