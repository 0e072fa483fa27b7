from importlib.resources import files

import pyarrow.parquet as pq
import pytest

from costar_core.features.wording import in_words
from costar_core.languages import CODES


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("the terms end alike", True, "the terms end alike"),
        ("the hyponym's head", "{犬}", "the hyponym's head: {犬}"),
        ("the hyponym's shape", "ア・字", "the hyponym is written in: katakana + “・” + kanji"),
        ("the hypernym's shape", "W w", "the hypernym is written in: a capitalised word + a lower-case word"),
        ("found in", "none", "this view doesn't have the pair"),
        ("at the hypernym, wrapper", "主なX", "the hypernym's heading has the form 主なX"),
        ("at the hypernym, number", "plural", "the hypernym's number: plural"),
        (
            "the hyponym's use as a heading against an item",
            -2.0,
            "elsewhere, the hyponym is far more often an item than a heading",
        ),
        (
            "the hypernym's head as a class against a member",
            0.0,
            "elsewhere, the hypernym's head is a class about as often as a member",
        ),
        (
            "the hypernym's head's share (log₂) of definitions",
            -2.0,
            "the hypernym's head's share of definitions: about 25%",
        ),
        ("the sources that agree", "pattern,apposition", "the sources that agree: pattern, apposition"),
        (
            "by the lexicon, the hyponym is usually",
            "the hypernym",
            "costar's lexicon classes the hyponym as the hypernym",
        ),
        ("the pattern", "such as", "the pattern: such as"),
        ("the pattern", "apposition office", "the pattern: an office after a name (佐藤栄作首相)"),
        (
            "the pair's other patterns",
            "apposition である",
            "the pair's other patterns: a class, である and a name",
        ),
        ("at the hypernym, reading", "bare", "the hypernym is the end of a longer compound"),
        (
            "at the hyponym, form",
            "h",
            "the part of speech that ends the hyponym, or most of its list (tag h)",
        ),
        ("at the hyponym, form", "「", "the hyponym is written as: 「"),
        ("the terms' PMI in sentences", 3.0, "the terms' PMI in sentences: 3"),
    ],
)
def test_a_feature_reads_as_words(name, value, words):
    assert in_words(name, value) == words


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize(
    ("column", "owner"),
    [
        ("hyponym_facts", "at the hyponym,"),
        ("hypernym_facts", "at the hypernym,"),
        ("pair_facts", "between the terms,"),
    ],
)
def test_every_fact_of_the_starter_labels_has_words_of_its_own(code, column, owner):
    path = files("costar_core.scoring") / "data" / f"{code}-starter-labels.parquet"
    rows = pq.read_table(str(path), columns=[column])[column].unique().drop_null().to_pylist()
    facts = {fact.partition("=") for row in rows if row for fact in row.split("|")}
    assert facts
    bare = {
        name for name, _, value in facts if in_words(f"{owner} {name}", value) == f"{owner} {name}: {value}"
    }
    assert not bare
