"""Chooses each term's spelling, and sets a name apart from the common noun that shares its key.

A key ignores case, because titles and list items capitalise any word: Milk is milk. But the play Brand is no
brand. Such a name is a namesake: a term of its own, with its own spelling and relations.
"""

from duckdb import DuckDBPyConnection as Connection

# A class holds names if at most this share of its other hyponyms are ever written in lower case.
_MOST_NOUNS_AMONG_NAMES = 0.15

# Both ends of each relation. Its spelling is that of its first source.
_ENDS = """
    SELECT language, hyponym_key AS key, hyponym AS term, nullif(hyponym_sense, '') AS sense,
        true AS is_hyponym, sources, hyponym_key, hypernym_key
    FROM given_relations
    UNION ALL
    SELECT language, hypernym_key, hypernym, nullif(hypernym_sense, ''),
        false, sources, hyponym_key, hypernym_key
    FROM given_relations
"""
# A definition's hyponym is its article's title.
_IN_A_SENTENCE = """(
    starts_with(sources, 'pattern') OR starts_with(sources, 'apposition')
    OR starts_with(sources, 'definition') AND NOT is_hyponym)"""
_NOUN_SENSES = rf"""
    SELECT language, key, lower(sense) AS article, count(*) FILTER ({_IN_A_SENTENCE}) AS sentences
    FROM ends WHERE regexp_full_match(term, '\p{{Ll}}\P{{Lu}}*') GROUP BY ALL
"""
_NOUNS = "SELECT language, key, sum(sentences) AS noun_sentences FROM noun_senses GROUP BY ALL"
# What links to the same article as the noun is the noun.
_CAPITALISED = rf"""
    SELECT *, {_IN_A_SENTENCE} AS in_a_sentence FROM ends JOIN nouns USING (language, key)
    ANTI JOIN noun_senses AS own
        ON own.language = ends.language AND own.key = ends.key AND article = lower(sense)
    WHERE regexp_matches(term, '^\p{{Lu}}')
"""
_CLASSES_OF_NAMES = f"""
    SELECT given.language, hypernym_key, true AS among_names
    FROM given_relations AS given
    SEMI JOIN (FROM capitalised WHERE is_hyponym) USING (language, hypernym_key)
    LEFT JOIN nouns ON nouns.language = given.language AND key = hyponym_key
    GROUP BY ALL HAVING count(*) > 2 AND count(key) - 1 <= {_MOST_NOUNS_AMONG_NAMES} * (count(*) - 1)
"""
# The article with the bare word as its title is about the noun (Poet), unless sentences mostly capitalise
# the word (Turkey). Another article (Brand (play), Turkey (bird)), or none, is told by its class.
_JUDGED = r"""
    SELECT *, coalesce(among_names AND is_hyponym, false) AS is_among_names,
        count(*) FILTER (in_a_sentence) OVER (PARTITION BY language, key) > 1 + 2 * noun_sentences
            AS is_mostly_name,
        coalesce(sense = term AND NOT regexp_matches(term, '.\p{Lu}'), false) AS is_bare_title,
        CASE WHEN regexp_full_match(term, '\p{Lu}{2,5}') THEN true
            WHEN is_bare_title THEN is_mostly_name
            WHEN sense <> term THEN is_among_names
            ELSE is_among_names OR is_mostly_name END AS is_name
    FROM capitalised LEFT JOIN classes_of_names USING (language, hypernym_key)
"""
# Once Apple is known as a name, so is every Apple that links to the same article or that a sentence lists.
_NAMED_ENDS = """
    SELECT language, key, is_hyponym, hyponym_key, hypernym_key FROM judged
    QUALIFY is_name
        OR sense NOT NULL AND NOT is_bare_title AND bool_or(is_name) OVER (PARTITION BY language, key, sense)
        OR sense IS NULL AND in_a_sentence AND is_hyponym
            AND bool_or(is_name) OVER (PARTITION BY language, key, term)
"""
_MARKED_RELATIONS = """
    SELECT given_relations.*, coalesce(below, false) AS hyponym_is_namesake,
        coalesce(above, false) AS hypernym_is_namesake
    FROM given_relations LEFT JOIN (
        SELECT language, hyponym_key, hypernym_key, bool_or(is_hyponym) AS below,
            bool_or(NOT is_hyponym) AS above
        FROM named_ends GROUP BY ALL
    ) USING (language, hyponym_key, hypernym_key)
"""
# A use with a small first letter says more than a title's capital, and beside a namesake it says all.
_SPELLINGS = r"""
    WITH used AS (
        SELECT language, key, is_namesake, term, count(*) AS uses FROM (
            SELECT language, hyponym_key AS key, hyponym_is_namesake AS is_namesake, hyponym AS term
            FROM marked_relations
            UNION ALL SELECT language, hypernym_key, hypernym_is_namesake, hypernym FROM marked_relations
        ) GROUP BY ALL
    ), weighed AS (
        SELECT *, CASE WHEN NOT regexp_matches(term, '^\p{Lu}') THEN 4 * uses
            WHEN is_shared AND NOT is_namesake THEN 0 ELSE uses END AS weight
        FROM used LEFT JOIN (SELECT DISTINCT language, key, true AS is_shared FROM named_ends)
        USING (language, key)
    )
    SELECT language, key, is_namesake, term FROM weighed
    QUALIFY lag(term) OVER (PARTITION BY language, key, is_namesake ORDER BY weight DESC, term) IS NULL
    ORDER BY language, key, is_namesake
"""


def choose_spellings(db: Connection) -> None:
    """From `given_relations`, makes the view `marked_relations` and the table `spellings`, a row a term."""
    db.execute(f"CREATE VIEW ends AS {_ENDS}")
    steps = {
        "noun_senses": _NOUN_SENSES,
        "nouns": _NOUNS,
        "capitalised": _CAPITALISED,
        "classes_of_names": _CLASSES_OF_NAMES,
        "judged": _JUDGED,
    }
    for name, query in {**steps, "named_ends": _NAMED_ENDS}.items():
        db.execute(f"CREATE TABLE {name} AS {query}")
    for name in steps:
        db.execute(f"DROP TABLE {name}")
    db.execute(f"CREATE VIEW marked_relations AS {_MARKED_RELATIONS}")
    db.execute(f"CREATE TABLE spellings AS {_SPELLINGS}")
