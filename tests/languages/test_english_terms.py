import subprocess
import sys

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costar_core.languages import get_language

english = get_language("en")


def key(term):
    return english.keys(pa.array([term]))[0].as_py()


@pytest.mark.parametrize("role", ["unknown", "class"])
@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Films", "film"),
        ("Short films", "short film"),
        ("French films", "French film"),
        ("Rivers of France", "river of France"),
        ("Films directed by John Ford", "film directed by John Ford"),
        ("bacteria", "bacterium"),
        ("leaves", "leaf"),
        ("People", "person"),
        ("churches", "church"),
        ("alkyl sulfoxides", "alkyl sulfoxide"),
        ("antibiotics", "antibiotic"),
        ("Ｆｉｌｍｓ  (silent (mostly))", "film"),
        ("iron(III) oxides", "iron(III) oxide"),
    ],
)
def test_a_common_noun_is_singular_on_its_head(text, term, role):
    assert english.term(text, role) == term


@pytest.mark.parametrize("role", ["unknown", "class"])
@pytest.mark.parametrize(
    "text",
    [
        *("species", "series", "physics", "news", "virus", "analysis", "glass", "Homo sapiens"),
        *(
            "Beatles",
            "United States",
            "Athens",
            "Wales",
            "Bill Gates",
            "Britney Spears",
            "The Birds",
            "China",
        ),
    ],
)
def test_names_and_singulars_are_left_as_written(text, role):
    assert english.term(text, role) == text


def test_the_role_decides_what_the_spelling_cannot():
    assert english.term("Animals (album)", "name") == english.term('"Animals"') == "Animals"
    assert english.term("National Parks") == "National Parks"
    assert english.term("National Parks", "class") == "national park"
    assert english.term("Americans", "class") == "American"
    assert english.term("CPUs", "class") == "CPU"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Film", "film"),
        ("Kyōto", "Kyoto"),
        ("The Beatles", "Beatles"),
        ("St. Louis", "St Louis"),
        ("science-fiction film", "science fiction film"),
        ("colour", "color"),
        ("Cox’s Cave", "Cox's Cave"),
    ],
)
def test_spelling_variants_share_a_key(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Animals", "animal"), ("C++", "C"), ("The Wall", "wall"), ("Web 2.0", "Web 20")]
)
def test_different_terms_have_different_keys(one, other):
    assert key(one) != key(other)


def test_readings_start_with_the_literal_one():
    assert english.readings("Animals") == ["Animals", "animal"]
    assert english.readings("Athens")[0] == "Athens"
    assert english.readings("Carbamates") == ["Carbamates", "Carbamate"]
    assert "film" in english.readings("FILMS")
    assert "work" in english.readings("Major works")
    assert english.readings(" ") == []


@given(st.text("AaSsei ()\",:-'.é", max_size=16) | st.text(max_size=16))
def test_what_was_typed_finds_its_term_in_every_role(text):
    for role in ("name", "class", "unknown"):
        term = english.term(text, role)
        assert term == " ".join(term.split())
        assert not term or term in english.readings(text)


@pytest.mark.parametrize(
    ("heading", "bare", "wrapper"),
    [
        ("Notable fruits", "fruits", "notable X"),
        ("Famous Copenhageners", "Copenhageners", "famous X"),
        ("List of other songbirds", "songbirds", "list of other X"),
        ("List of rivers: A", "rivers", "list of X: A-Z"),
        ("Players of note", "Players", "X of note"),
        ("Major League Baseball", "Major League Baseball", ""),
        ("Key West", "Key West", ""),
    ],
)
def test_wrappers_come_off_classes_but_not_off_names(heading, bare, wrapper):
    assert english.unwrap(heading) == (bare, wrapper)


def test_apparatus_and_empty_hypernyms():
    assert all(map(english.is_apparatus, ["See also", "External Links", "Notes and references"]))
    assert not any(map(english.is_apparatus, ["Energy sources", "Railway links", "Films"]))
    assert all(map(english.is_empty_hypernym, ["Other", "thing", "Examples", "F"]))
    assert not english.is_empty_hypernym("given name")


@pytest.mark.parametrize(
    ("heading", "classes"),
    [
        ("Rivers and lakes", ["river", "lake"]),
        ("Cities, towns and villages in Peru", ["city in Peru", "town in Peru", "village in Peru"]),
        ("Trinidad and Tobago", []),
        ("Film and television roles", []),
        ("Books by poets and critics", []),
    ],
)
def test_joined_classes(heading, classes):
    assert english.joined_classes(heading) == classes


@pytest.mark.parametrize(
    ("title", "hypernym", "detailed"),
    [
        ("Turkey", "city", "city in Turkey"),
        ("Anton Chekhov", "play", "play by Anton Chekhov"),
        ("Botswana", "district", "district of Botswana"),
        ("Science fiction", "novel", ""),
        ("France", "novel", ""),
        ("Anton Chekhov", "museum", ""),
        ("Turkey", "export", ""),
    ],
)
def test_a_detailed_hypernym_is_given_only_where_it_is_natural(title, hypernym, detailed):
    assert english.detailed_hypernym(title, hypernym) == detailed


def test_morphemes_mark_the_head_and_tell_names_from_common_nouns():
    words, tags, heads = english.morphemes(["long river of France", "Short Films", "film directed by Ford"])
    assert words[0].as_py() == ["long", "river", "of", "france"]
    assert tags[0].as_py() == ["adjective", "noun", "preposition", "proper"]
    assert tags[1].as_py() == ["capitalised", "capitalised"]
    assert heads.to_pylist() == [1, 1, 0]


@given(st.lists(st.text("abof ,A\né", max_size=12), max_size=5))
def test_a_terms_morphemes_do_not_depend_on_the_others(terms):
    together = [column.to_pylist() for column in english.morphemes(terms)]
    for term, words, tags, head in zip(terms, *together, strict=True):
        assert [column[0].as_py() for column in english.morphemes([term])] == [words, tags, head]
        assert 0 <= head < len(words) == len(tags)


def test_letters_count_only_in_text_that_is_mostly_latin():
    assert english.letters("Kyoto (京都) is old.") == 10
    assert english.letters("京都はNHKで紹介された。") == english.letters("Москва и BBC") == 0
    assert english.letters("a" * 5000) == 2000


def test_the_packages_that_hold_the_word_lists_are_never_imported():
    code = (
        "import sys; from costar_core.languages import get_language;"
        "assert get_language('en').patterns('Fruits such as figs.', ());"
        "assert not {'nltk', 'textblob', 'lemminflect'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
