import unicodedata

import pyarrow as pa
import pytest

from costar_core.features.terms import Terms
from costar_core.features.usual_classes import usual_class_features
from costar_core.languages import get_language
from costar_core.languages.noun_kinds import usual_classes


def ties(code, *pairs):
    hyponyms, hypernyms = (
        Terms(get_language(code), pa.array([pair[side] for pair in pairs], pa.string())) for side in (0, 1)
    )
    return next(usual_class_features(hyponyms, hypernyms)).values.to_pylist()


@pytest.mark.parametrize(
    ("code", "hyponym", "hypernym", "tie"),
    [
        ("en", "Copper", "metal", "the hypernym"),
        ("en", "refined copper", "soft metal", "the hypernym's head"),
        ("en", "copper", "iron", "much what the hypernym is"),
        ("en", "copper", "composer", "something else"),
        ("en", "copper", "zxqv", "something else"),
        ("en", "zxqv", "metal", None),
        ("en", "", "", None),
        ("ja", "醤油", "調味料", "the hypernym"),
        ("ja", "薄口醤油", "伝統食品", "the hypernym's head"),
        ("ja", "醤油", "武将", "something else"),
    ],
)
def test_the_closest_tie_is_named(code, hyponym, hypernym, tie):
    assert ties(code, (hyponym, hypernym)) == [tie]


def test_a_pair_s_tie_is_the_same_in_any_company():
    pairs = [("violin", "instrument"), ("zxqv", "metal"), ("violin", "metal"), ("copper", "instrument")]
    assert ties("en", *pairs) == [ties("en", pair)[0] for pair in pairs]
    assert ties("en") == []


@pytest.mark.parametrize("code", ["ja", "en"])
def test_the_lexicon_is_in_the_form_that_terms_are_looked_up_in(code):
    entries = usual_classes(code)
    text = " ".join(word for key, classes in entries.items() for word in (key, *classes))
    assert text == unicodedata.normalize("NFKC", text).lower()
    assert all(classes and word not in classes for word, classes in entries.items())
