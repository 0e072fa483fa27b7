"""From the views' decision values to one probability a pair, and the cut above which pairs are published."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from costar_core.candidates.mentions import VIEW_OF_SOURCE
from costar_core.features.views import NO_SOURCE
from costar_core.scoring.pairs import PAIR

_SOURCES = (*VIEW_OF_SOURCE, NO_SOURCE)
# With few labels, a probability stays near what the SVM's margin suggests: 0.88 at a decision value of 1.
_PRIOR_SLOPE = 2.0
# A cut that just reaches the precision on a sample misses it on half of all corpora. So the whole must make
# only this share of the errors allowed, while a single source may make a few more than allowed.
_ERRORS_OF_THE_WHOLE, _ERRORS_OF_A_SOURCE = 0.8, 1.1
# Judges differ, and large lists and unseen topics weigh more in the output than among the labels. The
# strictest audit of published relations found this many errors for each that was expected.
_ERRORS_FOR_ONE_EXPECTED = 1.7
_FEWEST_LABELS = 30
# Beside the user's own audit, the held-out labels count as this many verdicts.
_HELD_OUT_AS_AUDITS = 200


def summarise_pairs(scored: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """One row a pair from one an instance: its best instance, and the others' mean score.

    Also returns each instance's row among the pairs.
    """
    grouped = scored.groupby(PAIR, sort=False)
    pair_rows = grouped.ngroup().to_numpy()
    score = scored["score"].to_numpy(float)
    size = np.bincount(pair_rows)
    top, best = np.full(len(size), -np.inf), np.full(len(size), len(score))
    np.maximum.at(top, pair_rows, score)
    tops = np.flatnonzero(score == top[pair_rows])
    np.minimum.at(best, pair_rows[tops], tops)
    pairs = scored.iloc[best].reset_index(drop=True)
    pairs["has_others"] = size > 1
    pairs["others"] = (np.bincount(pair_rows, score) - pairs["score"]) / np.maximum(size - 1, 1)
    return pairs, pair_rows


def _inputs(pairs: pd.DataFrame) -> pd.DataFrame:
    """A slope and an intercept that the sources share, and each source's departure from them."""
    score, is_candidate = pairs["score"], pairs["source"] != NO_SOURCE
    columns = {
        "intercept": np.ones(len(pairs)),
        "score": score,
        "other sources": pairs["has_others"] & is_candidate,
        "other sources' score": pairs["others"] * is_candidate,
        "other view's score": pairs["others"] * ~is_candidate,
    }
    for source in _SOURCES:
        columns[source] = pairs["source"] == source
        columns[f"{source} score"] = columns[source] * score
    return pd.DataFrame(columns).astype(float)


@dataclass(frozen=True)
class Calibration:
    """A logistic model over `summarise_pairs`."""

    weights: dict[str, float]

    @classmethod
    def fit(cls, pairs: pd.DataFrame) -> "Calibration":
        """Fits held-out pairs, which have a `truth`. There may be none."""
        inputs = _inputs(pairs)
        x, truth = inputs.to_numpy(), pairs["truth"].to_numpy() > 0
        prior = (inputs.columns == "score") * _PRIOR_SLOPE

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            logits, departure = x @ weights, weights - prior
            value = np.logaddexp(0, np.where(truth, -logits, logits)).sum() + departure @ departure
            return value, x.T @ (expit(logits) - truth) + 2 * departure

        from scipy.optimize import minimize  # slow to import, and only training needs it

        weights = minimize(loss, prior, jac=True, method="L-BFGS-B").x
        return cls(dict(zip(inputs.columns, weights.round(6).tolist(), strict=True)))

    def probabilities(self, pairs: pd.DataFrame) -> np.ndarray:
        inputs = _inputs(pairs)
        return expit(sum(inputs[name].to_numpy() * weight for name, weight in self.weights.items()))


def _lowest_cut(pairs: pd.DataFrame, precision: float) -> float:
    """The lowest probability above which the weight of `right` against `wrong` is precise enough."""
    totals = pairs.groupby("probability")[["right", "wrong"]].sum()[::-1].cumsum()
    is_precise = totals["right"] >= precision * totals.sum(axis=1)
    reached = totals.index[is_precise & (np.arange(len(totals)) >= _FEWEST_LABELS // 3)]
    return float(reached.min()) if len(reached) else precision


def weighted_by_source(pairs: pd.DataFrame, candidates: Mapping[str, int]) -> pd.DataFrame:
    """Labelled pairs, weighted so that each source counts as much as it does among a corpus's candidates."""
    share = pairs["weight"] / pairs.groupby("source")["weight"].transform("sum")
    return pairs.assign(weight=share * pairs["source"].map(candidates).astype(float).fillna(0))


def choose_cut(held_out: pd.DataFrame, audited: pd.DataFrame, precision: float) -> float:
    """The cut at which held-out and audited candidates reach the precision, and no source is far below it.

    Both have `truth`, `probability`, `source` and a sampling `weight`. With too few of them, the cut
    trusts the probabilities, and publishes only pairs that are each as likely as the precision asked for.
    """

    def likely(pairs: pd.DataFrame, right: pd.Series, wrong: pd.Series, most: float) -> pd.DataFrame:
        pairs = pairs.assign(right=right * pairs["weight"], wrong=wrong * pairs["weight"])
        pairs = pairs[(pairs["probability"] >= 0.5) & (pairs["source"] != NO_SOURCE) & (pairs["weight"] > 0)]
        scale = min(len(pairs), most) / (pairs["weight"].sum() or 1)
        return pairs.assign(right=pairs["right"] * scale, wrong=pairs["wrong"] * scale)

    # The calibration was fitted to the held-out verdicts, and is steadier than the few near the cut.
    expected = held_out["probability"]
    pairs = pd.concat(
        [
            likely(held_out, expected, (1 - expected) * _ERRORS_FOR_ONE_EXPECTED, _HELD_OUT_AS_AUDITS),
            likely(audited, audited["truth"] > 0, audited["truth"] < 0, np.inf),
        ]
    )
    if len(pairs) < _FEWEST_LABELS:
        return precision
    cuts = [
        _lowest_cut(own, 1 - (1 - precision) * _ERRORS_OF_A_SOURCE)
        for _, own in pairs.groupby("source")
        if len(own) >= 3 * _FEWEST_LABELS
    ]
    return max([_lowest_cut(pairs, 1 - (1 - precision) * _ERRORS_OF_THE_WHOLE), *cuts])
