"""Writes relations.duckdb: a sound taxonomy, laid out for look-ups.

There are no indexes, which DuckDB must build and hold in memory. Each table is sorted by what it is asked
for, so that a query reads one block of it. The `lookup` schema holds the extra orders.
"""

from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from costar_core.taxonomy.cycles import closing_links, on_a_cycle
from costar_core.taxonomy.spellings import choose_spellings
from costar_core.workspace.cache import Counts
from costar_core.workspace.result_file import FORMAT_VERSION, literal

#: What `write_database` reads. A column that the files lack is null.
INPUT_COLUMNS = {
    "relations": """language VARCHAR, hyponym VARCHAR, hypernym VARCHAR, probability DOUBLE, sources VARCHAR,
        hyponym_key VARCHAR, hypernym_key VARCHAR, hyponym_sense VARCHAR, hypernym_sense VARCHAR,
        layout_score DOUBLE, text_score DOUBLE, derived BOOLEAN, reviewed BOOLEAN,
        hyponym_translation VARCHAR, hypernym_translation VARCHAR""",
    "evidence": """language VARCHAR, hyponym_key VARCHAR, hypernym_key VARCHAR, source VARCHAR,
        document VARCHAR, context VARCHAR, url VARCHAR""",
    "redirects": "language VARCHAR, alias_key VARCHAR, key VARCHAR",
}
#: The terms with the most relations, which search and suggestions read in full.
PROMINENT_TERMS = 20_000


def write_database(
    db: Connection,
    path: Path,
    relations: list[Path],
    evidence: list[Path],
    redirects: list[Path],
    meta: dict[str, str],
) -> Counts:
    """Writes a new file from Parquet files, without self pairs or cycles, and with one spelling a term.

    `db` is an empty database to work in. The file is whole once that is closed.
    """
    path.unlink(missing_ok=True)
    for name, files in {"relations": relations, "evidence": evidence, "redirects": redirects}.items():
        _given(db, name, files)
    # DuckDB 1.x can't open files in 2.0's own format.
    db.execute(f"ATTACH {literal(path)} AS result (STORAGE_VERSION 'v1.0.0')")
    # FSST takes a quarter of the time, to save a fifth of the file.
    db.execute("SET disabled_compression_methods = 'fsst'")
    db.execute("SET preserve_insertion_order = true")  # look-ups count on the rows' order
    db.execute("CREATE SCHEMA result.lookup")
    choose_spellings(db)
    _links(db)
    in_cycles = _drop_closing_links(db)
    _terms(db)
    _relations(db)
    _evidence(db)
    _hyponyms(db)
    _names(db)
    _meta(db, meta)
    counts = {
        "relations": _count(db, "result.relations"),
        "terms": _count(db, "result.lookup.terms"),
        "skipped: a pair of a term with itself": _count(
            db, "given_relations WHERE hyponym_key = hypernym_key"
        ),
        "skipped: the weakest link of a cycle": in_cycles,
    }
    db.execute("CHECKPOINT result")
    return {name: count for name, count in counts.items() if count or name == "relations"}


def _count(db: Connection, rows: str) -> int:
    return int(db.execute(f"SELECT count(*) FROM {rows}").fetchall()[0][0])


def _given(db: Connection, name: str, files: list[Path]) -> None:
    db.execute(f"CREATE TABLE no_{name} ({INPUT_COLUMNS[name]})")
    rows = db.table(f"no_{name}")
    if files:
        found = db.read_parquet([str(file) for file in files], union_by_name=True, hive_partitioning=False)
        columns = zip(rows.columns, rows.types, strict=True)
        rows = found.project(
            ", ".join(f"{c if c in found.columns else 'NULL'}::{t} AS {c}" for c, t in columns)
        )
    rows.create_view(f"given_{name}")


