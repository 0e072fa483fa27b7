"""The text view's candidates: lexico-syntactic patterns in sentences, and articles' definitions."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import reduce
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.garbage import no_cycle_collection
from costar_core.candidates.mentions import MENTIONS
from costar_core.candidates.sentences import LONGEST_SENTENCE
from costar_core.languages.language import Language, Match


def pattern_mentions(
    sentences: pa.Table, language: Language, known: Collection[str], counts: Counter[str], facts: bool = True
) -> pa.Table:
    """The pairs in the sentences of one language. A repeated sentence counts in its first document only."""
    has_cue = (pc.match_substring_regex(sentences["sentence"], cue) for cue in language.cues)
    cued = sentences.filter(reduce(pc.or_, has_cue))
    cued = cued.filter(pc.equal(cued["language"], language.code))
    distinct = cued.take(pc.index_in(pc.unique(cued["sentence"]), cued["sentence"]))
    counts["sentences with a cue"] += len(distinct)
    if repeats := len(cued) - len(distinct):
        counts["skipped: repeated sentence"] += repeats
    found = (language.patterns(sentence, known, facts) for sentence in distinct["sentence"].to_pylist())
    columns = _columns(distinct, found, language)
    is_apposition = pc.starts_with(columns["pattern"], "apposition")
    columns["source"] = pc.if_else(
        pc.equal(columns["pattern"], "copula"),
        "definition",
        pc.if_else(is_apposition, "apposition", "pattern"),
    )
    return _mentions(columns)


def definition_mentions(first_sentences: pa.Table, language: Language) -> pa.Table:
    """The pairs in articles' first sentences. `document` is the article's title."""
    short = first_sentences.filter(
        pc.less_equal(pc.utf8_length(first_sentences["sentence"]), LONGEST_SENTENCE)
    )
    found = map(language.definition, short["sentence"].to_pylist(), short["document"].to_pylist())
    columns = _columns(short, found, language)
    columns["source"] = pa.repeat("definition", len(columns["document"]))
    columns["hyponym_sense"] = columns["document"]
    return _mentions(columns)


@no_cycle_collection()
def _columns(sentences: pa.Table, found: Iterable[list[Match]], language: Language) -> dict[str, pa.Array]:
    """The matches of each sentence as columns, beside the sentence and its document."""
    matches: list[Match] = []
    sizes = []
    for of_sentence in found:
        matches += of_sentence
        sizes.append(len(of_sentence))
    places = sentences.take(np.repeat(np.arange(len(sizes)), sizes))
    columns = {
        name: pa.array(list(map(itemgetter(field), matches)), pa.string())
        for field, name in enumerate(Match._fields)
    }
    return columns | {
        "language": pa.repeat(language.code, len(matches)),
        "document": places["document"],
        "context": places["sentence"],
    }


def _mentions(columns: dict[str, pa.Array]) -> pa.Table:
    absent = pa.nulls(len(columns["document"]), pa.string())
    return pa.table([columns.get(name, absent) for name in MENTIONS.names], schema=MENTIONS)
