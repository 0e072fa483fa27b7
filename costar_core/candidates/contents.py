"""What articles say besides their layout: titles, link texts, infoboxes, prose and language links."""

import re
from collections.abc import Iterator
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.headings import split_title
from costar_core.candidates.items import MAX_TERM_CHARS, ItemReader
from costar_core.candidates.prose import ProseReader
from costar_core.candidates.scanning import link_texts, scannable
from costar_core.candidates.trees import Sections
from costar_core.candidates.wikitext import Visible, language_links, plain, template_arguments
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of
from costar_core.sources.dumps import Page

_MAX_VALUE_CHARS = 1_000
# A value with no link that starts with a digit, or names a file, is no term.
_NO_VALUE = re.compile(r"[-+\d#]|[^\[]*\.(?i:jpe?g|png|svg|gif|ogg)$")
# RE2. Words of letters that NFKC leaves alone are a name's published form in any language.
_WORD = "[0-9A-Za-zÀ-ÖØ-öø-ÿ々ぁ-ゖァ-ー一-鿿]+"
_PUBLISHED_NAME = rf"^{_WORD}(?:[-.,:']? ?{_WORD})*\.?$"


class Contents:
    """Adds rows to the tables of `Articles`, article by article."""

    def __init__(self, language: Language, rows: dict[str, list[tuple]]) -> None:
        markup = markup_of(language)
        self._language, self._rows = language, rows
        self._values = lru_cache(maxsize=50_000)(ItemReader(language).values)
        self._prose = ProseReader(language)
        self._infobox = re.compile(markup.infobox)
        self._disambiguation = re.compile(markup.disambiguation)
        self.prose: list[tuple[str, str]] = []
        self._links: list[bytes] = []

    def add(self, page: Page, visible: Visible, sections: Sections) -> None:
        title, rows = page.title, self._rows
        name, qualifier = split_title(title)
        rows["titles"].append((page.id, title, self._language.term(name, "name"), qualifier))
        bodies = scannable("".join(sections.bodies))
        self._links += link_texts(bodies), link_texts(scannable("\n".join(sections.others)))
        rows["langlinks"] += [
            (title, code, other.strip()) for code, other in language_links(visible.unseen_links)
        ]
        templates = {name for name, _ in visible.templates}
        if boxes := set(filter(self._infobox.match, templates)):
            rows["infoboxes"] += dict.fromkeys(self._infobox_rows(title, visible, boxes))
        if text := self._prose.text(bodies):
            self.prose.append((title, text))
        is_homonyms = any(map(self._disambiguation.fullmatch, templates))
        if not is_homonyms and (sentence := self._prose.first_sentence(sections.bodies[0])):
            rows["first_sentences"].append((title, sentence))

    def _infobox_rows(self, title: str, visible: Visible, boxes: set[str]) -> Iterator[tuple[str, ...]]:
        for template, arguments in visible.templates:
            if template in boxes:
                name = self._infobox.sub("", template, 1).strip() or template
                for attribute, value in template_arguments(arguments)[1].items():
                    if 0 < len(value) <= _MAX_VALUE_CHARS and not _NO_VALUE.match(value):
                        for term in self._values(value):
                            yield title, name, attribute.lower(), term

    def link_terms(self) -> pa.Array:
        """Each distinct link text, as a name."""
        texts = pc.unique(
            pc.split_pattern(pa.array(self._links, pa.binary()).view(pa.string()), "\n").flatten()
        )
        texts = texts.filter(pc.less_equal(pc.utf8_length(texts), MAX_TERM_CHARS))
        is_published = pc.match_substring_regex(texts, _PUBLISHED_NAME)
        term = self._language.term
        others = [term(plain(text), "name") for text in texts.filter(pc.invert(is_published)).to_pylist()]
        terms = pa.concat_arrays([texts.filter(is_published), pa.array(filter(None, others), pa.string())])
        return pc.unique(terms)
