"""The stages that count over a language's whole corpus.

They read only the mentions' integer columns. An instance finds its strings again by its `address`: the
number of its mention's file in the high half, and of its row in the low one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from costar_core.candidates.mentions import VIEW_OF_SOURCE
from costar_core.database import save_query, view_files
from costar_core.features.instances import DESCRIBED, INSTANCES
from costar_core.features.noun_classes import learn_noun_classes
from costar_core.features.statistics import HEADED, TABLES, TERMS, open_statistics
from costar_core.features.wordnet import save_wordnet
from costar_core.languages import get_language
from costar_core.pipeline.budget import Budget
from costar_core.pipeline.shard_tables import view_tables
from costar_core.sources.wordnet import read_wordnet
from costar_core.workspace.cache import Counts, counts_of

MENTIONS_IN_A_PARTITION = 1_500_000

# A parsed corpus may bring more sentences than the sample's size.
_SAMPLED_NOUNS = """
    SELECT DISTINCT place_id, id, verb, role FROM arguments
    WHERE place_id IN (SELECT DISTINCT place_id FROM arguments ORDER BY place_id LIMIT $size)
    ORDER BY ALL
"""
_NOUN_CONTEXTS = """
    SELECT id AS noun, verb || ' ' || role AS context, count(*) AS count
    FROM nouns WHERE verb <> '' GROUP BY ALL ORDER BY ALL
"""
_PARTITIONED = """
    SELECT hyponym_id, hypernym_id, head_id, kind_id, hyponym_head_id, hyponym_group_id, place_id, address,
        source, pattern, parent NOT NULL AS is_indirect, (hyponym_id >> 32) * $partitions >> 32 AS part
    FROM mentions
"""
_WITH_STRINGS = """
    SELECT all_mentions.* EXCLUDE (address, source, pattern, hypernym_kind, category_id, place_id,
        hyponym_id, hypernym_id, head_id, kind_id, hyponym_head_id, hyponym_group_id), chosen.*
    FROM all_mentions JOIN ({}) AS chosen USING (address)
"""


@dataclass(frozen=True)
class Corpus:
    """Where one language's mentions are, and which sources of them count."""

    code: str
    shards: tuple[Path, ...]
    mention_files: tuple[Path, ...]
    sources: tuple[str, ...]

    @property
    def sizes(self) -> list[int]:
        """The number of mentions in each file."""
        return [pq.read_metadata(file).num_rows for file in self.mention_files]

    def view_mentions(self, db: DuckDBPyConnection, only: int | None = None) -> None:
        """Makes the views `all_mentions` and, of those that count, `mentions`: of every file, or only one."""
        files = self.mention_files if only is None else [self.mention_files[only]]
        address = f"((file_index::BIGINT + {only or 0}) << 32) + file_row_number AS address"
        view_files(db, "all_mentions", files, f"*, {address}")
        view_tables(db, self.shards if only is None else [], self.code, "hidden_categories")
        db.execute("SET VARIABLE sources = ?", [list(self.sources)])
        db.execute("""
            CREATE OR REPLACE TEMP VIEW mentions AS
            FROM all_mentions ANTI JOIN hidden_categories ON all_mentions.category_id = name_id
            WHERE list_contains(getvariable('sources'), source) AND hyponym_id <> hypernym_id
        """)


def with_strings(chosen: str) -> str:
    """A query's instances, each with its mention's terms, facts and evidence."""
    return _WITH_STRINGS.format(chosen)


def instance_file(partition: Path) -> Path:
    return partition / "instances.parquet"


def _count_in_slices(db: DuckDBPyConnection, slices: int) -> None:
    for number in range(slices):
        ids = {"low": (number << 64) // slices, "high": ((number + 1) << 64) // slices - 1}
        db.execute(
            f"{'INSERT INTO counted_terms' if number else 'CREATE TEMP TABLE counted_terms AS'} {TERMS}", ids
        )


def count_terms(
    folder: Path,
    corpus: Corpus,
    tagged: tuple[Path, ...],
    sample_size: int,
    most_classes: int,
    seed: int,
    wordnet: Path | None,
    budget: Budget,
) -> Counts:
    """A language's statistics folder: what each term does in the corpus, and the noun classes."""
    with budget.connect(folder) as db:
        corpus.view_mentions(db)
        view_tables(db, corpus.shards, corpus.code, "names", "infoboxes")
        view_tables(db, corpus.shards + tagged, corpus.code, "arguments")
        save_query(db, _SAMPLED_NOUNS, folder / "nouns.parquet", size=2 * sample_size)
        view_files(db, "nouns", [folder / "nouns.parquet"])
        classes = learn_noun_classes(db.sql(_NOUN_CONTEXTS).to_arrow_table(), most_classes, seed)
        db.register("noun_classes", classes)
        _count_in_slices(db, 1 + sum(corpus.sizes) // (4 * MENTIONS_IN_A_PARTITION))
        db.execute(f"CREATE TEMP TABLE headed AS {HEADED}")
        sizes = {name: save_query(db, query, folder / f"{name}.parquet") for name, query in TABLES.items()}
    counts = {"terms": sizes["terms"], "nouns with a class": len(classes)}
    if wordnet:
        counts["WordNet lemmas"] = save_wordnet(folder, get_language(corpus.code), *read_wordnet(wordnet))
    return counts


def partition_count(corpus: Corpus) -> int:
    """One, or else an even number: with three, one of two workers would sit out the last."""
    needed = 1 + sum(corpus.sizes) // MENTIONS_IN_A_PARTITION
    return needed + needed % 2 if needed > 1 else 1


def partition_mentions(folder: Path, corpus: Corpus, partitions: int, budget: Budget) -> Counts:
    """Deals the mentions out by ranges of their hyponyms' ids, in one pass."""
    with budget.connect(folder) as db:
        corpus.view_mentions(db)
        db.execute("SET partitioned_write_max_open_files = 200")
        options = "PARTITION_BY (part), ROW_GROUP_SIZE 16384"
        save_query(db, _PARTITIONED, folder / "mentions", options, partitions=partitions)
    return {}


def describe_instances(folder: Path, mentions: Path, statistics: Path, budget: Budget) -> Counts:
    """One row for each pair and source of a partition, with its counts."""
    with budget.connect(folder) as db:
        view_files(db, "mentions", sorted(mentions.iterdir()))
        open_statistics(db, statistics)
        # Joins keep this order well enough for a scoring job to skip the row groups of other jobs' files,
        # and the rows are far narrower before them.
        db.execute(f"CREATE TEMP TABLE subjects AS FROM ({INSTANCES}) ORDER BY address")
        db.execute("CREATE TEMP VIEW neighbours AS FROM subjects")
        save_query(db, DESCRIBED, instance_file(folder), "ROW_GROUP_SIZE 32768", outsiders=False)
        by_source = db.execute("SELECT source, count(*) FROM subjects GROUP BY ALL ORDER BY ALL").fetchall()
    return {f"{source} candidates": count for source, count in by_source}


def candidates_by_source(partitions: Sequence[Path]) -> dict[str, int]:
    """How many instances each source has in a language's partitions."""
    counts = [counts_of(partition) for partition in partitions]
    return {source: sum(own.get(f"{source} candidates", 0) for own in counts) for source in VIEW_OF_SOURCE}
