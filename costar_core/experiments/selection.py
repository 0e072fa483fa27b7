"""Which of a language's examples a system learns from, and which it is tested on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.features.hashing import mix
from costar_core.features.views import NO_SOURCE, is_in_view
from costar_core.languages import get_language
from costar_core.pipeline.problem import Examples
from costar_core.scoring.examples import (
    TRAINING_ROLES,
    UNLABELLED_ROLES,
    folds_of,
    has_role,
    labelled_in,
    with_automatic_labels,
)
from costar_core.scoring.pairs import PAIR
from costar_core.scoring.starter_labels import read_starter_labels

#: Where the papers look for candidates.
PAPER_SOURCES = ("layout", "pattern")
FALSE_TO_TRUE = 4  # among automatic labels

_HELD_OUT_FOLD, _TEST_FOLD = 0, 1


@dataclass(frozen=True)
class Selection(Examples):
    """A language's examples as one system sees them. The default is the labels alone."""

    #: The roles of the unlabelled pairs that channels may carry.
    unlabelled: tuple[str, ...] = ()
    #: Whether to keep the starter labels of the sources that the papers lack.
    every_source: bool = False
    #: Keep only this view's labels.
    only_view: str | None = None
    most_labels: int | None = None
    #: The examples whose automatic labels take the place of the text view's own.
    automatic_from: Examples | None = None
    #: Other languages whose labels are translated, each with its instance dictionary into this one.
    translated_from: tuple[tuple["Selection", Path], ...] = ()
    #: Whether to set test pairs aside when the user gave none.
    is_tested: bool = True
    seed: int = 0

    def read(self) -> pa.Table:
        examples = super().read()
        is_beyond = _is_beyond_the_papers(self.code, examples)
        is_kept = self.every_source | ~is_beyond
        if self.is_tested:
            examples = _with_test_pairs(examples, is_beyond)
        if self.only_view:
            is_own = np.where(
                has_role(examples, UNLABELLED_ROLES),
                is_in_view(examples, self.only_view),
                labelled_in(self.only_view, examples),
            )
            is_kept &= is_own | has_role(examples, ["test"])
        if self.automatic_from:
            examples = _with_automatic_text_labels(examples, is_kept, self.automatic_from.read(), self.seed)
        else:
            examples = examples.filter(is_kept)
        if self.most_labels is not None:
            is_given = _is_trained_on(examples)
            examples = examples.filter(~is_given | _draw(examples, is_given, self.most_labels, self.seed))
        for other, dictionary in self.translated_from:
            examples = _with_translated_labels(examples, other.read(), pd.read_parquet(dictionary))
        return examples.filter(~has_role(examples, UNLABELLED_ROLES) | has_role(examples, self.unlabelled))


def _ids(examples: pa.Table) -> np.ndarray:
    return mix(examples["hyponym_id"].to_numpy()) + examples["hypernym_id"].to_numpy()


def _is_among(examples: pa.Table, others: pa.Table) -> np.ndarray:
    return np.isin(_ids(examples), _ids(others))


def _assign(examples: pa.Table, where: np.ndarray, **values: object) -> pa.Table:
    for name, value in values.items():
        column = pc.if_else(where, value, examples[name]).cast(examples[name].type)
        examples = examples.set_column(examples.schema.get_field_index(name), name, column)
    return examples


def _is_trained_on(examples: pa.Table) -> np.ndarray:
    return has_role(examples, TRAINING_ROLES) & (folds_of(examples) != _HELD_OUT_FOLD)


def _is_beyond_the_papers(code: str, examples: pa.Table) -> np.ndarray:
    """The starter labels of pairs that only a definition, an apposition, a category or a table suggests."""
    is_starter = has_role(examples, TRAINING_ROLES) & ~examples["is_users"].to_numpy()
    starter = read_starter_labels(get_language(code), bool(is_starter.any()))
    within = starter.filter(pc.is_in(starter["source"], pa.array([*PAPER_SOURCES, NO_SOURCE])))
    return is_starter & ~_is_among(examples, within)


def _with_test_pairs(examples: pa.Table, is_beyond: np.ndarray) -> pa.Table:
    """Without test labels, one fold's random labels are the test, and its others are never trained on."""
    if has_role(examples, ["test"]).any():
        return examples
    on_test_pages = has_role(examples, TRAINING_ROLES) & (folds_of(examples) == _TEST_FOLD)
    is_test = on_test_pages & has_role(examples, ["random"]) & ~is_beyond
    return _assign(_assign(examples, on_test_pages, role="audit"), is_test, role="test")


def _draw(examples: pa.Table, among: np.ndarray, size: int, seed: int) -> np.ndarray:
    """A seeded sample of pairs. It holds every smaller one, and takes hard labels after the random ones."""
    ids = _ids(examples)
    order = np.lexsort((mix(mix(ids) + np.uint64(seed)), has_role(examples, ["hard"])))
    return among & np.isin(ids, pd.unique(ids[order[among[order]]])[:size])


def _with_automatic_text_labels(
    examples: pa.Table, is_kept: np.ndarray, offered: pa.Table, seed: int
) -> pa.Table:
    """Section 6 of the 2010 paper. The text view's held-out labels stay, as its development set did."""
    offered = offered.filter(
        (offered["automatic"].to_numpy() != 0)
        & pc.is_in(offered["source"], pa.array(PAPER_SOURCES)).to_numpy()
        & ~_is_among(offered, examples.filter(examples["truth"].to_numpy() != 0))
    )
    is_true = offered["automatic"].to_numpy() > 0
    ids = _ids(offered)
    size = min(len(np.unique(ids[is_true])), len(np.unique(ids[~is_true])) // FALSE_TO_TRUE)
    chosen = offered.filter(
        _draw(offered, is_true, size, seed) | _draw(offered, ~is_true, FALSE_TO_TRUE * size, seed)
    )
    is_replaced = (_is_trained_on(examples) & labelled_in("text", examples)) | _is_among(examples, chosen)
    parts = [examples.filter(is_kept & ~is_replaced), with_automatic_labels(chosen)]
    return pa.concat_tables(parts, promote_options="default")


def _with_translated_labels(examples: pa.Table, other: pa.Table, dictionary: pd.DataFrame) -> pa.Table:
    """TRAN: an unlabelled pair takes the label that most of its translations are trained on."""
    labels = other.filter(_is_trained_on(other)).select([*PAIR, "truth"]).to_pandas().drop_duplicates()
    votes = labels.merge(dictionary, on=PAIR).groupby([f"other_{name}" for name in PAIR], as_index=False)
    totals = votes["truth"].sum().set_axis([*PAIR, "votes"], axis="columns")
    is_open = has_role(examples, UNLABELLED_ROLES)
    for truth in (1, -1):
        given = pa.Table.from_pandas(totals[np.sign(totals["votes"]) == truth])
        where = is_open & _is_among(examples, given)
        examples = _assign(examples, where, role="automatic", label_view="layout", truth=truth)
    return examples
