"""What a term shows by itself: its words, its shape and the kind of thing that its head names."""

from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.features.hashing import distinct, hash_strings
from costar_core.languages.language import Language
from costar_core.languages.noun_kinds import noun_kinds

_NOTHING = pa.scalar(None, pa.string())
_SHAPES = {
    r"\p{Han}+": "字",
    r"[\p{Katakana}ー]+": "ア",
    r"\p{Lu}\p{Ll}+": "W",
    r"\p{Ll}+": "w",
    r"\p{Hiragana}+": "あ",
    r"[0-9]+": "9",
    r"[A-VX-Z]+": "A",
}


@cache
def _noun_kinds(code: str) -> tuple[pa.Array, pa.Array]:
    """A language's lexicon of head nouns, and the `group/kind` of each. A language may have none."""
    kinds = noun_kinds(code)
    return pa.array(kinds, pa.string()), pa.array(kinds.values(), pa.string())


class Terms:
    """A column of terms. Each distinct one is analysed once; `rows` maps the column onto them."""

    def __init__(self, language: Language, column: pa.Array | pa.ChunkedArray) -> None:
        self.language = language
        self.text, self.rows = distinct(column)

    @cached_property
    def keys(self) -> pa.Array:
        return self.language.keys(self.text)

    @cached_property
    def ids(self) -> np.ndarray:
        return hash_strings(self.keys)

    @cached_property
    def _morphemes(self) -> tuple[pa.ListArray, pa.ListArray, np.ndarray]:
        words, tags, heads = self.language.morphemes(self.text)
        return words, tags, heads.fill_null(0).to_numpy()

    @cached_property
    def word_count(self) -> np.ndarray:
        return np.diff(self._morphemes[0].offsets.to_numpy())

    @property
    def head_position(self) -> np.ndarray:
        return self._morphemes[2]

    def _at(self, lists: pa.ListArray, positions: np.ndarray | int) -> pa.Array:
        outside = (positions < 0) | (positions >= self.word_count)
        return lists.values.take(pa.array(lists.offsets.to_numpy()[:-1] + positions, mask=outside))

    def word(self, positions: np.ndarray | int) -> pa.Array:
        """Each term's word at a position, or null where it has none."""
        return self._at(self._morphemes[0], positions)

    def tag(self, positions: np.ndarray | int) -> pa.Array:
        """Each term's part of speech at a position, or null where it has none."""
        return self._at(self._morphemes[1], positions)

    @cached_property
    def tags(self) -> pa.Array:
        return pc.binary_join(self._morphemes[1], " ")

    @cached_property
    def head(self) -> pa.Array:
        return self.word(self.head_position)

    @cached_property
    def head_ids(self) -> np.ndarray:
        return hash_strings(self.language.keys(self.head.fill_null("")))

    @cached_property
    def ending(self) -> pa.Array:
        """The head's last three bytes' worth: one kanji, or three Latin letters."""
        letters = pc.utf8_slice_codeunits(self.head, -3)
        return pc.if_else(pc.string_is_ascii(letters), letters, pc.utf8_slice_codeunits(self.head, -1))

    def kind_of(self, words: pa.Array) -> pa.Array:
        nouns, kinds = _noun_kinds(self.language.code)
        return kinds.take(pc.index_in(pc.utf8_lower(words), nouns))

    @cached_property
    def kind(self) -> pa.Array:
        by_kanji = pc.if_else(pc.string_is_ascii(self.ending), _NOTHING, self.kind_of(self.ending))
        return pc.coalesce(self.kind_of(self.text), self.kind_of(self.head), by_kanji)

    @cached_property
    def group(self) -> pa.Array:
        """The broad kind, or for a head that the lexicon lacks, its part of speech."""
        return pc.coalesce(group_of(self.kind), self.tag(self.head_position))

    @cached_property
    def shape(self) -> pa.Array:
        """The scripts and cases that a term runs through: `W W`, `ア・ア`, `字9字`."""
        shapes, rows = self.text, np.arange(len(self.text))
        for pattern, letter in _SHAPES.items():
            # Each step makes many terms alike, which leaves less for the next.
            shapes, merged = distinct(pc.replace_substring_regex(shapes, pattern, letter))
            rows = merged[rows]
        return pc.utf8_slice_codeunits(shapes, -5).take(rows)


def group_of(kinds: pa.Array) -> pa.Array:
    """The broad group of each `group/kind`."""
    return pc.list_element(pc.split_pattern(kinds, "/"), 0)
