"""Gathers a language's examples: its labelled pairs, its common instances and its translated pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from costar_core.candidates.mentions import VIEW_OF_SOURCE, VIEWS
from costar_core.database import save_query, view_files
from costar_core.features.statistics import open_statistics
from costar_core.languages import get_language
from costar_core.languages.language import Language
from costar_core.pipeline.budget import Budget
from costar_core.pipeline.common_instances import view_candidates
from costar_core.pipeline.counting import Corpus, with_strings
from costar_core.scoring.pairs import describe_outsiders, is_foreign, resolve_pairs
from costar_core.scoring.starter_labels import read_starter_labels
from costar_core.sources.labels import Label
from costar_core.workspace.cache import Counts

EXAMPLES = "examples.parquet"
FOREIGN_LABEL = "skipped: a label in a language that the corpus lacks"
# What the review page asks about is chosen for being hard, so it says nothing of precision.
_ROLE_OF_ORIGIN = {"audit": "audit", "review": "hard", "hard": "hard"}

# A Japanese corpus may hold Linux ⊂ OS, but poodle ⊂ dog is no Japanese relation just for being labelled.
_DROP_FOREIGN = """
    DELETE FROM given WHERE is_foreign AND NOT EXISTS (
        FROM (FROM candidates SEMI JOIN (FROM given WHERE is_foreign) USING (hyponym_id, hypernym_id))
        WHERE hyponym_id = given.hyponym_id AND hypernym_id = given.hypernym_id)
"""
# One row a pair. A test label overrules the user's last word, which overrules the starter labels.
_CHOSEN = """
    CREATE TEMP TABLE chosen AS
    WITH offers AS (
        SELECT *, role <> 'test' AS is_users, -number AS precedence FROM given
        UNION ALL BY NAME
        SELECT DISTINCT hyponym_id, hypernym_id, truth, role, label_view, page, weight, 1 AS precedence
        FROM starter
        UNION ALL BY NAME SELECT hyponym_id, hypernym_id, role, automatic, 2 AS precedence FROM common
        UNION ALL BY NAME SELECT hyponym_id, hypernym_id, 'translated' AS role, 3 AS precedence
        FROM translated
    )
    SELECT hyponym_id, hypernym_id, role, label_view, page, coalesce(truth, 0)::TINYINT AS truth,
        coalesce(weight, 1)::DOUBLE AS weight, coalesce(is_users, false) AS is_users,
        coalesce(automatic, 0)::TINYINT AS automatic, hyponym, hypernym
    FROM offers QUALIFY row_number() OVER (PARTITION BY hyponym_id, hypernym_id ORDER BY precedence) = 1
"""
_INSIDERS = "FROM candidates SEMI JOIN chosen USING (hyponym_id, hypernym_id)"
# A pair that the corpus lacks has the starter label's own instances, or else its terms alone.
_OUTSIDERS = """
    WITH missing AS MATERIALIZED (
        FROM chosen ANTI JOIN (FROM candidates SEMI JOIN chosen USING (hyponym_id, hypernym_id))
        USING (hyponym_id, hypernym_id)
    ), shipped AS MATERIALIZED (
        FROM starter SEMI JOIN missing USING (hyponym_id, hypernym_id) WHERE source IN $sources
    )
    FROM shipped
    UNION ALL BY NAME
    SELECT coalesce(missing.hyponym, named.hyponym) AS hyponym,
        coalesce(missing.hypernym, named.hypernym) AS hypernym
    FROM missing ANTI JOIN shipped USING (hyponym_id, hypernym_id)
    LEFT JOIN (
        SELECT hyponym_id, hypernym_id, min(COLUMNS(['hyponym', 'hypernym'])) FROM starter GROUP BY ALL
    ) AS named USING (hyponym_id, hypernym_id)
