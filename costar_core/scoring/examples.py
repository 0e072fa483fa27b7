"""Labelled and common instances, arranged as the views and channels of a co-training problem.

A language's examples are described instances, a pair's rows together, with these columns of the pair:

- `role`: "random" or "hard" for labels to train on, of which only random ones are measured or calibrated
  on; "automatic"; "audit" and "test", which are never trained on; "genuine", "virtual" and "translated"
  for unlabelled pairs that channels carry.
- `truth` (1, -1, or 0), the `label_view` and `page` that the label came from, its sampling `weight`, and
  whether it `is_users`.
- `automatic`: the label that the pair could be given automatically. Such a pair is "spare" if it has no
  other role.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_matrix, vstack

from costar_core.candidates.mentions import VIEWS
from costar_core.features.encoding import FeatureIds, without_counted
from costar_core.features.hashing import hash_strings, mix
from costar_core.features.views import ALL_GROUPS, as_seen_by, features_of, groups_of, is_in_view
from costar_core.languages.language import Language
from costar_core.learning.problem import Channel, View
from costar_core.scoring.pairs import PAIR

FOLDS = 5
TRAINING_ROLES = ("random", "hard", "automatic")
UNLABELLED_ROLES = ("genuine", "virtual", "translated", "spare")
_MASKED_SHARE = 0.2
_BATCH = 75_000
_C = 0.001


@dataclass(frozen=True)
class Recipe:
    """How examples become views. The default is the product's."""

    groups: tuple[str, ...] = ALL_GROUPS
    #: Whether each view starts from both views' labels, as in B2 and Co-STAR*.
    shares_labels: bool = True
    #: Whether the automatic labels are shared too, as in section 6 of the 2010 paper.
    shares_automatic_labels: bool = False
    #: The names of features to leave out of their groups.
    without: tuple[str, ...] = ()
    views: tuple[str, ...] = VIEWS
    #: The weight of a label for a pair that only the other view holds. At 1 it blurs the view's own.
    borrowed_weight: float = 0.15
    seed: int = 0
    C: float = _C


def has_role(examples: pa.Table, roles: Collection[str]) -> np.ndarray:
    """Which examples have one of the roles."""
    return pc.is_in(examples["role"], pa.array(roles, pa.string())).to_numpy()


def folds_of(examples: pa.Table) -> np.ndarray:
    """Each example's fold. A page's labels share one, since siblings would leak."""
    return (hash_strings(examples["page"]) % np.uint64(FOLDS)).astype(int)


def with_automatic_labels(examples: pa.Table) -> pa.Table:
    """The examples, with the automatic labels given to the text view."""
    is_automatic = pc.not_equal(examples["automatic"], 0)
    for name, value in {"role": "automatic", "label_view": "text", "truth": examples["automatic"]}.items():
        column = pc.if_else(is_automatic, value, examples[name])
        examples = examples.set_column(examples.schema.get_field_index(name), name, column)
    return examples


def labelled_in(view: str, examples: pa.Table) -> np.ndarray:
    """Labels that name the view, or name none and are among its candidates."""
    named = examples["label_view"].fill_null("")
    return pc.equal(named, view).to_numpy() | (pc.equal(named, "").to_numpy() & is_in_view(examples, view))


def is_row_of(view: str, examples: pa.Table) -> np.ndarray:
    """Marks a view's instances of each pair (one is enough for an unlabelled pair), or else any one."""
    pairs = examples.select(PAIR).to_pandas().assign(own=is_in_view(examples, view))
    has_own = pairs.groupby(PAIR, sort=False)["own"].transform("any")
    is_first = ~pairs.duplicated([*PAIR, "own"])
    is_kept = (pairs["own"] == has_own) & (is_first | (has_own & ~has_role(examples, UNLABELLED_ROLES)))
    return is_kept.to_numpy()


def rows_of_view(view: str, examples: pa.Table) -> pa.Table:
    """The examples of `is_row_of`. Those from outside the view keep their terms alone."""
    rows = examples.filter(is_row_of(view, examples))
    return as_seen_by(view, rows.append_column("found_in", rows["source"]))


