"""The tree of a page's title, headings, list items and table cells."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from costar_core.candidates.headings import heading_reader
from costar_core.candidates.items import INDEX, Item, ItemReader
from costar_core.candidates.tables import Column, TableReader
from costar_core.candidates.wikitext import PastLimit
from costar_core.languages.language import Language

MAX_DEPTH = 30
MAX_CANDIDATES = 500_000

_HEADING = re.compile(r"\n(={1,6})([^\n]+)=[ \t]*+(?=\n)")
# A line in bold by itself serves as a heading.
_LIST_LINE = re.compile(r"\n([*#;:]++|(?='''[^\n']{1,80}+'''[:： ]*+(?![^\n])))([^\n]*+)")
_KINDS = {"*": "bullet", "#": "numbered", ";": "term", ":": "indented", "": "term"}
_BELOW_HEADINGS = 10
_LONGEST_LABEL = 60
_OPENING_CHARS = 4000
_ENUMERATION = Item("", None, "enumeration")


# An item in its place: its parent (-1 for a title), kind and wrapper. One without a term only groups others.
Node = tuple[int, str, str, Item]


class Sections(NamedTuple):
    """An article's visible wikitext, in two parts."""

    bodies: list[str]  # of the lead, and of the other sections that are no apparatus
    others: list[str]  # the headings and the apparatus


@lru_cache(maxsize=1_000)
def _kind_and_level(marker: str) -> tuple[str, float]:
    kind = _KINDS[marker[-1:]]
    # A term heads the list after it, although their markers are equally long.
    return kind, _BELOW_HEADINGS + (len(marker) or 1) - (0.5 if kind == "term" else 0)


def _sections(text: str) -> list[tuple[int, str, str]]:
    """Visible wikitext as the level, heading and body of each section. The lead has level 0."""
    lead, *parts = _HEADING.split(text)
    levels = map(len, parts[::3])
    return [(0, "", lead), *zip(levels, parts[1::3], parts[2::3], strict=True)]


class Forest:
    """The trees of some pages, as one list of nodes in which a parent precedes its children."""

    def __init__(self, language: Language, counts: Counter[str]) -> None:
        self.language = language
        self.nodes: list[Node] = []
        self.documents: dict[int, str] = {}  # by the position of their roots
        self._counts = counts
        self._read = ItemReader(language).read
        self._tables = TableReader(language)
        self._headings = heading_reader(language)
        self._open: list[tuple[float, int]] = []  # the level and position of each node that can get children
        self._candidates = 0

    def clear(self) -> None:
        """Forgets the trees."""
        self.nodes, self.documents = [], {}

    def add_article(self, title: str, text: str, lists: bool = True, tables: bool = True) -> Sections:
        """Adds the tree of visible wikitext."""
        self._plant(title, title, title, text[:_OPENING_CHARS])
        bodies, others, skipped_level = [], [], 0
        for level, heading, body in _sections(text):
            if level:
                others.append(heading)
                if not skipped_level or level <= skipped_level:
                    skipped_level = 0 if self._add_heading(level, heading) else level
                if skipped_level:
                    others.append(body)
                    continue
            bodies.append(body)
            if tables and "{" in body:
                for column in self._tables.naming_columns(body):
                    self._add_column(column)
            if lists and (lines := _LIST_LINE.findall(body)):
                self._add_lines(lines)
        return Sections(bodies, others)

    def add_outline(self, document: str, title: str, outline: Iterable[tuple[str, str]]) -> None:
        """Adds the tree of a document's headings and items, each with its wikitext marker."""
        self._plant(document, title, None)
        skipped_level = 0
        for marker, text in outline:
            if marker.startswith("="):
                if not skipped_level or len(marker) <= skipped_level:
                    skipped_level = 0 if self._add_heading(len(marker), text) else len(marker)
            elif not skipped_level:
                self._add_lines([(marker, text)])

    def drop_last(self) -> None:
        """Removes the tree that was being added."""
        root, _ = self.documents.popitem()
        del self.nodes[root:]

    def _plant(self, document: str, title: str, sense: str | None, opening: str = "") -> None:
        item, wrapper = self._headings.title(title, sense, opening)
        self.documents[len(self.nodes)] = document
        self._open, self._candidates = [(0, len(self.nodes))], 0
        self.nodes.append((-1, "title", wrapper, item))

    def _add_heading(self, level: int, text: str) -> bool:
        """Whether the section is worth reading."""
        item, wrapper, is_apparatus = self._headings.heading(text)
        if is_apparatus:
            self._counts["skipped: section of references or links"] += 1
            return False
        self._add(level, "heading", item, wrapper)
        return True

    def _add_lines(self, lines: list[tuple[str, str]]) -> None:
        apparatus_level = 0.0
        for (marker, line), (following, _) in pairwise([*lines, ("", "")]):
            kind, level = _kind_and_level(marker)
            if apparatus_level and level > apparatus_level:
                continue
            apparatus_level = 0
            heads_a_list = len(following) > len(marker) > 0
            is_label = heads_a_list and following[-1] in "*#" and len(line) <= _LONGEST_LABEL
            if (
                kind == "indented"
                and not is_label
                and not line.lstrip().startswith(("[[", "'''", "『", "''[["))
            ):
                self._close(level)
                continue  # a definition, a quotation or a formula
            items, members = self._read(line)
            wrapper = ""
            if kind == "term" and items[0].form == "sentence" and len(line) <= _LONGEST_LABEL:
                # A class may have a clause for its modifier: 怪獣を扱った作品.
                items[0], wrapper, _ = self._headings.heading(line)
            elif kind == "term" or members or heads_a_list:
                if kind == "term" and self.language.is_apparatus(items[0].term):
                    apparatus_level = level
                    continue
                items[0], wrapper = self._headings.label(items[0])
            self._add(level, kind, items[0], wrapper)
            if len(items) > 1:
                # What is nested under an enumeration belongs to no one member of it.
                for item in (*items[1:], _ENUMERATION):
                    self._add(level, kind, item)
            elif members:
                for member in members:
                    self._add(level + 0.25, "inline", member)
                self._open.pop()

    def _add_column(self, column: Column | None) -> None:
        if column is None:
            self._counts["skipped: table without a naming column"] += 1
            return
        item, wrapper, _ = self._headings.heading(column.header)
        chosen_by = column.chosen_by
        if item.term.lower() == self.nodes[self._open[-1][1]][3].term.lower() != "":
            item, chosen_by = INDEX, "heading"
        self._add(_BELOW_HEADINGS, "column", item, wrapper)
        for term, sense, form, _, after in column.items:
            self._add(_BELOW_HEADINGS + 1, "cell", Item(term, sense, form, chosen_by, after))
        self._close(_BELOW_HEADINGS)

    def _close(self, level: float) -> None:
        while self._open[-1][0] >= level:
            self._open.pop()

    def _add(self, level: float, kind: str, item: Item, wrapper: str = "") -> None:
        above = self._open
        while above[-1][0] >= level:
            above.pop()
        depth, nodes = len(above), self.nodes
        self._candidates += depth
        if depth > MAX_DEPTH:
            raise PastLimit(f"headings and lists nested more than {MAX_DEPTH} deep")
        if self._candidates > MAX_CANDIDATES:
            raise PastLimit(f"more than {MAX_CANDIDATES:,} candidates in one page")
        parent = above[-1][1]
        above.append((level, len(nodes)))
        nodes.append((parent, kind, wrapper, item))
