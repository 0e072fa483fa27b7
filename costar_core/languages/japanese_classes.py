"""A compound noun as a class: whole (長編小説), bare (小説), and with what narrows it (日本の長編小説)."""

import re
from functools import lru_cache
from typing import NamedTuple

from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.japanese_words import EMPTY_HYPERNYMS
from costar_core.languages.noun_kinds import noun_kinds

#: A letter of a noun that needs no tagger to be told from the grammar around it. RE2 reads it too.
LETTER = "[一-鿿々ァ-ヺーA-Za-z0-9]"
PERIOD = re.compile(
    "(?:時代|[初前中後末]期|世紀|[代紀][初前後中末][頭半葉]?|幕末|[古近現]代|[中近]世|[治正和安町戸倉国]期)$"
)

_LONGEST_CLASS = 24
_LONGEST_OWNER = 12
# Matched against the text in reverse: the noun, the noun that owns it, and what stands before them.
_BACKWARDS = re.compile(f"({LETTER}++)(?:の({LETTER}++))?(.?.?)")
_CUT_NAME = re.compile("[・=][ァ-ヺーA-Za-z]|[-./&+' ][!-~]")
# Counts, dates and adverbs that lean on a class: 第3代藩主, 当時首相.
_LEANING = re.compile(".*(?:d[kxv]*|[ktD*])v?(?=.)")
_ORDINAL_END = re.compile("[代目世年月日期次回歳]")
_PASSING = re.compile("[元前現同故各他両全当本新旧後翌]|[初先]代|次期|[上下]記|当該")
_DENIALS = frozenset("無非不未反準")
_NO_PERIOD = re.compile("時代|[同当]|[初前中後末]期$|世紀")
_NO_CLASS_KINDS = ("nonclass", "people/kin", "abstract/quantity", "abstract/time", "abstract/attribute")
_KIN = re.compile("[父母兄弟姉妹男女妻孫甥姪婿子嗣裔祖]$")
# Most classes of one character say too little (者, 品), or are a suffix that has lost its stem.
_SHORT_CLASSES = (
    "僧尼王神仏曲歌詩句能劇絵寺城山川島湖池駅港橋町村県市郡区州国藩党鳥魚貝虫犬猫馬花木草酒茶薬船艦刀剣"
)
_KATAKANA = re.compile("[ァ-ヺー]{5,}")


class Noun(NamedTuple):
    """What the tagger and the lexicon say of a compound."""

    whole: str  # without what leans on it, and empty if it begins in the middle of a word
    bare: str  # its shortest ending that is a class by itself, or empty
    kind: str  # the head's `group/kind`, or empty
    tags: str  # of `whole`

    @property
    def is_class(self) -> bool:
        return bool(self.kind) and not self.kind.startswith(_NO_CLASS_KINDS)

    @property
    def may_be_class(self) -> bool:
        """Whether it is a class, or a common noun that the lexicon lacks."""
        return self.is_class or (
            not self.kind and self.tags[-1:] in ("n", "u") and not _KIN.search(self.whole)
        )

    @property
    def has_name(self) -> bool:
        return any(tag in self.tags for tag in "hlop")


class Phrase(NamedTuple):
    """A noun in its sentence."""

    noun: Noun
    owner: str  # the A of "AのB"
    before: str  # the character before the noun
    is_cut: bool  # whether the phrase begins inside a dotted or spaced name


@lru_cache(maxsize=1 << 15)  # a text's class nouns are few, and recur
def noun(compound: str, tag: Tagger) -> Noun:
    """A compound, taken apart."""
    words, tags = tag(compound)
    if not words:
        return Noun("", "", "", "")
    leaning = _LEANING.match(tags)
    first = leaning.end() if leaning else 0
    # Any other number is part of the class, as in 4コマ漫画.
    is_cut = first > 0 and tags[first - 1] in "dkx" and not _ORDINAL_END.fullmatch(words[first - 1])
    while first < len(words) - 1 and _PASSING.fullmatch(words[first]):
        first += 1
    words, tags = words[first:], tags[first:]
    whole = "" if is_cut or tags[0] in "xyzkgmv" else "".join(words)
    head, kind = _head(words, tags)
    if len(head) == 1 or tags[-1] in "xygm":  # 評論/家
        head = words[-2] + head if tags[-2:-1] in ("n", "s") and len(words[-2]) > 1 else ""
    elif len(words) > 1 and (words[-2] in _DENIALS or words[-2] + head[0] in noun_kinds("ja")):
        head = ""  # 無/脊椎動物, and 短/編集
    found = Noun(whole if is_term(whole) else "", head, kind, tags)
    return found if found.is_class and head != whole and is_term(head) else found._replace(bare="")


def is_term(word: str) -> bool:
    """Whether a word says enough to be a hypernym."""
    return word not in EMPTY_HYPERNYMS and (len(word) > 1 or word in _SHORT_CLASSES)


def _head(words: list[str], tags: str) -> tuple[str, str]:
    """The last word and its kind. MeCab leaves many a compound of loanwords uncut."""
    kinds, head = noun_kinds("ja"), words[-1]
    if head.lower() in kinds or tags[-1] != "u" or not _KATAKANA.fullmatch(head):
        return head, kinds.get(head.lower(), "")
    endings = (head[start:] for start in range(2, len(head) - 3))
    return next(((ending, kinds[ending]) for ending in endings if ending in kinds), (head, ""))


def phrase_before(text: str, end: int, tag: Tagger) -> Phrase | None:
    """The noun that ends at `end`."""
    backwards = _BACKWARDS.match(text[max(0, end - 2 * _LONGEST_CLASS) : end][::-1])
    if not backwards or backwards.end(1) > _LONGEST_CLASS:
        return None
    compound, owner, before = backwards.groups("")
    is_cut = bool(_CUT_NAME.match(before))
    return Phrase(noun(compound[::-1], tag), owner[::-1], "の" if owner else before[:1], is_cut)


def setting(owner: str, tag: Tagger) -> str:
    """How the A of "AのB" narrows a class: as a period, a place, a name, another noun, or not at all."""
    if PERIOD.search(owner):
        return "" if _NO_PERIOD.match(owner) else "period"
    found = noun(owner, tag)
    if found.whole != owner or len(owner) > _LONGEST_OWNER:
        return ""
    if found.tags.strip("m").endswith("l"):
        return "place"
    if found.kind.startswith(_NO_CLASS_KINDS) or found.tags[-1] in "tvazRF":
        return ""
    return "person" if "h" in found.tags else "name" if found.has_name else "noun"


def class_readings(phrase: Phrase, tag: Tagger) -> list[tuple[str, str]]:
    """The hypernyms that a phrase offers, each with its facts."""
    found, owner, before, is_cut = phrase
    if before and not before.isalpha() and before not in "、・":
        before = "symbol"
    facts = f"before={before or 'start'}"
    readings = []
    if found.whole and (owner or not is_cut):
        readings.append((found.whole, f"{facts}|reading=head"))
        if owner and not is_cut and not found.has_name and (how := setting(owner, tag)):
            readings.append((f"{owner}の{found.whole}", f"{facts}|reading=phrase|owner={how}"))
    if found.bare:
        readings.append((found.bare, f"{facts}|reading=bare"))
    return readings
