from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

from costar_core.experiments.master import b1_scores, with_master
from costar_core.experiments.systems import TREE_FEATURES, init, select, tran, within_language
from costar_core.features.views import features_of
from costar_core.languages import get_language
from costar_core.learning.problem import Problem
from costar_core.pipeline.problem import assemble_problem, rows_file
from costar_core.pipeline.translations import instance_dictionary_file
from costar_core.scoring.examples import TRAINING_ROLES, Recipe, folds_of
from costar_core.scoring.pairs import PAIR
from costar_core.scoring.starter_labels import read_starter_labels
from costar_core.sources.labels import Label


def frame(selection):
    examples = selection.read()
    return examples.to_pandas().assign(fold=folds_of(examples))


def pairs(rows):
    return set(zip(rows["hyponym_id"], rows["hypernym_id"], strict=True))


def trained(rows):
    return rows[rows["role"].isin(TRAINING_ROLES) & (rows["fold"] != 0)]


def test_tran_translates_training_labels_alone_and_onto_no_test_pair(bench):
    gathered = bench.papers()
    own, other = (frame(init(gathered.examples[code]).languages[0]) for code in ("ja", "en"))
    links = pd.read_parquet(instance_dictionary_file(gathered.instance_dictionary, "en", "ja"))

    def translations(rows):
        linked = links.merge(rows[PAIR])
        return set(zip(linked["other_hyponym_id"], linked["other_hypernym_id"], strict=True))

    rows = frame(tran(gathered, "ja").languages[0])
    added, tests = pairs(rows[rows["role"] == "automatic"]), pairs(own[own["role"] == "test"])
    assert translations(trained(other)) & tests, "the case that could leak must occur"
    assert added and added <= translations(trained(other)) - pairs(own)
    assert pairs(rows[rows["role"] == "test"]) == tests


def test_automatic_labels_replace_the_text_views_at_one_to_four(bench):
    rows = frame(select(bench.papers().examples["ja"], automatic_from=bench.gathered().examples["ja"]))
    automatic = rows[rows["role"] == "automatic"]
    assert (
        0 < 4 * len(pairs(automatic[automatic["truth"] > 0])) == len(pairs(automatic[automatic["truth"] < 0]))
    )
    assert set(trained(rows[rows["role"] != "automatic"])["label_view"]) == {"layout"}
    assert not pairs(automatic) & pairs(rows[rows["role"] != "automatic"])


def test_a_smaller_training_set_is_part_of_a_larger_with_the_same_held_out_labels(bench):
    small, large = (frame(init(bench.papers().examples["en"], size).languages[0]) for size in (10, 30))
    assert len(pairs(trained(small))) == 10 and pairs(trained(small)) < pairs(trained(large))
    assert pairs(small) - pairs(trained(small)) == pairs(large) - pairs(trained(large))


def test_test_pairs_set_aside_from_the_starter_labels_share_no_page_with_training(bench):
    starters = replace(bench, inputs=replace(bench.inputs, labels=[], test_labels=[]))
    examples = starters.papers(starter_labels=True).examples["ja"]
    papers, every = (frame(select(examples, every_source=wanted)) for wanted in (False, True))
    tests = every[every["role"] == "test"]
    assert len(tests) > 1000 and pairs(tests) == pairs(papers[papers["role"] == "test"])
    assert not set(tests["page"]) & set(every[every["role"].isin(TRAINING_ROLES)]["page"])
    assert pairs(trained(papers)) < pairs(trained(every))


def test_a_test_pair_is_taken_out_of_the_starter_labels(bench):
    starter = read_starter_labels(get_language("ja")).to_pandas()
    shipped = starter[starter["source"] == "pattern"].head(20)
    tests = [Label(row.hyponym, row.hypernym, True, "text", "ja") for row in shipped.itertuples()]
    starters = replace(bench, inputs=replace(bench.inputs, labels=[], test_labels=tests))
    rows = frame(select(starters.papers(starter_labels=True).examples["ja"]))
    assert pairs(rows[rows["role"] == "test"]) == pairs(shipped)
    assert not pairs(rows[rows["role"] != "test"]) & pairs(shipped)


def test_the_features_that_syt_lacks_exist(bench):
    own = bench.papers().examples["en"]
    features = features_of(get_language("en"), own.read(), own.statistics)
    assert set(TREE_FEATURES) == {
        feature.name for feature in features if feature.group == "structure" and "node" in feature.name
    }


@pytest.fixture(scope="module")
def b2(bench):
    job = bench.problem_job(within_language("B3", bench.papers().examples["ja"]))
    [folder] = bench.execute("", [job])
    problem = Problem.load(folder)
    return problem, [pq.read_table(rows_file(folder, view)) for view in problem.views]


def test_the_master_has_the_features_of_both_views_and_their_scores(b2):
    problem, rows = b2
    assert rows[0].select(PAIR) == rows[1].select(PAIR)
    master = with_master(problem, rows, seed=0).views[0].features
    for row in range(0, len(rows[0]), 20):
        both = {column for view in problem.views for column in view.features[[row]].indices}
        assert both < set(master[[row]].indices)


def test_the_score_that_the_master_trains_on_never_saw_its_own_page(b2):
    view, rows = b2[0].views[0], b2[1][0]
    own = (view.labels != 0) & ~view.held_out & (rows["label_view"].to_numpy() == "layout")
    pages = rows["page"].to_numpy()
    on_page = own & (pages == pages[own][0])
    flipped = replace(view, labels=np.where(on_page, -view.labels, view.labels))
    before, after = b1_scores(view, rows, 0), b1_scores(flipped, rows, 0)
    assert (before == after)[on_page].all() and (before != after).any()


def test_automatic_labels_that_fail_their_trial_leave_no_trace(bench, tmp_path, monkeypatch):
    def assembled(name, tries, least_gain):
        monkeypatch.setattr("costar_core.pipeline.problem._LEAST_GAIN", least_gain)
        folder = tmp_path / name
        assemble_problem(folder, (bench.gathered().examples["ja"],), None, tries, Recipe())
        return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.npy")}

    monkeypatch.setattr("costar_core.pipeline.problem._FEWEST_AUTOMATIC_LABELS", 1)
    assert assembled("failed", True, 2) == assembled("untried", False, 2) != assembled("passed", True, -2)
