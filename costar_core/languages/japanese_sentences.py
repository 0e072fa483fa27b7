"""Japanese text into normalised sentences."""

import re
import unicodedata
from functools import lru_cache

# Runs of anything but the characters that make up nearly all Japanese text, and that NFKC leaves alone.
_UNUSUAL = re.compile("([^\n -~、-〕ぁ-ゖァ-ー一-鿿][^\n -~、-〕ぁ-ゖァ-ー一-鿿]{0,63})")
# Combining marks, and every script in which NFC joins letters. The rest are Latin-1, symbols, kana and kanji.
_MAY_JOIN = re.compile(
    "[\u0300-\u1fff\u20d0-\u20ff\u2cef-\u2dff\u302a-\u302f\u3099\u309a\ua000-\ufe2f\U00010000-\U0010ffff]"
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff\ud800-\udfff]")
_MOST_MARKS = 8
_JAPANESE = "ぁ-ヿ一-鿿々」』"
# Papers write ，and ． for 、and 。, but between digits or Latin letters they are part of a word.
_COMMA = re.compile(f",(?:(?<=[{_JAPANESE})],)|(?= ?[{_JAPANESE}「『])) ?")
_FULL_STOP = re.compile(
    r"\.(?:(?<=[ぁ-ゖ一-鿿」』)]\.)(?![.A-Za-z]|\d{1,2}(?!\d))|(?<=[ァ-ー]\.)(?=[ \n]|$))"
)
# A short quotation or parenthesis stays whole. An unclosed bracket is an ordinary character.
_SENTENCE = re.compile(
    r"(?>(?:[^\n。!?「『(]++|「[^\n「」]{0,80}+」|『[^\n『』]{0,80}+』|\([^\n()]{0,200}+\)|[「『(]"
    r"|(?<![ぁ-ゖ])[!?]++|[!?]++(?=[とのっやな、」』]))+)[。!?]*+"
)


@lru_cache(maxsize=4096)
def _normal(run: str) -> str:
    normal = unicodedata.normalize("NFKC", _INVISIBLE.sub("", run))
    if len(normal) > _MOST_MARKS and all(map(unicodedata.combining, normal)):
        return ""  # no writing piles up so many accents, and NFC takes quadratic time to sort them
    return _CONTROL.sub(" ", normal)


def normalise(text: str) -> str:
    """The text in NFKC, with 、and 。as its punctuation and no control character but the line break."""
    # NFKC is slow on kanji, so it sees only what it may change. NFC then joins a mark to its base.
    parts = _UNUSUAL.split(text.replace("（", "(").replace("）", ")"))
    parts[1::2] = runs = list(map(_normal, parts[1::2]))
    text = "".join(parts)
    if _MAY_JOIN.search("".join(runs)):
        text = unicodedata.normalize("NFC", text)
    return _FULL_STOP.sub("。", _COMMA.sub("、", text))


def sentences(text: str) -> list[str]:
    """A document's sentences. Each line is a paragraph."""
    return list(filter(None, map(str.strip, _SENTENCE.findall(normalise(text)))))
