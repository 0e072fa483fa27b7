"""Trains a view's final classifier, and scores its labels as if it had never seen their pages."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_matrix

from costar_core.learning.cotraining import train
from costar_core.learning.history import History
from costar_core.learning.problem import View
from costar_core.learning.svm import QuadraticSVC
from costar_core.scoring.examples import FOLDS, Recipe, folds_of, has_role, training_labels
from costar_core.scoring.pairs import PAIR


class Lessons(NamedTuple):
    """The rows that co-training had taught a view by the round to publish, and their labels."""

    round: int
    rows: tuple[int, ...]
    labels: tuple[int, ...]


def lessons_by(history: History, view: int, last_round: int) -> Lessons:
    """What a view had been taught by a round."""
    lessons = history.lessons
    own = lessons[
        (lessons["student"] == view) & (lessons["iteration"] > 0) & (lessons["iteration"] <= last_round)
    ]
    return Lessons(last_round, tuple(own["student_row"].tolist()), tuple(own["label"].tolist()))


class Trained(NamedTuple):
    classifier: QuadraticSVC
    #: The ids of the pairs that it was trained on, and whether each `was_taught`.
    pairs: pd.DataFrame
    #: The view's own instances of the random labels and the audits, each with an out-of-fold `score`.
    held_out: pd.DataFrame


def train_view(
    view: View, labelled: pa.Table, unmasked: csr_matrix, lessons: Lessons, recipe: Recipe
) -> Trained:
    """`labelled` holds the view's labelled rows, numbered as `row`, and `unmasked` their features."""
    given = training_labels(view.name, labelled, recipe)
    rows = np.concatenate([labelled["row"].to_numpy()[given != 0], np.array(lessons.rows, np.int64)])
    labels = np.concatenate([given[given != 0], np.array(lessons.labels, np.int8)])
    folds = np.where(has_role(labelled, ["automatic"]), -1, folds_of(labelled))[given != 0]
    folds = np.concatenate([folds, np.full(len(lessons.rows), -1)])
    classifier = train(view, rows, labels)

    is_own = pc.equal(labelled["source"], labelled["found_in"]).to_numpy()
    is_measured = has_role(labelled, ["random", "audit"]) & is_own
    measured, features = labelled.filter(is_measured), unmasked[is_measured]
    scores, measured_folds = np.full(len(measured), np.nan), folds_of(measured)
    for fold in range(FOLDS):
        left_out = measured_folds == fold
        if left_out.any() and len(np.unique(labels[folds != fold])) == 2:
            scores[left_out] = classifier.without(folds == fold).decision_function(features[left_out])

    held_out = measured.select([*PAIR, "source", "truth", "role", "label_view", "page", "weight"]).to_pandas()
    pairs = view.instances.select(PAIR).take(rows).to_pandas().assign(was_taught=folds < 0)
    return Trained(classifier, pairs, held_out.assign(view=view.name, score=scores).dropna(subset="score"))
