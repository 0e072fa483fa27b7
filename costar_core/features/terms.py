"""What a term shows by itself: its words, its shape and the kind of thing that its head names."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.coded import whole
from costar_core.features.hashing import distinct, hash_strings
from costar_core.features.shapes import shapes_of
from costar_core.languages.language import Language
from costar_core.languages.noun_kinds import head_kinds

_NOTHING = pa.scalar(None, pa.string())


@cache
def _noun_kinds(code: str) -> tuple[pa.Array, pa.Array]:
    """A language's lexicon of head nouns, and the `group/kind` of each. A language may have none."""
    kinds = head_kinds(code)
    return pa.array(kinds, pa.string()), pa.array(kinds.values(), pa.string())


class _Analysis(NamedTuple):
    """Terms cut into words, which may be shared with other terms' analyses."""

    words: pa.Array
    tags: pa.Array
    firsts: np.ndarray  # each term's first place in `words` and `tags`
    counts: np.ndarray
    heads: np.ndarray
    tag_sequences: pa.Array


class Terms:
    """A column of terms. Each distinct one is analysed once; `rows` maps the column onto them."""

    def __init__(
        self, language: Language, column: pa.Array | pa.ChunkedArray, keys: pa.ChunkedArray | None = None
    ) -> None:
        """`keys` saves finding them again, where each row has its key already."""
        self.language = language
        self.text, self.rows = distinct(column)
        self._keys_of_rows = keys

    @cached_property
    def keys(self) -> pa.Array:
        if self._keys_of_rows is None:
            return self.language.keys(self.text)
        a_row = np.empty(len(self.text), np.int64)
        a_row[self.rows] = np.arange(len(self.rows))
        return whole(self._keys_of_rows).take(a_row).cast(pa.string())

    @cached_property
    def ids(self) -> np.ndarray:
        return hash_strings(self.keys)

    @cached_property
    def _analysis(self) -> _Analysis:
        words, tags, heads = self.language.morphemes(self.text)
        offsets = words.offsets.to_numpy()
        places = offsets[:-1], np.diff(offsets), heads.fill_null(0).to_numpy()
        return _Analysis(words.values, tags.values, *places, pc.binary_join(tags, " "))

    @property
    def word_count(self) -> np.ndarray:
        return self._analysis.counts

    @property
    def head_position(self) -> np.ndarray:
        return self._analysis.heads

    def _at(self, values: pa.Array, positions: np.ndarray | int) -> pa.Array:
        outside = (positions < 0) | (positions >= self.word_count)
        return values.take(pa.array(self._analysis.firsts + positions, mask=outside))

    def word(self, positions: np.ndarray | int) -> pa.Array:
        """Each term's word at a position, or null where it has none."""
        return self._at(self._analysis.words, positions)

    def tag(self, positions: np.ndarray | int) -> pa.Array:
        """Each term's part of speech at a position, or null where it has none."""
        return self._at(self._analysis.tags, positions)

    @property
    def tags(self) -> pa.Array:
        return self._analysis.tag_sequences

    @cached_property
    def head(self) -> pa.Array:
        return self.word(self.head_position)

    @cached_property
    def _heads(self) -> "Terms":
        """Many terms share a head, so what follows from it is worked out once."""
        return Terms(self.language, self.head)

    @cached_property
    def head_ids(self) -> np.ndarray:
        return self._heads.ids[self._heads.rows]

    @cached_property
    def ending(self) -> pa.Array:
        """The head's last three bytes' worth: one kanji, or three Latin letters."""
        return _endings(self._heads.text).take(self._heads.rows)

    def kind_of(self, words: pa.Array) -> pa.Array:
        nouns, kinds = _noun_kinds(self.language.code)
        return kinds.take(pc.index_in(pc.ascii_lower(words), nouns))

    @cached_property
    def kind(self) -> pa.Array:
        endings = _endings(self._heads.text)
        by_kanji = pc.if_else(pc.string_is_ascii(endings), _NOTHING, self.kind_of(endings))
        by_head = pc.coalesce(self.kind_of(self._heads.text), by_kanji)
        return pc.coalesce(self.kind_of(self.text), by_head.take(self._heads.rows))

    @cached_property
    def group(self) -> pa.Array:
        """The broad kind, or for a head that the lexicon lacks, its part of speech."""
        return pc.coalesce(group_of(self.kind), self.tag(self.head_position))

    @cached_property
    def shape(self) -> pa.Array:
        return shapes_of(self.text)


def analyse_together(first: Terms, *others: Terms) -> None:
    """Cuts a term into words only once, in however many of these columns it stands."""
    every = Terms(first.language, pa.concat_arrays([terms.text for terms in (first, *others)]))
    words, tags, firsts, counts, heads, tag_sequences = every._analysis
    start = 0
    for terms in (first, *others):
        own = every.rows[start : start + len(terms.text)]
        terms._analysis = _Analysis(
            words, tags, firsts[own], counts[own], heads[own], tag_sequences.take(own)
        )
        start += len(terms.text)


def _endings(words: pa.Array) -> pa.Array:
    letters = pc.utf8_slice_codeunits(words, -3)
    return pc.if_else(pc.string_is_ascii(letters), letters, pc.utf8_slice_codeunits(words, -1))


def group_of(kinds: pa.Array) -> pa.Array:
    """The broad group of each `group/kind`."""
    coded = kinds.dictionary_encode()
    return pc.list_element(pc.split_pattern(coded.dictionary, "/"), 0).take(coded.indices)
