"""Japanese, tagged by MeCab with IPADIC. MeCab is loaded only when something is to be tagged."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import pyarrow as pa

from costar_core.languages import japanese_headings, japanese_morphemes, japanese_sentences, japanese_terms
from costar_core.languages.japanese_arguments import arguments
from costar_core.languages.japanese_definitions import definition
from costar_core.languages.japanese_dictionary import known_terms, listed_terms
from costar_core.languages.japanese_patterns import MATCHERS, patterns
from costar_core.languages.japanese_tagging import tagger
from costar_core.languages.japanese_words import EMPTY_HYPERNYMS
from costar_core.languages.language import Argument, Language, Match, Matcher, Morphemes


@dataclass(frozen=True)
class Japanese:
    """The `Language` protocol for Japanese."""

    dictionary: Path | None = None  # compiled, for MeCab
    term_list: Path | None = None  # a dictionary as CSV

    code = "ja"
    name = "Japanese"
    matchers: ClassVar[Mapping[str, Matcher]] = MATCHERS
    # A term with hiragana or punctuation inside may be read as several phrases.
    breakable = r"^.+[\p{Hiragana}、,!?:~〜☆★].*$|^\p{Hiragana}."

    letters = staticmethod(japanese_terms.letters)
    term = staticmethod(japanese_terms.term)
    keys = staticmethod(japanese_terms.keys)
    readings = staticmethod(japanese_terms.readings)
    unwrap = staticmethod(japanese_headings.unwrap)
    is_apparatus = staticmethod(japanese_headings.is_apparatus)
    joined_classes = staticmethod(japanese_headings.joined_classes)
    detailed_hypernym = staticmethod(japanese_headings.detailed_hypernym)
    sentences = staticmethod(japanese_sentences.sentences)

    def with_dictionary(self, path: Path | None) -> Language:
        # Each is loaded now, so that a bad file is refused before a run and not in the middle of one.
        if path is None:
            return Japanese()
        if path.suffix.lower() == ".csv":
            listed_terms(path)
            return Japanese(term_list=path)
        tagger(path)
        return Japanese(dictionary=path)

    def is_empty_hypernym(self, term: str) -> bool:
        return not term or term in EMPTY_HYPERNYMS

    def morphemes(self, terms: Sequence[str] | pa.Array) -> Morphemes:
        return japanese_morphemes.morphemes(pa.array(terms, pa.string()), tagger(self.dictionary))

    def patterns(
        self, sentence: str, known: Collection[str], facts: bool = True, matchers: Container[str] = MATCHERS
    ) -> list[Match]:
        terms = known_terms(frozenset(known), self.term_list)
        return patterns(sentence, terms, tagger(self.dictionary), facts, matchers)

    def definition(self, sentence: str, title: str) -> list[Match]:
        return definition(sentence, title, tagger(self.dictionary))

    def arguments(self, sentence: str) -> list[Argument]:
        return arguments(sentence, tagger(self.dictionary, lemmas=True))


LANGUAGE = Japanese()
