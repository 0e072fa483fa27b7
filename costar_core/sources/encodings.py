"""Bytes to text."""

import codecs
import re
from collections.abc import Iterable, Iterator

from costar_core.errors import InputError

UTF8 = "utf-8"
_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp932",
    "euc_jis_2004",
    "iso2022_jp_2",
    "cp1252",
]
#: A terminal's colour codes, which redirected output keeps.
_COLOUR_CODE = r"\x1b\[[0-9;]{0,40}[mK]"
#: No other encoding forms this many of UTF-8's continuation bytes by chance.
_SURE_BYTES = 32
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_TELLING_WORD = re.compile(rb"(?<![@-~])[@-~]*+[\x80-\xff][@-\xff]*[ -?\t\r\n]?")


def detect_encoding(head: bytes) -> str | None:
    """The encoding of a file that starts with these bytes, or None if it isn't text."""
    head = re.sub(_COLOUR_CODE.encode(), b"", head)
    return UTF8 if _is_clearly_utf8(head) else _guess_encoding(head)


def _is_clearly_utf8(head: bytes) -> bool:
    """This spares loading the detector, and asking it about each of thousands of small files."""
    try:
        text = codecs.getincrementaldecoder(UTF8)().decode(head)  # the head may end inside a character
    except UnicodeDecodeError:
        return False
    return len(head) - len(text) >= _SURE_BYTES and len(head.translate(None, _CONTROLS)) == len(head)


def _guess_encoding(head: bytes) -> str | None:
    import chardet

    # A table is mostly ASCII, which would drown the few words that tell.
    is_bytewise = b"\0" not in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    telling = b" ".join(_TELLING_WORD.findall(head)) if is_bytewise else b""
    name = chardet.detect(
        telling or head, include_encodings=_ENCODINGS, no_match_encoding=UTF8, compat_names=False
    )["encoding"]
    encoding = known_encoding(name) if name else None
    if encoding in (None, UTF8):
        return encoding
    if encoding == "cp1252" and head.isascii():
        return UTF8  # the detector's name for plain ASCII, which would garble what comes after the head
    # Japanese encodings form a UTF-8 sequence by chance now and then, and cp1252 hardly ever.
    return UTF8 if _is_spoilt_utf8(telling, 1 if encoding == "cp1252" else 4) else encoding


def _is_spoilt_utf8(content: bytes, characters_for_a_stray: int) -> bool:
    """The detector rules UTF-8 out for one stray byte, which would garble the whole file."""
    text = content.decode(UTF8, "ignore")
    strays, characters = len(content) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return 0 < strays * characters_for_a_stray <= characters


def without_colours(text: str) -> str:
    return re.sub(_COLOUR_CODE, "", text) if "\x1b" in text else text


def known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError as error:
        raise InputError(
            f"{name!r} is not an encoding. Try utf-8, utf-16, cp932 (Shift_JIS), euc-jp or cp1252."
        ) from error
    return codecs.lookup(name).name.removesuffix("-sig")


def to_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    if encoding == UTF8:
        return iter(chunks)
    return (text.encode(errors="replace") for text in codecs.iterdecode(chunks, encoding, "replace"))