"""
# Labelled pairs come first, and a pair's instances in the order of their sources' precedence.
_EXAMPLES = f"""
    SELECT instances.* EXCLUDE (context, url, hyponym_sense, hypernym_sense, address, category_id),
        chosen.* EXCLUDE (hyponym_id, hypernym_id, hyponym, hypernym)
    FROM (({with_strings(_INSIDERS)}) UNION ALL BY NAME FROM described_outsiders) AS instances
    JOIN chosen USING (hyponym_id, hypernym_id)
    ORDER BY truth = 0, hyponym_id, hypernym_id, list_position($precedence, source)
"""
_LABEL_COUNTS = """
    SELECT CASE WHEN role = 'test' THEN 'test labels, kept out of training'
        WHEN role = 'audit' THEN 'audit verdicts'
        WHEN is_users THEN 'labels of your own' ELSE 'starter labels' END,
        count(*)
    FROM chosen WHERE truth <> 0 GROUP BY ALL ORDER BY ALL
"""


@dataclass(frozen=True)
class Counted:
    """A language's corpus, with the outputs of the counting stages."""

    corpus: Corpus
    statistics: Path
    partitions: tuple[Path, ...]


def label_table(
    db: DuckDBPyConnection, language: Language, labels: Sequence[Label], test_labels: Sequence[Label] = ()
) -> pa.Table:
    """Labels in the product's own terms, numbered in order."""
    every = [*labels, *test_labels]
    pairs = resolve_pairs(db, language, [(label.hyponym, label.hypernym) for label in every])
    roles = [_ROLE_OF_ORIGIN.get(label.origin, "random") for label in labels] + ["test"] * len(test_labels)
    columns = {
        "number": pa.array(range(len(every)), pa.int64()),
        "truth": pa.array([1 if label.label else -1 for label in every], pa.int8()),
        "is_foreign": pa.array(
            [is_foreign(label.hyponym, label.hypernym, label.language, language.code) for label in labels]
            + [False] * len(test_labels),
            pa.bool_(),
        ),
        "role": pa.array(roles, pa.string()),
        "label_view": pa.array([label.view if label.view in VIEWS else "" for label in every], pa.string()),
        # Without a page, the labels that share a hypernym are the ones that would leak into each other.
        "page": pa.array([label.source or label.hypernym for label in every], pa.string()),
        "weight": pa.array([label.weight or 1 for label in every], pa.float64()),
    }
    for name, column in columns.items():
        pairs = pairs.append_column(name, column)
    return pairs


def gather_examples(
    folder: Path,
    counted: Counted,
    common: Path,
    translated: Sequence[Path],
    labels: Sequence[Label],
    test_labels: Sequence[Label],
    uses_starter_labels: bool,
    budget: Budget,
) -> Counts:
    """Writes the examples that `scoring.examples` describes."""
    corpus, language = counted.corpus, get_language(counted.corpus.code)
    with budget.connect(folder) as db:
        corpus.view_mentions(db)
        view_candidates(db, counted.partitions)
        open_statistics(db, counted.statistics)
        view_files(db, "common", [common / "pairs.parquet"])
        if translated:
            view_files(db, "translated", translated)
        else:
            db.execute("CREATE TEMP VIEW translated AS FROM common LIMIT 0")
        db.from_arrow(label_table(db, language, labels, test_labels)).create("given")
        [(foreign,)] = db.execute(_DROP_FOREIGN).fetchall()
        db.register("starter", read_starter_labels(language, uses_starter_labels))
        db.execute(_CHOSEN)
        outsiders = db.sql(_OUTSIDERS, params={"sources": list(corpus.sources)}).to_arrow_table()
        db.register("described_outsiders", describe_outsiders(db, language, outsiders))
        save_query(db, _EXAMPLES, folder / EXAMPLES, precedence=list(VIEW_OF_SOURCE))
        return dict(db.execute(_LABEL_COUNTS).fetchall()) | ({FOREIGN_LABEL: foreign} if foreign else {})
