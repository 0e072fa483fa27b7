"""What costar needs to know of a language."""

from collections.abc import Collection, Container, Hashable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Protocol

import pyarrow as pa

# What the markup or the sentence shows a term to be: a title or name, a class, or neither.
Role = Literal["name", "class", "unknown"]


class Match(NamedTuple):
    """A candidate pair in a sentence. Facts are `name=value` items joined by `|`."""

    hyponym: str
    hypernym: str
    #: `copula` makes it a definition, and a name that starts with `apposition` an apposition.
    pattern: str
    hyponym_facts: str
    hypernym_facts: str


class Matcher(NamedTuple):
    """Which sentences are worth searching for a family of patterns. The expressions are in RE2 syntax."""

    #: The sources that its pairs may belong to.
    sources: tuple[str, ...]
    #: A sentence has to hold one. They are apart because RE2 slows forty-fold on a union whose automaton
    #: outgrows its cache.
    cues: tuple[str, ...]
    #: The phrases in which a cue doesn't count, since it gives no pair there: "is included in".
    decoys: str = ""


class Argument(NamedTuple):
    """A noun of a sentence. `verb` and `role` are empty when it is no verb's argument."""

    noun: str
    verb: str
    role: str


class Morphemes(NamedTuple):
    """Terms cut into words. Every array has one entry a term."""

    words: pa.ListArray
    tags: pa.ListArray
    heads: pa.Int32Array  # the head word's position in `words`


class Language(Hashable, Protocol):
    """One language's terms, headings and sentences."""

    code: str
    name: str
    #: By name. A sentence that holds the cue of none is never tagged.
    matchers: ClassVar[Mapping[str, Matcher]]
    #: RE2 syntax. The titles and link texts that match it are worth passing to `patterns` as `known`.
    breakable: str

    def letters(self, text: str) -> float:
        """How much of the text is in this language's script, on a scale that all languages share."""

    def with_dictionary(self, path: Path | None) -> "Language":
        """This language with a user's dictionary for its tagger, where it takes one."""

    def term(self, text: str, role: Role = "unknown") -> str:
        """Plain text as a published term: NFKC, without parentheses, a common noun in the singular."""

    def keys(self, terms: pa.Array) -> pa.Array:
        """The terms' identities: spelling variants share one. Each is a `term` already."""

    def readings(self, typed: str) -> list[str]:
        """The terms that a person may mean by what they typed, the most literal first."""

    def unwrap(self, heading: str) -> tuple[str, str]:
        """A heading or title without its wrapper, and the wrapper: (果物, 主なX). It may be empty."""

    def is_apparatus(self, heading: str) -> bool:
        """Whether a section holds references, notes, links or see-also."""

    def is_empty_hypernym(self, term: str) -> bool:
        """Whether a term says nothing as a hypernym: もの, thing, Other."""

    def joined_classes(self, heading: str) -> list[str]:
        """The classes that a heading joins (Rivers and lakes), or nothing."""

    def detailed_hypernym(self, title: str, hypernym: str) -> str:
        """A hypernym narrowed by its article (黒澤明の作品), or empty where that is unnatural."""

    def morphemes(self, terms: Sequence[str] | pa.Array) -> Morphemes:
        """Words and parts of speech. A term's result doesn't depend on the other terms."""

    def sentences(self, text: str) -> list[str]:
        """A document's sentences, in NFKC. Each line of `text` is a paragraph."""

    def patterns(
        self, sentence: str, known: Collection[str], facts: bool = True, matchers: Container[str] = ...
    ) -> list[Match]:
        """The pairs that the named matchers give, or else all. A `known` term is never cut.

        Without `facts`, those that take time to find may be left empty. Give many terms as a frozenset.
        """

    def definition(self, sentence: str, title: str) -> list[Match]:
        """The pairs that the first sentence of the article called `title` gives."""

    def arguments(self, sentence: str) -> list[Argument]:
        """A sentence's nouns, as terms, each with the verb that governs it."""
