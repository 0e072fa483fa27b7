"""The integer ids by which mentions are joined and counted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.features.hashing import distinct, hash_strings
from costar_core.features.terms import Terms
from costar_core.features.views import is_in_view
from costar_core.languages.language import Language


def term_ids(language: Language, column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """The id of each term's key."""
    terms = Terms(language, column)
    return pa.array(terms.ids[terms.rows])


def title_terms(language: Language, column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """The term that each page title stands for."""
    titles, rows = distinct(column)
    return pa.array([language.term(title) for title in titles.to_pylist()], pa.string()).take(rows)


def title_ids(language: Language, column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """The id of the term that each page title stands for."""
    return term_ids(language, title_terms(language, column))


def place_ids(column: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """The id of each article title or sentence."""
    places, rows = distinct(column)
    return hash_strings(places)[rows]


def _nullable_ids(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    return pa.array(hash_strings(column), mask=np.asarray(column.is_null()))


def with_identities(language: Language, mentions: pa.Table) -> pa.Table:
    """Mentions with their terms' keys and ids, their heads and kinds, and their place.

    A place is a sentence of running text, or else an article. A pair counts once in each, which is how
    a repeated sentence counts once.
    """
    hyponyms, hypernyms = Terms(language, mentions["hyponym"]), Terms(language, mentions["hypernym"])
    in_running_text = pc.or_(
        pc.is_in(mentions["source"], pa.array(["pattern", "apposition"])),
        pc.equal(mentions["pattern"].fill_null(""), "copula"),
    )
    # Only the text view counts by the hyponym's head, and finding heads is costly.
    in_layout = is_in_view(mentions, "layout")
    in_sentences = Terms(language, pc.if_else(in_layout, "", mentions["hyponym"]))
    categories = pc.if_else(pc.equal(mentions["source"], "category"), mentions["context"], None)
    columns = {
        "hyponym_key": hyponyms.keys.take(hyponyms.rows),
        "hypernym_key": hypernyms.keys.take(hypernyms.rows),
        "hyponym_id": hyponyms.ids[hyponyms.rows],
        "hypernym_id": hypernyms.ids[hypernyms.rows],
        "head_id": hypernyms.head_ids[hypernyms.rows],
        "hyponym_head_id": pa.array(in_sentences.head_ids[in_sentences.rows], mask=in_layout),
        "hyponym_group_id": pa.array(hash_strings(in_sentences.group)[in_sentences.rows], mask=in_layout),
        "kind_id": _nullable_ids(hypernyms.kind).take(hypernyms.rows),
        "hypernym_kind": hypernyms.kind.take(hypernyms.rows),
        "place_id": place_ids(pc.if_else(in_running_text, mentions["context"], mentions["document"])),
        "category_id": _nullable_ids(categories),
    }
    return pa.table({**dict(zip(mentions.column_names, mentions.columns, strict=True)), **columns})
