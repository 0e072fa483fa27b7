"""A language's trained model: both views' classifiers, the calibration, the cut and the user's verdicts."""

import json
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from costar_core.candidates.mentions import VIEWS
from costar_core.errors import InputError
from costar_core.features.encoding import FeatureIds
from costar_core.features.views import NO_SOURCE, features_of, groups_of, is_in_view
from costar_core.languages.language import Language
from costar_core.learning.svm import QuadraticSVC
from costar_core.scoring.calibration import Calibration, summarise_pairs
from costar_core.scoring.pairs import PAIR

#: Of the features and of the files. A change to either needs a way to read the formats before it.
FORMAT = 1
DESCRIPTION = "model.json"
VERDICTS = "verdicts.parquet"
TRAINED_PAIRS = "trained.parquet"
_ROWS_IN_CACHE = 8192


def is_scored_by(view: str, instances: pa.Table) -> np.ndarray:
    """A view scores its own instances, and every pair that is no candidate."""
    return is_in_view(instances, view) | pc.equal(instances["source"], NO_SOURCE).to_numpy()


class Model:
    """Reads a model's folder, which also holds the statistics of the corpus that it was trained on."""

    def __init__(self, folder: Path, language: Language) -> None:
        self.folder, self.language = folder, language
        described = json.loads((folder / DESCRIPTION).read_bytes())
        if described["format"] > FORMAT:
            raise InputError(
                f"{folder} was made by a newer costar. Upgrade costar, or run `costar acquire` again."
            )
        self.calibration = Calibration(described["calibration"])
        self.cut: float = described["cut"]
        self.groups: list[str] = described["feature_groups"]
        self._classifiers: dict[str, QuadraticSVC] = {}

    def classifier(self, view: str) -> QuadraticSVC:
        if view not in self._classifiers:
            self._classifiers[view] = QuadraticSVC.load(self.folder / f"{view}.npz")
        return self._classifiers[view]

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """The pairs that the user labelled, with their terms and `truth`."""
        return pq.ParquetFile(self.folder / VERDICTS).read().to_pandas()

    def score(self, instances: pa.Table) -> pa.Table:
        """Described instances, in order, with the `view` that scored each and its decision value, `score`."""
        views, rows = np.nonzero([is_scored_by(view, instances) for view in VIEWS])
        scores = np.empty(len(rows), np.float32)
        if len(rows):
            ids = FeatureIds(features_of(self.language, instances, self.folder))
            for number in np.unique(views):
                view, own = VIEWS[number], np.flatnonzero(views == number)
                for part in np.array_split(own, 1 + len(own) // _ROWS_IN_CACHE):
                    features = ids.matrix(groups_of(view, self.groups), rows[part])
                    scores[part] = self.classifier(view).decision_function(features)
        order = np.argsort(rows, kind="stable")
        if len(rows) > len(instances):
            instances = instances.take(rows[order])
        instances = instances.append_column("view", pa.array(VIEWS).take(views[order]))
        return instances.append_column("score", pa.array(scores[order]))

    def judge(self, scored: pa.Table) -> pa.Table:
        """Adds each pair's verdict to its scored instances, all of which must be there."""
        frame = scored.select([*PAIR, "source", "view", "score"]).to_pandas(strings_to_categorical=True)
        pairs, pair_rows = summarise_pairs(frame)
        truth = pairs[PAIR].merge(self.verdicts[[*PAIR, "truth"]], how="left", on=PAIR)["truth"]
        reviewed = truth.notna().to_numpy()
        probability = np.where(reviewed, truth > 0, self.calibration.probabilities(pairs))
        accepted = np.where(reviewed, truth > 0, (probability >= self.cut) & (pairs["source"] != NO_SOURCE))
        columns = {"probability": probability, "accepted": accepted, "reviewed": reviewed}
        for view in VIEWS:
            own = (frame["view"] == view).to_numpy()
            columns[f"{view}_score"] = np.full(len(pairs), np.nan, np.float32)
            np.fmax.at(columns[f"{view}_score"], pair_rows[own], frame["score"].to_numpy()[own])
        for name, values in columns.items():
            scored = scored.append_column(name, pa.array(values[pair_rows], from_pandas=True))
        return scored
