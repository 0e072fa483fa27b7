"""Puts every language's examples together as one co-training problem."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from costar_core.errors import InputError
from costar_core.languages import get_language
from costar_core.learning.cotraining import train
from costar_core.learning.metrics import average_precision
from costar_core.learning.problem import Channel, Problem, View
from costar_core.pipeline.labelling import EXAMPLES
from costar_core.pipeline.translations import instance_dictionary_file
from costar_core.scoring.examples import (
    TRAINING_ROLES,
    Recipe,
    build_view,
    common_channel,
    dictionary_channel,
    encode_views,
    has_role,
    is_row_of,
    rows_of_view,
    with_automatic_labels,
)
from costar_core.scoring.pairs import PAIR
from costar_core.workspace.cache import Counts

_FEWEST_AUTOMATIC_LABELS = 100
_LEAST_GAIN = 0.002  # in average precision
_LABEL_COLUMNS = [
    *("hyponym", "hypernym", *PAIR, "source", "sources", "found_in"),
    *("role", "truth", "label_view", "page", "weight", "is_users"),
]


@dataclass(frozen=True)
class Examples:
    """Where a language's examples and statistics are."""

    code: str
    folder: Path
    statistics: Path

    def read(self) -> pa.Table:
        return pq.ParquetFile(self.folder / EXAMPLES).read()


class _Built(NamedTuple):
    view: View
    rows: pa.Table
    #: The view's own features are masked at random, which a measured row's must not be.
    unmasked: sparse.csr_matrix


def _build_views(language: Examples, examples: pa.Table, recipe: Recipe) -> dict[str, _Built]:
    rows = {name: rows_of_view(name, examples) for name in recipe.views}
    features = encode_views(get_language(language.code), rows, language.statistics, recipe)
    return {
        name: _Built(build_view(language.code, name, own, features[name], recipe), own, features[name])
        for name, own in rows.items()
    }


def _narrowed(built: _Built, enlarged: pa.Table, examples: pa.Table, recipe: Recipe) -> _Built:
    """The view of some examples, with the features that were built for it with more labels."""
    code, name = built.view.language, built.view.name
    rows = rows_of_view(name, examples)
    features = built.unmasked[is_row_of(name, examples)[is_row_of(name, enlarged)]]
    return _Built(build_view(code, name, rows, features, recipe), rows, features)


def _gain_of_automatic_labels(view: View, rows: pa.Table) -> float:
    """What they add to the average precision on the held-out labels."""
    trained = np.flatnonzero((view.labels != 0) & ~view.held_out)
    if not view.held_out.any():
        return 0
    with_them = train(view, trained, view.labels[trained])
    without_them = with_them.without(has_role(rows, ["automatic"])[trained])
    truth, features = view.labels[view.held_out], view.features[view.held_out]
    after, before = (
        average_precision(truth, classifier.decision_function(features))
        for classifier in (with_them, without_them)
    )
    return after - before


def _views_of(language: Examples, tries_automatic: bool, recipe: Recipe, counts: Counts) -> list[_Built]:
    """A language's views, with the automatic labels if they raise the held-out score."""
    examples = language.read()
    _check_labels(language, examples)
    offered = int(np.count_nonzero(examples["automatic"].to_numpy()))
    if not tries_automatic or offered < _FEWEST_AUTOMATIC_LABELS:
        return list(_build_views(language, examples, recipe).values())
    enlarged = with_automatic_labels(examples)
    built = _build_views(language, enlarged, recipe)
    if _gain_of_automatic_labels(built["text"].view, built["text"].rows) > _LEAST_GAIN:
        counts[f"{language.code}: automatic labels"] = offered
        return list(built.values())
    counts[f"skipped: automatic labels that didn't raise the held-out score ({language.code})"] = offered
    return [_narrowed(own, enlarged, examples, recipe) for own in built.values()]


def _channels(built: Sequence[_Built], dictionary: Path | None) -> Iterator[Channel]:
    """Between each language's views, and then between two languages' views of one name."""
    pairs = list(combinations(enumerate(built), 2))
    for (left, one), (right, other) in pairs:
        if one.view.language == other.view.language:
            yield common_channel(left, right, one.rows, other.rows)
    for (left, one), (right, other) in pairs:
        if dictionary and one.view.name == other.view.name:
            file = instance_dictionary_file(dictionary, one.view.language, other.view.language)
            yield dictionary_channel(left, right, one.rows, other.rows, pd.read_parquet(file))


def _check_labels(language: Examples, examples: pa.Table) -> None:
    if len(examples["truth"].filter(has_role(examples, TRAINING_ROLES)).unique()) < 2:
        raise InputError(
            f"The corpus has {get_language(language.code).name} candidates, but there are no labels of both "
            "answers in that language. Give some with --labels, or turn starter_labels on."
        )


def rows_file(problem: Path, view: View) -> Path:
    """Where a view's labelled rows are, each with its number in the view as `row`."""
    return problem / f"{view.language}-{view.name}.parquet"


def unmasked_file(problem: Path, view: View) -> Path:
    """Where all the features of those rows are."""
    return rows_file(problem, view).with_suffix(".npz")


def assemble_problem(
    folder: Path,
    languages: tuple[Examples, ...],
    dictionary: Path | None,
    tries_automatic_labels: bool,
    recipe: Recipe,
) -> Counts:
    """Saves the problem, with automatic labels in each language where they raise the held-out score."""
    counts: Counts = {}
    built = [
        own for language in languages for own in _views_of(language, tries_automatic_labels, recipe, counts)
    ]
    channels = [channel for channel in _channels(built, dictionary) if len(channel.left_rows)]
    Problem([own.view for own in built], channels).save(folder)
    for view, rows, unmasked in built:
        labelled = np.flatnonzero(rows["truth"].to_numpy())
        numbered = rows.select(_LABEL_COLUMNS).take(labelled).append_column("row", pa.array(labelled))
        pq.write_table(numbered, rows_file(folder, view), compression="lz4", use_dictionary=False)
        sparse.save_npz(unmasked_file(folder, view), unmasked[labelled], compressed=False)
    counts["links between languages"] = sum(len(c.left_rows) for c in channels if c.bilingual)
    return counts
