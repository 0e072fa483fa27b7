"""What an article's definition and categories say of the other pairs in it.

These are facts of the place, not counts on the corpus, so the starter labels carry them.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from costar_core.candidates.coded import choice, coded, is_among
from costar_core.features.hashing import mix

#: The columns that `with_surroundings` adds, each with its name as a feature.
SURROUNDINGS = {
    "subject": "the article's subject is",
    "agreement": "the article's definition and categories share",
}


def _groups(*ids: np.ndarray) -> np.ndarray:
    """Numbers the distinct combinations of ids, from 0."""
    combined = ids[0]
    for more in ids[1:]:
        combined = mix(combined) + more
    return pd.factorize(combined)[0].astype(np.uint64)


def _total(groups: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
    """For each row, the size of its group, or the sum of the values in it."""
    numbers = groups.astype(np.int64)
    return np.bincount(numbers, values)[numbers]


def _commonest(groups: np.ndarray, values: np.ndarray, votes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row, a row of its group with the value that has most votes, and that value's votes."""
    support = _total(_groups(groups, values), votes)
    order = np.lexsort((values, -support, groups))
    sizes = np.bincount(groups.astype(np.int64))
    best = order[np.cumsum(sizes) - sizes][groups]
    return best, support[best]


def _own_article(mentions: pa.Table, places: np.ndarray) -> dict[str, pa.Array]:
    sources = coded(mentions["source"])
    is_definition, is_category = is_among(sources, "definition"), is_among(sources, "category")
    is_own, has_kind = is_definition | is_category, mentions["hypernym_kind"].is_valid().to_numpy()
    kinds = mentions["kind_id"].fill_null(0).to_numpy()
    best, support = _commonest(places, kinds, (3.0 * is_definition + is_category) * has_kind)

    def shared(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether both sources have the value on the page, and whether it is there twice at all."""
        groups = _groups(places, values)
        definitions, categories = _total(groups, is_definition), _total(groups, is_category)
        return definitions * categories > 0, definitions + categories > 1

    (head_in_both, head_twice), (kind_in_both, kind_twice) = (
        shared(mentions["head_id"].to_numpy()),
        shared(kinds),
    )
    agreement = np.select(
        [~is_own, head_in_both, kind_in_both & has_kind, head_twice, kind_twice & has_kind], range(5), 5
    )
    return {
        "subject": mentions["hypernym_kind"].take(pa.array(best, mask=support == 0)),
        "agreement": choice(
            agreement, None, "the head", "the kind", "a head twice", "a kind twice", "nothing"
        ),
    }


def with_surroundings(mentions: pa.Table) -> pa.Table:
    """Adds `SURROUNDINGS` to whole articles' mentions, which have their identities."""
    places = _groups(mentions["place_id"].to_numpy())
    for name, column in _own_article(mentions, places).items():
        mentions = mentions.append_column(name, column)
    return mentions
