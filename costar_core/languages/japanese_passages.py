"""A sentence made ready for matching: asides taken out, and each title standing as one character."""

import re

from costar_core.languages.japanese_dictionary import NOTHING_KNOWN, KnownTerms
from costar_core.languages.japanese_tagging import STAND_INS
from costar_core.languages.japanese_terms import parentheses, term
from costar_core.languages.japanese_words import EMPTY_HYPERNYMS

_BRACKETS = re.compile('「[^「」]+」|『[^『』]+』|“[^“”]+”|〈[^〈〉]+〉|《[^《》]+》|"[^"]+"')
_STAND_IN = re.compile(f"[{STAND_INS[0]}-{STAND_INS[-1]}]")
_ADJACENT = re.compile(f"(?<={_STAND_IN.pattern}) ?(?={_STAND_IN.pattern})")
_SYMBOL_BEFORE_COMMA = re.compile("([!+#])(?=[、・])")  # MeCab would make one word of the two
_UNTAGGABLE = re.compile(f"[\x00-\x1f\ud800-\udfff{STAND_INS[0]}-{STAND_INS[-1]}]")
_SPACE_BY_KANA = re.compile(" (?:(?<=[ぁ-ゖ、・] )|(?=[ぁ-ゖ、。・ ]))")
_SPEECH = re.compile(
    "[をがはもにで].*(?:[るただいすうくずぬかよねなてろれ]|ん)[!?]*$|。.|(?:ます|です|ない|する|した)$"
)
_LONGEST_TITLE = 40


class Passage:
    """`text` is what patterns are matched in. `asides` are its parentheses, by their place in it."""

    __slots__ = ("asides", "known", "text", "titles")

    def __init__(self, sentence: str, known: KnownTerms = NOTHING_KNOWN) -> None:
        self.known = known
        self.titles: dict[str, str] = {}
        self.asides: dict[int, str] = {}
        text = sentence if sentence.isprintable() else _UNTAGGABLE.sub(" ", sentence)
        # A voicing mark that is still loose would join another letter once a bracket is taken out.
        text = text.replace("\u3099", "").replace("\u309a", "")
        text = _BRACKETS.sub(self._stand_in, text)
        if " " in text:
            text = _SPACE_BY_KANA.sub("", text.replace(" (", "("))
        if len(self.titles) > 1:
            text = _ADJACENT.sub("、", text)
        text = _SYMBOL_BEFORE_COMMA.sub(r"\1 ", text) if "!" in text or "+" in text or "#" in text else text
        self.text = self._without_asides(text) if "(" in text else text

    def _stand_in(self, bracketed: re.Match[str]) -> str:
        if len(self.titles) == len(STAND_INS):
            return "〓"
        stand_in = STAND_INS[len(self.titles)]
        self.titles[stand_in] = bracketed[0]
        return stand_in

    def _without_asides(self, text: str) -> str:
        kept, position = "", 0
        for start, end in parentheses(text):
            kept += text[position:start]
            self.asides[len(kept)] = text[start + 1 : end].removesuffix(")")
            position = end
            if self.titles and kept[-1:] in self.titles and text[end : end + 1] in self.titles:
                kept += "、"
        return kept + text[position:]

    def restored(self, text: str) -> str:
        """Part of the passage with its titles back in their brackets."""
        return _STAND_IN.sub(lambda stand_in: self.titles[stand_in[0]], text) if self.titles else text

    def title(self, stand_in: str) -> tuple[str, str]:
        """A title and its opening bracket. The title is empty if the brackets hold speech."""
        bracketed = self.titles[stand_in]
        title = term(bracketed[1:-1], "name")
        is_speech = len(title) > _LONGEST_TITLE or (bracketed[0] != "『" and _SPEECH.search(title))
        return "" if is_speech and title not in self.known else title, bracketed[0].replace('"', "“")

    def known_start(self, start: int, end: int) -> int:
        """Where the longest known term that ends at `end` begins, if that is before `start`."""
        text, known = self.text, self.known
        for earlier in range(max(0, end - known.longest_to(text, end)), start):
            if text[earlier:end] in known and _is_boundary(text, earlier):
                return start if text[earlier:end] in EMPTY_HYPERNYMS else earlier
        return start

    def known_end(self, start: int, end: int) -> int:
        """Where the longest known term that begins at `start` ends, if that is after `end`."""
        text, known = self.text, self.known
        for later in range(min(len(text), start + known.longest_from(text, start)), end, -1):
            if text[start:later] in known and _is_boundary(text, later):
                return later
        return end


_SAME_WORD = re.compile("[ァ-ヺー一-鿿々A-Za-z0-9]{2}")


def _is_boundary(text: str, position: int) -> bool:
    return position == 0 or not _SAME_WORD.match(text, position - 1)
