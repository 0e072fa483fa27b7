"""The stage that turns a language's co-trained views into the model that judges its candidates."""

import json
import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
from scipy import sparse

from costar_core.candidates.mentions import VIEWS
from costar_core.features.views import NO_SOURCE
from costar_core.learning import metrics
from costar_core.learning.problem import Problem, View
from costar_core.pipeline.budget import Budget
from costar_core.pipeline.problem import Examples, rows_file, unmasked_file
from costar_core.scoring.calibration import Calibration, choose_cut, summarise_pairs, weighted_by_source
from costar_core.scoring.examples import Recipe
from costar_core.scoring.model import DESCRIPTION, FORMAT, TRAINED_PAIRS, VERDICTS
from costar_core.scoring.pairs import PAIR
from costar_core.scoring.training import Lessons, Trained, train_view
from costar_core.workspace.cache import Counts


def _held_out_figures(pairs: pd.DataFrame, cut: float) -> dict[str, float]:
    truth, probability = pairs["truth"], pairs["probability"]
    accepted = (probability >= cut) & (pairs["source"] != NO_SOURCE)
    return {
        "labels": len(pairs),
        "f": metrics.f_measure(truth, probability >= 0.5),
        "precision": metrics.precision(truth, accepted),
        "recall": metrics.recall(truth, accepted),
    }


def train_model(
    folder: Path,
    examples: Examples,
    problem: Path,
    lessons: Mapping[str, Lessons],
    candidates: Mapping[str, int],
    recipe: Recipe,
    precision: float,
    budget: Budget,
) -> Counts:
    """Fills the folder that `scoring.model.Model` reads. `candidates` counts the corpus's, by source."""

    def train_and_save(view: View) -> Trained:
        labelled = pq.ParquetFile(rows_file(problem, view)).read()
        unmasked = sparse.load_npz(unmasked_file(problem, view))
        trained = train_view(view, labelled, unmasked, lessons[view.name], recipe)
        trained.classifier.save(folder / f"{view.name}.npz")
        return trained

    views = [view for view in Problem.load(problem).views if view.language == examples.code]
    with ThreadPoolExecutor(budget.threads) as threads:
        trained = list(threads.map(train_and_save, views))

    pairs, _ = summarise_pairs(pd.concat([view.held_out for view in trained], ignore_index=True))
    is_audit = pairs["role"] == "audit"
    calibration = Calibration.fit(pairs[~is_audit])
    pairs["probability"] = calibration.probabilities(pairs)
    cut = choose_cut(weighted_by_source(pairs[~is_audit], candidates), pairs[is_audit], precision)
    # A label that names no view is measured in the one that scored it best.
    measured_in = pairs["label_view"].where(pairs["label_view"] != "", pairs["view"])
    described = {
        "format": FORMAT,
        "calibration": calibration.weights,
        "cut": cut,
        "feature_groups": recipe.groups,
        "held_out": {
            view: _held_out_figures(pairs[~is_audit & (measured_in == view)], cut) for view in VIEWS
        },
    }
    (folder / DESCRIPTION).write_text(json.dumps(described, indent=1))

    labelled = pq.ParquetFile(rows_file(problem, views[-1])).read()
    users = labelled.filter(labelled["is_users"]).select(["hyponym", "hypernym", *PAIR, "truth"]).to_pandas()
    users.drop_duplicates(PAIR).to_parquet(folder / VERDICTS, index=False)
    pd.concat([view.pairs for view in trained]).drop_duplicates(PAIR).to_parquet(
        folder / TRAINED_PAIRS, index=False
    )
    shutil.copytree(examples.statistics, folder, ignore=shutil.ignore_patterns("*.json"), dirs_exist_ok=True)
    return {}
