from itertools import product

import pyarrow as pa
import pytest

from costar_core.candidates.patterns import cued
from costar_core.languages import get_language

english = get_language("en")


def appositions(sentence):
    return [match for match in english.patterns(sentence, ()) if match.pattern.startswith("apposition")]


@pytest.mark.parametrize(
    ("sentence", "hyponyms", "hypernyms", "pattern"),
    [
        ("She met the English poet John Keats.", "John Keats", "English poet;poet", "before"),
        ("He read the novels Emma and Persuasion.", "Emma;Persuasion", "novel", "before"),
        ('They sang the song "Down by the Mill" twice.', "Down by the Mill", "song", "before"),
        ("We asked the historian Ann Lee of Yale.", "Ann Lee", "historian", "before"),
        ("We read the philosopher Philo of Larissa.", "Philo of Larissa", "philosopher", "before"),
        ("They came to support president Ann Lee.", "Ann Lee", "president", "before"),
        ("He wrote to fellow chemist Ann Lee.", "Ann Lee", "chemist", "before"),
        ("He met Ravens coach Ann Lee.", "Ann Lee", "Ravens coach;coach", "before"),
        ("She founded Acme, a company run by women.", "Acme", "company", "after"),
        ("They reached the city of Lyon.", "Lyon", "city", "of"),
        ("It links the islands of Skye, Mull and Iona.", "Skye;Mull;Iona", "island", "of"),
        ("Etna, a volcano in Sicily, erupted.", "Etna", "volcano;volcano in Sicily", "after"),
        ("In Leeds, a city, rents rose.", "Leeds", "city", "after"),
        ("He joined the Bank of Leeds, a company.", "Bank of Leeds", "company", "after"),
        ("They climbed Etna (a volcano) in May.", "Etna", "volcano", "in parentheses"),
        ("Cells make a protein called actin.", "actin", "protein", "called"),
        ("It holds organelles known as ribosomes.", "ribosome", "organelle", "called"),
        ("We drank a kind of tea called Oolong.", "Oolong", "tea", "called"),
    ],
)
def test_appositions(sentence, hyponyms, hypernyms, pattern):
    expected = product(hyponyms.split(";"), hypernyms.split(";"), [f"apposition {pattern}"])
    assert {match[:3] for match in appositions(sentence)} == set(expected)
    assert cued(pa.array([sentence]), english.matchers["appositions"])[0]


@pytest.mark.parametrize(
    "sentence",
    [
        "We saw the poet John Keats's house.",
        "He wanted to play Hamlet.",
        "They gave the poets Rome.",
        "It is the largest city of Peru.",
        "It is a province of Spain.",
        "She lives in the northern suburbs of Paris.",
        "In Japan, a law was passed.",
        "He married Ann, a daughter of Tom.",
        "He read Leaves, a collection of poems.",
        "The protein called actin is common.",
        "A critic called Emma a triumph.",
        "He met a friend of the king called Tom.",
    ],
)
def test_sentences_without_an_apposition(sentence):
    assert appositions(sentence) == []
