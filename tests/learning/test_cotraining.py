from dataclasses import replace

import numpy as np
import pytest
from planted import SETTINGS, two_views

from costar_core.learning.cotraining import State, cotrain, play_round, sigma, train
from costar_core.learning.problem import Channel, Problem
from costar_core.settings import Settings


def test_round_0_is_the_plain_classifier():
    problem = two_views(0)
    view = problem.views[0]
    rows = np.flatnonzero((view.labels != 0) & ~view.held_out)
    plain = train(view, rows, view.labels[rows]).decision_function(view.features)
    plain[np.setdiff1d(rows, problem.channels[0].left_rows)] = 0
    assert np.array_equal(play_round(problem, State(), SETTINGS).fits[0].scores, plain)


def test_lessons_record_their_teacher_and_its_confidence():
    problem = two_views(0)
    before = play_round(problem, State(), SETTINGS)
    after = play_round(problem, before, SETTINGS).history
    taught = after.lessons[after.lessons["iteration"] == 1]
    assert len(taught) == after.rounds[1].added > 0
    for lesson in taught:
        assert lesson["teacher"] == 1 - lesson["student"]
        said = before.fits[lesson["teacher"]].scores[lesson["teacher_row"]]
        assert said == lesson["label"] * lesson["confidence"]


def test_held_out_labels_never_shape_training():
    problem = two_views(0)
    rows = np.arange(len(problem.views[0].labels))
    problem = replace(problem, channels=[Channel(0, 1, rows, rows)])
    flipped = [
        replace(view, labels=np.where(view.held_out, -view.labels, view.labels)) for view in problem.views
    ]
    history = cotrain(problem, SETTINGS)
    assert np.array_equal(cotrain(replace(problem, views=flipped), SETTINGS).lessons, history.lessons)
    trained, _ = history.training(0, history.last_round)
    assert len(set(trained)) == len(trained) > 100
    assert not problem.views[0].held_out[trained].any()


def test_a_view_that_was_taught_nothing_is_not_fitted_again():
    joined = two_views(0)
    problem = replace(joined, views=[*joined.views, two_views(1).views[0]])
    before = play_round(problem, State(), SETTINGS)
    after = play_round(problem, before, SETTINGS)
    assert after.fits[2] is before.fits[2]
    assert after.history.rounds[1].added > 0


@pytest.mark.parametrize("kept", [[], [1]])
def test_a_view_without_both_labels_is_taught_from_nothing(kept):
    problem = two_views(0, labels=1000)
    teacher, student = problem.views
    student = replace(student, labels=student.labels * (student.held_out | np.isin(student.labels, kept)))
    history = cotrain(replace(problem, views=[teacher, student]), Settings(max_rounds=1))
    assert history.rounds[1].views[0].added == 0
    assert history.rounds[1].views[1].held_out_average_precision > 0.8


@pytest.mark.parametrize("channels", [[], [Channel(0, 1, np.arange(0), np.arange(0))]])
def test_no_common_instances(channels):
    history = cotrain(Problem(two_views(0).views, channels), SETTINGS)
    assert (history.last_round, history.stop_reason) == (0, "no common instances")


def test_sigma_compares_confidence_over_every_link():
    scores = [np.array([2.0, -1.0]), np.array([-2.0, 0.5]), np.array([3.0])]
    channels = [Channel(0, 1, np.arange(2), np.arange(2)), Channel(1, 2, np.array([1]), np.array([0]), True)]
    assert sigma(channels, scores) == (0 + 0.5 + 2.5) / 3
