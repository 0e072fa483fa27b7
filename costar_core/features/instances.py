"""The queries that turn mentions into instances, and describe each with the corpus's statistics."""

from costar_core.candidates.mentions import VIEW_OF_SOURCE

# One row for each pair and source. Its commonest pattern, and then its nearest mention, stands for it.
# Layout has no patterns and no repeated sentences, and most of the rows, so it takes a cheaper way.
INSTANCES = """
    WITH by_pattern AS (
        SELECT hyponym_id, hypernym_id, source, pattern, count(DISTINCT place_id) AS places,
            min(COLUMNS('head_id|kind_id|group_id')), min(address) AS address,
            arg_min(place_id, address) AS place_id
        FROM mentions WHERE pattern NOT NULL GROUP BY hyponym_id, hypernym_id, source, pattern
    )
    SELECT hyponym_id, hypernym_id, source, min(COLUMNS('head_id|kind_id|group_id')),
        arg_min(COLUMNS('^(address|place_id|pattern)$'), precedence),
        if(count(*) > 1, arg_max(pattern, precedence), NULL) AS patterns,
        sum(places)::INT AS places, max(places)::INT AS pattern_places, true AS in_corpus
    FROM (SELECT *, address::HUGEINT - (places::HUGEINT << 63) AS precedence FROM by_pattern)
    GROUP BY hyponym_id, hypernym_id, source
    UNION ALL BY NAME
    SELECT hyponym_id, hypernym_id, source, min(COLUMNS('^head_id|kind_id')),
        arg_min(COLUMNS('^(address|place_id)$'), address + (is_indirect::BIGINT << 62)),
        if(min(own.place_id) = max(own.place_id), 1, count(*))::INT AS places, true AS in_corpus
    FROM mentions AS own WHERE pattern IS NULL GROUP BY hyponym_id, hypernym_id, source
"""

#: What `DESCRIBED` needs of its `neighbours`.
NEIGHBOUR_COLUMNS = "hyponym_id, head_id, kind_id, source, place_id"

# From the most telling to the least.
_FAMILIES = {
    "a definition or category": "source IN ('definition', 'category')",
    "a pattern": "source IN ('pattern', 'apposition')",
    "a list": "source IN ('layout', 'table')",
}
_FAMILY_PLACES = ", ".join(
    f"if({holds}, place_id, NULL) AS place_{n}" for n, holds in enumerate(_FAMILIES.values())
)
_EACH_SOURCE = ", ".join(
    f"if(found & {1 << n} > 0, '{source}', NULL)" for n, source in enumerate(VIEW_OF_SOURCE)
)
_SOURCE_BIT = "CASE source {} ELSE 0 END".format(
    " ".join(f"WHEN '{source}' THEN {1 << n}" for n, source in enumerate(VIEW_OF_SOURCE))
)


def _two_places(column: str) -> str:
    """For each hyponym and head (or kind), two of the places where each family of sources has it."""
    extremes = ", ".join(
        f"{pick}(place_{n}) AS {pick}_{n}" for n in range(len(_FAMILIES)) for pick in ("min", "max")
    )
    return f"SELECT hyponym_id, {column}, {extremes} FROM by_family GROUP BY ALL"


def _family_elsewhere(table: str) -> str:
    """The most telling family of sources with a place other than the subject's own."""
    cases = " ".join(
        f"WHEN {table}.min_{n} <> own_place OR {table}.max_{n} <> own_place THEN '{family}'"
        for n, family in enumerate(_FAMILIES)
    )
    return f"CASE {cases} END"


def _term_counts(side: str) -> str:
    """One term's statistics, less what the subject's own place adds to them."""
    if side == "hyponym":
        own = {"as_item": "own_list", "as_member": "own_pattern"}
    else:
        own = {"as_heading": "own_list", "as_class": "own_pattern", "as_definition": "own_article"}
    columns = []
    for name in ("as_heading", "as_item", "as_class", "as_member", "as_definition"):
        count = f"{side}s.{name} - {own.get(name, 0)}"
        if name in ("as_heading", "as_item"):
            count = f"if({side}s.only_page = own_place, 0, {count})"
        columns.append(f"{count} AS {side}_{name}")
    columns.append(f"{side}s.sentences - own_sample AS {side}_sentences")
    columns += [f"{side}s.{name} AS {side}_{name}" for name in ("infobox", "noun_class", "second_noun_class")]
    return ", ".join(columns)


