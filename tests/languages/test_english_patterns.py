import csv
import gzip
import json
import re
from collections import defaultdict
from itertools import product

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from costar_core.candidates.patterns import cued
from costar_core.languages import get_language

english = get_language("en")


def pairs(sentence, known=()):
    matches = english.patterns(sentence, known)
    return {match[:2] for match in matches if not match.pattern.startswith("apposition")}


def facts(match):
    return dict(fact.split("=") for fact in f"{match.hyponym_facts}|{match.hypernym_facts}".split("|"))


def has_cue(sentence):
    return any(cued(pa.array([sentence]), matcher)[0] for matcher in english.matchers.values())


@pytest.mark.parametrize(
    ("sentence", "hyponyms", "hypernyms"),
    [
        ("The market sells fruits such as apples, pears and figs.", "apple;pear;fig", "fruit"),
        ("Robins, wrens and other songbirds nest here.", "robin;wren", "songbird"),
        ("Several cities, including New York and St. Louis, sent delegates.", "New York;St. Louis", "city"),
        ("Such metals as iron and copper were shipped.", "iron;copper", "metal"),
        ("It exports spices (such as pepper) by sea.", "pepper", "spice"),
        ("He keeps birds, most notably parrots.", "parrot", "bird"),
        ("She reads poets like Keats.", "Keats", "poet"),
        ("Its exports include tin as well as zinc.", "tin;zinc", "export"),
        ("Bring tools (e.g. hammers).", "hammer", "tool"),
        ("In Japan, rice or other grains are served.", "rice", "grain"),
        ("We grow figs and other kinds of fruit.", "fig", "fruit"),
        # Lists end where the next clause starts.
        ("In cities such as Rome, water is free.", "Rome", "city"),
        ("They mined metals such as tin and zinc, and trade was brisk.", "tin;zinc", "metal"),
        # Names stay whole.
        (
            'He made films such as "Salt, Rope and Tar," "Birds" and others.',
            "Salt, Rope and Tar;Birds",
            "film",
        ),
        ("Lords such as Minamoto no Yoritomo (a shogun (general)) ruled.", "Minamoto no Yoritomo", "lord"),
        ("Firms such as Procter & Gamble grew.", "Procter & Gamble", "firm"),
        ("It has authors, including the poets Keats and Byron.", "Keats;Byron", "author"),
        ("It has ports such as Kobe in Japan and Pusan in Korea.", "Kobe;Pusan", "port"),
        # An ambiguous hypernym gives each reading.
        ("They saw birds of prey such as eagles.", "eagle", "bird;prey;bird of prey"),
        (
            "We met many famous French painters such as Monet.",
            "Monet",
            "French painter;painter",
        ),
        ("It sells a variety of fruits such as figs.", "fig", "fruit"),
        ("Many temples were built, including Todaiji.", "Todaiji", "temple"),
    ],
)
def test_patterns(sentence, hyponyms, hypernyms):
    assert pairs(sentence) == set(product(hyponyms.split(";"), hypernyms.split(";")))
    assert has_cue(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "We like tea.",
        "It looks like a duck.",
        "They sell things such as figs.",
        "They sell figs such as figs.",
        "It is a fig.",
        "The city is a port.",
        "This tree is a fig.",
        "Rust is a result of damp.",
        "Some customers like Manchego with honey.",
        "Children like sweets, but parents prefer fruit.",
        "Treat customers like family.",
        "The app works like a charm.",
        "Duties include organizing community projects and answering phones.",
        "All rooms include a kettle.",
        "They sell items such as combs.",
        "It covers aspects such as cost.",
        "Suppose X is a space.",
        "Today is a holiday.",
        "Safety is a top priority.",
    ],
)
def test_sentences_without_a_pair(sentence):
    assert pairs(sentence) == set()


