"""A name beside its class: 小説『こころ』, 作曲家の武満徹, 正史である日本書紀, 佐藤栄作首相."""

import re

from costar_core.languages.japanese_classes import LETTER, Phrase, noun, phrase_before
from costar_core.languages.japanese_names import TITLE, Name, named, named_pairs, names_from
from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_roles import OFFICES, QUALIFIERS, ROLES, THINGS, WORKS, class_words
from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.language import Match

_IS = "である|であった|だった|でもある|でもあった|とされる|として知られる|として有名な|にあたる"
_ONE_OF = "の(?:一つ|ひとつ|1つ|一人|ひとり|1人|一種)"
_NO_NAME = "場合|可能性|一方|以上|必要|事|為|時|頃|点|旨|等|他|上|が"
_ROLE, _THING, _OFFICE, _WORK, _QUALIFIER = map("|".join, (ROLES, THINGS, OFFICES, WORKS, QUALIFIERS))
_NAME_START = "[一-鿿ァ-ヺA-Z「『]"

# They pass over rare spellings, such as a parenthesis before the link, to let fewer sentences through.
LINK_CUE = (
    f"[一-鿿ァ-ヺー][「『]|(?:{_WORK})[の・][「『]|(?:{_QUALIFIER})\\)"
    f"|{LETTER}(?:(?:{_IS})|{_ONE_OF}(?:{_IS}|[の、・])?){_NAME_START}"
)
CLASS_WORD_CUES = (
    f"(?:{_ROLE})(?:[の・]?[一-鿿][一-鿿々ノヶ][一-鿿々ノヶ]|[の・]?[ァ-ヺA-Z]|・[一-鿿])",
    f"(?:{_THING})[の・]{_NAME_START}|{LETTER}{LETTER}{LETTER}(?:{_OFFICE})",
)

_COPULA = re.compile(f"(?:{_ONE_OF}(?:{_IS}|[の、・])?|{_IS})(?!(?:{_NO_NAME})[ぁ-ゖ、])(?={LETTER}|{TITLE})")
_ROLES = frozenset(ROLES)
_LINK = re.compile(f"[の・]?(?=[一-鿿ァ-ヺA-Z]|{TITLE})")
_NAME_BACKWARDS = re.compile(f"{LETTER}++(?>(?:(?<=[ァ-ヺA-Z])[・=](?=[ァ-ヺーA-Z]){LETTER}++)*)")
_QUALIFIED = re.compile(f"{LETTER}*(?:{_QUALIFIER})")
_HOLDER = re.compile("hh|h?[hu](?>(?:・[hun])+)")
_PEOPLE = ("person", "dotted", "known")
_NAMES = ("latin", "foreign", "dotted", "name", "named", "short", "place", "known", "「", "『")
# Whose name stands before a title as its source, not as its class: 総務省「通信利用動向調査」.
_SOURCES = ("organisation", "people", "place/")
_LABELS = ("ニュース", "通信", "省", "庁", "バス", "版")  # バス「駅前」 names a stop
_LONGEST_NAME = 30


def by_link(passage: Passage, tag: Tagger) -> list[Match]:
    """The appositions that a bracket or a copula shows, whatever the class."""
    matches = _titles(passage, tag) if passage.titles else []
    if passage.asides:
        matches += _qualified(passage, tag)
    return matches + _by_copula(passage, tag)


def _titles(passage: Passage, tag: Tagger) -> list[Match]:
    """映画『夜の港』, and 映画の『夜の港』."""
    matches = []
    text = passage.text
    for stand_in, bracketed in passage.titles.items():
        title = text.find(stand_in)
        if title < 1:
            continue
        link = text[title - 1] if text[title - 1] in "の・" else ""
        end = title - len(link)
        if link and not text.endswith(WORKS, 0, end):
            continue
        phrase = phrase_before(text, end, tag)
        # A line that ends in a title cites it, after the name of a newspaper.
        is_citation = text[title + 1 :] in ("", "。") and not text.endswith(WORKS, 0, end)
        if phrase and not is_citation and _takes_title(phrase, bracketed[0]):
            matches += named_pairs(names_from(passage, title, tag), phrase, f"{link}「」", tag)
    return matches


