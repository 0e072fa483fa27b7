"""The queries that count over a language's whole corpus, on integer ids."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from costar_core.database import view_files

# Reads `mentions`, `names` (titles and redirects), `infoboxes`, `nouns` and `noun_classes`.
# It takes the terms with ids from `$low` to `$high`, since a table of every term's strings can't spill.
TERMS = """
    WITH uses AS (
        SELECT hyponym_id AS id, place_id, source IN ('layout', 'table') AS in_layout, false AS is_above
        FROM mentions WHERE source NOT IN ('definition', 'category') AND hyponym_id BETWEEN $low AND $high
        UNION
        SELECT hypernym_id, place_id, source IN ('layout', 'table'), true
        FROM mentions WHERE source NOT IN ('definition', 'category') AND hypernym_id BETWEEN $low AND $high
    ), defined AS (
        SELECT hyponym_id AS id, hypernym_kind AS kind, sum(if(source = 'definition', 2, 1)) AS votes
        FROM mentions
        WHERE source IN ('definition', 'category') AND pattern IS DISTINCT FROM 'copula' AND kind NOT NULL
            AND id BETWEEN $low AND $high
        GROUP BY ALL
    ), evidence AS (
        SELECT id,
            (in_layout AND is_above)::INT AS as_heading, (in_layout AND NOT is_above)::INT AS as_item,
            (NOT in_layout AND is_above)::INT AS as_class, (NOT in_layout AND NOT is_above)::INT AS as_member,
            if(in_layout, place_id, NULL) AS page
        FROM uses
        UNION ALL BY NAME
        SELECT hypernym_id AS id, count(DISTINCT place_id) AS as_definition
        FROM mentions WHERE source IN ('definition', 'category') AND id BETWEEN $low AND $high
        GROUP BY id
        UNION ALL BY NAME SELECT id, arg_min(kind, (-votes, kind)) AS defined_kind FROM defined GROUP BY id
        UNION ALL BY NAME SELECT id, article_id FROM names
        UNION ALL BY NAME
        SELECT id, arg_min(infobox, (-uses, infobox)) AS infobox
        FROM (
            SELECT id, infobox, count(*) AS uses FROM infoboxes WHERE id BETWEEN $low AND $high GROUP BY ALL
        ) GROUP BY id
        UNION ALL BY NAME SELECT id, count(DISTINCT place_id) AS sentences FROM nouns GROUP BY id
        UNION ALL BY NAME
        SELECT noun AS id, classes[1] AS noun_class, classes[2] AS second_noun_class FROM noun_classes
    )
    SELECT id, sum(COLUMNS('^as_'))::INT, max(sentences)::INT AS sentences,
        min(COLUMNS('defined_kind|article_id|infobox|noun_class')),
        if(min(page) = max(page), min(page), NULL) AS only_page,
        coalesce(bool_or(as_heading > 0 OR as_class > 0 OR as_definition > 0), false) AS is_hypernym
    FROM evidence WHERE id BETWEEN $low AND $high GROUP BY id
"""

# Whole terms are rare in sentences, so these count by head.
HEADED = """
    SELECT DISTINCT head_id, hyponym_head_id, hyponym_group_id, place_id
    FROM mentions WHERE source IN ('pattern', 'definition', 'apposition')
"""
_HEAD_PAIRS = (
    "SELECT hyponym_head_id, head_id, count(DISTINCT place_id)::INT AS places FROM headed GROUP BY ALL"
)
_HEAD_GROUPS = (
    "SELECT head_id, hyponym_group_id, count(DISTINCT place_id)::INT AS places FROM headed GROUP BY ALL"
)
_HEADS = "SELECT head_id AS id, count(DISTINCT place_id)::INT AS places FROM headed GROUP BY ALL"
_PATTERN_SHARES = """
    SELECT pattern, count(*) / sum(count(*)) OVER () AS share
    FROM (SELECT DISTINCT pattern, place_id, hyponym_id, hypernym_id FROM mentions WHERE pattern NOT NULL)
    GROUP BY pattern
"""

#: The queries that fill a statistics folder, by table. They read the results of `TERMS` and `HEADED`.
TABLES = {
    "terms": "FROM counted_terms ORDER BY is_hypernym, id",  # so that a partition reads only its share
    "heads": _HEADS,
    "head_pairs": _HEAD_PAIRS,
    "head_groups": _HEAD_GROUPS,
    "pattern_shares": _PATTERN_SHARES,
}


def open_statistics(db: DuckDBPyConnection, folder: Path) -> None:
    """Makes a view of each table in a language's statistics folder."""
    for name in ("nouns", *TABLES):
        view_files(db, name, [folder / f"{name}.parquet"])
