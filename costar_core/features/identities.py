"""The integer ids by which mentions are joined and counted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.coded import coded, codes, for_rows, is_among
from costar_core.candidates.mentions import VIEW_OF_SOURCE
from costar_core.features.hashing import distinct, hash_strings
from costar_core.features.terms import Terms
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


def _ids(column: pa.DictionaryArray) -> pa.Array:
    """The id of each string, or null."""
    return pa.array(hash_strings(column.dictionary)).take(column.indices)


def _hypernym_columns(language: Language, column: pa.DictionaryArray) -> dict[str, pa.Array]:
    terms = Terms(language, column.dictionary)
    kinds = for_rows(terms.kind, column)
    return {
        "hypernym_key": for_rows(terms.keys, column),
        "hypernym_id": terms.ids[codes(column)],
        "head_id": terms.head_ids[codes(column)],
        "kind_id": _ids(kinds),
        "hypernym_kind": kinds,
    }


def _hyponym_heads(language: Language, column: pa.Array, in_layout: np.ndarray) -> dict[str, pa.Array]:
    # Only the text view counts by the hyponym's head, and finding heads is costly.
    in_sentences = Terms(language, column.filter(~in_layout))
    rows = np.zeros(len(column), np.int32)
    rows[~in_layout] = in_sentences.rows
    own = pa.array(rows, mask=in_layout)
    return {
        "hyponym_head_id": pa.array(in_sentences.head_ids).take(own),
        "hyponym_group_id": pa.array(hash_strings(in_sentences.group)).take(own),
    }


def with_hyponym_keys(language: Language, mentions: pa.Table) -> pa.Table:
    """Mentions with `hyponym_key`, which the layout's have from the start."""
    if "hyponym_key" in mentions.column_names:
        return mentions
    terms = Terms(language, mentions["hyponym"])
    return mentions.append_column("hyponym_key", terms.keys.take(terms.rows))


def with_identities(language: Language, mentions: pa.Table) -> pa.Table:
    """Mentions with their terms' keys and ids, their heads and kinds, and their place.

    A place is a sentence of running text, or else an article. A pair counts once in each, which is how
    a repeated sentence counts once.
    """
    mentions = with_hyponym_keys(language, mentions)
    source, pattern, context, document = (
        coded(mentions[name]) for name in ("source", "pattern", "context", "document")
    )
    in_running_text = is_among(source, "pattern", "apposition") | is_among(pattern, "copula")
    in_layout = is_among(source, *(name for name, view in VIEW_OF_SOURCE.items() if view == "layout"))
    context_ids = _ids(context)
    columns = {
        "hyponym_id": hash_strings(mentions["hyponym_key"]),
        **_hyponym_heads(language, mentions["hyponym"], in_layout),
        **_hypernym_columns(language, coded(mentions["hypernym"])),
        "place_id": pc.if_else(in_running_text, context_ids, _ids(document)),
        "category_id": pc.if_else(is_among(source, "category"), context_ids, None),
    }
    return pa.table({**dict(zip(mentions.column_names, mentions.columns, strict=True)), **columns})