def _takes_title(phrase: Phrase, bracket: str) -> bool:
    found = phrase.noun
    if not found.is_class or "h" in found.tags or found.whole.endswith(_LABELS):
        return False
    if found.kind.startswith(_SOURCES) and not found.whole.endswith("誌"):
        return not found.has_name and (bracket != "『" or not found.kind.startswith("people"))
    return True


def _by_copula(passage: Passage, tag: Tagger) -> list[Match]:
    """正史である日本書紀, and 五山の一つ、天龍寺."""
    matches = []
    for link in _COPULA.finditer(passage.text):
        phrase = phrase_before(passage.text, link.start(), tag)
        kind = "の一つ" if link[0][0] == "の" else "である" if link[0][0] in "でだ" else "とされる"
        if phrase and (phrase.noun.may_be_class or kind == "の一つ"):
            names = names_from(passage, link.end(), tag)
            matches += named_pairs(names, phrase, kind, tag)
    return matches


def by_class_word(passage: Passage, tag: Tagger) -> list[Match]:
    """作曲家の武満徹, 俳人・松尾芭蕉, 将軍足利義満, 支流の桂川 and 佐藤栄作首相."""
    matches = []
    text = passage.text
    for word, end in class_words(text):
        link = _LINK.match(text, end)
        if link and (link[0] or word in _ROLES):
            names = names_from(passage, link.end(), tag)
            if names and _fits(names[0], word, link[0]) and (link[0] or text.startswith(names[0].term, end)):
                phrase = phrase_before(text, end, tag)
                if phrase and "h" not in phrase.noun.tags:  # 山田監督の is no class
                    matches += named_pairs(names, phrase, link[0] or "bare", tag)
        if word in OFFICES and (not link or link[0]):
            matches += _holder(text, word, end, tag)
    return matches


def _fits(name: Name, word: str, link: str) -> bool:
    """Whether the name may be of the word's class, and is not something that it owns."""
    if word not in _ROLES:
        return word in THINGS and name.form in _NAMES
    return (
        name.form in _PEOPLE
        or (link != "" and name.form == "foreign")
        or (link == "・" and name.form in ("rare", "short", "name"))
    )


def _holder(text: str, office: str, end: int, tag: Tagger) -> list[Match]:
    """A full name with its office after it."""
    backwards = _NAME_BACKWARDS.match(text[max(0, end - _LONGEST_NAME) : end][::-1])
    if not backwards or not len(office) + 3 <= backwards.end() < _LONGEST_NAME:
        return []
    words, tags = tag(backwards[0][::-1])
    holder = _HOLDER.match(tags)
    if not holder or holder.end() == len(tags):
        return []
    name, found = "".join(words[: holder.end()]), noun("".join(words[holder.end() :]), tag)
    rest = words[holder.end()]
    if len(rest) == 1 and rest not in "元前副総准新現":  # the end of a name that MeCab does not know
        return []
    if "h" in found.tags or "・" in found.tags or not found.whole.endswith(office):
        return []
    start = end - backwards.end()
    owner = phrase_before(text, start - 1, tag) if text[start - 1 : start] == "の" else None
    phrase = Phrase(found, owner.noun.whole if owner and not owner.is_cut else "", "", False)
    return named_pairs([Name(name, named(name, tag)[1] or "rare", "none")], phrase, "office", tag)


def _qualified(passage: Passage, tag: Tagger) -> list[Match]:
    """改造(雑誌), and 金堂(国宝)."""
    matches = []
    text = passage.text
    for end, aside in passage.asides.items():
        if not aside.endswith(QUALIFIERS) or not _QUALIFIED.fullmatch(aside) or not end:
            continue
        if text[end - 1] in passage.titles:
            name, form, before = *passage.title(text[end - 1]), ""
        elif backwards := _NAME_BACKWARDS.match(text[max(0, end - _LONGEST_NAME - 1) : end][::-1]):
            name, form = named(backwards[0][::-1], tag)
            before = text[: end - backwards.end()][-1:]
        else:
            continue
        found = noun(aside, tag)
        if name and form not in ("noun", "action") and found.is_class and "h" not in found.tags:
            matches += named_pairs([Name(name, form, "none")], Phrase(found, "", before, False), "()", tag)
    return matches
