"""Layout and table candidates: every ancestor and descendant of a tree, paired with NumPy and Arrow."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from costar_core.candidates.coded import choice, coded, codes, repeated, where
from costar_core.candidates.facts import layout_facts
from costar_core.candidates.mentions import CODED_MENTIONS
from costar_core.candidates.nodes import Nodes, Pairs, ancestor_pairs
from costar_core.candidates.trees import Forest
from costar_core.candidates.wikitext import PastLimit
from costar_core.languages.language import Language
from costar_core.sources.skips import skip

# Trees become mentions when they have this many nodes, which bounds the Python objects alive.
NODES_IN_A_BATCH = 100_000
_WHY_NO_TERM = {"sentence": "item is a sentence", "citation": "item is a citation or an external link"}


def mention_table(language: Language, **columns: pa.Array) -> pa.Table:
    """A table of mentions, null in the columns that are not given."""
    size = len(columns["hyponym"])
    columns["language"] = repeated(language.code, size)
    absent = {field.name: pa.nulls(size, field.type) for field in CODED_MENTIONS if field.name not in columns}
    return pa.table(columns | absent, CODED_MENTIONS)


def _split_joined(nodes: Nodes, pairs: Pairs) -> None:
    """Points a pair at one class of a joined hypernym, where the hyponym's own words show which."""
    joined = {node: [(name, name.lower()) for name in names] for node, names in nodes.joined.items()}
    rows = np.flatnonzero(np.isin(pairs.above, list(joined)))
    parts: dict[str, int] = {}
    for row, above, below in np.stack([rows, pairs.above[rows], pairs.below[rows]], 1).tolist():
        term = nodes.terms[below].lower()
        shown = [name for name, lower in joined[above] if lower in term and _shows(term, lower)]
        if len(shown) == 1:
            pairs.hypernym[row] = len(nodes.terms) + parts.setdefault(shown[0], len(parts))
    nodes.add_terms(list(parts))


def _shows(term: str, name: str) -> bool:
    """Whether a term ends with the name of a class, or has it as a word."""
    return f" {name} " in f" {term} " or (term.endswith(name) and not name.isascii())


def _keep_sound(nodes: Nodes, pairs: Pairs, counts: Counter[str]) -> Pairs:
    empty = nodes.is_empty_hypernym[pairs.above]
    same = codes(nodes.key)[pairs.below] == codes(nodes.key)[pairs.hypernym]
    counts["skipped: empty hypernym"] += int(empty.sum())
    counts["skipped: term paired with itself"] += int((same & ~empty).sum())
    return pairs.where(~(empty | same))


def forest_mentions(forest: Forest, counts: Counter[str], facts: bool = True) -> pa.Table:
    """The pairs of a forest, in the order of its pages. The forest is left empty."""
    if not forest.nodes:
        return CODED_MENTIONS.empty_table()
    nodes = Nodes(forest)
    forest.clear()
    for form, reason in _WHY_NO_TERM.items():
        counts[f"skipped: {reason}"] += int(nodes.has("form", form).sum())
    pairs = ancestor_pairs(nodes)
    _split_joined(nodes, pairs)
    pairs = _keep_sound(nodes, pairs, counts)

    parent = nodes.parent[pairs.below]
    columns = {
        "source": choice(nodes.has("kind", "cell")[pairs.below], "layout", "table"),
        "hyponym": nodes.term.take(pairs.below).dictionary_decode(),
        "hypernym": coded(nodes.term.take(pairs.hypernym)),
        "document": nodes.document.take(pairs.below),
        "context": nodes.paths(parent),
    }
    if facts:
        is_indirect = pairs.distance > 1
        senses = pa.DictionaryArray.from_arrays(pairs.above, nodes.sense, mask=pairs.hypernym != pairs.above)
        columns |= {
            "hyponym_key": nodes.key.take(pairs.below).dictionary_decode(),
            "hyponym_sense": nodes.sense.take(pairs.below),
            "hypernym_sense": coded(senses),
            "parent": coded(where(is_indirect & nodes.is_named[parent], nodes.term.take(parent))),
            "child": coded(where(is_indirect & nodes.is_named[pairs.child], nodes.term.take(pairs.child))),
            **layout_facts(nodes, pairs, forest.language),
        }
    return mention_table(forest.language, **columns)


def outline_mentions(
    documents: Iterable[tuple[str, str, Iterable[tuple[str, str]]]], language: Language, counts: Counter[str]
) -> pa.Table:
    """The layout mentions of Markdown and HTML documents, each given as id, title and outline."""
    forest, batches = Forest(language, counts), []
    for document, title, outline in documents:
        try:
            forest.add_outline(document, title, outline)
        except PastLimit as limit:
            forest.drop_last()
            skip(counts, str(limit), document)
        if len(forest.nodes) >= NODES_IN_A_BATCH:
            batches.append(forest_mentions(forest, counts))
    return pa.concat_tables([*batches, forest_mentions(forest, counts)])
