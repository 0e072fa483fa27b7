"""English text as sentences, and a sentence as nouns around verbs."""

import re
from functools import partial
from itertools import groupby
from operator import add
from unicodedata import normalize

from costar_core.languages.english_lexicon import lemmas
from costar_core.languages.english_phrases import phrase_term
from costar_core.languages.english_tagging import ABBREVIATIONS, tag_sentence
from costar_core.languages.language import Argument

# A look-behind has one width, so there is one for each length of abbreviation.
_NOT_ABBREVIATED = "".join(
    rf"(?<!\b(?:{'|'.join(words)})\.)" for _, words in groupby(sorted(ABBREVIATIONS, key=len), len)
)
_NEXT = r"(?=[\"“‘'(\[]?[A-Z0-9À-ÞĀ-Ž])"
_CLOSE = r"[\"”’')\]]{0,2}+"
_AFTER_INITIAL = r"(?= (?:The|It|This|These|In|He|She|They|However,|There) )"
_NO_INITIAL = r"(?<!\b[A-Z]\.)(?<!\.[a-z]\.)"
# Each starts with one literal, which the regex engine finds far faster than any of a set.
_STOPS = {
    ".": re.compile(rf"(\.(?:{_AFTER_INITIAL}|{_NO_INITIAL}{_NOT_ABBREVIATED}{_CLOSE})) ++{_NEXT}"),
    **{stop: re.compile(rf"(\{stop}) ++{_NEXT}") for stop in "?!"},
}

_chunks = re.compile(
    r"[DJRQT#vpb]*+(?:(?P<preposition>[Ioal])|(?P<stop>[.:xC,])"
    r"|(?P<verb>(?:(?<=[xb])|(?<=[xb]R))[nsBZ]|(?<=[NnPK])[sZ](?=[DTQ])|(?<=[Ss])[nB](?=[DTQ])"
    r"|(?<![DJvpQo])[VEGBZ]|V)"
    r"|(?P<noun>[PK]++(?![NnSs])|[PK]*+(?>(?:[Nn]|(?<![PKNn])[BZ])*)(?:[Ss](?![DTQ]))?(?<=[NnSsPKBZ]))|.|$)"
).finditer
# A named tuple's own constructor is Python, and takes twice as long.
_argument = partial(tuple.__new__, Argument)


def sentences(text: str) -> list[str]:
    if not text.isascii():
        # Most lines are normal already, and only a whole string can pass the quick check for that.
        text = "\n".join([normalize("NFKC", line) for line in text.split("\n")])
    for stop, boundary in _STOPS.items():
        if stop in text:
            pieces = [*boundary.split(text), ""]  # three times as fast as `sub` with a group
            text = "\n".join(map(add, pieces[::2], pieces[1::2]))
    return list(filter(None, map(str.strip, text.split("\n"))))


def arguments(sentence: str) -> list[Argument]:
    tokens, tags = tag_sentence(sentence)
    verbs = lemmas("verb")
    found: list[tuple[str, str, str]] = []
    verb = role = ""
    subject: int | None = None
    for chunk in _chunks(tags):
        kind = chunk.lastgroup
        if kind is None:
            continue
        start, end = chunk.span(kind)
        if kind == "noun":
            if start == end:
                continue
            if role != "of" or subject is None:
                subject = len(found)
            noun = phrase_term(tokens, tags, start, end)
            found.append((noun, verb, role) if verb and role and role != "of" else (noun, "", ""))
        elif kind == "preposition":
            role = tokens[start].rstrip()
        elif kind == "verb":
            word = tokens[start].rstrip()
            verb, role = verbs.get(word, word), "object"
            if subject is not None and not found[subject][1]:
                passive = tags[start] == "E" and "b" in tags[max(start - 2, 0) : start]
                found[subject] = (found[subject][0], verb, "object" if passive else "subject")
            subject = None
        elif role != "object" or tags[start] not in "C,":
            verb = role = ""
    return [_argument(argument) for argument in found if argument[0]]
