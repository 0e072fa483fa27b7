"""English."""

from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from string import ascii_letters
from typing import ClassVar

import pyarrow as pa

from costar_core.languages import (
    english_appositions,
    english_definitions,
    english_headings,
    english_morphemes,
    english_patterns,
    english_sentences,
    english_spans,
    english_tagging,
    english_terms,
)
from costar_core.languages.language import Match, Matcher, Morphemes

_NOT_LETTERS = bytes(set(range(256)) - set(ascii_letters.encode()))
_MATCHERS = {
    "lists": english_patterns.MATCHER,
    "copula": english_definitions.MATCHER,
    "appositions": english_appositions.MATCHER,
}


class English:
    """The `Language` protocol, from word lists and regular expressions: there is no model to download."""

    code = "en"
    name = "English"
    matchers: ClassVar[Mapping[str, Matcher]] = _MATCHERS
    breakable = english_spans.BREAKABLE

    term = staticmethod(english_terms.term)
    keys = staticmethod(english_terms.keys)
    unwrap = staticmethod(english_headings.unwrap)
    is_apparatus = staticmethod(english_headings.is_apparatus)
    is_empty_hypernym = staticmethod(english_headings.is_empty_hypernym)
    joined_classes = staticmethod(english_headings.joined_classes)
    detailed_hypernym = staticmethod(english_headings.detailed_hypernym)
    sentences = staticmethod(english_sentences.sentences)
    arguments = staticmethod(english_sentences.arguments)
    definition = staticmethod(english_definitions.definition)

    def letters(self, text: str) -> float:
        sample = text[:2000]
        in_ascii = sample.encode("ascii", "ignore")
        count = len(in_ascii.translate(None, _NOT_LETTERS))
        return count if count > len(sample) - len(in_ascii) else 0

    def with_dictionary(self, path: Path | None) -> "English":
        return self

    def readings(self, typed: str) -> list[str]:
        unwrapped, _ = self.unwrap(typed)
        return list(dict.fromkeys(english_terms.readings(typed) + english_terms.readings(unwrapped)))

    def morphemes(self, terms: Sequence[str] | pa.Array) -> Morphemes:
        return english_morphemes.morphemes(pa.array(terms, pa.string()))

    def patterns(
        self, sentence: str, known: Container[str], facts: bool = True, matchers: Container[str] = _MATCHERS
    ) -> list[Match]:
        tokens, tags = english_tagging.tag_sentence(sentence, known)
        matches = english_patterns.hearst(tokens, tags, known) if "lists" in matchers else []
        if "copula" in matchers:
            matches += english_definitions.copula(tokens, tags)
        if "appositions" in matchers:
            matches += english_appositions.appositions(sentence, tokens, tags, known)
        return matches


LANGUAGE = English()
