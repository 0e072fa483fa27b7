"""B3 of the 2010 paper: one classifier over both views' features and the scores of B1's two classifiers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from costar_core.features.encoding import Feature, FeatureIds
from costar_core.features.hashing import hash_strings
from costar_core.features.lexical import flag
from costar_core.learning.cotraining import train
from costar_core.learning.problem import Problem, View
from costar_core.scoring.examples import labelled_in

_FOLDS = 10
_STEPS = np.arange(0, 1.6, 0.25)


def with_master(problem: Problem, rows: Sequence[pa.Table], seed: int) -> Problem:
    """B2's problem with the master's features in both views. Each view has the same pairs in its `rows`."""
    steps = [
        feature
        for view, own in zip(problem.views, rows, strict=True)
        for feature in _steps(view.name, b1_scores(view, own, seed))
    ]
    features = _union([*(view.features for view in problem.views), FeatureIds(steps).matrix(["scores"])])
    return Problem([replace(view, features=features) for view in problem.views], [])


def b1_scores(view: View, rows: pa.Table, seed: int) -> np.ndarray:
    """The scores of a classifier of the view's own labels, cross-validated by page where it trained."""
    is_trained = (view.labels != 0) & ~view.held_out & labelled_in(view.name, rows)
    pages = hash_strings(pc.coalesce(rows["page"], rows["hypernym"]))
    folds = np.where(is_trained, (pages % np.uint64(_FOLDS)).astype(int), -1)
    scores = np.zeros(len(rows), np.float32)
    for fold in np.unique(folds):
        kept = np.flatnonzero(is_trained & (folds != fold))
        if len(np.unique(view.labels[kept])) == 2:
            classifier = train(view, kept, view.labels[kept], seed)
            scores[folds == fold] = classifier.decision_function(view.features[folds == fold])
    return scores


def _steps(view: str, scores: np.ndarray) -> Iterator[Feature]:
    """The kernel takes binary features, so a score becomes the steps that it passes on its way from 0."""
    for step in _STEPS:
        yield Feature("scores", f"the {view} score is over {step}", flag(scores > step))
        yield Feature("scores", f"the {view} score is at most {-step}", flag(scores <= -step))


def _union(matrices: Sequence[sparse.csr_array]) -> sparse.csr_array:
    # Adding matrices with unsorted indices would take memory for each of the 2³¹ columns.
    parts = [matrix.tocoo() for matrix in matrices]
    places = np.concatenate([part.row for part in parts]), np.concatenate([part.col for part in parts])
    return sparse.csr_array((np.ones(len(places[0]), bool), places), shape=matrices[0].shape)
