"""English noun phrases and coordinations, found in a string of tags (english_tagging.py has the key)."""

import re
from functools import lru_cache
from typing import NamedTuple

from costar_core.languages.english_terms import term

# A word that may be a verb stays in the phrase only where no object can follow it.
_NOUN = r"N|n(?![DTQO])|[BG](?=[,C.()o]|$)|G(?=[NnSs]++[,C.])"
_PLURAL = r"S|s(?![DTQO])|Z(?=[,C.()o]|$)"
_MODIFIER = r"R?[JEGv]|[#p]|[PKNn]++(?=p|J[JNnSsP])|[Ss](?=P)"
_PHRASE = (
    rf"(?:T(?=[PpK#]))?(?:{_MODIFIER}){{0,5}}"
    rf"(?:[NnBPKSsZ](?>(?:(?<![SsZ])(?:[PK#]|{_NOUN}|{_PLURAL}|(?<=P)DP(?=[,C.]))"
    r"|(?<=[SsZ])(?:[NS]|[ns](?=[,C]))){0,7})"
    r"|(?<=[Gp])(?=[,C.()oIb]|$)|(?<=J)(?=[,C.()ob]|$))"
)
_ASIDE = r"(?:\([^()]{0,60}+\))?"
_MEMBER = re.compile(rf"[DQ]{{0,2}}+(?P<phrase>{_PHRASE})(?P<of>(?:oD?{_PHRASE}){{1,2}})?{_ASIDE}")
_SEPARATOR = re.compile(r",{0,3}(?:C(?:R(?![JE]))?|aRa)|,{1,3}")
# What stands between a member and the next: "Kyoto in Japan, Pusan in Korea and ...".
_ADJUNCT = re.compile(rf"E?ID?(?:{_PHRASE}|#)(?:oD?{_PHRASE})?{_ASIDE}(?=[,C])")
# This one reads the tags backwards, from a phrase's head to its determiner.
_BACKWARDS = re.compile(
    r"(?:\)[^()]{0,40}+\()?"
    r"(?P<phrase>[NnSsPKBZG](?>(?:[NPK]|#(?=P)|n(?![xS])|B(?=[DJoQvP])|S(?![NnP])|[sZ](?=[JDIoQv])|J|[EG](?=[DJvQOoIR,p]|$)){0,6}))"
    r"(?P<vague>(?>(?:[vQOp#]|[R,C]?J|R(?=[DQI])){0,4}))(?P<determiner>[DTu]{0,2}+)"
)
_LONGEST_LIST = 60
_goes_on = re.compile(r"[DTPKNnSsJGp#]{1,6}+(?>(?:,[DTPKNnSsJGp#]{1,6}+){0,8}),?C").match
_finite_verb = re.compile(r"R?[bVZ]|R?E[DTQO]").match
_verb = re.compile(r"[bV]").search
_has_object = re.compile(r"xb?V[DQvJ]{0,3}[Nn]{0,2}[NnSs](?:ua|[il])").fullmatch
_noun_term = lru_cache(maxsize=50_000)(term)


class Phrase(NamedTuple):
    opening: int  # where its determiner or vague modifiers start
    start: int
    end: int


class Member(NamedTuple):
    """One of a coordination. Its phrase is `start:end`, and runs to `of_end` with what "of" adds."""

    opening: int  # where its determiner is, if it has one
    start: int
    end: int
    of_end: int
    stop: int  # after any parenthesis


def member_at(tags: str, position: int) -> Member | None:
    found = _MEMBER.match(tags, position)
    if not found:
        return None
    start, end = found.span("phrase")
    if start == end:
        return None
    return Member(position, start, end, max(end, found.end("of")), found.end())


def phrase_before(backwards: str, end: int) -> Phrase | None:
    """The noun phrase that ends at `end`, given the sentence's tags in reverse."""
    size = len(backwards)
    found = _BACKWARDS.match(backwards, size - end)
    if not found:
        return None
    return Phrase(size - found.end(), size - found.end("phrase"), size - found.start("phrase"))


def coordination(tags: str, position: int) -> list[Member]:
    """The members listed from `position` on, up to the one after the conjunction."""
    members: list[Member] = []
    closed = False
    while len(members) < _LONGEST_LIST and (member := member_at(tags, position)):
        members.append(member)
        position = member.stop
        if not closed and (adjunct := _ADJUNCT.match(tags, position)):
            position = adjunct.end()
        separator = _SEPARATOR.match(tags, position)
        if not separator or (closed and separator[0][-1] == "," and not _goes_on(tags, separator.end())):
            break
        closed = separator[0][-1] != ","
        position = separator.end()
    if len(members) > 1 and _starts_clause(tags, members):
        members.pop()
    return members


def _starts_clause(tags: str, members: list[Member]) -> bool:
    """Whether the last member is rather the subject of what follows."""
    first, last = members[0], members[-1]
    if not _finite_verb(tags, last.stop):
        return False
    if tags[last.opening - 1] == ",":  # "In cities such as Rome, water is free"
        return len(members) == 2 or tags[last.end - 1] != tags[members[-2].end - 1]
    if "C" in tags[first.stop : last.opening - 1]:  # "... such as tin and zinc, and trade was brisk"
        return True
    if tags[last.stop] == "b" and _has_object(
        tags, 0, first.opening
    ):  # "We sell X such as tea and staff can"
        return True
    has_verb = bool(_verb(tags, max(first.opening - 40, 0), first.opening))
    return has_verb and len(members) == 2 and tags[last.opening - 2] == ","


def coordination_before(tags: str, backwards: str, end: int) -> list[Member]:
    """The members of the list that ends at `end`."""
    members: list[Member] = []
    while len(members) < _LONGEST_LIST and (phrase := phrase_before(backwards, end)):
        opening, start, phrase_end = phrase
        if tags[start] == "P" and tags.endswith("Po", 0, opening):  # "the Bank of England"
            opening, start, _ = phrase_before(backwards, opening - 1) or phrase
        if tags[start] == "P" and tags.endswith("p", 0, start):  # "Cox's Cave"
            opening = start = len(tags[: start - 1].rstrip("P"))
        # "For tracking hare and other game", "influenced Kant and other thinkers"
        start += phrase_end - start > 1 and tags.startswith(("G", "EP"), start)
        before = tags[max(opening - 2, 0) : opening]
        if members and before in ("I", ",I", "xI", "CI") and not (tags[start] in "Ss" and opening > 1):
            break  # "In Japan, rice and other grains"
        members.append(Member(opening, start, phrase_end, phrase_end, end))
        if not before.endswith((",", "C")):
            break
        end = opening - 1 - (before == ",C")
    return members[::-1]


def phrase_term(tokens: list[str], tags: str, start: int, end: int) -> str:
    """The term of a phrase in running text, where a capital marks a name."""
    text = "".join(tokens[start:end])
    if tags[end - 1] in "PK#" and text[:1].isupper():
        return term(text, "name")
    return _noun_term(text)