@pytest.mark.parametrize(
    ("sentence", "hyponyms", "hypernyms"),
    [
        # A verb before the hypernym, or before the first member.
        ("Store teas such as Assam in a dry place.", "Assam", "tea"),
        ("Wash utensils such as whisks by hand.", "whisk", "utensil"),
        ("Please report hazards such as spills.", "spill", "hazard"),
        ("Do not mix chemicals such as bleach and ammonia.", "bleach;ammonia", "chemical"),
        ("Clean knives, boards and other utensils after use.", "knife;board", "utensil"),
        ("Store managers such as Ann Lee approve refunds.", "Ann Lee", "store manager;manager"),
        # A verb after the last member.
        ("Drinks like green tea and beer taste good cold.", "green tea;beer", "drink"),
        ("Dogs like the Collie and the German Shepherd work with sheep.", "Collie;German Shepherd", "dog"),
        ("Languages like Python and Ruby use garbage collection.", "Python;Ruby", "language"),
        ("Drinks like green tea and fruit juice are cheap.", "green tea;fruit juice", "drink"),
        ("methods such as the support vector machine,", "support vector machine", "method"),
        # The next clause.
        ("Avoid allergens such as nuts, and wash hands often.", "nut", "allergen"),
        ("Remove objects such as keys and place them in the tray.", "key", "object"),
        ("The library supports formats such as JSON and YAML and runs on Linux.", "JSON;YAML", "format"),
        ("We offer benefits such as insurance and employees can enroll online.", "insurance", "benefit"),
        ("To brew teas such as sencha, heat water to 70 degrees.", "sencha", "tea"),
        # A verb and its object are no term, but a compound is.
        ("It has goals such as combating hunger and literacy.", "literacy", "goal"),
        ("It sells appliances such as washing machines and ovens.", "washing machine;oven", "appliance"),
        ("He also influenced Kant and other thinkers.", "Kant", "thinker"),
        # A name's owner, and its foreign ending.
        ("We saw Dane's Cave and other sights.", "Dane's Cave", "sight"),
        ("He held posts such as Iga no kami for years.", "Iga no kami", "post"),
        # A shared head.
        (
            "It drains rivers such as the North and South Saskatchewan Rivers.",
            "North Saskatchewan River;South Saskatchewan River",
            "river",
        ),
        ("It has rivers such as the Wei and Yellow Rivers.", "Wei River;Yellow River", "river"),
        (
            "It has risks such as bacterial and viral infections.",
            "bacterial infection;viral infection",
            "risk",
        ),
        # A modifier that is no part of the class, and one that is.
        ("Available products include laptops.", "laptop", "product"),
        ("We met notable Australian actors such as Ann Lee.", "Ann Lee", "Australian actor;actor"),
        ("She plays popular music such as reggae.", "reggae", "popular music;music"),
        ("We teach widely used languages such as Malay.", "Malay", "language"),
        ("She reads Edo period poets such as Basho.", "Basho", "Edo period poet;poet"),
        ("Unmilled grains such as rye keep well.", "rye", "unmilled grain;grain"),
        ("Customers in cities such as Leeds pay less.", "Leeds", "city"),
    ],
)
def test_terms_take_in_no_neighbour(sentence, hyponyms, hypernyms):
    assert pairs(sentence) == set(product(hyponyms.split(";"), hypernyms.split(";")))


def test_a_known_compound_shares_its_head():
    found = pairs("We accept methods such as credit and debit cards.", {"Credit card"})
    assert found == {("credit card", "method"), ("debit card", "method")}


@pytest.mark.parametrize("title", ["Trinidad and Tobago", "Gone with the Wind", "Dock Nine: The Return"])
def test_a_known_term_is_never_cut(title):
    assert re.search(english.breakable, title)
    for sentence in (
        f"He knows topics such as {title} and Peru.",
        f"{title}, Peru and other topics came up.",
    ):
        assert pairs(sentence, {title}) == {(title, "topic"), ("Peru", "topic")}


def test_a_known_common_noun_is_never_cut():
    assert pairs("He plays genres such as rock and roll.", {"Rock and roll"}) == {("rock and roll", "genre")}


def test_facts_tell_the_readings_and_members_apart():
    matches = english.patterns("It has rivers in the valley, such as the Red River, Eden and Lune.", ())
    found = {(match.hyponym, match.hypernym): facts(match) for match in matches}
    right, wrong = found["Red River", "river"], found["Lune", "valley"]
    assert {
        "attachment": "outer",
        "number": "plural",
        "echo": "yes",
        "place": "first",
    }.items() <= right.items()
    assert {"attachment": "near", "rival": "plural", "before": "in", "place": "last"}.items() <= wrong.items()


def test_facts_mark_the_names_that_go_on_with_an_inner_list():
    matches = english.patterns("It has sources such as the works of Keats, Byron and the Bible.", ())
    inner = {match.hyponym for match in matches if facts(match)["alike"] == "the name after of"}
    assert inner == {"Byron"}


