"""What an article's definition and categories say of the other pairs in it.

These are facts of the place, not counts on the corpus, so the starter labels carry them.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.coded import choice, coded, is_among
from costar_core.features.hashing import mix

#: The columns that `with_surroundings` adds, each with its name as a feature.
SURROUNDINGS = {
    "subject": "the article's subject is",
    "agreement": "the article's definition and categories share",
}
_AGREEMENTS = (None, "the head", "the kind", "a head twice", "a kind twice", "nothing")


def _groups(*ids: np.ndarray) -> np.ndarray:
    """Numbers the distinct combinations of ids, from 0."""
    combined = ids[0]
    for more in ids[1:]:
        combined = mix(combined) + more
    return np.unique(combined, return_inverse=True)[1]


def _total(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the sum of the values in its group."""
    return np.bincount(groups, values)[groups]


def _subjects(places: np.ndarray, kinds: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """For each place that has votes, a row of it with the kind that has most."""
    support = _total(_groups(places, kinds), votes)
    order = np.lexsort((kinds, -support, places))
    best = order[np.unique(places[order], return_index=True)[1]]
    return best[support[best] > 0]


def _agreement(own: pa.Table, is_definition: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """The position in `_AGREEMENTS` of what each definition or category shares with its page."""
    places, has_kind = own["place_id"].to_numpy(), own["hypernym_kind"].is_valid().to_numpy()

    def shared(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether both sources have the value on the page, and whether it is there twice at all."""
        groups = _groups(places, values)
        definitions, categories = _total(groups, is_definition), _total(groups, ~is_definition)
        return definitions * categories > 0, definitions + categories > 1

    head_in_both, head_twice = shared(own["head_id"].to_numpy())
    kind_in_both, kind_twice = shared(kinds)
    return np.select(
        [head_in_both, kind_in_both & has_kind, head_twice, kind_twice & has_kind], range(1, 5), 5
    )


def with_surroundings(mentions: pa.Table) -> pa.Table:
    """Adds `SURROUNDINGS` to whole articles' mentions, which have their identities."""
    sources = coded(mentions["source"])
    is_own = is_among(sources, "definition", "category")
    own = mentions.select(["place_id", "head_id", "kind_id", "hypernym_kind"]).filter(is_own)
    is_definition = is_among(sources, "definition")[is_own]
    kinds = own["kind_id"].fill_null(0).to_numpy()
    votes = np.where(is_definition, 3.0, 1.0) * own["hypernym_kind"].is_valid().to_numpy()
    subjects = own.take(_subjects(own["place_id"].to_numpy(), kinds, votes))
    subject = subjects["hypernym_kind"].take(pc.index_in(mentions["place_id"], subjects["place_id"]))
    agreement = np.zeros(len(mentions), np.int8)
    agreement[is_own] = _agreement(own, is_definition, kinds)
    return mentions.append_column("subject", subject).append_column(
        "agreement", choice(agreement, *_AGREEMENTS)
    )
