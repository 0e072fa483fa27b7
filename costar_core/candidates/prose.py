"""An article's paragraphs as plain text, and the sentence that defines it."""

import re
from itertools import islice

from costar_core.candidates.scanning import Scannable, character_set, prose_lines
from costar_core.candidates.wikitext import plain, unescape
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of

_LEAD_CHARS = 1_500
_LEAD_PARAGRAPHS = 4
_PARAGRAPH = re.compile(r"\n ?(?![|!{}= *#:;])([^\n]++(?>(?:\n[a-z][^\n]*+)*))")
# What is left of a parenthesis whose templates showed nothing.
_HOLLOW_PARENTHESIS = re.compile(r"[(（][\s,;:、，；]*+[)）]")


class ProseReader:
    """Reads the prose of one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        stops = markup_of(language).full_stops
        self._stop, self._is_stop = re.compile(f"[{stops}]"), character_set(stops)

    def text(self, bodies: Scannable) -> str:
        """The paragraphs and list items that hold a sentence, one a line."""
        text = prose_lines(bodies, self._is_stop)
        return unescape(text) if "&" in text else text

    def first_sentence(self, lead: str) -> str:
        """The first sentence of the paragraph with the title in bold, or else of the first paragraph."""
        paragraphs = [*islice(filter(self._stop.search, _PARAGRAPH.findall(lead)), _LEAD_PARAGRAPHS)]
        # A paragraph in italics is a note about the page.
        paragraphs = [text for text in paragraphs if not text.startswith("''") or "'''" in text]
        paragraph = next((text for text in paragraphs if "'''" in text), paragraphs[0] if paragraphs else "")
        text = _HOLLOW_PARENTHESIS.sub("", plain(paragraph)[:_LEAD_CHARS])
        return next(iter(self._language.sentences(" ".join(text.split()))), "")
