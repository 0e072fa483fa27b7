"""The readings of a hypernym's phrase. The classifier chooses among them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from costar_core.languages.english_lexicon import is_common, is_plural, usual_tags, word_set
from costar_core.languages.english_phrases import Member, Phrase, member_at, phrase_before
from costar_core.languages.english_terms import term

# These read the tags backwards. A link is a preposition, perhaps after a participle, or a conjunction.
_LINK = re.compile(r"R?[Io](?:[EGJ]R?(?:bx)?(?=,?[NnSs]))?|C,?|[EGV](?=[Ss])")
_PLURAL = re.compile(r"[Ss]")
# "A variety of fruits" are fruits.
_COLLECTIVES = word_set(
    "variety range number kind type sort form example lot host series array dozen hundred thousand couple "
    "handful majority plenty multitude list set"
)
# These place a class in its sentence or praise it, and are no part of it.
_LEFTOVERS = word_set(
    "available possible potential recent current existing remaining usual frequent suitable relevant "
    "aforementioned above above-mentioned known less lesser fewer more good better excellent favorite "
    "favourite noteworthy famed celebrated acclaimed representative assorted miscellaneous sundry "
    "multifarious varied respected well-established lesser-known best-known common popular"
)
# These need the word before them: Edo period poets, New York based firms.
_BOUND = frozenset(
    f"{word} " for word in word_set("century period era dynasty age style based born speaking")
)
_FIXED = re.compile(r"common (?:law|noun|name|stock)|popular (?:music|culture|song)|potential energ")


class Reading(NamedTuple):
    hypernym: str
    extent: str  # how much of the phrase it keeps
    attachment: str  # which phrase it is
    phrase: Phrase
    number: str


@lru_cache(maxsize=50_000)
def class_term(text: str) -> str:
    """Unlike a heading's, a capital in running text marks a name: Ravens coaches are no ravens coaches."""
    found = term(text, "class")
    modifiers, _, head = text.rstrip().rpartition(" ")
    keeps_capital = head.islower() and modifiers[:1].isupper() and found[:1] == text[0].lower()
    return text[0] + found[1:] if keeps_capital and not text.startswith("The ") else found


def _number(tokens: list[str], tags: str, head: int) -> str:
    tag = tags[head]
    if tag in "SsZ":
        return "plural"
    if tag not in "PK":
        return "singular"
    word = tokens[head].rstrip()
    if word[-1:] == "s" and (word[:-1].isupper() or class_term(word) != word):
        return "capitalised plural"
    if tag == "K" and word.islower():
        return "plural" if is_plural(word.rpartition(" ")[2]) else "singular"
    if is_common(word) or usual_tags().get(word.lower()) == "NN":
        return "capitalised"
    # A borrowed class (Daimyo) or an acronym (DJ) is capitalised like a name, but no list of names has it.
    listed = word in usual_tags() and not word.isupper()
    return "name" if listed or tags.endswith("P", 0, head) else "foreign"


def _extents(tokens: list[str], tags: str, phrase: Phrase) -> dict[str, str]:
    """A phrase's terms, from the whole of it down to its head, each with its extent's name."""
    _, start, end = phrase
    head = class_term(tokens[end - 1])
    found = {}
    for position in range(start, end - 1):
        if tokens[position].rstrip() in _LEFTOVERS and not _FIXED.match("".join(tokens[position:end])):
            start = position + 1
    if tags[start - 1 : start + 1] == "RE" and end - start > 1:
        start += 1  # "widely used languages" are not used languages
    if tags[start - 1 : start] == "p":
        owner = start - 1
        while tags[owner - 1 : owner] == "P" and start - owner < 4:
            owner -= 1
        found[class_term("".join(tokens[owner:end]))] = (
            "possessed" if tokens[owner][0].isupper() else "possessed by a noun"
        )
    if end - start == 1:
        return found | {head: "only"}
    found[class_term("".join(tokens[start:end]))] = "full"
    for cut in range(max(start + 1, end - 3), end - 1):
        # Only an adjective or a whole name comes off: "19th century players" are not century players.
        within_name = tags.startswith(("PP", "P#"), cut - 1)
        is_bound = within_name or tokens[cut - 1][0].isdigit() or tokens[cut] in _BOUND
        if tags[cut - 1] in "JEGPK" and not is_bound:
            extent = "part" if tags[cut] in "JEP" else "compound"
            found.setdefault(class_term("".join(tokens[cut:end])), extent)
    if tags[end - 2 : end] != "PP":
        found.setdefault(head, "head")
    return found