def encode_views(
    language: Language, rows: Mapping[str, pa.Table], statistics: Path, recipe: Recipe
) -> dict[str, csr_matrix]:
    """The features of each view's rows. Views have the same pairs, so a batch of all analyses a term once."""
    batches: dict[str, list[csr_matrix]] = {view: [] for view in rows}
    for start in range(0, max(1, *map(len, rows.values())), _BATCH):
        parts = [own.slice(start, _BATCH) for own in rows.values()]
        features = features_of(language, pa.concat_tables(parts).combine_chunks(), statistics)
        ids = FeatureIds(feature for feature in features if feature.name not in recipe.without)
        for view, ends in zip(rows, pairwise(np.cumsum([0, *map(len, parts)])), strict=True):
            batches[view].append(ids.matrix(groups_of(view, recipe.groups), np.arange(*ends)))
    return {view: vstack(own, format="csr") for view, own in batches.items()}


def training_labels(view: str, rows: pa.Table, recipe: Recipe) -> np.ndarray:
    """The label that the view may train on for each row, or 0."""
    is_shared = recipe.shares_automatic_labels | ~has_role(rows, ["automatic"])
    allowed = labelled_in(view, rows) | (recipe.shares_labels & is_shared)
    return (rows["truth"].to_numpy() * (has_role(rows, TRAINING_ROLES) & allowed)).astype(np.int8)


def build_view(code: str, view: str, rows: pa.Table, features: csr_matrix, recipe: Recipe) -> View:
    """The view of `rows_of_view`, with the first fold's pages held out."""
    labels = training_labels(view, rows, recipe)
    in_first_fold = (folds_of(rows) == 0) & ~has_role(rows, ["automatic"])
    if len(set(labels[~in_first_fold]) - {0}) < 2:  # too few pages to spare any
        in_first_fold[:] = False
    held_out = in_first_fold & has_role(rows, ["random"]) & labelled_in(view, rows)
    labels[in_first_fold & ~held_out] = 0

    draws = mix(mix(rows["hyponym_id"].to_numpy() + np.uint64(recipe.seed)) + rows["hypernym_id"].to_numpy())
    masked = (draws % np.uint64(1000) < 1000 * _MASKED_SHARE) & has_role(rows, TRAINING_ROLES) & ~held_out
    features = without_counted(features, masked)
    is_borrowed = pc.not_equal(rows["source"], rows["found_in"]).to_numpy() & has_role(rows, TRAINING_ROLES)
    weights = np.where(is_borrowed, recipe.borrowed_weight, 1)
    instances = rows.select(["hyponym", "hypernym", *PAIR])
    return View(code, view, features, instances, labels, held_out, recipe.C, weights)


def row_numbers(rows: pa.Table, roles: Collection[str]) -> pd.DataFrame:
    """The `row` of each pair with one of the roles."""
    pairs = rows.select(PAIR).to_pandas().assign(row=np.arange(len(rows)))
    return pairs[has_role(rows, roles)]


def common_channel(left: int, right: int, left_rows: pa.Table, right_rows: pa.Table) -> Channel:
    """Co-STAR's channel between a language's two views: the identity on the common instances."""
    roles = ("genuine", "virtual")
    links = row_numbers(left_rows, roles).merge(row_numbers(right_rows, roles), on=PAIR)
    return Channel(left, right, links["row_x"].to_numpy(), links["row_y"].to_numpy())


def dictionary_channel(
    left: int, right: int, left_rows: pa.Table, right_rows: pa.Table, dictionary: pd.DataFrame
) -> Channel:
    """The channel between two languages' views. The dictionary pairs `PAIR` with `other_` `PAIR`."""

    def candidates(rows: pa.Table) -> pd.DataFrame:
        numbers = row_numbers(rows, UNLABELLED_ROLES)
        return numbers[pc.equal(rows["source"], rows["found_in"]).to_numpy()[numbers["row"]]]

    links = (
        candidates(left_rows).merge(dictionary, on=PAIR).merge(candidates(right_rows).add_prefix("other_"))
    )
    links = links.sort_values(["row", "other_row"])
    return Channel(left, right, links["row"].to_numpy(), links["other_row"].to_numpy(), bilingual=True)
