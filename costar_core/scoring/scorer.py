"""Scores and explains any pair, from a finished run's folder alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from costar_core.database import connect, view_files
from costar_core.errors import InputError
from costar_core.features.statistics import open_statistics
from costar_core.features.views import NO_SOURCE, features_of, groups_of
from costar_core.languages import CODES, get_language
from costar_core.scoring.model import TRAINED_PAIRS, Model
from costar_core.scoring.pairs import (
    PAIR,
    complete_names,
    describe_outsiders,
    is_foreign,
    pair_language,
    resolve_pairs,
)
from costar_core.workspace.result_file import FILE_NAME, attach_result

_REASONS_OF_A_VIEW = 6
_FOUND = "FROM candidates SEMI JOIN asked USING (hyponym_id, hypernym_id) ORDER BY score DESC, source"
_MISSING = """
    SELECT min(hyponym) AS hyponym, min(hypernym) AS hypernym
    FROM asked ANTI JOIN found USING (hyponym_id, hypernym_id) GROUP BY hyponym_id, hypernym_id
"""
# The published table has the last word: it drops a cycle's weakest link, and adds derived pairs.
_PUBLISHED = """
    SELECT pairs.hyponym_id, pairs.hypernym_id, probability AS published,
        hyponym AS published_hyponym, hypernym AS published_hypernym
    FROM pairs JOIN result.relations USING (language, hyponym_key, hypernym_key)
"""


class Reason(NamedTuple):
    """A feature, and what it added to its view's decision value."""

    view: str
    words: str
    weight: float


class Evidence(NamedTuple):
    source: str
    document: str
    context: str
    url: str | None


@dataclass(frozen=True)
class Explanation:
    """A pair's verdict, and why."""

    language: str
    hyponym: str
    hypernym: str
    probability: float
    accepted: bool
    view_scores: dict[str, float]
    reasons: list[Reason]
    evidence: list[Evidence]


def candidate_files(result: Path, code: str) -> list[Path]:
    """The files with a language's scored candidates."""
    return sorted((result / "candidates").glob(f"{code}-*.parquet"))


class Scorer:
    """A pair that is no candidate is scored on what is known of its terms."""

    def __init__(self, result: Path) -> None:
        self.result = result
        folders = {code: result / "models" / code for code in CODES}
        self.models = {
            code: Model(folder, get_language(code)) for code, folder in folders.items() if folder.exists()
        }

    def _judge(self, code: str, typed: Sequence[tuple[str, str]]) -> tuple[pd.DataFrame, pa.Table]:
        """A verdict for each typed pair, in order, and the pairs' instances, the best first."""
        model = self.models[code]
        with connect() as db:
            attach_result(db, self.result / FILE_NAME, "result")
            view_files(db, "candidates", candidate_files(self.result, code))
            open_statistics(db, model.folder)
            asked = complete_names(db, resolve_pairs(db, model.language, typed))
            db.register("asked", asked)
            instances = db.sql(_FOUND).to_arrow_table()
            db.register("found", instances)
            if len(missing := db.sql(_MISSING).to_arrow_table()):
                bare = model.judge(model.score(describe_outsiders(db, model.language, missing)))
                instances = pa.concat_tables([instances, bare], promote_options="permissive")
            names = [*PAIR, "language", "hyponym_key", "hypernym_key", "probability", "source"]
            pairs = instances.select(names).to_pandas().drop_duplicates(PAIR)
            db.register("pairs", pairs.drop(columns="probability"))
            published = db.sql(_PUBLISHED).to_arrow_table().to_pandas()
        trained = pq.ParquetFile(model.folder / TRAINED_PAIRS).read().to_pandas()
        verdicts = asked.to_pandas()
        for known in (pairs, published, trained):
            verdicts = verdicts.merge(known, how="left", on=PAIR)
        return verdicts.assign(
            probability=verdicts["published"].fillna(verdicts["probability"]),
            accepted=verdicts["published"].notna(),
            is_candidate=verdicts["source"] != NO_SOURCE,
            was_trained_on=verdicts["was_taught"].notna(),
        ), instances

    def _language(self, hyponym: str, hypernym: str, stated: str | None) -> str:
        if code := pair_language(hyponym, hypernym, stated or "", list(self.models)):
            return code
        raise InputError(
            f"The pair {hyponym} ⊂ {hypernym} is marked as '{stated}', but the result has only "
            f"{' and '.join(self.models)}. Correct its language, or acquire from a corpus in that language."
        )

    def score(self, pairs: Sequence[tuple[str, str, str]]) -> pd.DataFrame:
        """A row for each (hyponym, hypernym, language or ""), in order.

        Its columns are `probability`, `accepted`, `is_candidate`, `was_trained_on`, and `is_foreign`
        for a pair that is no candidate and seems to be in a language that the result lacks.
        """
        columns = ["probability", "accepted", "is_candidate", "was_trained_on", "is_foreign"]
        codes = np.array([self._language(*pair) for pair in pairs])
        parts = []
        for code in np.unique(codes):
            rows = np.flatnonzero(codes == code).tolist()
            verdicts, _ = self._judge(code, [pairs[row][:2] for row in rows])
            # A full name lends its probability, but the pair as typed is not the published one.
            verdicts[["accepted", "is_candidate"]] &= ~verdicts[["is_completed"]].to_numpy()
            foreign = np.array([is_foreign(*pairs[row], code) for row in rows])
            verdicts["is_foreign"] = foreign & ~verdicts["is_candidate"]
            parts.append(verdicts[columns].set_axis(rows))
        return pd.concat(parts).sort_index() if parts else pd.DataFrame(columns=columns)

    def explain(self, hyponym: str, hypernym: str, language: str | None = None) -> Explanation:
        """The verdict on a pair, with each view's score and the features that weighed most."""
        code = self._language(hyponym, hypernym, language)
        verdicts, instances = self._judge(code, [(hyponym, hypernym)])
        rows = instances.to_pylist()
        best = {row["view"]: number for number, row in reversed(list(enumerate(rows)))}
        verdict = verdicts.iloc[0]
        # A pair's instances may spell its terms otherwise than the result does.
        lower, upper = (
            verdict[f"published_{side}"] if verdict["accepted"] else rows[0][side]
            for side in ("hyponym", "hypernym")
        )
        return Explanation(
            language=code,
            hyponym=lower,
            hypernym=upper,
            probability=float(verdict["probability"]),
            accepted=bool(verdict["accepted"]),
            view_scores={view: rows[number]["score"] for view, number in sorted(best.items())},
            reasons=[
                reason
                for view, number in sorted(best.items())
                for reason in _reasons(self.models[code], view, instances.slice(number, 1))
            ],
            evidence=[
                Evidence(row["source"], row["document"], row["context"], row["url"])
                for row in rows
                if row["source"] != NO_SOURCE
            ],
        )


def _reasons(model: Model, view: str, instance: pa.Table) -> list[Reason]:
    groups = groups_of(view, model.groups)
    features = features_of(model.language, instance, model.folder)
    by_id = {int(feature.ids()[0]): feature for feature in features if feature.group in groups}
    weights = model.classifier(view).contributions([number for number in by_id if number])
    heaviest = sorted(weights, key=lambda number: -abs(weights[number]))[:_REASONS_OF_A_VIEW]
    return [Reason(view, by_id[number].words(0), weights[number]) for number in heaviest]
