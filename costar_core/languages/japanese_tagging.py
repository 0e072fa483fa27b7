"""MeCab with IPADIC, giving each word a one-letter tag so that grammar is a regex over a string."""

import shlex
from collections.abc import Callable
from functools import cache
from pathlib import Path

from costar_core.errors import InputError
from costar_core.languages.japanese_words import ADVERBS, CONJUNCTIONS

# IPADIC's context ids, which user dictionaries share: the first id of a range, its tag and its name.
_RANGES = (
    (0, "i", "interjection"),
    (4, "n", "letter"),
    (5, "*", "symbol"),
    (11, "A", "adjective"),
    (147, "C", "particle"),
    (255, "W", "particle"),
    (264, "J", "particle"),
    (368, "C", "particle"),
    (369, "X", "auxiliary"),
    (555, "K", "conjunction"),
    (557, "P", "prefix"),
    (561, "V", "verb"),
    (868, "U", "verb"),
    (1281, "D", "adverb"),
    (1283, "s", "verbal noun"),
    (1284, "n", "noun"),
    (1287, "a", "adjectival noun"),
    (1288, "p", "name"),
    (1289, "h", "person"),
    (1290, "h", "surname"),
    (1291, "h", "given name"),
    (1292, "o", "organisation"),
    (1293, "l", "place"),
    (1294, "l", "country"),
    (1295, "d", "number"),
    (1296, "n", "noun"),
    (1297, "y", "verbal suffix"),
    (1298, "x", "suffix"),
    (1299, "z", "adjectival suffix"),
    (1300, "k", "counter"),
    (1301, "F", "formal noun"),
    (1302, "g", "person suffix"),
    (1303, "m", "place suffix"),
    (1304, "x", "suffix"),
    (1305, "v", "adverbial suffix"),
    (1306, "R", "pronoun"),
    (1308, "F", "formal noun"),
    (1314, "t", "adverbial noun"),
    (1315, "M", "determiner"),
)
# Unknown symbols borrow a noun's context id, so an unknown word gives its negated part-of-speech id.
_UNKNOWN = {
    "-2": ("u", "unknown noun"),
    "-4": ("*", "symbol"),
    "-8": ("*", "symbol"),
    "-36": ("u", "unknown noun"),
    "-38": ("u", "unknown noun"),
    "-41": ("u", "unknown noun"),
    "-42": ("u", "unknown noun"),
    "-45": ("u", "unknown noun"),
    "-46": ("u", "unknown noun"),
    "-48": ("d", "number"),
}
#: The one-letter tag and the name of each id that MeCab writes.
PARTS_OF_SPEECH = _UNKNOWN | {
    str(context): (tag, name)
    for (first, tag, name), following in zip(
        _RANGES, [entry[0] for entry in _RANGES[1:]] + [1316], strict=True
    )
    for context in range(first, following)
}
_TAG_OF_ID = {context: tag for context, (tag, _) in PARTS_OF_SPEECH.items()}

# A title is tagged as one private-use character, which stands in for it.
STAND_INS = "".join(map(chr, range(0xE000, 0xE100)))
_WORDS_OF_TAG = {
    "T": STAND_INS,
    "N": "の",
    ",": "、,",
    "・": "・/",
    "&": CONJUNCTIONS,
    "E": ("など", "等"),
    "D": ADVERBS,
    "k": "つ",  # IPADIC knows 三つ but not 3つ
}
_TAG_OF_WORD = {
    space + word: tag for tag, words in _WORDS_OF_TAG.items() for word in words for space in ("", " ")
} | dict.fromkeys([*"-=.&+#!'’゠‐", "++"], "-")  # symbols inside a term, so never after a space


class Tagger:
    """One MeCab tagger, with or without a user's dictionary."""

    def __init__(self, dictionary: Path | None, word: str) -> None:
        import ipadic
        import MeCab

        arguments = ipadic.MECAB_ARGS + rf' -F "{word}\t%phl\t" -U "%M\t-%h\t" -E "\n"'
        if dictionary:
            arguments += " -u " + shlex.quote(f'"{dictionary}"')  # MeCab reads a list of paths as CSV
        try:
            self.parse: Callable[[str], str] = MeCab.Tagger(arguments).parse
        except RuntimeError as error:
            if dictionary is None:
                raise
            raise InputError(
                f"{dictionary}: MeCab cannot load this as a user dictionary. Give one compiled for IPADIC "
                "in UTF-8 (mecab-dict-index -t utf-8), or its source as a .csv file."
            ) from error

    def __call__(self, text: str) -> tuple[list[str], str]:
        """The words of a short text that has no control characters, and their tags."""
        fields = self.parse(text).split("\t")
        words = fields[:-1:2]
        return words, "".join(map(_TAG_OF_WORD.get, words, map(_TAG_OF_ID.__getitem__, fields[1::2])))


@cache
def tagger(dictionary: Path | None, *, lemmas: bool = False) -> Tagger:
    """This process's tagger. Its words are dictionary forms with `lemmas`, and otherwise as written."""
    # %M keeps the space before a word, so that words join up to the text that they came from.
    return Tagger(dictionary, "%pS%f[6]" if lemmas else "%M")
