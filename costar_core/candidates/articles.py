"""Everything that costar takes from a dump's pages, as Arrow tables."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.categories import Membership, category_mentions
from costar_core.candidates.garbage import no_cycle_collection
from costar_core.candidates.layout import NODES_IN_A_BATCH, forest_mentions
from costar_core.candidates.mentions import VIEW_OF_SOURCE
from costar_core.candidates.trees import Forest
from costar_core.candidates.wikitext import (
    CATEGORY_NAMESPACE,
    Cleaner,
    PastLimit,
    Visible,
    page_name,
)
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of
from costar_core.sources.dumps import Page, Site
from costar_core.sources.skips import skip

_COLUMNS = {
    "titles": "page_id title term qualifier",
    "redirects": "title target",
    "categories": "page is_category category",
    "hidden_categories": "category",
    "infoboxes": "document name attribute value",
    "first_sentences": "document sentence",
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
    langlinks: pa.Table  # title, other_language, other_title
    prose: list[tuple[str, str]]  # each document and its text, one paragraph a line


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
        self._language, self._counts, self._sources = language, counts, sources
        self._cleaner = Cleaner(site.namespaces, markup)
        self._forest = Forest(language, counts)
        self._hidden = re.compile(markup.hidden_category)
        self._rows: dict[str, list[tuple]] = {name: [] for name in _COLUMNS}
        self._memberships: list[Membership] = []
        self._mentions: list[pa.Table] = []
        self._everything = not layout_only
        if self._everything:
            from costar_core.candidates.contents import Contents  # numba takes half a second to start

            self._contents = Contents(language, self._rows)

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
        links, prose = pa.array([], pa.string()), []
        if self._everything:
            self._rows["categories"] = [row[:3] for row in self._memberships]
            links, prose = self._contents.link_terms(), self._contents.prose
        tables = {name: _table(name, rows) for name, rows in self._rows.items()}
        mentions = pa.concat_tables(self._mentions)
        if "layout" not in self._sources:
            # Headings are read in any case, because tables and prose need them.
            mentions = mentions.filter(pc.not_equal(mentions["source"], "layout"))
        return Articles(mentions=mentions, links=pa.table({"term": links}), prose=prose, **tables)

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
            sections = self._forest.add_article(
                title, visible.text, "layout" in self._sources, "table" in self._sources
            )
        except PastLimit:
            self._forest.drop_last()
            raise
        self._counts["articles"] += 1
        self._add_memberships(title, False, visible)
        if self._everything:
            self._contents.add(page, visible, sections)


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
