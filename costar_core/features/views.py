"""Which features each view has."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.mentions import VIEW_OF_SOURCE
from costar_core.features.context import context_features
from costar_core.features.corpus import corpus_features
from costar_core.features.encoding import Feature
from costar_core.features.lexical import lexical_features
from costar_core.features.surroundings import SURROUNDINGS
from costar_core.features.terms import Terms, analyse_together
from costar_core.features.usual_classes import usual_class_features
from costar_core.features.wordnet import wordnet_features
from costar_core.languages.language import Language

#: The source of an instance that is known by its terms alone.
NO_SOURCE = "none"

# Table 1 of the 2010 paper: WikiFeature and WebFeature.
PAPER_GROUPS = {
    "layout": ("lexical", "structure", "infobox"),
    "text": ("lexical", "pattern", "collocation", "noun classes"),
}
ADDED_GROUPS = (
    "shape",
    "kinds",
    "classes",
    "context",
    "surroundings",
    "behaviour",
    "heads",
    "agreement",
    "wordnet",
)
ALL_GROUPS = (*dict.fromkeys(PAPER_GROUPS["layout"] + PAPER_GROUPS["text"]), *ADDED_GROUPS)

#: What an instance knows from where it was found. The starter labels ship with these.
LOCAL_COLUMNS = pa.schema(
    [
        *((name, pa.string()) for name in ("parent", "child", "pattern", "patterns")),
        *((name, pa.string()) for name in ("hyponym_facts", "hypernym_facts", "pair_facts", *SURROUNDINGS)),
        *((name, pa.int32()) for name in ("places", "pattern_places")),
    ]
)


def groups_of(view: str, among: Collection[str] = ALL_GROUPS) -> list[str]:
    """The feature groups that a view uses."""
    return [group for group in (*PAPER_GROUPS[view], *ADDED_GROUPS) if group in among]


def is_in_view(instances: pa.Table, view: str) -> np.ndarray:
    """Which instances come from one of a view's sources."""
    sources = pa.array([source for source, owner in VIEW_OF_SOURCE.items() if owner == view])
    return pc.is_in(instances["source"], sources).to_numpy()


def as_seen_by(view: str, instances: pa.Table) -> pa.Table:
    """The instances, with those from outside the view reduced to what their terms alone give."""
    own = pa.array(is_in_view(instances, view))
    for name in ("source", *LOCAL_COLUMNS.names):
        column = pc.if_else(own, instances[name], NO_SOURCE if name == "source" else None)
        instances = instances.set_column(instances.schema.get_field_index(name), name, column)
    return instances


def features_of(language: Language, instances: pa.Table, statistics: Path) -> list[Feature]:
    """Every feature of instances that `statistics.describe` has described."""
    hyponyms = Terms(language, instances["hyponym"], instances["hyponym_key"])
    hypernyms = Terms(language, instances["hypernym"], instances["hypernym_key"])
    parents, children = Terms(language, instances["parent"]), Terms(language, instances["child"])
    analyse_together(hyponyms, hypernyms, parents, children)
    return [
        *lexical_features(hyponyms, hypernyms),
        *usual_class_features(hyponyms, hypernyms),
        *context_features(instances, hypernyms, parents, children),
        *corpus_features(instances, hypernyms),
        *wordnet_features(statistics, hyponyms, hypernyms),
    ]
