"""From pairs as people type them to instances that a classifier can score."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from costar_core.candidates.mentions import MENTIONS
from costar_core.features.identities import term_ids, with_identities
from costar_core.features.instances import DESCRIBED, NEIGHBOUR_COLUMNS
from costar_core.features.views import LOCAL_COLUMNS, NO_SOURCE
from costar_core.languages import get_language, language_of
from costar_core.languages.language import Language

PAIR = ["hyponym_id", "hypernym_id"]

_CHOSEN_READINGS = """
    SELECT number, arg_min(COLUMNS('^hyp'), (NOT is_candidate, preference))
    FROM (
        SELECT readings.*, found.hyponym_id NOT NULL AS is_candidate
        FROM readings LEFT JOIN (
            SELECT DISTINCT hyponym_id, hypernym_id FROM candidates
            SEMI JOIN readings USING (hyponym_id, hypernym_id)
        ) AS found USING (hyponym_id, hypernym_id)
    ) GROUP BY number ORDER BY number
"""
_FULL_NAMES = r"""
    WITH missing AS MATERIALIZED (
        FROM asked ANTI JOIN (FROM candidates SEMI JOIN asked USING (hyponym_id, hypernym_id))
        USING (hyponym_id, hypernym_id)
    ), names AS (
        SELECT lower(regexp_extract(hyponym, '^(.+?)(?:[:,] | [-~〜─—―]|…|\.$)', 1)) AS short, hypernym_id,
            arg_max({'hyponym': hyponym, 'id': hyponym_id}, (probability, hyponym)) AS best
        FROM candidates SEMI JOIN missing USING (hypernym_id) GROUP BY ALL HAVING short <> ''
    )
    SELECT missing.hyponym_id, missing.hypernym_id, min(best.hyponym) AS full_name, min(best.id) AS full_id
    FROM missing JOIN names ON short = lower(missing.hyponym) AND names.hypernym_id = missing.hypernym_id
    GROUP BY ALL
"""
_COMPLETED = f"""
    SELECT coalesce(full_name, hyponym) AS hyponym, hypernym, coalesce(full_id, hyponym_id) AS hyponym_id,
        hypernym_id, full_id NOT NULL AS is_completed
    FROM asked LEFT JOIN ({_FULL_NAMES}) USING (hyponym_id, hypernym_id) ORDER BY number
"""


def pair_language(hyponym: str, hypernym: str, stated: str, codes: Sequence[str]) -> str | None:
    """Which of `codes` a pair is in: the one stated, or else the one that its script shows."""
    if stated:
        named = {get_language(code).name.casefold(): code for code in codes}
        code = named.get(stated.casefold(), stated.casefold())
        return code if code in codes else None
    # Names keep their own script in any language (iPhone ⊂ 製品), so the hypernym says more.
    language = language_of(hypernym, tuple(codes)) or language_of(hyponym, tuple(codes))
    return language.code if language else codes[0]


def is_foreign(hyponym: str, hypernym: str, stated: str, code: str) -> bool:
    """Whether a pair went to a language only for want of the one that both its terms are written in."""
    if stated or any(get_language(code).letters(term) for term in (hyponym, hypernym)):
        return False
    return bool(language_of(hyponym) and language_of(hypernym))


def _readings(language: Language, hyponym: str, hypernym: str) -> list[tuple[str, str]]:
    """What a typed pair may mean. The first is taken when none is a candidate."""
    bare = language.unwrap(hypernym)[0] or hypernym
    hyponyms = [language.term(hyponym) or hyponym, *language.readings(hyponym)]
    hyponyms += language.readings(language.unwrap(hyponym)[0] or hyponym)
    hypernyms = [
        language.term(bare, "class") or hypernym,
        *language.readings(hypernym),
        *language.readings(bare),
    ]
    return list(product(dict.fromkeys(hyponyms), dict.fromkeys(hypernyms)))


def resolve_pairs(db: DuckDBPyConnection, language: Language, typed: Sequence[tuple[str, str]]) -> pa.Table:
    """The terms and ids of each typed pair, in order. A reading that is in `candidates` is preferred."""
    readings = [_readings(language, *pair) for pair in typed]
    hyponyms, hypernyms = (
        pa.array([reading[side] for group in readings for reading in group], pa.string()) for side in (0, 1)
    )
    table = {
        "number": np.repeat(np.arange(len(typed)), np.fromiter(map(len, readings), np.int64)),
        "preference": np.arange(len(hyponyms)),
        "hyponym": hyponyms,
        "hypernym": hypernyms,
        "hyponym_id": term_ids(language, hyponyms),
        "hypernym_id": term_ids(language, hypernyms),
    }
    db.register("readings", pa.table(table))
    return db.sql(_CHOSEN_READINGS).to_arrow_table().drop_columns("number")


def complete_names(db: DuckDBPyConnection, pairs: pa.Table) -> pa.Table:
    """Resolved pairs, with a name that lacks its subtitle or its state completed from scored `candidates`.

    Labels are never completed, since a verdict on a cut-off name says nothing of the whole one.
    """
    db.register("asked", pairs.append_column("number", pa.array(np.arange(len(pairs)))))
    return db.sql(_COMPLETED).to_arrow_table()


def describe_outsiders(db: DuckDBPyConnection, language: Language, rows: pa.Table) -> pa.Table:
    """Describes instances that aren't in `candidates`: the starter labels', or bare pairs of terms.

    The connection needs a language's statistics as well.
    """
    columns = {
        field.name: rows[field.name] if field.name in rows.column_names else pa.nulls(len(rows), field.type)
        for field in (*MENTIONS, *LOCAL_COLUMNS)
    }
    columns["source"] = columns["source"].fill_null(NO_SOURCE)
    columns["language"] = columns["language"].fill_null(language.code)
    db.register("outsiders", with_identities(language, pa.table(columns)))
    described = f"""
        WITH subjects AS MATERIALIZED (
            SELECT * EXCLUDE (hypernym_kind) REPLACE (NULL::UBIGINT AS place_id), false AS in_corpus
            FROM outsiders
        ), neighbours AS MATERIALIZED (
            SELECT {NEIGHBOUR_COLUMNS} FROM candidates
            SEMI JOIN outsiders USING (hyponym_id)
        )
        FROM ({DESCRIBED}) ORDER BY hyponym_id, hypernym_id, source
    """
    return db.sql(described, params={"outsiders": True}).to_arrow_table()
