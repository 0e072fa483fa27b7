"""Everything that costar takes from a dump's pages, as Arrow tables."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.categories import Membership, category_mentions
from costar_core.candidates.garbage import no_cycle_collection
from costar_core.candidates.items import MAX_TERM_CHARS, ItemReader
from costar_core.candidates.layout import NODES_IN_A_BATCH, forest_mentions
from costar_core.candidates.mentions import VIEW_OF_SOURCE
from costar_core.candidates.prose import ProseReader
from costar_core.candidates.trees import Forest, split_title
from costar_core.candidates.wikitext import (
    CATEGORY_NAMESPACE,
    LINK_TEXT,
    Cleaner,
    PastLimit,
    Visible,
    language_links,
    page_name,
    plain,
    template_arguments,
)
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of
from costar_core.sources.dumps import Page, Site
from costar_core.sources.skips import skip

_MAX_VALUE_CHARS = 1_000
# A value with no link that starts with a digit, or names a file, is no term.
_NO_VALUE = re.compile(r"[-+\d#]|[^\[]*\.(?i:jpe?g|png|svg|gif|ogg)$")
_COLUMNS = {
    "titles": "page_id title term qualifier",
    "links": "term",
    "redirects": "title target",
    "categories": "page is_category category",
    "hidden_categories": "category",
    "infoboxes": "document name attribute value",
    "first_sentences": "document sentence",
    "prose": "document text",
    "langlinks": "title other_language other_title",
}
_TYPES = {"page_id": pa.int64(), "is_category": pa.bool_()}


@dataclass(frozen=True)
class Articles:
    """What some pages hold. Titles have no namespace prefix."""

    mentions: pa.Table  # CODED_MENTIONS, from layout, tables and categories
    titles: pa.Table  # page_id, title, term, qualifier (the disambiguator, or empty)
    links: pa.Table  # term: each distinct link text
    redirects: pa.Table  # title, target
    categories: pa.Table  # page, is_category, category
    hidden_categories: pa.Table  # category
    infoboxes: pa.Table  # document, name, attribute, value (a term)
    first_sentences: pa.Table  # document, sentence
    prose: pa.Table  # document, text (one paragraph a line)
    langlinks: pa.Table  # title, other_language, other_title


def _table(name: str, rows: list[tuple]) -> pa.Table:
    schema = pa.schema((column, _TYPES.get(column, pa.string())) for column in _COLUMNS[name].split())
    columns = list(zip(*rows, strict=True)) or [()] * len(schema)
    return pa.table(
        [pa.array(values, kind) for values, kind in zip(columns, schema.types, strict=True)], schema
    )


class _Extraction:
    """Gathers rows, page by page."""

    def __init__(
        self,
        site: Site,
        language: Language,
        counts: Counter[str],
        sources: Collection[str],
        layout_only: bool,
    ) -> None:
        markup = markup_of(language)
        self._language, self._counts, self._sources, self._everything = (
            language,
            counts,
            sources,
            not layout_only,
        )
        self._cleaner = Cleaner(site.namespaces, markup)
        self._forest = Forest(language, counts)
        self._values = lru_cache(maxsize=50_000)(ItemReader(language).values)
        self._prose = ProseReader(language)
        self._infobox = re.compile(markup.infobox)
        self._hidden = re.compile(markup.hidden_category)
        self._disambiguation = re.compile(markup.disambiguation)
        self._rows: dict[str, list[tuple]] = {name: [] for name in _COLUMNS}
        self._memberships: list[Membership] = []
        self._links: set[str] = set()
        self._mentions: list[pa.Table] = []

    def read(self, pages: Iterable[Page]) -> Articles:
        for page in pages:
            self._add(page)
        return self._finish()

    def _add(self, page: Page) -> None:
        if page.redirect is not None:
            if page.namespace != CATEGORY_NAMESPACE:
                self._rows["redirects"].append((page.title, page_name(page.redirect)))
            return
        try:
            visible = self._cleaner.visible(page.text)
            if page.namespace == CATEGORY_NAMESPACE:
                self._add_category(page.title.partition(":")[2] or page.title, page.text, visible)
            else:
                self._add_article(page, visible)
        except PastLimit as limit:
            skip(self._counts, str(limit), page.title)
        if len(self._forest.nodes) >= NODES_IN_A_BATCH:
            self._mentions.append(forest_mentions(self._forest, self._counts, self._everything))

    def _finish(self) -> Articles:
        self._mentions.append(forest_mentions(self._forest, self._counts, self._everything))
        if "category" in self._sources:
            self._mentions.append(
                category_mentions(self._memberships, self._language, self._counts, self._everything)
            )
        if self._everything:
            self._rows["categories"] = [row[:3] for row in self._memberships]
            self._rows["links"] = list(zip(self._link_terms()))
        tables = {name: _table(name, rows) for name, rows in self._rows.items()}
        mentions = pa.concat_tables(self._mentions)
        if "layout" not in self._sources:
            # Headings are read in any case, because tables and prose need them.
            mentions = mentions.filter(pc.not_equal(mentions["source"], "layout"))
        return Articles(mentions=mentions, **tables)

    def _add_memberships(self, title: str, is_category: bool, visible: Visible) -> None:
        self._memberships += [
            Membership(title, is_category, name, key)
            for name, key in dict(visible.categories).items()
            if name
        ]

    def _add_category(self, title: str, wikitext: str, visible: Visible) -> None:
        self._counts["category pages"] += 1
        if "__HIDDENCAT__" in wikitext or any(self._hidden.fullmatch(name) for name, _ in visible.templates):
            self._rows["hidden_categories"].append((title,))
        else:
            self._add_memberships(title, True, visible)

    def _add_article(self, page: Page, visible: Visible) -> None:
        title = page.title
        try:
            bodies = self._forest.add_article(
                title, visible.text, "layout" in self._sources, "table" in self._sources
            )
        except PastLimit:
            self._forest.drop_last()
            raise
        self._counts["articles"] += 1
        self._add_memberships(title, False, visible)
        if not self._everything:
            return
        name, qualifier = split_title(title)
        self._rows["titles"].append((page.id, title, self._language.term(name, "name"), qualifier))
        self._links.update(LINK_TEXT.findall(visible.text))
        self._rows["langlinks"] += [
            (title, code, other.strip()) for code, other in language_links(visible.untagged)
        ]
        self._rows["infoboxes"] += dict.fromkeys(self._infobox_rows(title, visible))
        if text := self._prose.text(bodies):
            self._rows["prose"].append((title, text))
        is_homonyms = any(self._disambiguation.fullmatch(name) for name, _ in visible.templates)
        if not is_homonyms and (sentence := self._prose.first_sentence(bodies[0])):
            self._rows["first_sentences"].append((title, sentence))

    def _infobox_rows(self, title: str, visible: Visible) -> Iterator[tuple[str, str, str, str]]:
        for template, arguments in visible.templates:
            if marker := self._infobox.match(template):
                name = template[marker.end() :].strip() or template
                for attribute, value in template_arguments(arguments)[1].items():
                    if 0 < len(value) <= _MAX_VALUE_CHARS and not _NO_VALUE.match(value):
                        yield from ((title, name, attribute.lower(), term) for term in self._values(value))

    def _link_terms(self) -> list[str]:
        term = self._language.term
        terms = {term(plain(text), "name") for text in self._links if len(text) <= MAX_TERM_CHARS}
        return sorted(terms - {""})


def extract_articles(
    pages: Iterable[Page],
    site: Site,
    language: Language,
    counts: Counter[str],
    sources: Collection[str] = tuple(VIEW_OF_SOURCE),
    layout_only: bool = False,
) -> Articles:
    """Reads pages once. With `layout_only`, only `mentions` is filled, and without facts for a classifier."""
    with no_cycle_collection():
        return _Extraction(site, language, counts, sources, layout_only).read(pages)
