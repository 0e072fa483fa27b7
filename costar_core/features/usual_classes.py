"""What a model-labelled lexicon says that a word usually is: copper is a metal, an element, a material."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.features.corpus import magnitude
from costar_core.features.encoding import Feature
from costar_core.features.terms import Terms
from costar_core.languages import get_language
from costar_core.languages.noun_kinds import usual_classes

_MOST_CLASSES = 12
# A class's later classes are its roles, which its members don't inherit.
_INHERITED_CLASSES = 4
_CLASSES_OF_A_HYPERNYM = 3
_TIES = pa.array(
    [
        "the hypernym",
        "the hypernym's head",
        "a kind of the hypernym's head",
        "much what the hypernym is",
        "something else",
    ]
)


class _Lexicon:
    """Words and classes by number. -1 stands for none, and finds an empty last row in every array."""

    def __init__(self, code: str) -> None:
        entries = {word: classes[:_MOST_CLASSES] for word, classes in usual_classes(code).items()}
        self.words = pa.array(entries, pa.string())
        listed = pa.array([name for classes in entries.values() for name in classes], pa.string())
        names = Terms(get_language(code), listed)
        self.names = pc.unique(pa.concat_arrays([names.text, _lower(names.head)]))
        sizes = np.array([*map(len, entries.values()), 0])
        self.classes = np.full((len(sizes), _MOST_CLASSES), -1, np.int32)
        self.classes[np.arange(_MOST_CLASSES) < sizes[:, None]] = names.rows
        self.heads = np.append(_find(names.head, self.names), -1)[self.classes]
        #: For each class, the word that it is, or failing that its head is.
        self.word_of_class = np.append(self.word_of(names), -1)
        #: For each head of a class, how many words have it.
        self.members = np.append(np.bincount(self.heads[self.heads >= 0], minlength=len(self.names)), 0)

    def word_of(self, terms: Terms) -> np.ndarray:
        whole = _find(terms.text, self.words)
        return np.where(whole >= 0, whole, _find(terms.head, self.words))


_lexicon = cache(_Lexicon)


def _lower(texts: pa.Array) -> pa.Array:
    return pc.utf8_lower(texts.fill_null(""))


def _find(texts: pa.Array, among: pa.Array) -> np.ndarray:
    return pc.index_in(_lower(texts), among).fill_null(-1).to_numpy()


def _holds(lists: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return (lists == wanted[:, None]).any(axis=1) & (wanted >= 0)


def _ties(
    lexicon: _Lexicon, lower: np.ndarray, upper: np.ndarray, name: np.ndarray, head: np.ndarray
) -> np.ndarray:
    """For pairs of words, with the hypernym and its head as classes, their closest tie among `_TIES`."""
    classes, heads = lexicon.classes[lower], lexicon.heads[lower]
    inherited = lexicon.heads[lexicon.word_of_class[classes], :_INHERITED_CLASSES]
    shared = sum(_holds(heads, column) for column in lexicon.heads[upper].T)
    ties = [
        _holds(classes, name),
        _holds(heads, head),
        _holds(inherited.reshape(len(lower), _MOST_CLASSES * _INHERITED_CLASSES), head),
        np.greater(shared, 1),
    ]
    return np.select(ties, range(len(ties)), len(ties))


def usual_class_features(hyponyms: Terms, hypernyms: Terms) -> Iterator[Feature]:
    """How the lexicon ties the terms, and what it says of the hypernym."""
    lexicon = _lexicon(hyponyms.language.code)
    if not len(lexicon.words):
        return
    lower, upper = lexicon.word_of(hyponyms)[hyponyms.rows], lexicon.word_of(hypernyms)
    name, head = _find(hypernyms.text, lexicon.names), _find(hypernyms.head, lexicon.names)
    is_known = lower >= 0
    above = hypernyms.rows[is_known]
    ties = np.zeros(len(lower), np.int64)
    ties[is_known] = _ties(lexicon, lower[is_known], upper[above], name[above], head[above])
    tie = _TIES.take(pa.array(ties, mask=~is_known))
    yield Feature("classes", "by the lexicon, the hyponym is usually", tie)

    members = magnitude(pa.array(lexicon.members[head])).fill_null(0)
    yield Feature("classes", "the lexicon's words under the hypernym's head, about", members, hypernyms.rows)
    for column in lexicon.classes[upper, :_CLASSES_OF_A_HYPERNYM].T:
        classes = lexicon.names.take(pa.array(column, mask=column < 0))
        yield Feature("classes", "by the lexicon, the hypernym is usually", classes, hypernyms.rows)
