"""The stage that collects a language's accepted pairs, with their evidence and translations."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from costar_core.candidates.derived import detailed_hypernyms
from costar_core.database import save_query, view_files
from costar_core.features.identities import term_ids
from costar_core.languages import get_language
from costar_core.languages.language import Language
from costar_core.pipeline.budget import Budget
from costar_core.pipeline.counting import Corpus
from costar_core.pipeline.shard_tables import view_tables
from costar_core.pipeline.translations import view_translations
from costar_core.workspace.cache import Counts

_EVIDENCE_OF_A_SOURCE = 5
_COLUMNS = """language, hyponym, hypernym, hyponym_key, hypernym_key, hyponym_id, hypernym_id, hyponym_sense,
    hypernym_sense, probability, sources, source, view, layout_score, text_score, reviewed, accepted"""

# A pair's first source stands for it, and a link to a redirect means the redirect's target.
_ACCEPTED = """
    CREATE TEMP TABLE accepted AS
    WITH targets AS MATERIALIZED (SELECT title, min(target) AS target FROM redirects GROUP BY title)
    SELECT judged.* EXCLUDE (source, view, accepted) REPLACE (
        coalesce(lower.target, hyponym_sense) AS hyponym_sense,
        coalesce(upper.target, hypernym_sense) AS hypernym_sense,
        coalesce(nullif(sources, ''), 'label') AS sources), false AS derived
    FROM judged
    LEFT JOIN targets AS lower ON lower.title = hyponym_sense
    LEFT JOIN targets AS upper ON upper.title = hypernym_sense
    WHERE accepted AND (starts_with(sources, source) OR (sources = '' AND view = 'layout'))
"""
# Narrowing can add an error of its own, so only the surest pairs are narrowed.
_UNDER_HEADINGS = """
    CREATE TEMP TABLE under_headings AS
    SELECT language, hyponym, hyponym_key, hyponym_id, hyponym_sense, hypernym, probability, layout_score,
        source, document, context, url
    FROM candidates
    WHERE accepted AND probability >= 0.95 AND source IN ('layout', 'table')
        AND contains(hypernym_facts, 'kind=heading') AND contains(hyponym_facts, 'node=leaf')
"""
_HEADINGS = "SELECT DISTINCT document, context, hypernym FROM under_headings"
# A derived pair never takes the place of a candidate's own verdict, or of the user's.
_DERIVED = """
    CREATE TEMP TABLE derived AS
    WITH offers AS MATERIALIZED (
        SELECT language, hyponym, hyponym_key, hyponym_id, hyponym_sense, probability, layout_score,
            source, document, context, url, detailed AS hypernym, detailed_key AS hypernym_key,
            detailed_id AS hypernym_id
        FROM under_headings JOIN detailed_headings USING (document, context, hypernym)
    )
    FROM offers
    ANTI JOIN (FROM judged SEMI JOIN offers USING (hyponym_id, hypernym_id)) USING (hyponym_id, hypernym_id)
    ANTI JOIN verdicts USING (hyponym_id, hypernym_id)
    QUALIFY row_number() OVER (
        PARTITION BY hyponym_id, hypernym_id ORDER BY probability DESC, context, hypernym, source) = 1
"""
_RELATIONS = """
    WITH best AS MATERIALIZED (
        SELECT id, arg_min(other_term, (is_variant, other_term)) AS translation FROM translations GROUP BY id
    )
    SELECT pairs.*, lower.translation AS hyponym_translation, upper.translation AS hypernym_translation
    FROM (
        FROM accepted UNION ALL BY NAME
        SELECT * EXCLUDE (source, document, context, url), source AS sources, true AS derived FROM derived
    ) AS pairs
    LEFT JOIN best AS lower ON lower.id = hyponym_id LEFT JOIN best AS upper ON upper.id = hypernym_id
