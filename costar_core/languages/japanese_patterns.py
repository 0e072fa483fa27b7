"""Japanese lexico-syntactic patterns."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache

from costar_core.languages.japanese_appositions import CLASS_WORD_CUES, LINK_CUE, by_class_word, by_link
from costar_core.languages.japanese_definitions import COPULA_CUE, copula
from costar_core.languages.japanese_dictionary import KnownTerms
from costar_core.languages.japanese_enumerations import ENUMERATION_CUE, enumerations
from costar_core.languages.japanese_facts import member_facts, reading_facts
from costar_core.languages.japanese_lists import Member, coordination
from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_readings import Reading, readings
from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.japanese_terms import singular
from costar_core.languages.japanese_words import EMPTY_HYPERNYMS
from costar_core.languages.language import Match, Matcher

# Each pattern's spellings, in the syntax that Python and RE2 share. The first that matches wins.
_SPELLINGS = {
    "といった": ("などといった", "等といった", "といった", "と言った"),
    "のような": ("などのような", "等のような", "のような", "の様な"),
    "をはじめとする": ("などをはじめと(?:する|した)", "を(?:はじめ|始め|初め)と(?:する|した)"),
    "をはじめ": ("を(?:はじめ|始め|初め)(?:として)?",),
    "に代表される": ("などに代表される", "に代表される(?:ような)?"),
    "と呼ばれる": ("などと呼ばれる", "とも?(?:呼ば|よば|称さ)れ(?:る|た|ている|ていた)"),
    "という": ("などという", "という", "と言う"),
    "以外の": ("以外の",),
    "に似た": ("に(?:よく)?似た",),
    "などの": ("などの",),
    "等の": ("等の",),
    "など": ("など",),
    "等": ("等",),
}
# After these, a relative clause often comes before the hypernym: "Aなど、Bを使ったC".
_PAST_CLAUSE = ("など", "等", "をはじめ", "と呼ばれる")

# Most cues in a text follow a clause or lead to no noun phrase, and need no tagging.
_NOT_AFTER = {
    "と": "るただ、",
    "の": "こそあど",
    "な": "るを、",
    "等": "るを、",
    "を": "、",
    "に": "、",
    "以": "、",
}
_CLAUSE_ENDS = ("ない", "ます", "です", "よう")
_NO_PHRASE = "をがはにでともへのだやかまより。、)」』"
_PHRASES_AFTER_ALL = "かつて|かな|まった|やや|より|もち|はっきり|とても|にぎ|だし|まち|やわ|がん"
_PHRASE = f"(?:[^{_NO_PHRASE}こ]|こ[^と]|{_PHRASES_AFTER_ALL})"

_ALL_SPELLINGS = [spelling for spellings in _SPELLINGS.values() for spelling in spellings]
# One class of characters for each first letter, not for each spelling, keeps RE2's automaton small.
_CUED = "|".join(
    f"[^{before}](?:{'|'.join(spelling for spelling in _ALL_SPELLINGS if spelling[0] == first)})"
    for first, before in _NOT_AFTER.items()
)
MATCHERS = {
    "lists": Matcher(("pattern",), (f"(?:{_CUED})、?{_PHRASE}|(?:など|等)\\)",)),
    "copula": Matcher(("definition", "pattern"), (COPULA_CUE,)),
    "class words": Matcher(("apposition",), CLASS_WORD_CUES),
    "links": Matcher(("apposition",), (LINK_CUE,)),
    "enumerations": Matcher(("apposition",), (ENUMERATION_CUE,)),
}

_CUE = re.compile("|".join(_ALL_SPELLINGS))
_EMPTY_PHRASE = f"(?:{'|'.join(sorted(EMPTY_HYPERNYMS))})(?:[をがはにでとも。、だ]|$)"
_PHRASE_START = re.compile(f"、?(?={_PHRASE})(?!{_EMPTY_PHRASE})")
_PRONUNCIATION = re.compile("[ぁ-ゖー ・]+")
_EXAMPLES = re.compile("(?:など|等)$")


# The members of a list, the readings of their hypernym, and the pattern that joins them.
_Found = tuple[list[Member], list[Reading], str]


def patterns(
    sentence: str, known: KnownTerms, tag: Tagger, facts: bool, matchers: Container[str]
) -> list[Match]:
    """The pairs in a sentence, in its parentheses and in its quotations."""
    passage = Passage(sentence, known)
    matches = []
    if "lists" in matchers:
        matches += _pairs(_cued(passage, tag), facts)
        if passage.asides or passage.titles:
            matches += _pairs(_in_brackets(passage, tag), facts)
    if "copula" in matchers:
        matches += copula(passage, tag)
    if "class words" in matchers:
        matches += by_class_word(passage, tag)
    if "links" in matchers:
        matches += by_link(passage, tag)
    if "enumerations" in matchers:
        matches += enumerations(passage, tag)
    return matches


def _in_brackets(passage: Passage, tag: Tagger) -> Iterator[_Found]:
    for position, aside in passage.asides.items():
        if _CUE.search(aside) and not _PRONUNCIATION.fullmatch(aside):
            inner = Passage(passage.restored(aside), passage.known)
            yield from _cued(inner, tag)
            yield from _examples(passage, position, inner, tag)
    for bracketed in passage.titles.values():
        if bracketed[0] != "『" and _CUE.search(bracketed):
            yield from _cued(Passage(bracketed[1:-1], passage.known), tag)


@cache
def _pattern(cue: str, comma: str) -> str:
    """The pattern that a cue spells. A comma makes a pattern of its own after a bare など or 等."""
    name = next(name for name, spellings in _SPELLINGS.items() if re.fullmatch("|".join(spellings), cue))
    return name + comma if name in ("など", "等") else name


def _cued(passage: Passage, tag: Tagger) -> Iterator[_Found]:
    """Pairs around a cue: the list before it, with each reading of the phrase after it."""
    text = passage.text
    for cue in _CUE.finditer(text):
        start, end = cue.span()
        first = text[start]
        if text[start - 1 : start] in _NOT_AFTER[first] or (
            first == "と" and text.endswith(_CLAUSE_ENDS, 0, start)
        ):
            continue
        if not (comma := _PHRASE_START.match(text, end)):
            continue
        # The list is read first, since it is missing more often than the phrase.
        if not (members := coordination(passage, start, tag, "等" if first == "等" else "など")):
            continue
        pattern = _pattern(cue[0], comma[0])
        hypernyms = readings(passage, comma.end(), tag, past_clause=bool(comma[0]) or pattern in _PAST_CLAUSE)
        if hypernyms and not (pattern == "等" and len(hypernyms[0].term) == 1):  # 平等院 holds no cue
            yield members, hypernyms, pattern


def _examples(passage: Passage, position: int, aside: Passage, tag: Tagger) -> Iterator[_Found]:
    """Pairs from examples in a parenthesis: 果物(リンゴ、梨など)."""
    cue = _EXAMPLES.search(aside.text)
    if cue and (members := coordination(aside, cue.start(), tag, cue[0])):
        yield members, _noun_before(passage, position, tag), "(など)"


def _noun_before(passage: Passage, position: int, tag: Tagger) -> list[Reading]:
    nouns = coordination(passage, position, tag)[:1]
    return [
        Reading(singular(noun.term), noun.head, noun.before, "none", "none", "none")
        for noun in nouns
        if not noun.joiner and noun.term not in EMPTY_HYPERNYMS
    ]


def _pairs(found: Iterable[_Found], facts: bool) -> list[Match]:
    """Every member of each list with every reading."""
    matches = []
    for members, hypernyms, pattern in found:
        if not members:
            continue
        of_members = member_facts(members) if facts else [""] * len(members)
        of_readings = reading_facts(hypernyms, members) if facts else [""] * len(hypernyms)
        for row, hypernym in enumerate(hypernyms):
            for column, member in enumerate(members):
                if member.term != hypernym.term:
                    matches.append(
                        Match(member.term, hypernym.term, pattern, of_members[column], of_readings[row])
                    )
    return matches
