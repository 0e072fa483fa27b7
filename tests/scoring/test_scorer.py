import pytest
from acquisitions import acquire, write_labels

from costar_core.errors import InputError
from costar_core.scoring.evaluation import evaluate
from costar_core.scoring.scorer import Scorer
from costar_core.sources.labels import Label


@pytest.fixture(scope="module")
def scorer(demo_in_both_languages):
    return Scorer(demo_in_both_languages.folder)


def test_every_published_relation_scores_as_it_was_published(scorer, demo_in_both_languages):
    published = demo_in_both_languages.rows("SELECT hyponym, hypernym, language, probability FROM relations")
    scored = scorer.score([row[:3] for row in published])
    assert scored["accepted"].all()
    assert scored["probability"].tolist() == [row[3] for row in published]


def test_pairs_are_scored_as_typed_and_in_order(scorer):
    typed = [
        ("Shiba Inu", "dog"),
        ("ﾘﾝｺﾞ", "主な果物"),
        ("SHIBA INU", "Dogs"),
        ("リンゴ", "果物"),
        ("犬", "柴犬"),
    ]
    scored = scorer.score([(*pair, "") for pair in typed])
    assert scored["accepted"].tolist() == [True, True, True, True, False]
    assert scored["probability"][0] == scored["probability"][2]
    assert scored["probability"][1] == scored["probability"][3]


def test_a_pair_that_is_no_candidate_is_scored_on_its_terms_and_never_accepted(scorer):
    scored = scorer.score([("星野大学", "大学", ""), ("星野大学", "果物", ""), ("?", "()", "")])
    assert not scored["is_candidate"].any()
    assert not scored["accepted"].any()
    assert scored["probability"][0] > 0.5 > scored["probability"][1]


def test_a_name_without_its_state_takes_the_full_name_s_probability(tmp_path):
    towns = ["Freeport, Texas", "Ashby, Maine", "Norwood, Ohio"]
    (tmp_path / "towns.md").write_text("# Towns\n" + "".join(f'- "{town}"\n' for town in towns))
    scorer = Scorer(acquire(tmp_path, dump=[], text=[tmp_path / "towns.md"]).folder)
    scored = scorer.score([(name, "town", "") for name in ("Freeport, Texas", "freeport", "Free")])
    assert scored["probability"][0] == scored["probability"][1] != scored["probability"][2]
    assert scored["is_candidate"].tolist() == [True, False, False]
    assert not scored["accepted"][1]
    assert scorer.explain("Freeport", "town").hyponym == "Freeport, Texas"


def test_a_language_that_the_result_lacks_is_named(scorer):
    with pytest.raises(InputError, match="marked as 'fr'"):
        scorer.score([("chien", "animal", "fr")])


def test_an_explanation_has_both_views_reasons_and_evidence(scorer):
    explained = scorer.explain("柴犬", "犬")
    assert explained.accepted
    assert set(explained.view_scores) == {reason.view for reason in explained.reasons} == {"layout", "text"}
    assert sum(reason.weight for reason in explained.reasons) > 0
    assert {"layout", "pattern"} <= {evidence.source for evidence in explained.evidence}


def test_evaluation_counts_every_label_candidate_or_not(scorer):
    labels = [
        Label("柴犬", "犬", True, line=1),
        Label("リンゴ", "果物", False, line=2),
        Label("土佐闘犬", "楽器", True, line=3),
        Label("犬", "哺乳類", True, line=4),
    ]
    estimates = evaluate(labels, scorer.score([(label.hyponym, label.hypernym, "") for label in labels]))
    for name in ("precision", "recall", "F", "true pairs that are candidates"):
        assert estimates[name].value == pytest.approx(2 / 3)
        assert estimates[name].low < 2 / 3 < estimates[name].high


def test_a_published_pair_is_explained_in_its_published_spelling(tmp_path):
    (tmp_path / "a.md").write_text("# Cheeses\n\n- Cheddar\n\nCheddar, Brie and other cheeses keep well.\n")
    labels = write_labels(tmp_path / "l.tsv", [("cheddar", "cheese", "yes"), ("history", "dog", "no")])
    result = acquire(tmp_path, text=[tmp_path / "a.md"], labels=[labels], starter_labels=False)
    explained = Scorer(result.folder).explain("cheddar", "cheeses")
    assert (explained.hyponym, explained.hypernym) in result.pairs
