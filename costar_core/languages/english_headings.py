"""English headings and titles as hypernyms: wrappers, apparatus, joined and narrowed classes."""

import re

from costar_core.languages.english_lexicon import is_common, is_plural, lemmas, word_set
from costar_core.languages.english_terms import AFTER_HEAD, term

_SELECTIVE = (
    "notable|noted|famous|selected|select|major|main|principal|important|prominent|well[- ]known|other|some"
    "|various|miscellaneous|additional|further|partial|incomplete|complete|significant|representative|key"
    "|noteworthy|typical|sample|example|alphabetical|chronological"
)
_COLLECTIVE = "lists?|index|table|catalog(?:ue)?|examples?|types|kinds|varieties|selection|gallery|glossary"
_PREFIX = re.compile(rf"(?>(?:(?:(?:an?|the) )?(?:{_COLLECTIVE}) of (?:the )?|(?:{_SELECTIVE}) )+)", re.I)
_LETTERS = r"[A-Z](?:[-–][A-Z])?$"
# Each branch starts with a literal, so a search passes quickly over the other characters.
_SUFFIX = re.compile(
    r" (?:list|of note|(?:listed |sorted )?by (?:name|year|date|country|region|state|type|genre|size|area"
    r"|population|nationality|category|century|decade)|in (?:alphabetical|chronological) order)$"
    rf"|: ?{_LETTERS}| - {_LETTERS}|, {_LETTERS}",
    re.I,
)
_APPARATUS_PART = (
    r"(?:(?:external|further|additional|other|general|selected|primary|secondary|related|recommended|suggested"
    r"|outside|online|web|internet|useful|cited|explanatory|print) ){0,2}"
    r"(?:references?|links?|readings?|(?:foot|end) ?notes?|notes?|citations?|web ?sites?)"
    r"|(?:(?:external|further|additional|other|general|primary|secondary|online|print) )?"
    r"(?:sources?|bibliography)"
    r"|(?:external|further|online|web|internet) (?:resources|information|sites)"
    r"|related (?:articles|topics|pages|content|lists)|see also|see|also see|(?:works|literature) cited"
    r"|miscellaneous topics"
)
_APPARATUS = re.compile(rf"(?:{_APPARATUS_PART})(?:(?:,? and |, | & | ?/ ?)(?:{_APPARATUS_PART})){{0,3}}")
_EMPTY = word_set(
    "other others thing something anything one example instance type kind sort form name word term way case "
    "list lot number variety range part rest miscellaneous miscellany misc general various overview summary "
    "introduction trivia etc more unknown none phrase meaning"
)
_CONJUNCTION = re.compile(r",? (?:and|or|&) |, | ?/ ?")
# How a class relates to the article it is listed in. Other classes have no safe preposition.
_LINKS = {
    **dict.fromkeys(
        word_set(
            "city town village municipality river lake mountain island airport university college school "
            "museum park hospital castle temple church building newspaper station "
            "neighborhood neighbourhood"
        ),
        "in",
    ),
    **dict.fromkeys(
        word_set(
            "district province region county department subdivision division suburb borough member episode "
            "variant version subsidiary tributary species subspecies dialect president mayor governor"
        ),
        "of",
    ),
    **dict.fromkeys(
        word_set("work novel book poem play opera album single composition essay painting"), "by"
    ),
}


def unwrap(heading: str) -> tuple[str, str]:
    heading = heading.strip().rstrip(":")
    before = after = ""
    if prefix := _PREFIX.match(heading):
        rest = heading[prefix.end() :]
        # Major League Baseball and Key West are names, and "Other than" is no class.
        if " of " in prefix[0].lower() or _is_class(rest) or _is_surely_chosen(prefix[0], rest):
            before, heading = prefix[0].lower(), rest
    if suffix := _SUFFIX.search(heading):
        after = suffix[0].lower() if suffix[0][1:2].isalpha() and suffix[0][0] == " " else ": A-Z"
        heading = heading[: suffix.start()]
    return heading, f"{before}X{after}" if before or after else ""


def _is_class(text: str) -> bool:
    words = text.split()
    if not words or words[0] in ("than", "and", "of", "or", "in"):
        return False
    return words[0].islower() or term(text, "class").lower() != term(text, "name").lower()


def _is_surely_chosen(prefix: str, rest: str) -> bool:
    """Few names start as "Famous Danes" does, so its capitals and its unknown plural are no obstacle."""
    return prefix.lower() in ("famous ", "notable ", "selected ") and rest.endswith("s")


def is_apparatus(heading: str) -> bool:
    heading = " ".join(heading.lower().split()).rstrip(":.")
    return len(heading) < 80 and bool(_APPARATUS.fullmatch(heading))


def is_empty_hypernym(hypernym: str) -> bool:
    lower = hypernym.lower()
    return len(lower) < 2 or lower in _EMPTY or lower.removesuffix("s") in _EMPTY


def joined_classes(heading: str) -> list[str]:
    parts = _CONJUNCTION.split(heading)
    if len(parts) < 2 or not all(parts):
        return []
    # "Cities and towns in Peru": what follows the last class belongs to them all.
    parts[-1], link, place = next(
        (parts[-1].partition(link) for link in (" in ", " of ") if link in parts[-1]), (parts[-1], "", "")
    )
    if any(
        re.search(AFTER_HEAD, part) or part.startswith(("their ", "its ", "his ", "her ")) for part in parts
    ):
        return []  # "Books by poets and critics" is one class
    heads = [part.rpartition(" ")[2] for part in parts]
    if not all(head.islower() or is_common(head) for head in heads):
        return []
    plurals = all(is_plural(head.lower()) for head in heads)
    single_nouns = all(part.lower() in lemmas("noun") for part in parts)
    return [term(part + link + place, "class") for part in parts] if plurals or single_nouns else []


def detailed_hypernym(title: str, hypernym: str) -> str:
    title = term(title, "name")
    words = title.split()
    link = _LINKS.get(hypernym.lower())
    if not link or not words or not all(word[0].isupper() for word in words):
        return ""
    # An ordinary word as the title or at its end (Opera, Science Fiction) is a topic, not a place or a maker.
    if is_common(words[-1]) or (is_plural(words[-1].lower()) and words[-1] not in lemmas("noun")):
        return ""
    if link != "of" and (link == "by") != _is_personal_name(words):
        return ""
    return f"{hypernym.lower()} {link} {title}"


def _is_personal_name(words: list[str]) -> bool:
    return 2 <= len(words) <= 4 and not any(
        is_common(word) or word.endswith(",") or (word.isupper() and "." not in word) for word in words
    )