def _links(db: Connection) -> None:
    """The relations between terms' ids, which are their rows in `spellings`."""
    db.execute("""
        CREATE TABLE links AS
        WITH halves AS (
            SELECT s.rowid::INTEGER AS hyponym_id, s.term AS hyponym, r.* EXCLUDE (hyponym, hypernym)
            FROM marked_relations r JOIN spellings s
                ON s.language = r.language AND s.key = r.hyponym_key AND is_namesake = hyponym_is_namesake
            WHERE hyponym_key <> hypernym_key)
        SELECT s.rowid::INTEGER AS hypernym_id, s.term AS hypernym, r.* REPLACE (
            coalesce(derived, false) AS derived, coalesce(reviewed, false) AS reviewed,
            coalesce(sources, '') AS sources,
            nullif(hyponym_sense, '') AS hyponym_sense, nullif(hypernym_sense, '') AS hypernym_sense)
        FROM halves r JOIN spellings s
            ON s.language = r.language AND s.key = r.hypernym_key AND is_namesake = hypernym_is_namesake""")


def _drop_closing_links(db: Connection) -> int:
    """Finds the cycles among terms, which is cheap, and breaks those that also hold among senses."""
    inner = db.execute("""
        SELECT rowid AS link, hyponym_id, hypernym_id FROM links
        WHERE hyponym_id IN (SELECT hypernym_id FROM links) AND hypernym_id IN (SELECT hyponym_id FROM links)
        """).fetchnumpy()
    suspects = inner["link"][on_a_cycle(inner["hyponym_id"], inner["hypernym_id"])]
    del inner
    if not len(suspects):
        return 0
    db.register("suspects", pa.table({"link": suspects}))
    graph = _sense_graph(db)
    lower, upper, fixed, link = (graph[name].to_numpy() for name in ("lower", "upper", "fixed", "link"))
    closing = link[closing_links(lower, upper, fixed)]
    db.register("closing", pa.table({"link": closing}))
    db.execute("DELETE FROM links WHERE rowid IN (SELECT link FROM closing)")
    return len(closing)


def _sense_graph(db: Connection) -> pa.Table:
    """The suspect links, strongest first, between senses.

    A sense has an even node where links arrive and an odd one where they leave. Fixed links join the two
    unless they are different senses: an unknown sense goes with any.
    """
    return db.sql("""
        WITH suspect AS MATERIALIZED (
            SELECT rowid AS link, hyponym_id, hypernym_id, probability, reviewed, derived,
                coalesce(hyponym_sense, '') AS hyponym_sense, coalesce(hypernym_sense, '') AS hypernym_sense
            FROM links WHERE rowid IN (SELECT link FROM suspects)),
        senses AS MATERIALIZED (
            SELECT id, sense, (2 * row_number() OVER (ORDER BY id, sense))::INTEGER AS node FROM (
                SELECT hyponym_id AS id, hyponym_sense AS sense FROM suspect
                UNION SELECT hypernym_id, hypernym_sense FROM suspect)),
        unknown AS (
            SELECT a.node AS known, b.node AS unknown FROM senses a JOIN senses b USING (id)
            WHERE a.sense <> '' AND b.sense = ''),
        passages AS (
            SELECT node AS lower, node + 1 AS upper FROM senses
            UNION ALL SELECT known, unknown + 1 FROM unknown
            UNION ALL SELECT unknown, known + 1 FROM unknown)
        SELECT lower, upper, fixed, link FROM (
            SELECT lower, upper, true AS fixed, -1 AS link, 1 AS probability, false AS derived FROM passages
            UNION ALL SELECT a.node + 1, b.node, reviewed, link, probability, derived FROM suspect
            JOIN senses a ON a.id = hyponym_id AND a.sense = hyponym_sense
            JOIN senses b ON b.id = hypernym_id AND b.sense = hypernym_sense)
        ORDER BY fixed DESC, probability DESC, derived, lower, upper""").to_arrow_table()


