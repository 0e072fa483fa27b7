"""A support vector machine with the kernel (x·x′ + 1)² on binary features."""

import copy
import json
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from costar_core.compiled import compiled
from costar_core.learning.pair_map import PairMap, Rows, add_row, score_row

N_FEATURES = 2**31 - 1
_SCORING_BATCH = 16_384


class QuadraticSVC(ClassifierMixin, BaseEstimator):
    """Decides as `SVC(kernel="poly", degree=2, gamma=1, coef0=1)` does, in time linear in the rows.

    It takes sparse matrices whose column numbers may be any 31-bit hashes; every non-zero value counts as 1.
    Training is dual coordinate descent (Hsieh et al., 2008) on the kernel's explicit map, so the intercept is
    the kernel's constant term, and is regularised.

    `tol` bounds the root mean square by which rows miss the optimality conditions, in units of the margin.
    `pair_budget` is the number of weights for pairs: see `pair_map`. After `fit`, `duals_` has each row's
    dual variable, and `n_iter_` the number of passes.
    """

    def __init__(
        self,
        C: float = 0.005,
        *,
        tol: float = 0.08,
        max_iter: int = 200,
        pair_budget: int = 2**21,
        random_state: int = 0,
    ) -> None:
        self.C = C
        self.tol = tol
        self.max_iter = max_iter
        self.pair_budget = pair_budget
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None, duals: Any = None) -> Self:
        """Trains. `duals`, the `duals_` of a fit to the first rows of X, start it warm."""
        check_consistent_length(X, y, sample_weight)
        self.classes_, classes = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(f"y must hold exactly two classes, not {len(self.classes_)}.")
        bounds = self.C * (np.ones(len(classes)) if sample_weight is None else np.asarray(sample_weight))
        if not (self.C > 0 and np.all(bounds >= 0)):
            raise ValueError("C must be positive, and sample_weight must not be negative.")
        self.duals_ = np.zeros(len(classes))
        if duals is not None:
            self.duals_[: len(duals)] = np.clip(duals, 0, bounds[: len(duals)])

        rows = _rows_of(X)
        self._labels, self._bounds = classes * 2.0 - 1, bounds
        self._map = PairMap.of(rows, self.pair_budget)
        self._rows = self._map.ranked(rows)
        self._weights = self._map.zeros()
        self._add(self.duals_ * self._labels)
        self._descend()
        return self

    def without(self, left_out: np.ndarray) -> Self:
        """A copy trained on all but the marked rows of the last `fit`, whose ranking it shares.

        It starts cold: duals that the marked rows had shaped would bias those rows' decision values.
        """
        check_is_fitted(self, "duals_")
        model = copy.copy(self)
        model._weights, model.duals_ = self._map.zeros(), np.zeros(len(self.duals_))
        model._bounds = self._bounds * ~left_out
        model._descend()
        return model

    def decision_function(self, X: Any) -> np.ndarray:
        """Each row's decision value: positive for the second class, and ±1 on the margin."""
        check_is_fitted(self)
        starts, features = _rows_of(X)
        scores = np.empty(len(starts) - 1, np.float32)
        for first in range(0, len(scores), _SCORING_BATCH):
            last = first + _SCORING_BATCH
            rows = self._map.ranked(Rows(starts[first : last + 1], features))
            _score_rows(self._weights, self._map.blocks, *rows, _scratch(rows), scores[first:last])
        return scores

    def predict(self, X: Any) -> np.ndarray:
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def contributions(self, features: Any) -> dict[int, float]:
        """What each of one row's column numbers adds to its decision value, a pair's weight split evenly.

        They sum to the decision value less `intercept_`. Features that training didn't see are left out.
        """
        check_is_fitted(self)
        ranks = self._map.ranked(Rows(np.array([0, len(features)]), np.array(features, np.int32))).features
        pairs = self._map.pair_weights(self._weights, ranks)
        shares = self._weights[ranks + 1] + (pairs.sum(0) + pairs.sum(1)) / 2
        return dict(zip(self._map.vocabulary[ranks].tolist(), shares.tolist(), strict=True))

    @property
    def intercept_(self) -> float:
        return float(self._weights[0])

    def save(self, path: Path) -> None:
        """Writes the support vectors, which take a fraction of the weights' space, as NumPy arrays."""
        check_is_fitted(self)
        support = self._coefficients != 0
        lengths = np.diff(self._rows.starts)
        with path.open("wb") as file:
            np.savez(
                file,
                parameters=json.dumps(self.get_params(), default=np.generic.item),
                classes=self.classes_.tolist(),
                vocabulary=self._map.vocabulary,
                sizes=self._map.sizes,
                starts=np.concatenate([[0], np.cumsum(lengths[support])]),
                ranks=self._rows.features[np.repeat(support, lengths)],
                coefficients=self._coefficients[support],
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        """A saved model. Its decision values are the original's, but for rounding."""
        with np.load(path) as saved:
            model = cls(**json.loads(saved["parameters"].item()))
            model.classes_ = saved["classes"]
            model._map = PairMap(saved["vocabulary"], saved["sizes"])
            model._rows = Rows(saved["starts"], saved["ranks"])
            model._coefficients = saved["coefficients"]
        model._weights = model._map.zeros()
        model._add(model._coefficients)
        return model

    def _add(self, coefficients: np.ndarray) -> None:
        _add_rows(self._weights, self._map.blocks, *self._rows, _scratch(self._rows), coefficients)

    def _descend(self) -> None:
        """Passes over the rows that can still move, and over all of them before it stops."""
        random = np.random.default_rng(self.random_state)
        model = (self._weights, self._map.blocks, *self._rows, _scratch(self._rows))
        labels, bounds = self._labels, self._bounds
        everything = np.flatnonzero(bounds)
        active = everything
        duals, gradients, misses = self.duals_, np.zeros(len(labels)), np.zeros(len(labels))
        passes = 0
        while passes < self.max_iter and len(everything):
            passes += 1
            misses[:] = 0
            _sweep(*model, random.permutation(active), labels, bounds, duals, gradients, misses)
            miss = np.sqrt(np.square(misses).sum() / len(everything))
            if miss > self.tol:
                settled = ((duals == 0) & (gradients > miss)) | ((duals == bounds) & (gradients < -miss))
                active = active[~settled[active]]
            elif len(active) < len(everything):
                active = everything
            else:
                break
        self.n_iter_, self._coefficients = passes, duals * labels

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_class = False
        return tags


def _rows_of(X: Any) -> Rows:
    """The non-zero columns, always as the same array types, since numba compiles anew for each."""
    matrix = sparse.csr_array(X)
    if matrix.shape[1] > N_FEATURES:
        raise ValueError(f"X may have at most {N_FEATURES} columns, not {matrix.shape[1]}.")
    if not matrix.data.all():
        matrix = matrix.copy()
        matrix.eliminate_zeros()
    return Rows(matrix.indptr.astype(np.int64), np.require(matrix.indices, np.int32, ["C", "W", "E"]))


def _scratch(rows: Rows) -> np.ndarray:
    return np.empty((2, np.diff(rows.starts).max(initial=0)), np.uint32)


@compiled
def _score_rows(
    weights: np.ndarray,
    blocks: np.ndarray,
    starts: np.ndarray,
    ranks: np.ndarray,
    scratch: np.ndarray,
    scores: np.ndarray,
) -> None:
    for i in range(len(scores)):
        scores[i] = score_row(weights, blocks, ranks[starts[i] : starts[i + 1]], scratch)


@compiled
def _add_rows(
    weights: np.ndarray,
    blocks: np.ndarray,
    starts: np.ndarray,
    ranks: np.ndarray,
    scratch: np.ndarray,
    coefficients: np.ndarray,
) -> None:
    for i in range(len(coefficients)):
        if coefficients[i]:
            add_row(weights, blocks, ranks[starts[i] : starts[i + 1]], scratch, coefficients[i])


@compiled
def _sweep(
    weights: np.ndarray,
    blocks: np.ndarray,
    starts: np.ndarray,
    ranks: np.ndarray,
    scratch: np.ndarray,
    order: np.ndarray,
    labels: np.ndarray,
    bounds: np.ndarray,
    duals: np.ndarray,
    gradients: np.ndarray,
    misses: np.ndarray,
) -> None:
    """Moves each row's dual variable to its best value, given the others."""
    for i in order:
        row = ranks[starts[i] : starts[i + 1]]
        gradients[i] = labels[i] * score_row(weights, blocks, row, scratch) - 1
        curvature = (len(row) + 1.0) * (len(row) + 1.0)
        dual = duals[i] - gradients[i] / curvature
        dual = 0.0 if dual < 0 else bounds[i] if dual > bounds[i] else dual
        misses[i] = (dual - duals[i]) * curvature
        if dual != duals[i]:
            add_row(weights, blocks, row, scratch, (dual - duals[i]) * labels[i])
            duals[i] = dual
