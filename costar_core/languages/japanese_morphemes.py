"""Japanese terms as words and parts of speech."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.languages.japanese_tagging import PARTS_OF_SPEECH, Tagger
from costar_core.languages.japanese_words import COLLECTIVES
from costar_core.languages.language import Morphemes

_LONGEST_TERM = 200


def morphemes(terms: pa.Array, tagger: Tagger) -> Morphemes:
    """Each term's words, parts of speech and head. An empty term has one empty word."""
    texts = pc.utf8_slice_codeunits(terms, -_LONGEST_TERM)
    texts = pc.replace_substring_regex(texts, r"[\x00-\x1f]", " ")
    parsed = pa.array(map(tagger.parse, texts.to_numpy(zero_copy_only=False)), pa.large_string())
    parsed = pc.if_else(pc.equal(parsed, "\n"), "\t5", pc.utf8_rtrim(parsed, "\t\n"))
    fields = pc.split_pattern(parsed, "\t")
    offsets = fields.offsets.to_numpy() // 2
    firsts = np.arange(0, len(fields.values), 2)
    words = pc.utf8_ltrim(fields.values.take(firsts), " ").cast(pa.string())
    contexts = pc.index_in(fields.values.take(firsts + 1), pa.array(list(PARTS_OF_SPEECH), pa.large_string()))
    tags = pa.array([name for _, name in PARTS_OF_SPEECH.values()]).take(contexts)

    trails = pc.or_(pc.is_in(words, pa.array(sorted(COLLECTIVES))), pc.equal(tags, "symbol"))
    positions = np.where(trails.to_numpy(zero_copy_only=False), 0, np.arange(len(words)))
    heads = np.maximum(np.maximum.accumulate(positions)[offsets[1:] - 1] - offsets[:-1], 0)
    return Morphemes(
        pa.ListArray.from_arrays(offsets, words),
        pa.ListArray.from_arrays(offsets, tags),
        pa.array(heads, pa.int32()),
    )
