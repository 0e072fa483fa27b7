import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from costar_core.scoring.calibration import Calibration, choose_cut, summarise_pairs, weighted_by_source


def labelled(source, size, slope=3.0, intercept=0.0, seed=0):
    """Pairs that are true with the probability expit(slope × score + intercept)."""
    random = np.random.default_rng(seed)
    score = random.normal(0, 1, size)
    probability = expit(slope * score + intercept)
    truth = np.where(random.random(size) < probability, 1, -1)
    columns = {"score": score, "probability": probability, "truth": truth, "source": source}
    return pd.DataFrame({**columns, "weight": 1.0, "has_others": False, "others": 0.0})


NOBODY = labelled("layout", 0)


def precision_above(cut, pairs):
    return (pairs["truth"][pairs["probability"] >= cut] > 0).mean()


def test_each_source_gets_its_own_calibration():
    pairs = pd.concat([labelled("layout", 4000), labelled("pattern", 4000, slope=1.5, intercept=-1)])
    assert np.abs(Calibration.fit(pairs).probabilities(pairs) - pairs["probability"]).max() < 0.05


def test_without_labels_the_margin_decides():
    pairs = labelled("layout", 2).assign(score=[0, 1])
    assert Calibration.fit(NOBODY).probabilities(pairs) == pytest.approx([0.5, 0.88], abs=0.01)
    assert choose_cut(NOBODY, NOBODY, 0.9) == 0.9


def test_a_pair_is_summarised_by_its_best_instance_and_the_others():
    scored = pd.DataFrame(
        {
            "hyponym_id": [1, 2, 1, 1],
            "hypernym_id": 9,
            "source": ["layout", "table", "pattern", "category"],
            "score": [0.0, 0.5, 2.0, -1.0],
        }
    )
    pairs, rows = summarise_pairs(scored)
    assert pairs[["source", "score", "has_others", "others"]].to_numpy().tolist() == [
        ["pattern", 2, True, -0.5],
        ["table", 0.5, False, 0],
    ]
    assert rows.tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_the_cut_holds_on_fresh_pairs(seed):
    cut = choose_cut(labelled("layout", 3000, slope=2, seed=seed), NOBODY, 0.9)
    assert 0.9 <= precision_above(cut, labelled("layout", 50_000, slope=2, seed=99)) < 0.97


def test_a_weak_source_raises_the_cut_only_where_the_corpus_has_it():
    pairs = pd.concat([labelled("layout", 5000, slope=6), labelled("pattern", 5000, slope=1.2)])
    layout_alone = choose_cut(weighted_by_source(pairs, {"layout": 1000}), NOBODY, 0.9)
    both = choose_cut(weighted_by_source(pairs, {"layout": 1000, "pattern": 10}), NOBODY, 0.9)
    assert layout_alone + 0.1 < both
    assert precision_above(both, pairs[pairs["source"] == "pattern"]) >= 0.89


def test_an_audit_that_finds_errors_raises_the_cut():
    held_out, audited = labelled("layout", 3000), labelled("layout", 600, seed=1)
    audited.loc[audited["probability"] < 0.9, "truth"] = -1
    assert choose_cut(held_out, NOBODY, 0.9) < 0.88 < choose_cut(held_out, audited, 0.9)
