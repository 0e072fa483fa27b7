"""Japanese terms: their published form, their identity and their script."""

import re
import unicodedata
from collections.abc import Iterator

import pyarrow as pa

from costar_core.languages.language import Role
from costar_core.languages.rewriting import rewritten

KANJI = "々〆㐀-䶿一-鿿"

_KANJI_BYTES = bytes(range(0xE4, 0xEA))
_OTHER_SCRIPT_BYTES = bytes([*range(0xD0, 0xE2), *range(0xEA, 0xEE)])  # Cyrillic to Khmer, and Hangul
_JOINED_WORDS = re.compile(r"[^\W_]++(?>(?:(?:[-・=&'/〜~]|[.,:!?]? ?)[^\W_]++)*)[.!?]?")
_PARENTHESIS = re.compile(r"[()]")
_BRACKETED = re.compile(
    r"「([^「」]*)」|『([^『』]*)』|“([^“”]*)”|\"([^\"]*)\"|〈([^〈〉]*)〉|《([^《》]*)》|【([^【】]*)】"
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff]")
_PLURAL = re.compile(f"([{KANJI}ァ-ヺー]+)たち|([{KANJI}ァ-ヺー]+[者家人士族将臣僧員])[達ら]")
_LOOSE_ENDS = " 、。,:;・※"

# RE2 rewrites, in order. Between digits a separator means something: 1・2 is not 12.
_SEPARATORS = ((r"([^0-9])[ ・=゠·]+", r"\1"), (r"[ ・=゠·]+([^0-9])", r"\1"))
_VU = (("ヴァ", "バ"), ("ヴィ", "ビ"), ("ヴェ", "ベ"), ("ヴォ", "ボ"), ("ヴュ", "ビュ"), ("ヴ", "ブ"))
_OTHER_VARIANTS = (
    (r"(\p{Han})[ヶヵケ](\p{Han})", r"\1ヶ\2"),
    ("[‐‑–−]", "-"),
    ("〜", "~"),
    # Only long loanwords in -er, -or, -ar and -y drop their ー: カレー is not カレ, nor ミラー ミラ.
    ("([ァ-ヺ][ァ-ヺー]+[アカガサザタダナハバパマヤャラワァリィ])ー$", r"\1"),
)


def letters(text: str) -> float:
    """How Japanese a text is, against one for each letter of an alphabet."""
    is_term = len(text) <= 30 and not any(mark in text for mark in "。，,？！")
    sample = unicodedata.normalize("NFKC", text).strip() if is_term else text[:2000]
    # In UTF-8 a script shows in a character's first bytes, which are far quicker to count.
    step = 1 + len(sample) // 300
    encoded = sample[::step].encode(errors="ignore")
    kana = encoded.count(b"\xe3") - encoded.count(b"\xe3\x80")
    kanji = len(encoded) - len(encoded.translate(None, _KANJI_BYTES))
    foreign = len(encoded) - len(encoded.translate(None, _OTHER_SCRIPT_BYTES))
    if foreign > kana + kanji or (not is_term and kana * 100 < kanji and _has_chinese(sample)):
        return 0
    if is_term and kana + kanji and " " not in sample:
        return len(sample) + kana + kanji  # Windows版
    # Kana weigh most, because text in other languages quotes kanji far more often.
    return step * (8 * kana + 3 * kanji)


def _has_chinese(text: str) -> bool:
    """A list of Japanese names may have no kana either, but its kanji are in Japan's character set."""
    kanji = "".join(character for character in text if "一" <= character <= "鿿")
    return 50 * kanji.encode("shift_jis", "replace").count(b"?") > len(kanji)


def parentheses(text: str) -> Iterator[tuple[int, int]]:
    """The spans of the outermost parentheses. One that is left open runs to the end."""
    depth = start = 0
    for mark in _PARENTHESIS.finditer(text):
        if mark[0] == "(":
            if not depth:
                start = mark.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, mark.end()
    if depth:
        yield start, len(text)


def without_parentheses(text: str) -> str:
    """The text with its parentheses and all that they hold taken out."""
    if "(" not in text:
        return text
    kept, position = [], 0
    for start, end in parentheses(text):
        kept.append(text[position:start])
        position = end
    return "".join(kept) + text[position:]


def singular(noun: str) -> str:
    """A common noun without its plural ending: 武士たち is 武士."""
    plural = noun.endswith(("たち", "達", "ら")) and _PLURAL.fullmatch(noun)
    return plural[1] or plural[2] if plural else noun


def term(text: str, role: Role = "unknown") -> str:
    """Plain text as a published term. A name keeps its final punctuation: モーニング娘。"""
    if (text.isalnum() or _JOINED_WORDS.fullmatch(text)) and unicodedata.is_normalized("NFKC", text):
        return text if role == "name" else singular(text)
    text = without_parentheses(unicodedata.normalize("NFKC", text))
    text = unicodedata.normalize("NFKC", " ".join(_INVISIBLE.sub("", text).split()))
    loose = " " if role == "name" else _LOOSE_ENDS
    text = text.strip(loose)
    while _BRACKETED.fullmatch(text):
        text = text[1:-1].strip(loose)
    return text if role == "name" else singular(text)


def keys(terms: pa.Array) -> pa.Array:
    """The terms' identities: case, separators, ヴ, ヶ and a loanword's final ー make no difference."""
    import pyarrow.compute as pc

    return rewritten(pc.utf8_lower(terms), _SEPARATORS, _VU, _OTHER_VARIANTS)


_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}


def readings(typed: str) -> list[str]:
    """What was typed, then the same in the other kana: りんご may mean リンゴ."""
    plain = term(typed)
    forms = (term(typed, "name"), plain, plain.translate(_TO_KATAKANA), plain.translate(_TO_HIRAGANA))
    return [form for form in dict.fromkeys(forms) if form]