@pytest.mark.parametrize(
    ("sentence", "hyponym", "hypernym"),
    [
        ("A dog is a mammal that barks.", "dog", "mammal"),
        ("Bodmin (Cornish: Bosvena) is a town.", "Bodmin", "town"),
        ("The Arabian Sea is one of the seas that border it.", "Arabian Sea", "sea"),
        ("Oolong is a kind of tea.", "Oolong", "tea"),
    ],
)
def test_copula(sentence, hyponym, hypernym):
    assert [match[:3] for match in english.patterns(sentence, ())] == [(hyponym, hypernym, "copula")]
    assert has_cue(sentence)


@pytest.mark.parametrize(
    ("sentence", "hypernyms"),
    [
        ("Ann Lee (born 1950) is an American singer and writer.", "American singer;singer;writer"),
        ("Ann Lee is a genus of beetles.", "genus;beetle"),
        ("Ann Lee was one of the oldest cities in Peru.", "city;city in Peru"),
        ("Ann Lee (which is a name) is a machine capable of flight.", "machine"),
        ("Ann Lee is located in Peru.", ""),
        ("Ann Lee may refer to:", ""),
    ],
)
def test_definition(sentence, hypernyms):
    matches = english.definition(sentence, "Ann Lee (disambiguator)")
    assert [match[:2] for match in matches] == [("Ann Lee", each) for each in hypernyms.split(";") if each]


def test_sentences_end_at_stops_but_not_at_abbreviations_or_initials():
    sentences = [
        "Dr. J. R. Smith left St. Louis at 3.30, e.g. Monday.",
        'He said "Go."',
        "Did he join the U.S. Navy?",
        "He took vitamin C.",
        "It helped!",
    ]
    assert english.sentences(" ".join(sentences) + "\n\nＡ heading\n") == [*sentences, "A heading"]


def test_arguments():
    assert english.arguments("The farmers sold apples in Paris, a city.") == [
        ("farmer", "sell", "subject"),
        ("apple", "sell", "object"),
        ("Paris", "sell", "in"),
        ("city", "", ""),
    ]
    assert english.arguments("Copper was shipped.") == [("copper", "ship", "object")]


_WORDS = (
    "such as|such|as|including|like|and other|and|or|of|the|The|a|is a|is|are|one of|kind of|in|no|&|,|.|:"
    "|\"|“Birds,”|e.g.|fruits|figs|fig|works|red|many|famous|running|built|Paris|Ann Lee|Ann's|1990|=|A and B"
)
texts = st.lists(st.sampled_from(_WORDS.split("|")) | st.text(max_size=3), max_size=14).map(" ".join)


@settings(max_examples=400)
@given(texts, texts)
def test_any_text_gives_well_formed_matches(before, after):
    for sentence in english.sentences(f"{before} fruits such as figs, Ann Lee is a {after}"):
        for match in english.patterns(sentence, {"A and B"}) + english.definition(sentence, "Ann Lee"):
            assert match.hyponym and match.hyponym.lower() != match.hypernym.lower()
            assert not english.is_empty_hypernym(match.hypernym)
            assert len(facts(match)) <= 14
        assert all(argument.noun for argument in english.arguments(sentence))


@given(texts.filter(str.isascii))
def test_splitting_loses_only_space(text):
    assert "".join("".join(english.sentences(text)).split()) == "".join(text.split())


def test_labelled_true_pairs_are_candidates(shared):
    labelled = defaultdict(list)
    with (shared / "labels" / "en-text-train.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["label"] == "yes":
                labelled[row["source"]].append((row["hyponym"], row["hypernym"]))
    found = []
    for name in ("kyoto", "wikipedia-prose"):
        with gzip.open(
            shared / "corpus" / "en" / "text" / f"{name}.jsonl.gz", "rt", encoding="utf-8"
        ) as file:
            for document in map(json.loads, file):
                for pair in labelled.get(f"{name}:{document['id']}", ()):
                    found.append(is_candidate(*pair, document["text"]))
    assert len(found) > 1500
    assert sum(found) / len(found) >= 0.95


def is_candidate(hyponym, hypernym, text):
    sentences = english.sentences("\n".join(line for line in text.split("\n") if hyponym.split()[-1] in line))
    candidates = {
        (a.lower(), b.lower()) for each in sentences if hypernym.split()[-1] in each for a, b in pairs(each)
    }
    readings = product(english.readings(hyponym), english.readings(hypernym))
    return any((a.lower(), b.lower()) in candidates for a, b in readings)
