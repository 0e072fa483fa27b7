"""The text view's candidates: lexico-syntactic patterns in sentences, and articles' definitions."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.garbage import no_cycle_collection
from costar_core.candidates.mentions import MENTIONS, TEXT_SOURCES
from costar_core.candidates.sentences import LONGEST_SENTENCE
from costar_core.languages.language import Language, Match, Matcher


def cued(sentences: pa.Array | pa.ChunkedArray, matcher: Matcher) -> np.ndarray:
    """Whether each sentence holds one of the matcher's cues, outside its decoys."""

    def holds_cue(texts: pa.Array | pa.ChunkedArray) -> np.ndarray:
        return np.array(reduce(pc.or_, (pc.match_substring_regex(texts, cue) for cue in matcher.cues)), bool)

    found = holds_cue(sentences)
    if matcher.decoys:
        found[found] = holds_cue(pc.replace_substring_regex(sentences.filter(found), matcher.decoys, " ; "))
    return found


def _cued_sentences(
    sentences: pa.Table, matchers: dict[str, Matcher], counts: Counter[str]
) -> tuple[pa.Table, np.ndarray]:
    """The distinct sentences that hold a cue, and for each a bit for every matcher whose cue it holds."""
    bits = np.zeros(len(sentences), np.int64)
    for bit, matcher in enumerate(matchers.values()):
        bits[cued(sentences["sentence"], matcher)] |= 1 << bit
    rows = np.flatnonzero(bits)
    texts = sentences["sentence"].take(rows)
    firsts = rows[np.asarray(pc.index_in(pc.unique(texts), texts))]
    counts["sentences with a cue"] += len(firsts)
    if repeats := len(rows) - len(firsts):
        counts["skipped: repeated sentence"] += repeats
    return sentences.take(firsts), bits[firsts]


def _matches(
    sentences: list[str],
    bits: np.ndarray,
    names: Collection[str],
    language: Language,
    known: Collection[str],
    facts: bool,
) -> Iterator[list[Match]]:
    """Each sentence's matches. Taking together those of the same matchers saves a tenth in cache misses."""
    found = {}
    for subset in np.unique(bits):
        matchers = {name for bit, name in enumerate(names) if subset >> bit & 1}
        for row in np.flatnonzero(bits == subset).tolist():
            found[row] = language.patterns(sentences[row], known, facts, matchers)
    yield from map(found.pop, range(len(sentences)))


def pattern_mentions(
    sentences: pa.Table,
    language: Language,
    known: Collection[str],
    counts: Counter[str],
    facts: bool = True,
    sources: Collection[str] = TEXT_SOURCES,
) -> pa.Table:
    """The pairs in the sentences of one language. A repeated sentence counts in its first document only.

    Only the matchers of `sources` run, though one of them may give pairs of another source too.
    """
    matchers = {name: each for name, each in language.matchers.items() if set(each.sources) & set(sources)}
    is_own = pc.equal(sentences["language"], language.code)
    own = sentences if pc.all(is_own).as_py() else sentences.filter(is_own)  # a filter always copies
    distinct, bits = _cued_sentences(own, matchers, counts)
    found = _matches(distinct["sentence"].to_pylist(), bits, matchers, language, known, facts)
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
    mentions = pa.table([columns.get(name, absent) for name in MENTIONS.names], schema=MENTIONS)
    # Brackets make a title of anything, a quoted mark too.
    return mentions.filter(pc.match_substring_regex(mentions["hyponym"], r"[\pL\pN]"))
