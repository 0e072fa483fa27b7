"""The pairs that an English apposition gives, with their facts."""

import re
from functools import lru_cache
from typing import NamedTuple

from costar_core.languages.english_facts import neighbour, opener
from costar_core.languages.english_headings import is_empty_hypernym
from costar_core.languages.english_hypernyms import Reading
from costar_core.languages.english_lexicon import is_common, usual_tags, word_set
from costar_core.languages.english_phrases import Phrase, phrase_term
from costar_core.languages.language import Match

# A class with one of these holds only in its sentence.
_PASSING = word_set(
    "accomplished adjacent committed current early entire eventual fellow future larger late later legendary "
    "longtime long-time nearby neighboring neighbouring new newer old older once own present-day prized "
    "remarkable rival same second single smaller so-called special then upcoming young younger"
)
_NO_NAMES = word_set(
    "I It January February March April May June July August September October November December Monday "
    "Tuesday Wednesday Thursday Friday Saturday Sunday BC AD BCE CE Jr. Sr. Inc. Ltd."
)
_GOES_ON = re.compile(r"[I:C]D?[PK#]|[.,][PK#]").match


class Item(NamedTuple):
    """A hyponym's tokens."""

    start: int
    end: int


class Apposition(NamedTuple):
    pattern: str
    items: list[Item]
    readings: list[Reading]


def matches_of(tokens: list[str], tags: str, found: Apposition) -> list[Match]:
    hypernyms = _hypernyms(tokens, tags, found.readings)
    matches = []
    for start, end in found.items if hypernyms else ():
        hyponym = phrase_term(tokens, tags, start, end)
        if len(hyponym) < 2 or hyponym in _NO_NAMES:
            continue
        beyond = "more capitals" if _GOES_ON(tags, end) else neighbour(tokens, tags, end)
        facts = f"form={_form(hyponym, tags[start:end])}|after={_after(tokens, tags, start)}|beyond={beyond}"
        matches += [
            Match(hyponym, hypernym, found.pattern, facts, about)
            for hypernym, about in hypernyms.items()
            if hypernym.lower() != hyponym.lower()
        ]
    return matches


def _hypernyms(tokens: list[str], tags: str, readings: list[Reading]) -> dict[str, str]:
    """The readings that mean something out of their sentence, with their facts."""
    hypernyms: dict[str, str] = {}
    for hypernym, extent, attachment, phrase, _ in readings:
        if extent.startswith("possessed") or attachment in ("collective", "group of"):
            continue
        if not _is_lasting(hypernym):
            continue
        hypernyms.setdefault(
            hypernym,
            f"attachment={attachment}|extent={extent}|modifier={modifier(tokens, tags, phrase)}"
            f"|opener={opener(tokens, tags, phrase.opening, phrase.start)}"
            f"|before={neighbour(tokens, tags, phrase.opening - 1)}"
            f"|following={neighbour(tokens, tags, phrase.end)}",
        )
    return hypernyms


@lru_cache(maxsize=10_000)
def _is_lasting(hypernym: str) -> bool:
    is_passing = "-old " in hypernym or not _PASSING.isdisjoint(hypernym.split()[:-1])
    return not is_passing and not is_empty_hypernym(hypernym)


def modifier(tokens: list[str], tags: str, phrase: Phrase) -> str:
    """The kind of word before the head: "the Swiss region of Jura" is Jura, unlike "the Jura region of"."""
    if phrase.end - phrase.start == 1:
        return "none"
    tag = tags[phrase.end - 2]
    if tag in "PK":
        word = tokens[phrase.end - 2].rstrip()
        return "nationality" if word.endswith(("an", "ish", "ese", "ch", "ic", "ss", "ek")) else "name"
    return "adjective" if tag == "J" else "participle" if tag in "EG" else "noun"


def _after(tokens: list[str], tags: str, start: int) -> str:
    """What a hyponym follows. After "Lyon, " or "Bank of " it is likely the tail of something longer."""
    kind = neighbour(tokens, tags, start - 1)
    return f"name and {kind}" if start > 1 and tags[start - 2] in "PK" else kind


def _form(hyponym: str, tags: str) -> str:
    if tags[-1] not in "PK#":
        return "noun"
    if tags == "P":
        is_word = is_common(hyponym) or usual_tags().get(hyponym) == "JJ"
        return "capitalised word" if is_word else "name"
    return "title" if tags == "K" else "name with of" if "o" in tags else "long name"
