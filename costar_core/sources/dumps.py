"""The articles and category pages of a MediaWiki XML dump, shard by shard."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from costar_core.errors import InputError
from costar_core.sources import limits
from costar_core.sources.compression import CutShortError
from costar_core.sources.sites import Header, Site, is_dump, parse_xml, read_header, read_site
from costar_core.sources.skips import skip
from costar_core.sources.spans import Span, read_ending, read_span, split_file

__all__ = ["DumpShard", "Page", "Site", "is_dump", "read_pages", "read_site", "split_dump"]

ARTICLE, CATEGORY = 0, 14

_TITLE = re.compile(rb"title>([^<]*)<")
_NAMESPACE = re.compile(rb"ns>\s*(-?\d{1,9})\s*<")
_TIMESTAMP = re.compile(rb"timestamp>([^<]*)<")
# Schemas before 0.6 don't say where a redirect leads.
_REDIRECT = re.compile(r"\s*[#＃](?:redirect|転送|リダイレクト)[\s:]*\[\[:?([^\[\]|#]*)", re.IGNORECASE)
_EDGE_BYTES = 4096


class Page(NamedTuple):
    #: As in the dump: a category's title has its namespace in front.
    title: str
    namespace: int
    text: str
    redirect: str | None = None
    id: int = 0


@dataclass(frozen=True)
class DumpShard:
    span: Span
    header: Header = field(repr=False, compare=False)
    #: Where the dump ends, if it ends too early. Every shard knows, so that the first to be read can refuse.
    cut_short: str = ""

    @property
    def path(self) -> Path:
        return self.span.path


def split_dump(path: Path, shard_bytes: int = 32_000_000, scratch: Path | None = None) -> list[DumpShard]:
    """Shards of about `shard_bytes` of XML.

    A plain or bzip2 dump is only read at its two ends. A large one in another compression is repacked into
    `scratch`, which every worker must be able to read.
    """
    header = read_header(path)
    spans = split_file(path, shard_bytes, header.encoding, scratch)
    cut_short = _describe_early_end(spans[-1], header)
    return [DumpShard(span, header, cut_short) for span in spans]


def check_complete(shard: DumpShard) -> None:
    if shard.cut_short:
        raise InputError(
            f"{shard.path} is cut short: {shard.cut_short}. "
            "Download it again, or pass --accept-truncated to use the readable part."
        )


def read_pages(shard: DumpShard, counts: Counter[str], accept_truncated: bool = False) -> Iterator[Page]:
    """The newest revision of each article and category page that starts in the shard."""
    if not accept_truncated:
        check_complete(shard)
    elif shard.cut_short and shard.span.number == 0:
        skip(counts, "the rest of a dump that is cut short", f"{shard.path.name}: {shard.cut_short}")
    prefix = shard.header.prefix
    end_tag = b"</%spage>" % prefix
    for start, revision, ending in _newest_revisions(_split_elements(_read_xml(shard), prefix), prefix):
        if ending.rfind(end_tag) >= 0:
            if page := _read_page(shard, start, revision, counts):
                yield page
        elif not shard.cut_short:
            raise _broken_page(shard, start, "it has no end tag")


def _read_xml(shard: DumpShard) -> Iterator[bytes]:
    try:
        yield from read_span(shard.span, re.compile(rb"(?=<%spage[\s>])" % shard.header.prefix))
    except CutShortError:
        if not shard.cut_short:
            raise


def _describe_early_end(span: Span, header: Header) -> str:
    ending, title, is_whole = b"", "", True
    try:
        for chunk in read_ending(span):
            ending = ending[-_EDGE_BYTES:] + chunk
            if (position := ending.rfind(b"<%stitle>" % header.prefix)) >= 0:
                title = _title_in(ending[position:]) or title
    except CutShortError:
        is_whole = False
    root_end = ending.rfind(b"</%smediawiki>" % header.prefix)
    if is_whole and root_end > ending.rfind(b"<%spage>" % header.prefix):
        return ""
    place = f"it ends at byte {span.path.stat().st_size:,}"
    return f"{place}, in or after the page “{title}”" if title else place


def _split_elements(chunks: Iterable[bytes], prefix: bytes) -> Iterator[bytes]:
    """Cuts before each page and each revision, so that a long history is never in memory whole.

    A piece past the size limit loses its middle.
    """
    start_tag = re.compile(rb"<%s(?:page|revision)[\s>]" % prefix)
    rest = b""
    for chunk in chunks:
        data, begin = rest + chunk, 0
        for match in start_tag.finditer(data, max(len(rest) - _EDGE_BYTES, 1)):
            yield data[begin : match.start()]
            begin = match.start()
        rest = data[begin:]
        if len(rest) > limits.PAGE_BYTES + _EDGE_BYTES:
            rest = rest[: limits.PAGE_BYTES] + rest[-_EDGE_BYTES:]
    yield rest


def _newest_revisions(pieces: Iterable[bytes], prefix: bytes) -> Iterator[tuple[bytes, bytes, bytes]]:
    """For each page: the XML before its revisions, its newest revision, and its last bytes."""
    page_tag = b"<%spage" % prefix
    start = newest = newest_time = last = b""
    for piece in pieces:
        if piece.startswith(page_tag):
            if start:
                yield start, newest, last
            start, newest, newest_time = piece, b"", b""
        else:
            # Special:Export can list revisions newest first.
            time = match[1] if (match := _TIMESTAMP.search(piece, 0, _EDGE_BYTES)) else b""
            if time >= newest_time:
                newest, newest_time = piece, time
        last = piece
    if start:
        yield start, newest, last


def _read_page(shard: DumpShard, start: bytes, revision: bytes, counts: Counter[str]) -> Page | None:
    namespace = _namespace_of(start, shard.header.site)
    if namespace not in (ARTICLE, CATEGORY):
        counts["skipped: page in another namespace"] += 1
        return None
    if max(len(start), len(revision)) > limits.PAGE_BYTES:
        skip(counts, f"page over {limits.PAGE_BYTES // 10**6} MB", _title_in(start))
        return None
    if not revision:
        counts["skipped: page without text"] += 1
        return None
    page = _parse_page(shard, start, revision)
    fields = {child.tag.rpartition("}")[2]: child for child in (*page[-1], *page)}
    title, text, model, page_id = (
        fields[name].text or "" if name in fields else "" for name in ("title", "text", "model", "id")
    )
    if not text or not title.strip():
        counts["skipped: page without text"] += 1
        return None
    if model not in ("", "wikitext"):
        counts["skipped: page that isn't wikitext"] += 1
        return None
    redirect = fields["redirect"].get("title") if "redirect" in fields else None
    if not redirect and (link := _REDIRECT.match(text)):
        redirect = link[1].replace("_", " ").strip()
    return Page(title.strip(), namespace, text, redirect or None, int(page_id) if page_id.isdecimal() else 0)


def _parse_page(shard: DumpShard, start: bytes, revision: bytes) -> etree._Element:
    prefix = shard.header.prefix
    body = revision[: revision.rfind(b"</%srevision>" % prefix)]
    end_tags = b"</%srevision></%spage></%smediawiki>" % (prefix, prefix, prefix)
    try:
        return parse_xml(b"".join((shard.header.root, start, body, end_tags)))[0]
    except etree.XMLSyntaxError as error:
        raise _broken_page(shard, start, re.sub(r",? line \d.*", "", error.msg)) from error


def _namespace_of(start: bytes, site: Site) -> int:
    if match := _NAMESPACE.search(start):
        return int(match[1])
    name, colon, _ = _title_in(start).partition(":")  # schemas before 0.6 have no <ns>
    return site.namespaces.get(name.casefold(), ARTICLE) if colon else ARTICLE


def _title_in(xml: bytes) -> str:
    return match[1].decode(errors="replace") if (match := _TITLE.search(xml, 0, _EDGE_BYTES)) else ""


def _broken_page(shard: DumpShard, start: bytes, cause: str) -> InputError:
    return InputError(
        f"{shard.path} is corrupt in the page “{_title_in(start)}”: {cause}. Export or download it again."
    )