def readings_of(tokens: list[str], tags: str, phrase: Phrase, attachment: str) -> list[Reading]:
    """Empty hypernyms (parts, names) are among them, because they compete for the cue like any other."""
    number = _number(tokens, tags, phrase.end - 1)
    if number == "name":
        return []
    return [
        Reading(hypernym, extent, attachment, phrase, number)
        for hypernym, extent in _extents(tokens, tags, phrase).items()
    ]


def with_complement(tokens: list[str], tags: str, phrase: Phrase, end: int) -> list[Reading]:
    """The reading that keeps the prepositional phrase: "birds of prey", "cities in Peru"."""
    number = _number(tokens, tags, phrase.end - 1)
    if number == "name" or is_collective(tokens, phrase) or set(tags[phrase.end : end]) & set("QOv(xu"):
        return []
    words = [token.rstrip() for token in tokens[phrase.end : end]]
    if any(tag == "D" and word != "the" for tag, word in zip(tags[phrase.end : end], words, strict=True)):
        return []
    if words[0] not in ("of", "in", "from", "by"):
        return []
    if "P" not in tags[phrase.end : end] and (words[0] != "of" or words[1] == "the"):
        return []  # "cities of the region" means nothing out of its context
    return [Reading(class_term("".join(tokens[phrase.start : end])), "complement", "whole", phrase, number)]


def is_collective(tokens: list[str], phrase: Phrase | Member) -> bool:
    return class_term(tokens[phrase.end - 1]) in _COLLECTIVES


def readings_before(tokens: list[str], tags: str, backwards: str, end: int) -> list[Reading]:
    """The hypernyms that a cue at `end` may refer to: the nearest phrase, and those that it hangs from."""
    near = phrase_before(backwards, end)
    if not near:
        return _nearest_plural(tokens, tags, backwards, end)
    found = readings_of(tokens, tags, near, "near")
    has_plural = bool(found) and "plural" in found[0].number
    # With nothing between them, "cities such as" leaves no doubt in "customers in cities such as Leeds".
    if has_plural and tags.startswith("ua", end) and tokens[near.start - 1] == "in " and near.start:
        return found
    for attachment, link, phrase in _phrases_above(backwards, near):
        plural = tags[phrase.end - 1] in "SsZ"
        if (plural or not (has_plural or attachment == "far")) and not is_collective(tokens, phrase):
            found += readings_of(tokens, tags, phrase, "conjunct" if link[0] == "C" else attachment)
            if plural and attachment == "outer" and link in ("o", "I"):
                found += with_complement(tokens, tags, phrase, near.end)
            has_plural |= plural
    return found if has_plural else found + _nearest_plural(tokens, tags, backwards, near.start)


def _phrases_above(backwards: str, phrase: Phrase) -> Iterator[tuple[str, str, Phrase]]:
    """Up to two phrases that lead to this one, each with the tags that link it to the next."""
    for attachment in ("outer", "far"):
        link = _LINK.match(backwards, len(backwards) - phrase.opening)
        above = phrase_before(backwards, len(backwards) - link.end()) if link else None
        if not link or not above:
            return
        phrase = above
        yield attachment, link[0], phrase


def _nearest_plural(tokens: list[str], tags: str, backwards: str, end: int) -> list[Reading]:
    """A cue may stand apart from its noun: "many temples were built, including ..."."""
    size = len(tags)
    plural = _PLURAL.search(backwards, size - end, size - end + 10)
    phrase = phrase_before(backwards, size - plural.start()) if plural else None
    return readings_of(tokens, tags, phrase, "distant") if phrase else []


def readings_after(tokens: list[str], tags: str, opening: int) -> list[Reading]:
    """The hypernyms that follow "and other"."""
    position = opening
    while tags.startswith(("v", "u", "Q"), position):
        position += 1
    member = member_at(tags, position)
    if not member:
        return []
    phrase = Phrase(opening, member.start, member.end)
    readings = readings_of(tokens, tags, phrase, "near")
    if member.of_end == member.end:
        return readings
    if is_collective(tokens, phrase) and (inner := member_at(tags, member.end + 1)):
        return readings + readings_of(tokens, tags, Phrase(inner.opening, inner.start, inner.end), "inner")
    return readings + with_complement(tokens, tags, phrase, member.of_end)