def _terms(db: Connection) -> None:
    """`first_hyponym` is the row of lookup.hyponyms where a term's hyponyms start."""
    db.execute("""
        CREATE TABLE result.lookup.terms AS
        WITH above AS (SELECT hyponym_id AS id, count(*)::INTEGER AS hypernyms FROM links GROUP BY ALL),
        below AS (
            SELECT id, hyponyms, (sum(hyponyms) OVER (ORDER BY id) - hyponyms)::BIGINT AS first_hyponym
            FROM (SELECT hypernym_id AS id, count(*)::INTEGER AS hyponyms FROM links GROUP BY ALL)),
        translations AS (
            SELECT id, min(translation) AS translation FROM (
                SELECT hyponym_id AS id, hyponym_translation AS translation FROM links
                UNION ALL SELECT hypernym_id, hypernym_translation FROM links
            ) WHERE translation <> '' GROUP BY ALL)
        SELECT id, language, key, term, translation, coalesce(hypernyms, 0) AS hypernyms,
            coalesce(hyponyms, 0) AS hyponyms, coalesce(first_hyponym, 0) AS first_hyponym, is_namesake
        FROM (SELECT rowid::INTEGER AS id, * FROM spellings)
        LEFT JOIN above USING (id) LEFT JOIN below USING (id) LEFT JOIN translations USING (id)
        WHERE hypernyms IS NOT NULL OR hyponyms IS NOT NULL
        ORDER BY id""")
    db.execute("DROP TABLE spellings")


def _relations(db: Connection) -> None:
    db.execute("""
        CREATE TABLE result.relations AS
        SELECT language, hyponym, hypernym, probability, sources, hyponym_sense, hypernym_sense,
            layout_score, text_score, derived, reviewed, hyponym_translation, hypernym_translation,
            hyponym_key, hypernym_key, hyponym_id, hypernym_id
        FROM links ORDER BY hyponym_id, probability DESC, hypernym_id""")
    db.execute("DROP TABLE links")


def _evidence(db: Connection) -> None:
    """A hash gives a relation's places a fixed order, and is much cheaper to sort by than their text."""
    db.execute("""
        CREATE TABLE result.evidence AS
        SELECT language, hyponym, hypernym, source, document, context, url,
            hyponym_key, hypernym_key, hyponym_id, hypernym_id
        FROM given_evidence JOIN result.relations USING (language, hyponym_key, hypernym_key)
        ORDER BY hyponym_id, hypernym_id, hash(source, document, context, url)""")


def _hyponyms(db: Connection) -> None:
    """The relations by hypernym. `below` is how many hyponyms the hyponym has in its turn."""
    db.execute("""
        CREATE TABLE result.lookup.hyponyms AS
        SELECT language, hyponym, hypernym, probability, sources, hyponym_sense, hypernym_sense,
            derived, reviewed, hyponym_id, hypernym_id, coalesce(hyponyms, 0) AS below
        FROM result.relations
        LEFT JOIN (SELECT id, hyponyms FROM result.lookup.terms WHERE hyponyms > 0) ON id = hyponym_id
        ORDER BY hypernym_id, probability DESC, hyponym_id""")


def _names(db: Connection) -> None:
    """Everything, in lower case, that a term can be found by."""
    db.execute("""
        CREATE TABLE result.lookup.names AS
        WITH terms AS NOT MATERIALIZED (SELECT *, hypernyms + hyponyms AS relations FROM result.lookup.terms)
        SELECT lower(term) AS name, id, false AS redirect, relations FROM terms
        UNION ALL SELECT lower(key), id, false, relations FROM terms
            WHERE if(key = term, false, lower(key) <> lower(term))
        UNION ALL SELECT DISTINCT lower(alias_key), id, true, relations
            FROM given_redirects JOIN terms USING (language, key) WHERE lower(alias_key) <> lower(key)
        ORDER BY name, id, redirect""")
    db.execute(
        """
        CREATE TABLE result.lookup.prominent AS
        SELECT lower(term) AS name, * FROM (
            FROM result.lookup.terms ORDER BY hyponyms DESC, hypernyms DESC, id LIMIT ?
        ) ORDER BY hyponyms DESC, hypernyms DESC, id""",
        [PROMINENT_TERMS],
    )


def _meta(db: Connection, meta: dict[str, str]) -> None:
    entries = {**meta, "format_version": str(FORMAT_VERSION)}
    db.execute(
        "CREATE TABLE result.meta AS SELECT unnest(?) AS key, unnest(?) AS value ORDER BY key",
        [list(entries), list(entries.values())],
    )
    db.execute("""
        CREATE TABLE result.lookup.languages AS
        SELECT language, count(*) AS relations FROM result.relations GROUP BY ALL ORDER BY language""")
