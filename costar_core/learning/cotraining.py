"""Co-training: Figure 2 of Oh et al. (2010), which is also the round of Oh et al. (2009).

The paper's S is the layout view and U the text view. Y is a channel, L^i the lessons up to round i, and the
classification (cl, r) the sign and the size of a score. Round 0 learns from the given labels. Round i teaches
with the scores of round i − 1 (lines 7 to 20), and then learns from L^i (lines 5 and 6).
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from costar_core.learning.history import LESSON, History, RoundReport, ViewReport
from costar_core.learning.metrics import average_precision, f_measure
from costar_core.learning.problem import Channel, Problem, View
from costar_core.learning.stopping import stop_reason
from costar_core.learning.svm import QuadraticSVC
from costar_core.learning.teaching import teach
from costar_core.settings import Settings

_ROWS_COPIED_AT_ONCE = 16_384


class Fit(NamedTuple):
    """All that the next round needs of a view's classifier."""

    duals: np.ndarray  # one for each training instance
    scores: np.ndarray  # one for each of the view's rows; 0 for a given label that no channel carries


@dataclass(frozen=True)
class State:
    """Co-training between two rounds. `State()` is the state before round 0."""

    history: History = field(default_factory=History)
    fits: tuple[Fit, ...] = ()


def cotrain(problem: Problem, settings: Settings) -> History:
    """Plays rounds until the stop rule holds."""
    state = State()
    while not state.history.stop_reason:
        state = play_round(problem, state, settings)
    return state.history


def play_round(problem: Problem, state: State, settings: Settings) -> State:
    """The state one round later. It depends on nothing but the arguments, and changes none of them."""
    iteration = len(state.history.rounds)
    lessons = _taught_labels(problem, state, settings) if iteration else _given_labels(problem)
    lessons["iteration"] = iteration
    history = replace(state.history, lessons=np.concatenate([state.history.lessons, lessons]))

    def learn(index: int) -> tuple[Fit, ViewReport]:
        view, (rows, labels) = problem.views[index], history.training(index, iteration)
        fit = state.fits[index] if iteration else None
        added = len(rows) - len(fit.duals) if fit else 0
        if added or not fit:
            fit = _learn(view, rows, labels, _rows_to_score(problem, index), fit, settings.seed)
        return fit, ViewReport(view.language, view.name, len(rows), added, *_measure(view, fit.scores))

    with ThreadPoolExecutor(settings.worker_count) as threads:
        fits, reports = zip(*threads.map(learn, range(len(problem.views))), strict=True)

    report = RoundReport(iteration, sigma(problem.channels, [fit.scores for fit in fits]), reports)
    reason = stop_reason(replace(history, rounds=(*history.rounds, report)), settings)
    return State(replace(history, rounds=(*history.rounds, replace(report, stop_reason=reason))), fits)


def train(
    view: View, rows: np.ndarray, labels: np.ndarray, seed: int = 0, duals: np.ndarray | None = None
) -> QuadraticSVC:
    """A view's classifier for some of its rows, such as those of `History.training`."""
    weights = None if view.weights is None else view.weights[rows]
    return QuadraticSVC(view.C, random_state=seed).fit(view.features[rows], labels, weights, duals)


def sigma(channels: Sequence[Channel], scores: Sequence[np.ndarray]) -> float | None:
    """The mean difference in confidence between the two ends of a link, over every link of every channel."""
    gaps = [np.abs(scores[c.left][c.left_rows]) - np.abs(scores[c.right][c.right_rows]) for c in channels]
    return float(np.abs(np.concatenate(gaps)).mean(dtype=np.float64)) if any(map(len, gaps)) else None


def _given_labels(problem: Problem) -> np.ndarray:
    given = [np.empty(0, LESSON)]
    for index, view in enumerate(problem.views):
        rows = np.flatnonzero((view.labels != 0) & ~view.held_out)
        lessons = np.zeros(len(rows), LESSON)
        lessons["student"], lessons["student_row"], lessons["label"] = index, rows, view.labels[rows]
        lessons["teacher"] = lessons["teacher_row"] = -1
        given.append(lessons)
    return np.concatenate(given)


def _taught_labels(problem: Problem, state: State, settings: Settings) -> np.ndarray:
    trained = [np.zeros(len(view.labels), bool) for view in problem.views]
    for index, marks in enumerate(trained):
        rows, _ = state.history.training(index, state.history.last_round)
        marks[rows] = True
    scores = [fit.scores for fit in state.fits]
    return teach(problem.channels, scores, trained, [view.held_out for view in problem.views], settings)


def _rows_to_score(problem: Problem, index: int) -> np.ndarray:
    """Marks all but the view's given labels, which in a small corpus are most of its rows."""
    view = problem.views[index]
    is_wanted = (view.labels == 0) | view.held_out
    for channel in problem.channels:
        for end in (channel, channel.reversed()):
            if end.left == index:
                is_wanted[end.left_rows] = True
    return np.asarray(is_wanted)


def _learn(
    view: View, rows: np.ndarray, labels: np.ndarray, wanted: np.ndarray, previous: Fit | None, seed: int
) -> Fit:
    scores = np.zeros(len(view.labels), np.float32)
    if len(np.unique(labels)) < 2:  # with no opinion, the view teaches nothing and can still be taught
        return Fit(np.zeros(len(rows)), scores)
    classifier = train(view, rows, labels, seed, previous.duals if previous else None)
    for part in np.array_split(np.flatnonzero(wanted), 1 + len(scores) // _ROWS_COPIED_AT_ONCE):
        scores[part] = classifier.decision_function(view.features[part])
    return Fit(classifier.duals_, scores)


def _measure(view: View, scores: np.ndarray) -> tuple[float | None, float | None]:
    """F and average precision on the held-out rows."""
    truth, scores = view.labels[view.held_out], scores[view.held_out]
    if len(np.unique(truth)) < 2:
        return None, None
    return f_measure(truth, scores > 0), average_precision(truth, scores)
