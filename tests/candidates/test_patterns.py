from collections import Counter

import pyarrow as pa
import pytest

from costar_core.candidates.mentions import MENTIONS
from costar_core.candidates.patterns import definition_mentions, pattern_mentions
from costar_core.candidates.sentences import sentence_table
from costar_core.languages import get_language

JAPANESE = get_language("ja")
ENGLISH = get_language("en")


def rows(table, *columns):
    assert table.schema == MENTIONS
    return [tuple(row.values()) for row in table.select(columns).to_pylist()]


def test_a_repeated_sentence_counts_once_and_other_languages_not_at_all():
    counts = Counter()
    documents = [
        ("first", "雨だ。梨などの果物を売る。"),
        ("second", "梨などの果物を売る。琴とは、弦を張った楽器である。"),
        ("third", "They sell fruit such as figs."),
    ]
    mentions = pattern_mentions(sentence_table(documents, None, Counter()), JAPANESE, (), counts)
    assert rows(mentions, "source", "hyponym", "hypernym", "pattern", "document", "context") == [
        ("pattern", "梨", "果物", "などの", "first", "梨などの果物を売る。"),
        ("definition", "琴", "楽器", "copula", "second", "琴とは、弦を張った楽器である。"),
    ]
    assert counts == {"sentences with a cue": 2, "skipped: repeated sentence": 1}


def test_a_quoted_mark_is_no_term():
    sentences = sentence_table([("marks", "「※」や「米」などの記号を使う。")], JAPANESE, Counter())
    assert rows(pattern_mentions(sentences, JAPANESE, (), Counter()), "hyponym") == [("米",)]


def test_a_definitions_hyponym_has_its_article_as_its_sense():
    first = pa.table({"document": ["雨", "琴 (楽器)"], "sentence": ["雨が降る。", "琴は、弦楽器である。"]})
    assert rows(definition_mentions(first, JAPANESE), "source", "hyponym", "hypernym", "hyponym_sense") == [
        ("definition", "琴", "弦楽器", "琴 (楽器)")
    ]


def test_no_sentences_give_no_mentions():
    sentences = sentence_table([], None, Counter())
    assert pattern_mentions(sentences, JAPANESE, (), Counter()) == MENTIONS.empty_table()
    assert definition_mentions(sentences, JAPANESE) == MENTIONS.empty_table()


@pytest.mark.parametrize(
    ("source", "hyponym"), [("pattern", "fig"), ("definition", "koto"), ("apposition", "Keats")]
)
def test_a_source_that_is_left_out_is_not_searched(source, hyponym):
    counts = Counter()
    text = "They sell fruit such as figs. A koto is an instrument. They read the poet Keats."
    sentences = sentence_table([("shop", text)], ENGLISH, Counter())
    mentions = pattern_mentions(sentences, ENGLISH, (), counts, sources=[source])
    assert rows(mentions, "source", "hyponym") == [(source, hyponym)]
    assert counts == {"sentences with a cue": 1}


def test_a_decoy_hides_only_its_own_cue():
    counts = Counter()
    text = "It is a shop. Tea is included in the price. Tea is included in meals, with fruit such as figs."
    mentions = pattern_mentions(sentence_table([("shop", text)], ENGLISH, Counter()), ENGLISH, (), counts)
    assert ("fig", "fruit") in rows(mentions, "hyponym", "hypernym")
    assert counts == {"sentences with a cue": 1}


def test_pairs_are_the_same_without_facts():
    text = "リンゴやミカンなどの果物を売る。映画『夜の港』を見た。"
    sentences = sentence_table([("shop", text)], JAPANESE, Counter())
    full, bare = (
        pattern_mentions(sentences, JAPANESE, (), Counter(), facts).select(["hyponym", "hypernym", "pattern"])
        for facts in (True, False)
    )
    assert len(full) == 3
    assert bare == full
