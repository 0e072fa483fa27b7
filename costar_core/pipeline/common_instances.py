"""The unlabelled pairs through which a language's two views teach each other."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from costar_core.database import save_query, view_files
from costar_core.features.category_graph import CategoryGraph
from costar_core.pipeline.budget import Budget
from costar_core.pipeline.counting import Corpus, instance_file
from costar_core.pipeline.shard_tables import view_tables
from costar_core.workspace.cache import Counts

# Section 6 of the 2010 paper: 7,500 automatic labels, one true to four false.
_AUTOMATIC_TRUE, _FALSE_TO_TRUE = 1500, 4

# The first of a pair's sources stands for it, so no grouping is needed.
_PAIRS = """
    CREATE TEMP VIEW pairs AS
    SELECT hyponym_id, hypernym_id, shared_verbs, head_elsewhere,
        regexp_matches(sources, 'layout|table|category') AS in_layout,
        regexp_matches(sources, 'pattern|definition|apposition') AS in_text,
        contains(sources, 'pattern') AS has_pattern
    FROM candidates WHERE starts_with(sources, source)
"""
_TEXT_ONLY_PAIRS_OF_PAGES = """
    WITH pages AS MATERIALIZED (SELECT page_id FROM categories UNION SELECT category_id FROM categories)
    SELECT hyponym_id, hypernym_id FROM pairs
    WHERE NOT in_layout AND hyponym_id IN (FROM pages) AND hypernym_id IN (FROM pages)
"""
_CHOSEN_PAIRS = f"""
    WITH drawn AS NOT MATERIALIZED (
        SELECT *, hash(hyponym_id, hypernym_id, $seed) AS draw, coalesce(in_r_s, false) AS is_unrelated
        FROM pairs LEFT JOIN (SELECT *, true AS in_r_s FROM unrelated) USING (hyponym_id, hypernym_id)
    ), common AS MATERIALIZED (
        SELECT *, if(in_layout AND in_text, 'genuine', 'virtual') AS role FROM drawn
        WHERE (in_layout AND in_text) OR is_unrelated OR (NOT in_text AND shared_verbs >= 2)
        ORDER BY draw LIMIT $most
    ), likely_true AS MATERIALIZED (
        FROM drawn WHERE has_pattern AND NOT is_unrelated AND head_elsewhere = 'a definition or category'
        ORDER BY draw LIMIT {_AUTOMATIC_TRUE}
    ), automatic AS (
        SELECT hyponym_id, hypernym_id, 1 AS automatic FROM likely_true
        UNION ALL (
            SELECT hyponym_id, hypernym_id, -1 FROM common WHERE is_unrelated AND has_pattern
            ORDER BY draw LIMIT (SELECT {_FALSE_TO_TRUE} * count(*) FROM likely_true)
        )
    )
    SELECT hyponym_id, hypernym_id, coalesce(role, 'spare') AS role,
        coalesce(automatic, 0)::TINYINT AS automatic, coalesce(is_unrelated, false) AS is_unrelated
    FROM common FULL JOIN automatic USING (hyponym_id, hypernym_id)
"""
_COUNTS = """
    SELECT count(*) FILTER (role = 'genuine'), count(*) FILTER (is_unrelated),
        count(*) FILTER (role = 'virtual' AND NOT is_unrelated)
    FROM chosen
"""


def view_candidates(db: DuckDBPyConnection, partitions: Sequence[Path], name: str = "candidates") -> None:
    """Makes a view of a language's described instances."""
    view_files(db, name, [instance_file(partition) for partition in partitions])


def _in_r_s(db: DuckDBPyConnection, depth: int) -> pa.Table:
    """The text-only pairs whose terms are both in the category graph, with neither above the other."""
    pairs = db.sql(_TEXT_ONLY_PAIRS_OF_PAGES).to_arrow_table()
    categories = db.sql("SELECT page_id AS page, category_id AS category FROM categories").to_arrow_table()
    hidden = db.sql("SELECT category_id AS category FROM hidden_categories").to_arrow_table()
    graph = CategoryGraph(categories, hidden["category"].combine_chunks())
    return pairs.filter(graph.unrelated(pairs.rename_columns(["hyponym", "hypernym"]), depth))


def find_common_instances(
    folder: Path, corpus: Corpus, partitions: Sequence[Path], depth: int, most: int, seed: int, budget: Budget
) -> Counts:
    """A seeded sample of G ∪ V, and the pairs that could be labelled automatically."""
    with budget.connect(folder) as db:
        view_candidates(db, partitions)
        view_tables(db, corpus.shards, corpus.code, "categories", "hidden_categories")
        db.execute(_PAIRS)
        db.register("unrelated", _in_r_s(db, depth))
        save_query(db, _CHOSEN_PAIRS, folder / "pairs.parquet", seed=seed, most=most)
        view_files(db, "chosen", [folder / "pairs.parquet"])
        names = ("genuine", "virtual, by categories", "virtual, by verbs")
        return dict(zip(names, db.execute(_COUNTS).fetchall()[0], strict=True))
