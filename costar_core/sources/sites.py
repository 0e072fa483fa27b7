"""What a dump's header says about its wiki."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lxml import etree

from costar_core.errors import InputError
from costar_core.sources.compression import open_file, read_head
from costar_core.sources.encodings import UTF8, detect_encoding

# Every wiki answers to the English names. Headers list no aliases, so Japanese Wikipedia's are here too.
_ALIASES = {
    -2: "media|メディア",
    -1: "special|特別",
    1: "talk|ノート|トーク",
    2: "user|利用者",
    3: "user talk|利用者‐会話",
    4: "project|wikipedia|wp",
    5: "project talk|wikipedia talk|wikipedia‐ノート",
    6: "file|image|ファイル|画像",
    7: "file talk|image talk|ファイル‐ノート|画像‐ノート",
    8: "mediawiki",
    9: "mediawiki talk",
    10: "template|テンプレート",
    11: "template talk",
    12: "help|ヘルプ",
    13: "help talk",
    14: "category|カテゴリ",
    15: "category talk",
}
_ROOT = re.compile(rb"<(\w{1,20}:|)mediawiki(?:\s[^<>]*)?>")
# A script that filters a dump with ElementTree leaves a prefix on every tag.
_FIRST_TAG = re.compile(rb"<(?![?!])")
_STUB = re.compile(rb'<text (?=[^<>]*\bid=")(?=[^<>]*\bbytes="[1-9])[^<>]*/>')
_COMPARED_BYTES = 4096  # a clock may be too coarse to tell two versions of a file apart
_OTHER_FILES = {
    b"7z": "It is a 7-Zip archive: unpack it first.",
    b"PK\x03\x04": "It is a zip archive: unpack it first.",
    b"-- M": "It is a SQL dump. Pass langlinks.sql with --dictionary.",
    b"<feed": "It holds abstracts only. Use the pages-articles dump.",
}


@dataclass(frozen=True)
class Site:
    language: str
    #: The database's name, such as jawiki.
    name: str
    #: What goes before a title to make its address, or an empty string.
    article_url: str
    #: Casefolded names and aliases, with their numbers.
    namespaces: dict[str, int]


@dataclass(frozen=True)
class Header:
    site: Site
    encoding: str
    #: The root's start tag, which declares the XML namespaces, and the prefix of all tags.
    root: bytes
    prefix: bytes


def parse_xml(xml: bytes) -> etree._Element:
    """Parses a fragment. It has no DTD, so there is no entity to expand or to fetch."""
    return etree.fromstring(xml, _PARSER)


_PARSER = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, collect_ids=False)


def is_dump(path: Path) -> bool:
    """Whether a file starts like a MediaWiki export."""
    return path.is_file() and starts_like_dump(_read_start(path)[1])


def starts_like_dump(head: bytes) -> bool:
    tag = _FIRST_TAG.search(head)
    is_markup = head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<")
    return bool(is_markup and tag and _ROOT.match(head, tag.start()))


def read_site(path: Path) -> Site:
    return read_header(path).site


def read_header(path: Path) -> Header:
    encoding, head = _read_start(path)
    root = _ROOT.search(head)
    if not root or not starts_like_dump(head):
        raise InputError(f"{path} is not a MediaWiki XML dump. {_guess_mistake(head)}")
    if b"<!ENTITY" in head[: root.start()]:
        raise InputError(f"{path} declares XML entities, which no MediaWiki export does. Remove its DOCTYPE.")
    prefix = root[1]
    stub = _STUB.search(head)
    if stub and b"</%stext>" % prefix not in head:
        raise InputError(f"{path} is a stub dump, without the pages' text. Use the pages-articles dump.")
    siteinfo, end_tag, _ = head[root.end() :].partition(b"</%ssiteinfo>" % prefix)
    try:
        element = parse_xml(root[0] + (siteinfo + end_tag if end_tag else b"") + b"</%smediawiki>" % prefix)
        return Header(_site_of(element, path), encoding, root[0], prefix)
    except (etree.XMLSyntaxError, ValueError) as error:
        raise InputError(f"{path} has a broken header ({error}). Export or download it again.") from error


def _read_start(path: Path) -> tuple[str, bytes]:
    """A run asks several times, and each time would decode a whole block of bzip2."""
    with open_file(path) as stream:
        status = os.fstat(stream.fileno())
        return _decoded_start(path, (status.st_size, status.st_mtime_ns, stream.read(_COMPARED_BYTES)))


@lru_cache(maxsize=256)
def _decoded_start(path: Path, version: tuple) -> tuple[str, bytes]:
    head = read_head(path)
    encoding = detect_encoding(head) or UTF8
    return encoding, head.decode(encoding, "replace").encode()


def _guess_mistake(head: bytes) -> str:
    if not head.strip():
        return "It is empty. Download or copy it again."
    if re.match(rb"\d+:\d+:", head):
        return "It is the index of a multistream dump. Pass the .xml.bz2 file beside it."
    for start, advice in _OTHER_FILES.items():
        if head.startswith(start):
            return advice
    return "If it is ordinary text, pass it with --text."


def _site_of(root: etree._Element, path: Path) -> Site:
    def text(tag: str) -> str:
        return (root.findtext(f"{{*}}siteinfo/{{*}}{tag}") or "").strip()

    namespaces = {name: number for number, names in _ALIASES.items() for name in names.split("|")}
    for namespace in root.iter("{*}namespace"):
        if name := (namespace.text or "").strip().casefold():
            namespaces[name] = int(namespace.get("key", ""))
    name = text("dbname") or re.split(r"[-.]", path.name)[0]
    from_name = re.fullmatch(r"([a-z]{2,3})wik[a-z]+", name)
    language = root.get("{http://www.w3.org/XML/1998/namespace}lang") or (from_name[1] if from_name else "")
    # The base is the main page's address, in either of MediaWiki's styles.
    address = re.match(
        r"https?://[^?]*\?title=|https?://.*?/(?:wiki|index\.php)/(?!index\.php)|https?://.*/", text("base")
    )
    return Site(language.lower().partition("-")[0], name, address[0] if address else "", namespaces)