# Reads `subjects` (the instances to describe), `neighbours` (the corpus's instances of their hyponyms) and
# the statistics. Each statistic is first cut down to the subjects, so that memory follows their number.
# `$outsiders` says that the subjects are not the corpus's. Otherwise a hyponym with one place has nothing
# elsewhere, and one with one source shares no pair, which spares most of the grouping.
DESCRIBED = f"""
    WITH hyponym_ids AS MATERIALIZED (
        SELECT hyponym_id AS id, $outsiders OR min(place_id) <> max(place_id) AS has_several_places,
            $outsiders OR bit_count(bit_or({_SOURCE_BIT})) > 1 AS has_several_sources
        FROM subjects GROUP BY id
    ), hypernym_ids AS MATERIALIZED (
        SELECT DISTINCT hypernym_id AS id FROM subjects
    ), shared_pairs AS (
        SELECT hyponym_id, hypernym_id, concat_ws(',', {_EACH_SOURCE}) AS shared_by FROM (
            SELECT hyponym_id, hypernym_id, bit_or({_SOURCE_BIT}) AS found
            FROM subjects SEMI JOIN (FROM hyponym_ids WHERE has_several_sources) ON id = hyponym_id
            GROUP BY ALL HAVING $outsiders OR count(*) > 1
        )
    ), cooccurrences AS (
        SELECT lower.id AS hyponym_id, upper.id AS hypernym_id, count(DISTINCT place_id) AS sentences,
            count(DISTINCT place_id) FILTER (lower.verb <> '' AND lower.verb = upper.verb) AS shared_verbs
        FROM (FROM nouns SEMI JOIN hypernym_ids USING (id)) AS upper
        JOIN (FROM nouns SEMI JOIN hyponym_ids USING (id)) AS lower USING (place_id)
        SEMI JOIN (FROM subjects SEMI JOIN (SELECT DISTINCT id AS hyponym_id FROM nouns) USING (hyponym_id))
            ON lower.id = hyponym_id AND upper.id = hypernym_id
        GROUP BY ALL
    ), by_family AS MATERIALIZED (
        SELECT hyponym_id, head_id, kind_id, {_FAMILY_PLACES}
        FROM neighbours SEMI JOIN (FROM hyponym_ids WHERE has_several_places) ON id = hyponym_id
    ), placed AS (
        SELECT *, coalesce(place_id, 0) AS own_place,
            (in_corpus AND place_id IN (SELECT place_id FROM nouns))::INT AS own_sample,
            (in_corpus AND source IN ('layout', 'table'))::INT AS own_list,
            (in_corpus AND source IN ('pattern', 'apposition'))::INT AS own_pattern,
            (in_corpus AND source IN ('definition', 'category'))::INT AS own_article
        FROM subjects
    )
    SELECT placed.* EXCLUDE (own_place, own_sample, own_list, own_pattern, own_article),
        coalesce(shared_by, source) AS sources, {_term_counts("hyponym")}, {_term_counts("hypernym")},
        if(hyponyms.article_id = own_place, NULL, hyponyms.defined_kind) AS defined_kind,
        {_family_elsewhere("same_head")} AS head_elsewhere,
        {_family_elsewhere("same_kind")} AS kind_elsewhere,
        head_pairs.places - in_corpus::INT AS heads_together, heads.places - in_corpus::INT AS head_places,
        head_groups.places - in_corpus::INT AS head_with_group,
        (cooccurrences.sentences - own_sample)::INT AS together, shared_verbs::INT AS shared_verbs,
        (SELECT count(DISTINCT place_id)::INT FROM nouns) AS sample_size,
        pattern_shares.share AS pattern_share
    FROM placed
    LEFT JOIN shared_pairs USING (hyponym_id, hypernym_id)
    LEFT JOIN (FROM terms SEMI JOIN hyponym_ids USING (id)) AS hyponyms ON hyponyms.id = placed.hyponym_id
    LEFT JOIN (FROM (FROM terms WHERE is_hypernym OR $outsiders) SEMI JOIN hypernym_ids USING (id))
        AS hypernyms ON hypernyms.id = placed.hypernym_id
    LEFT JOIN ({_two_places("head_id")}) AS same_head USING (hyponym_id, head_id)
    LEFT JOIN ({_two_places("kind_id")}) AS same_kind USING (hyponym_id, kind_id)
    LEFT JOIN cooccurrences USING (hyponym_id, hypernym_id)
    LEFT JOIN (FROM head_pairs SEMI JOIN subjects USING (hyponym_head_id, head_id)) AS head_pairs
        USING (hyponym_head_id, head_id)
    LEFT JOIN head_groups USING (head_id, hyponym_group_id)
    LEFT JOIN heads ON heads.id = if(placed.hyponym_head_id NOT NULL, placed.head_id, NULL)
    LEFT JOIN pattern_shares USING (pattern)
"""
