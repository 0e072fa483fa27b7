"""Appositions: a name with its class beside it, as in "the poet Keats" and "Etna, a volcano"."""

import re
from collections.abc import Container, Iterable, Iterator

from costar_core.languages.english_apposition_pairs import Apposition, Item, matches_of, modifier
from costar_core.languages.english_classes import NAMED_WITH_OF, PEOPLE, THINGS, WORKS, plural
from costar_core.languages.english_definitions import predicate_classes
from costar_core.languages.english_hypernyms import class_term, is_collective, readings_of
from costar_core.languages.english_lexicon import word_set
from costar_core.languages.english_phrases import Phrase, member_at, phrase_before
from costar_core.languages.english_tagging import tag_sentence
from costar_core.languages.language import Match, Matcher


def _forms(nouns: Iterable[str]) -> dict[str, str]:
    """Each noun by its tokens."""
    return {f"{form} ": noun for noun in sorted(nouns) for form in (noun, plural(noun))}


def _any_of(tokens: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(token.rstrip() for token in tokens))})"


_BEFORE_NAME = _forms(PEOPLE | WORKS | THINGS)
_BEFORE_OF = _forms(NAMED_WITH_OF)
_ARTICLES = ("a ", "an ", "one ")
_NAMING = ("called ", "named ", "titled ", "entitled ", "termed ", "known ")
_CALLED = "(?:called|named|titled|entitled|termed|known as) "
MATCHER = Matcher(
    sources=("apposition",),
    cues=(
        rf" {_any_of(_BEFORE_NAME)} [\"“]?[A-Z]| {_any_of(_BEFORE_OF)} of [A-Z]"
        rf"|[A-Z][^ ]*(?:,[\"”]? | \()(?:an?|one of the) |(?: an? (?:[^ ]+ ){{1,3}}| [a-z]{{3,}}s ){_CALLED}",
    ),
    decoys=rf" (?:is|are|was|were|be|been|also|sometimes) {_CALLED}"
    "|^(?:However|Thus|Therefore|Also|Furthermore|Moreover|Similarly|Later|Then|Today|Finally), ",
)
# A name that a noun or a possessive follows is only a modifier: "the poet Keats's house".
_NAME = re.compile(r"(?P<short>K(?![PK])|T?P[P#]*+(?![Kp]))(?P<of>oD?P++(?![NnSpK]))?(?!N|[nS](?![DTIQ]))")
_NAME_BACKWARDS = re.compile(r"K(?!P)|P++(?:D?oP++)?T?")
_SEPARATOR = re.compile(r",?C|,")
_PARENTHESIS = re.compile(r" \(((?:an?|one of the) [^()]++)")
# What follows the subject of a clause, and so no apposition: "In Japan, a law was passed".
_is_subject = re.compile(r"(?:[oI][DQvJNnSsPKp#]{1,6}+){0,3}R?(?:[bVZ]|E[DTQ]|s[DTQ])").match
_is_closed = re.compile(r"[^,.bV]{0,16}+,R?[bVEZs]|,?x|[^,.bVEZsnB]*+\.").match
_SUBORDINATORS = ("when ", "while ", "because ", "although ", "though ", "if ", "but ")
_LONGEST_NAME = 100  # characters
# "The Koma district of Kai" and "the northern suburbs of Paris" are parts of what is named.
_PARTS = word_set("borough county district neighborhood neighbourhood port region suburb")
# After a comma these measure or relate, and class nothing.
_NO_CLASSES = word_set(
    "year month week day decade century mile kilometre kilometer distance total number couple lot fact move "
    "decision view claim idea situation increase decrease son daughter child brother sister father mother "
    "wife husband grandson granddaughter grandchild nephew niece cousin uncle relative descendant friend "
    "majority size influx decline right native man woman person member "
    "portion half pair variant variation version"
)


def appositions(sentence: str, tokens: list[str], tags: str, known: Container[str]) -> list[Match]:
    matches: list[Match] = []
    for words, shape, parse in _CONSTRUCTIONS:
        if not words.isdisjoint(tokens):
            for cue in shape.finditer(tags):
                if found := parse(tokens, tags, cue.start()):
                    matches += matches_of(tokens, tags, found)
    if " (a" in sentence or " (one" in sentence:
        matches += _in_parentheses(sentence, known)
    return matches


def _class_before(tokens: list[str], tags: str, head: int) -> Apposition | None:
    """The poet John Keats; the novels Emma and Persuasion."""
    noun = _BEFORE_NAME.get(tokens[head])
    if not noun:
        return None
    phrase = _noun_phrase(tags, head)
    if noun not in PEOPLE and phrase.opening == head and not tags.endswith("P", 0, head):
        return None  # a verb: "to play Hamlet"
    items = _names(tokens, tags, head + 1, noun, tokens[head][:-1] != noun)
    return Apposition("apposition before", items, readings_of(tokens, tags, phrase, "near") if items else [])


