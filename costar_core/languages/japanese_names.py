"""The names that begin at a given place in a sentence, read from left to right."""

import re
from functools import lru_cache
from typing import NamedTuple

from costar_core.languages.japanese_classes import LETTER, Phrase, class_readings
from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_roles import ROLES
from costar_core.languages.japanese_tagging import STAND_INS, Tagger
from costar_core.languages.japanese_words import EMPTY_HYPERNYMS
from costar_core.languages.language import Match
from costar_core.languages.noun_kinds import noun_kinds

TITLE = f"[{STAND_INS[0]}-{STAND_INS[-1]}]"
_FOREIGN = "[ァ-ヺーA-Za-z0-9]"
_INSIDE = f"(?<={_FOREIGN})[・=](?=[ァ-ヺA-Z])|(?<=[!-~])[-./&' ]++(?=[0-9A-Za-z])"
_NAME = re.compile(f"({LETTER}++(?>(?:(?:{_INSIDE}){LETTER}++)*))(?:さん|ら|たち)?")
_GRAMMAR = re.compile("から|より|など|および|[はがをにとものでへやだ、。・]")
_JOINER = re.compile("、?(?:および|及び|ならびに|並びに|そして)|や、?|[、・と]")
_TRAILING = re.compile("(?<=..)(?:等|自身|本人|以外|及|並)$")
_HONORIFIC = re.compile("(?<=...[^族])(?<![源平])氏$|(?<=[ァ-ー])氏$")
_ROLE_FIRST = re.compile(
    f".*(?:{'|'.join(role for role in ROLES if len(role) > 1)})(?=[一-鿿]{{4}}|[ァ-ヺ].*・)"
)
_KANJI_NAME = re.compile("[一-鿿々ノヶ]{3,7}")
_DOTTED_NAME = re.compile("[ァ-ヺーA-Z]+(?:[・=][ァ-ヺーA-Z]+)+(?:[0-9]+世)?")
_LOAN = re.compile("[ァ-ヺー・=]+")
_NO_NAME_KINDS = ("nonclass", "abstract/time", "abstract/quantity")
_SIZES = ("0", "1", "2", "3", "4-5", "4-5", "6+")
_LONGEST_NAME = 30
_MOST_NAMES = 40


class Name(NamedTuple):
    """A hyponym, and how it stands in its sentence."""

    term: str
    form: str  # its bracket, or what it looks like
    after: str
    joiner: str = "none"  # what joins it to the one before


@lru_cache(maxsize=1 << 14)
def named(letters: str, tag: Tagger) -> tuple[str, str]:
    """The name in a run of letters, without a rank before it or an honorific after it, and its form."""
    name = _TRAILING.sub("", letters)
    role = len(name) > 5 and _ROLE_FIRST.match(name)
    if role and _form(name[role.end() :], tag) in ("person", "dotted"):
        name = name[role.end() :]
    if name[-1] == "氏" and _form(person := _HONORIFIC.sub("", name), tag) in ("person", "dotted", "foreign"):
        name = person
    form = _form(name, tag)
    return name if form else "", form


def _form(name: str, tag: Tagger) -> str:
    """What a run of letters looks like: a person's full name, another name, a common noun, or no term."""
    if name.isascii():
        return "latin" if len(name) > 1 and name[0].isalpha() else ""
    if _DOTTED_NAME.fullmatch(name):
        return "dotted"
    if not 1 < len(name) <= _LONGEST_NAME or name in EMPTY_HYPERNYMS or name[0] in "0123456789同当":
        return ""
    words, tags = tag(name)
    if (tags[0] in "tvxyzkgmDFRK" and len(words[0]) > 1) or (tags[-1] in "tvkzDFR" and len(words[-1]) > 1):
        return ""
    kind = noun_kinds("ja").get(words[-1], "")
    if _LOAN.fullmatch(name):
        return "loanword" if tags.strip("uhlop") else "foreign"
    if tags == "h" and len(name) == 2:
        return "short"
    if tags[-1] in "nsax" and len(words[-1]) > 1:
        return _noun_form(tags, kind)
    return (
        "person"
        if _KANJI_NAME.fullmatch(name) and _is_person(tags, kind)
        else _other_form(tags, words[-1], kind)
    )


def _is_person(tags: str, kind: str) -> bool:
    """MeCab cuts up a given name that it doesn't know, so a surname has to do."""
    if tags[-1] == "h":
        return tags[0] in "hl"
    return tags[0] == "h" and not kind.startswith(("place", "organisation", "people"))


def _noun_form(tags: str, kind: str) -> str:
    """The form of a compound that ends in a common noun."""
    if kind.startswith(_NO_NAME_KINDS):
        return ""
    return "action" if tags[-1] == "s" else "named" if tags.strip("nsaxyP") else "noun"


def _other_form(tags: str, last: str, kind: str) -> str:
    """The form of a compound that ends in a name, an unknown word or one character."""
    if tags[-1] == "k":
        return ""
    if tags[-1] in "hlop":
        return "place" if tags[-1] == "l" else "name"
    if len(last) == 1 and not kind:
        return "rare"
    return "named" if tags.strip("nsaxyP") else "noun"


def names_from(passage: Passage, start: int, tag: Tagger) -> list[Name]:
    """The name at `start`, and those of the same form that are joined to it."""
    names: list[Name] = []
    joiner = "none"
    while len(names) < _MOST_NAMES:
        term, form, end = _name(passage, start, tag)
        if not term or (names and form != names[0].form):
            break
        after = _GRAMMAR.match(passage.text, end)
        names.append(Name(term, form, after[0] if after else "none", joiner))
        if not (joined := _JOINER.match(passage.text, end)):
            break
        joiner, start = joined[0], joined.end()
    return names


def _name(passage: Passage, start: int, tag: Tagger) -> tuple[str, str, int]:
    """The term at `start`, which is empty if there is none, its form and its end."""
    text = passage.text
    if text[start : start + 1] in passage.titles:
        return *passage.title(text[start]), start + 1
    if not (letters := _NAME.match(text, start)):
        return "", "", start
    if passage.known and (end := passage.known_end(start, letters.end(1))) > letters.end(1):
        return text[start:end], "known", end
    if letters.end() < len(text) and not _GRAMMAR.match(text, letters.end()):
        return "", "", start  # hiragana go on from it: 握り寿司
    return *named(letters[1], tag), letters.end()


def named_pairs(names: list[Name], phrase: Phrase, link: str, tag: Tagger) -> list[Match]:
    """Every name with every reading of its class."""
    if not names:
        return []
    readings = class_readings(phrase, tag)
    pattern, size = f"apposition {link}", _SIZES[min(len(names), 6)]
    matches = []
    for name in names:
        facts = f"form={name.form}|members={size}|joiner={name.joiner}|after={name.after}"
        for hypernym, hypernym_facts in readings:
            if hypernym != name.term and not hypernym.endswith(name.term):
                echo = "ending" if hypernym[-1] == name.term[-1] else "none"
                matches.append(Match(name.term, hypernym, pattern, facts, f"{hypernym_facts}|echo={echo}"))
    return matches
