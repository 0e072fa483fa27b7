"""The nouns after a cue that may be its hypernym: "などのBのC" has two readings."""

import re
from functools import lru_cache
from typing import NamedTuple

from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.japanese_terms import singular
from costar_core.languages.japanese_words import EMPTY_HYPERNYMS


class Reading(NamedTuple):
    """A noun that may head the phrase after a cue."""

    term: str
    head: str
    skipped: str  # what lies between it and the cue, or the reading before it
    after: str  # the word that follows it
    then: str  # the tags after that: is this phrase the argument of a verb, or a modifier?
    following: str  # the next word, or after の the next phrase's head


# What is tagged: as far as the first case particle or, to see past a relative clause, the first comma.
_PHRASE = re.compile(
    "(?>(?:[^、。をはがにで]|(?<![^ぁ-ゖ])[はがにで]|(?<=[的主常特])に){0,32}).{0,5}", re.DOTALL
)
_CLAUSE = re.compile("[^、。]{0,32}+.{0,3}", re.DOTALL)
_FIRST = "[nusapholdtTPxyzkgm]"
_COMPOUND = re.compile(f"{_FIRST}(?>(?:[nusapholdtxyzkgm]|[vP-](?=[nusapholdx]))*)")
_MODIFIER = re.compile("・|v?[NMADRF]*+|X[MAD]*+|C[AD]X?|AX")
_RELATIVE = re.compile("[^W,*]*[VUA][X]*[MA]?")
_ARGUMENT = re.compile("[vE]?[CN&・]+[MAD]*|X")
_FOREIGN = re.compile("[ァ-ヺーA-Z]・[ァ-ヺA-Z]")
_ATTRIBUTIVE = frozenset("るたいうくすつぬぶむぐだな")
_COARSE = str.maketrans("upholxyzkgmT*-", "nnnnnnnnnnnn,,")
_MOST_READINGS = 4
_LONGEST_TERM = 30


def readings(passage: Passage, start: int, tag: Tagger, *, past_clause: bool) -> list[Reading]:
    """The readings of the phrase at `start`. With `past_clause`, a relative clause may come first."""
    window = (_CLAUSE if past_clause else _PHRASE).match(passage.text, start)
    assert window is not None
    words, tags = tag(window[0])
    found: list[Reading] = []
    skipped, position, in_clause = "none", 0, False
    while len(found) < _MOST_READINGS and (compound := _COMPOUND.search(tags, position)):
        first, end = compound.span()
        gap = tags[position:first]
        is_modifier, is_relative, is_argument = _gap_kinds(gap)
        if is_modifier and (gap[:1] != "X" or words[position] == "な"):
            if gap.strip("vN") and gap[0] != "X":
                skipped = "・" if gap == "・" else words[first - 1 - gap.endswith("N")].strip()
            elif not gap and position:
                break
        elif (past_clause or not found) and is_relative and words[first - 1][-1] in _ATTRIBUTIVE:
            skipped, in_clause, past_clause = "clause", False, False
        elif (past_clause or not found) and is_argument:
            in_clause = True
        else:
            break
        if passage.known or tags[end : end + 1] == "・":
            end = _phrase_end(passage, start, words, tags, first, end)
        position = end
        if in_clause or (end == len(tags) and window.end() < len(passage.text)):
            continue
        after = words[end].strip() if end < len(words) else "。"
        if reason := _no_noun(words[first:end], tags[first : end + 1], after):
            skipped = reason
            continue
        if tags[first:end] in ("dn", "ds") and words[first].isascii() and not words[end - 1].isascii():
            first, skipped = first + 1, "count"
        text = "".join(words[first:end]).strip()
        text = singular(passage.title(text[0])[0] + text[1:] if tags[first] == "T" else text)
        if text in EMPTY_HYPERNYMS:
            skipped = text
        elif 1 < len(text) <= _LONGEST_TERM or (len(text) == 1 and text >= "一"):
            head = words[end - 1].strip()
            head = head if text.endswith(head) else text[-1]
            found.append(Reading(text, head, skipped, after, *_continuation(words, tags, end)))
            skipped = "none"
    return found


@lru_cache(maxsize=4096)
def _gap_kinds(tags: str) -> tuple[bool, ...]:
    """Whether the words between two compounds may be a modifier, a relative clause, or a case marking."""
    return tuple(bool(kind.fullmatch(tags)) for kind in (_MODIFIER, _RELATIVE, _ARGUMENT))


def _continuation(words: list[str], tags: str, end: int) -> tuple[str, str]:
    """The tags and the word that come after the particle at `end`."""
    if end + 1 >= len(tags):
        return "none", "none"
    if tags[end] == "N" and (owned := _COMPOUND.match(tags, end + 1)):
        return owned[0][-1], words[owned.end() - 1].strip()
    return tags[end + 1 : end + 3].translate(_COARSE), words[end + 1].strip()


def _phrase_end(passage: Passage, start: int, words: list[str], tags: str, first: int, end: int) -> int:
    """The end of a compound, taking in the rest of a dotted name or of a known term."""
    while (
        tags[end : end + 1] == "・"
        and (rest := _COMPOUND.match(tags, end + 1))
        and "T" not in rest[0]
        and _FOREIGN.match(f"{words[end - 1][-1]}・{words[end + 1]}")
    ):
        end = rest.end()
    if passage.known and tags[first] != "d":  # a link may take in a count: 2つの遺産
        offset = start + len("".join(words[:first]))
        reached = offset + len("".join(words[first:end]))
        goal = passage.known_end(offset, reached)
        while reached < goal and end < len(words):
            reached += len(words[end])
            end += 1
    return end


def _no_noun(words: list[str], tags: str, after: str) -> str:
    """What a compound is when it names no class: a count, an adjective or a verb. `tags` has one more."""
    own, following = tags[: len(words)], tags[len(words) :]
    if ("d" in own and not own.strip("dkP")) or (
        own[0] == "d" and words[-1] in ("種類", "種", "以上", "余り", "ほど")
    ):
        return "count"
    if after == "な" or (own[-1] == "z" and len(own) > 1) or (own[-1] == "a" and after == "に"):
        return words[-1] if len(words) == 1 else "adjective"
    if own[-1] in "sy" and following == "V":
        return "clause"
    return words[0].strip() if own == "t" and following != "C" else ""