"""
# Each step is a statement of its own, since DuckDB runs out of memory when several spill at once.
# A first sentence may give a pair twice, in two places: as the definition, and by the copula.
_PLACES = """
    CREATE TEMP TABLE places AS
    SELECT hyponym_id, hypernym_id, source, if(source = 'definition', hash(context), place_id) AS place,
        address
    FROM mentions SEMI JOIN accepted USING (hyponym_id, hypernym_id)
"""
_DISTINCT_PLACES = """
    CREATE OR REPLACE TEMP TABLE places AS
    SELECT hyponym_id, hypernym_id, source, min(address) AS address FROM places
    GROUP BY hyponym_id, hypernym_id, source, place
"""
_FIRST_PLACES = f"""
    CREATE OR REPLACE TEMP TABLE places AS
    SELECT address FROM places QUALIFY row_number() OVER (
        PARTITION BY hyponym_id, hypernym_id, source ORDER BY address) <= {_EVIDENCE_OF_A_SOURCE}
    ORDER BY address
"""
_EVIDENCE_COLUMNS = "language, hyponym_key, hypernym_key, source, document, context, url"
_EVIDENCE_IN_A_FILE = f"""
    SELECT {_EVIDENCE_COLUMNS} FROM all_mentions
    SEMI JOIN (FROM places WHERE address >= $first AND address < $first + (1::BIGINT << 32)) USING (address)
"""
_REDIRECTS = "SELECT DISTINCT $language AS language, alias_key, key FROM redirects WHERE alias_key <> key"
_BY_SOURCE = """
    SELECT 'from ' || source, count(*)
    FROM (SELECT unnest(string_split(sources, ',')) AS source FROM accepted) GROUP BY ALL
    UNION ALL SELECT 'derived', count(*) FROM derived ORDER BY ALL
"""


def _register_detailed_headings(db: DuckDBPyConnection, language: Language, wanted: bool) -> None:
    headings = db.sql(_HEADINGS + ("" if wanted else " LIMIT 0")).to_arrow_table()
    detailed = detailed_hypernyms(language, headings)
    columns = {
        "detailed_key": language.keys(detailed["detailed"].combine_chunks()),
        "detailed_id": term_ids(language, detailed["detailed"]),
    }
    db.register(
        "detailed_headings", pa.table({**{name: detailed[name] for name in detailed.column_names}, **columns})
    )


def _save_evidence(db: DuckDBPyConnection, corpus: Corpus, folder: Path) -> None:
    for step in (_PLACES, _DISTINCT_PLACES, _FIRST_PLACES):
        db.execute(step)
    for number in range(len(corpus.mention_files)):
        corpus.view_mentions(db, only=number)
        save_query(db, _EVIDENCE_IN_A_FILE, folder / f"evidence-{number}.parquet", first=number << 32)
    save_query(db, f"SELECT {_EVIDENCE_COLUMNS} FROM derived", folder / "evidence-derived.parquet")


def collect_relations(
    folder: Path,
    corpus: Corpus,
    candidates: Sequence[Path],
    added: Sequence[Path],
    verdicts: Path,
    dictionary: Path | None,
    derives: bool,
    budget: Budget,
) -> Counts:
    """Writes the files of which `taxonomy.database` makes the published tables."""
    with budget.connect(folder) as db:
        corpus.view_mentions(db)
        view_tables(db, corpus.shards, corpus.code, "redirects")
        view_translations(db, dictionary, corpus.code)
        view_files(db, "candidates", candidates)
        view_files(db, "verdicts", [verdicts])
        view_files(db, "judged", [*candidates, *added], _COLUMNS)
        db.execute(_ACCEPTED)
        db.execute(_UNDER_HEADINGS)
        _register_detailed_headings(db, get_language(corpus.code), derives)
        db.execute(_DERIVED)
        save_query(db, _RELATIONS, folder / "relations.parquet")
        _save_evidence(db, corpus, folder)
        save_query(db, _REDIRECTS, folder / "redirects.parquet", language=corpus.code)
        return dict(db.execute(_BY_SOURCE).fetchall())
