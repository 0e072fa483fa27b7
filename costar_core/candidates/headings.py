"""What a title, a heading or a list's label names."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from costar_core.candidates.items import INDEX, MAX_TERM_CHARS, Item, ItemReader
from costar_core.candidates.wikitext import LINK_PARTS, page_name, plain
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of

_QUALIFIER = re.compile(r" ?[(（]([^()（）]++)[)）]$")
_NUMBERING = re.compile(r"\d{1,2}(?>(?:\.\d{1,2})*)[.)．] *+(?=\D)")
_GLOSS = re.compile(r"(?: [-–—] |: |：).*|, \d{4}.*")
_REMEMBERED = 50_000


class Heading(NamedTuple):
    """A heading, read."""

    item: Item
    wrapper: str
    is_apparatus: bool


def split_title(title: str) -> tuple[str, str]:
    """An article's name and its disambiguator."""
    qualifier = _QUALIFIER.search(title) if title.endswith((")", "）")) else None
    return (title[: qualifier.start()], qualifier[1]) if qualifier and qualifier.start() else (title, "")


def _is_used_as_common_noun(as_class: str, title: str, opening: str) -> bool:
    """Every title has a capital, so only its article tells Dog from Friends, a work in bold italics."""
    if as_class == title or f"'''''{title}" in opening:
        return False
    return as_class in opening or title[:1].lower() + title[1:] in opening


class HeadingReader:
    """Reads the headings of one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._items = ItemReader(language)
        self._index = re.compile(markup_of(language).index)
        self.heading = lru_cache(_REMEMBERED)(self._heading)
        self.label = lru_cache(_REMEMBERED)(self._label)

    def title(self, title: str, sense: str | None, opening: str) -> tuple[Item, str]:
        """A title's item and wrapper, given the start of its article."""
        language = self._language
        bare, wrapper = language.unwrap(split_title(title)[0][:MAX_TERM_CHARS])
        as_class = language.term(bare, "class")
        is_class = wrapper or _is_used_as_common_noun(as_class, bare, opening)
        term = as_class if is_class else language.term(bare, "name" if sense else "unknown")
        if self._index.fullmatch(bare):
            term = ""
        # A plural says that the title names a class, though it stays as it is written.
        after = "plural" if as_class.lower() != bare.lower() else "none"
        return Item(term, None if wrapper else sense, "plain", after=after), wrapper

    def _heading(self, heading: str) -> Heading:
        language, heading = self._language, heading.strip("= \t")
        text = plain(heading).strip(" :：")
        if numbering := _NUMBERING.match(text):
            text = text[numbering.end() :]
        if len(text) > MAX_TERM_CHARS:
            return Heading(Item("", None, "sentence"), "", False)
        if self._index.fullmatch(text):
            return Heading(INDEX, "", False)
        link = LINK_PARTS.fullmatch(heading.strip("'")) if "[" in heading else None
        if heading.startswith(("''", "『", "「")) and not heading.startswith("'''"):
            item = self._items.read(heading)[0][0]
            if item.form.endswith("title") and item.after != "words":
                return Heading(item, "", False)
        bare, wrapper = language.unwrap(split_title(text if link else _GLOSS.sub("", text))[0])
        term = "" if bare != text and self._index.fullmatch(bare) else language.term(bare, "class")
        if term.lower() != bare.lower() and language.joined_classes(bare):
            term = language.term(bare, "name")  # with one class in the singular, it would pass as one
        form = "link" if link else "plain" if term else "index"
        after = "plural" if term and term.lower() != bare.lower() else "none"
        item = Item(term, page_name(link[1]) if link else None, form, "none", after)
        return Heading(item, wrapper, language.is_apparatus(text))

    def _label(self, label: Item) -> tuple[Item, str]:
        """A label and its wrapper. It is read as a heading is, unless it is a name."""
        if label.sense or label.form == "title" or not label.term:
            return label, ""
        if self._index.fullmatch(label.term):
            return INDEX, ""
        bare, wrapper = self._language.unwrap(label.term)
        return (label._replace(term=self._language.term(bare, "class")), wrapper) if wrapper else (label, "")


@cache
def heading_reader(language: Language) -> HeadingReader:
    """One reader for all of a worker's shards, since the same headings recur throughout a wiki."""
    return HeadingReader(language)
