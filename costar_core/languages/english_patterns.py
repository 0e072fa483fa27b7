"""Hearst patterns: each member of the list at a cue, with each reading of the phrase on its other side."""

import re
from collections.abc import Container
from typing import NamedTuple

from costar_core.languages.english_facts import member_facts, neighbour, reading_facts
from costar_core.languages.english_headings import is_empty_hypernym
from costar_core.languages.english_hypernyms import (
    Reading,
    class_term,
    readings_after,
    readings_before,
    readings_of,
)
from costar_core.languages.english_lexicon import word_set
from costar_core.languages.english_members import gerund_clauses, hyponyms, with_shared_head
from costar_core.languages.english_phrases import (
    Member,
    coordination,
    coordination_before,
    phrase_before,
)
from costar_core.languages.english_tagging import closed_words
from costar_core.languages.english_verbs import with_verbs
from costar_core.languages.language import Match, Matcher

_WEAK = "(?:include[sd]?|especially|particularly|notably|like)"
MATCHER = Matcher(
    sources=("pattern",),
    cues=(
        rf"[Ss]uch (?:.* )?as\b|includ(?:ing|e)|[ /](?:and|or|&) (?:{closed_words('DQ')} )*other\b"
        r"|especially|particularly|notably|[ (]like\b|e\.g\.",
    ),
    # No list starts with a function word, and a weak cue needs its noun just before it.
    decoys=rf"(?:{_WEAK}|including|such as) {closed_words('Iobxa')} | {closed_words('IobxDC')} {_WEAK}",
)
_CUES = re.compile(r"ua|i|l|e|f|g|u(?=[vQJNnSsPEGp#]{1,5}a)|C[DQ]{0,2}O")
_PATTERNS = {"ua": "such as", "i": "including", "l": "like", "e": "especially", "f": "include", "g": "e.g."}
_GAPS = {",": "comma", "(": "parenthesis", "-": "dash", ":": "dash"}
_SEEMING = frozenset(
    f"{verb}{ending} " for verb in ("look", "sound", "smell", "taste") for ending in ("", "s")
)
_ACTING = word_set("works acts functions runs feels")
_TREATING = word_set("treat treats treated treating")
# Bare, these class nothing in a list's sentence, though a heading or a definition may mean them.
_CATCHALLS = word_set("item matter aspect point stuff detail")
# What these include is their parts: "All rooms include a kettle".
_WHOLES = word_set("room suite plan package kit box bundle ticket subscription price rate fee booking")


class _Use(NamedTuple):
    """A cue with what stands on its two sides."""

    pattern: str
    members: list[Member]
    readings: list[Reading]
    gap: str = "none"  # the punctuation before the cue


def hearst(tokens: list[str], tags: str, known: Container[str]) -> list[Match]:
    if not _CUES.search(tags):
        return []
    tags = with_verbs(tokens, tags)
    backwards = tags[::-1]
    matches: list[Match] = []
    for cue in _CUES.finditer(tags):
        parse = _such_x_as if cue[0] == "u" else _and_other if cue[0][0] == "C" else _examples
        use = parse(tokens, tags, backwards, *cue.span())
        if use and use.members and use.readings:
            matches += _matches(tokens, tags, use, known)
    return matches


def _examples(tokens: list[str], tags: str, backwards: str, start: int, end: int) -> _Use | None:
    """Fruits such as, including, like or especially apples."""
    pattern = _PATTERNS[tags[start:end]]
    if not start or (pattern == "like" and _compares(tokens, tags, start)):
        return None
    members = coordination(tags, end + tags.startswith((",", ":"), end))
    if not members:
        return None
    start -= tags.endswith((",Q", ",R", "(Q", "(R"), 0, start)  # ", most notably"
    gap = _GAPS.get(tags[start - 1], "none")
    readings = readings_before(tokens, tags, backwards, start - (gap != "none"))
    if pattern == "include":
        readings = [each for each in readings if class_term(tokens[each.phrase.end - 1]) not in _WHOLES]
    return _Use(pattern, members, [reading for reading in readings if _reaches(pattern, reading)], gap)


def _compares(tokens: list[str], tags: str, like: int) -> bool:
    """Whether "like" says how: "looks like a duck", "treat guests like family"."""
    if tokens[like - 1] in _SEEMING:
        return True
    if tokens[like - 1].rstrip() in _ACTING and "".join(tokens[like + 1 : like + 2]) in ("a ", "an "):
        return True
    treats = any(token.rstrip() in _TREATING for token in tokens[max(like - 3, 0) : like - 1])
    return treats and not re.match(r"[^.]{0,4}[,C]", tags[like:])


def _reaches(pattern: str, reading: Reading) -> bool:
    """Some cues are also ordinary verbs and adverbs, so they need a nearer or a plural noun."""
    if pattern in ("such as", "including"):
        return True
    if "plural" in reading.number:
        return reading.attachment != "distant"
    return reading.attachment == "near" and pattern != "include"


def _such_x_as(tokens: list[str], tags: str, backwards: str, start: int, end: int) -> _Use | None:
    end = tags.index("a", end)
    phrase = phrase_before(backwards, end)
    return phrase and _Use(
        "such X as", coordination(tags, end + 1), readings_of(tokens, tags, phrase, "near")
    )


def _and_other(tokens: list[str], tags: str, backwards: str, start: int, end: int) -> _Use:
    comma = tags.endswith(",", 0, start)
    return _Use(
        "or other" if tokens[start] == "or " else "and other",
        coordination_before(tags, backwards, start - comma),
        readings_after(tokens, tags, end),
        "comma" if comma else "none",
    )


def _matches(tokens: list[str], tags: str, use: _Use, known: Container[str]) -> list[Match]:
    pattern, members, readings, gap = use
    hypernyms = [
        (hypernym, hypernym.lower(), facts)
        for hypernym, facts in reading_facts(tokens, tags, readings, members, gap).items()
        if not is_empty_hypernym(hypernym) and hypernym not in _CATCHALLS
    ]
    if not hypernyms:
        return []
    leftwards = pattern.endswith("other")
    clauses = gerund_clauses(tokens, tags, members, readings)
    whole = with_shared_head(tokens, tags, members, readings, known)
    matches = []
    for member, shared in zip(members, member_facts(tokens, tags, members), strict=True):
        if member in clauses:
            continue
        terms = [(whole[member], "only", member.end)] if member in whole else hyponyms(tokens, tags, member)
        for hyponym, extent, end in terms:
            lower = hyponym.lower()
            if len(lower) < 2 and not hyponym.isupper():
                continue
            # A list goes wrong at its far end, so what matters is the word on the side away from the cue.
            beyond = neighbour(tokens, tags, member.opening - 1 if leftwards else end)
            facts = f"{shared}|item={extent}|beyond={beyond}"
            matches += [
                Match(hyponym, hypernym, pattern, facts, about)
                for hypernym, hypernym_lower, about in hypernyms
                if hypernym_lower != lower
            ]
    return matches