def _class_of(tokens: list[str], tags: str, head: int) -> Apposition | None:
    """The city of Lyon."""
    noun = _BEFORE_OF.get(tokens[head])
    if not noun:
        return None
    phrase = _noun_phrase(tags, head)
    # "The largest city of Peru" and "a province of Spain" name the whole that they are part of.
    if tokens[phrase.opening] != "the " or phrase.start - phrase.opening > 1:
        return None
    if tokens[head - 1] == "capital " or (
        noun in _PARTS and modifier(tokens, tags, phrase) in ("name", "adjective")
    ):
        return None
    items = _names(tokens, tags, head + 2, noun, tokens[head][:-1] != noun)
    return Apposition("apposition of", items, readings_of(tokens, tags, phrase, "near") if items else [])


def _noun_phrase(tags: str, head: int) -> Phrase:
    """The phrase that ends in a listed noun, whatever that word's usual tag."""
    backwards = "N" + tags[:head][::-1]
    opening, start, end = phrase_before(backwards, head + 1) or (head, head, head + 1)
    if opening == start < head and tags[start] in "nBsZG":
        opening = start = start + 1  # a verb: "to support president Lee"
    return Phrase(opening, start, end)


def _names(tokens: list[str], tags: str, position: int, noun: str, several: bool) -> list[Item]:
    """The name at `position`, or after a plural the whole list, which has to end in a conjunction."""
    items: list[Item] = []
    closed = not several
    while name := _NAME.match(tags, position):
        # In "the historian Ann Lee of Yale" the name is whole before its "of". "Philo of Alexandria" is not.
        is_whole = noun in PEOPLE and len(name["short"]) > 1
        items.append(Item(position, name.end("short") if is_whole else name.end()))
        if closed:
            return items
        separator = _SEPARATOR.match(tags, name.end())
        if not separator:
            break
        closed, position = separator[0][-1] == "C", separator.end()
    return []


def _class_after(tokens: list[str], tags: str, last: int, pattern: str = "after") -> Apposition | None:
    """Etna, a volcano in Sicily."""
    if tokens[last + 2] not in _ARTICLES:
        return None
    name = _NAME_BACKWARDS.match(tags[last::-1])
    if not name:
        return None
    readings = predicate_classes(tokens, tags, last + 2)
    if not readings:
        return None
    end = readings[-1].phrase.end
    if pattern == "after":
        fronted = (tags[0] in "IGEaRlV" or tokens[0] in _SUBORDINATORS) and "," not in tags[2:last]
        if _is_subject(tags, end) or (fronted and not _is_closed(tags, end)):
            return None
    readings = [each for each in readings if class_term(tokens[each.phrase.end - 1]) not in _NO_CLASSES]
    return Apposition(f"apposition {pattern}", [Item(last + 1 - name.end(), last + 1)], readings)


def _in_parentheses(sentence: str, known: Container[str]) -> Iterator[Match]:
    """Etna (a volcano). Tagging drops parentheses, so each is tagged anew with the words before it."""
    for aside in _PARENTHESIS.finditer(sentence):
        tokens, tags = tag_sentence(sentence[max(aside.start() - _LONGEST_NAME, 0) : aside.start()], known)
        if tags.endswith(("P", "K")):
            inner_tokens, inner_tags = tag_sentence(aside[1], known)
            last, tokens, tags = len(tags) - 1, [*tokens, ", ", *inner_tokens, "."], f"{tags},{inner_tags}."
            if found := _class_after(tokens, tags, last, "in parentheses"):
                yield from matches_of(tokens, tags, found)


def _class_called(tokens: list[str], tags: str, head: int) -> Apposition | None:
    """A protein called actin; organelles known as ribosomes."""
    verb = tokens[head + 1]
    if verb not in _NAMING or (verb == "known ") != (tags[head + 2] == "a"):
        return None
    backwards = tags[::-1]
    phrase = whole = phrase_before(backwards, head + 1)
    if not phrase or not whole:
        return None
    link = tags[phrase.opening - 1] if phrase.opening else ""
    if link == "o":  # "a kind of tea called oolong", but not "a friend of the king called Ann"
        whole = phrase_before(backwards, phrase.opening - 1)
        if not whole or not is_collective(tokens, whole):
            return None
    if tokens[whole.opening] not in ("a ", "an ") and (tags[head] not in "Ss" or tags[whole.opening] == "D"):
        return None
    position = head + 2 + (verb == "known ")
    if name := _NAME.match(tags, position + (tags[position : position + 1] == "D")):
        item = Item(*name.span())
    elif (member := member_at(tags, position)) and member.of_end == member.end:
        item = Item(member.start, member.end)
    else:
        return None
    if tags[item.end : item.end + 1] in ("D", "a", "G"):
        return None  # "critics called Emma a triumph", or a cut term: "pulse dialing"
    return Apposition("apposition called", [item], readings_of(tokens, tags, phrase, "near"))


# A sentence must hold one of the words, and the parser is called where the tags have the shape.
_CONSTRUCTIONS = (
    (frozenset(_BEFORE_NAME), re.compile(r"[NnSsBZJ](?=T?[PK])"), _class_before),
    (frozenset(_BEFORE_OF), re.compile(r"[NnSs]o(?=[PK])"), _class_of),
    (frozenset(_ARTICLES), re.compile(r"[PK],(?=D|xoD)"), _class_after),
    (frozenset(_NAMING), re.compile(r"[NnSs](?:V|Ea?)(?=[DT]?[PKNnSsJG])"), _class_called),
)
