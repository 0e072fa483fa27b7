"""The table that every candidate source fills: one row for each place that suggests a pair."""

import pyarrow as pa

from costar_core.candidates.coded import CODED

# In order of precedence: a pair that several sources of a view hold is represented by the first.
VIEW_OF_SOURCE = {
    "layout": "layout",
    "table": "layout",
    "category": "layout",
    "pattern": "text",
    "definition": "text",
    "apposition": "text",
}
VIEWS = ("layout", "text")
TEXT_SOURCES = tuple(source for source, view in VIEW_OF_SOURCE.items() if view == "text")

# Facts are `name=value` items joined by `|`. They ship with the starter labels, so a value is a code, a
# bucket or a single word, never a phrase of the source.
MENTIONS = pa.schema(
    [
        ("language", pa.string()),
        ("source", pa.string()),
        ("hyponym", pa.string()),
        ("hypernym", pa.string()),
        ("hyponym_sense", pa.string()),  # the article that the term links to, or null
        ("hypernym_sense", pa.string()),
        ("document", pa.string()),  # an article's title, or a document's id
        ("context", pa.string()),  # the heading path, or the sentence
        ("parent", pa.string()),  # the term above the hyponym in the tree, unless that is the hypernym
        ("child", pa.string()),  # the term below the hypernym on the way to the hyponym, likewise
        ("pattern", pa.string()),  # the lexico-syntactic pattern, or null
        ("hyponym_facts", pa.string()),
        ("hypernym_facts", pa.string()),
        ("pair_facts", pa.string()),
    ]
)
#: The same as the layout gives them: coded where rows repeat, and with a key that it has needed itself.
CODED_MENTIONS = pa.schema(
    field if field.name in ("hyponym", "hyponym_sense") else field.with_type(CODED) for field in MENTIONS
).append(pa.field("hyponym_key", pa.string()))
