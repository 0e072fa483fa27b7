"""Features of the place where a pair was found: its tree, its sentence and its list."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.features.corpus import magnitude
from costar_core.features.encoding import Feature
from costar_core.features.hashing import distinct
from costar_core.features.lexical import flag
from costar_core.features.surroundings import SURROUNDINGS
from costar_core.features.terms import Terms

# The facts that are the papers' LF4 and SF1 to SF3. The rest go beyond the papers.
_STRUCTURE_FACTS = {"wrapper", "distance", "kind", "node"}
_FACT_OWNERS = {
    "hyponym_facts": "at the hyponym,",
    "hypernym_facts": "at the hypernym,",
    "pair_facts": "between the terms,",
}


def _fact_features(owner: str, column: pa.ChunkedArray) -> Iterator[Feature]:
    strings, rows = distinct(column)
    lists = pc.split_pattern(strings, "|")
    facts, fact_rows = distinct(lists.flatten())
    named = [fact.partition("=") for fact in facts.to_pylist()]
    names, name_rows = distinct(pa.array([name for name, _, _ in named], pa.string()))
    values = pa.array([value for _, _, value in named], pa.string())
    places = np.full((len(names), len(strings)), -1)
    places[name_rows[fact_rows], pc.list_parent_indices(lists).to_numpy()] = fact_rows
    for name, place in zip(names.to_pylist(), places, strict=True):
        if name:
            group = "structure" if name in _STRUCTURE_FACTS else "context"
            yield Feature(group, f"{owner} {name}", values.take(pa.array(place, mask=place < 0)), rows)


def _node_features(name: str, terms: Terms, hypernyms: Terms) -> Iterator[Feature]:
    is_there = pc.not_equal(terms.text, "")
    yield Feature("structure", name, pc.if_else(is_there, terms.keys, None), terms.rows)
    yield Feature("structure", f"the head of {name}", terms.head, terms.rows)
    yield Feature("kinds", f"the kind of {name}", terms.kind, terms.rows)
    echoes = terms.head_ids[terms.rows] == hypernyms.head_ids[hypernyms.rows]
    yield Feature("context", f"{name} has the hypernym's head", flag(echoes))


def context_features(
    instances: pa.Table, hypernyms: Terms, parents: Terms, children: Terms
) -> Iterator[Feature]:
    """The structure and pattern features of Table 1, and the extractors' other facts."""
    yield Feature("lexical", "found in", instances["source"])
    for column, owner in _FACT_OWNERS.items():
        yield from _fact_features(owner, instances[column])
    yield from _node_features("the node above the hyponym", parents, hypernyms)
    yield from _node_features("the node below the hypernym", children, hypernyms)

    for column, name in SURROUNDINGS.items():
        yield Feature("surroundings", name, instances[column])

    yield Feature("pattern", "the pattern", instances["pattern"])
    yield Feature("pattern", "the pair's other patterns", instances["patterns"])
    share = pc.divide(instances["pattern_places"].cast(pa.float64()), instances["places"])
    pattern_pmi = pc.round(pc.log2(pc.divide(share, instances["pattern_share"])))
    yield Feature("pattern", "the PMI of the pair and its pattern", pattern_pmi, counted=True)
    others = pc.subtract(instances["places"], 1)
    yield Feature("agreement", "other places with the pair, about", magnitude(others, most=4))
    several = pc.match_substring(instances["sources"], ",")
    yield Feature("agreement", "the sources that agree", pc.if_else(several, instances["sources"], None))
