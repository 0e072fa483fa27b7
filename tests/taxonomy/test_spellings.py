import io

import pytest
from results import publish, relation

import costar

PLAYS = [relation(title, "play") for title in ("Peer Gynt", "Hamlet", "Faust")]
RELATIONS = [
    *PLAYS,
    relation("Brand", "play", hyponym_sense="Brand (play)"),
    relation("Brand", "verse drama", hyponym_sense="Brand (play)"),
    *(relation(name, "brand") for name in ("Lego", "Nike", "Sony")),
    relation("brand", "asset", sources="pattern"),
    # A title's capital, although the other artists are names.
    *(relation(name, "artist") for name in ("Goya", "Monet", "Hokusai")),
    relation("Poet", "artist", hyponym_sense="Poet"),
    relation("Hesiod", "poet"),
    # Here the bare title is the name's, and the qualified one the noun's.
    relation("Turkey", "country", hyponym_sense="Turkey"),
    *(relation("Turkey", kind, sources="pattern") for kind in ("state", "republic")),
    relation("Turkey", "bird", hyponym_sense="Turkey (bird)"),
    relation("wild turkey", "turkey"),
    # Only one of its classes is known to hold names.
    *(relation(name, "company", sources="pattern") for name in ("Apple", "Fiat", "Nokia", "Intel")),
    relation("Apple", "phone maker", sources="apposition"),
    relation("apple", "fruit", sources="pattern"),
    relation("Apple", "pome"),
    relation("RAM", "memory"),
    relation("SDRAM", "RAM"),
    relation("ram", "sheep"),
    relation("iPod", "player"),
    relation("IPod", "play"),
]


@pytest.fixture(scope="module")
def taxonomy(tmp_path_factory):
    evidence = [{"language": "en", "hyponym_key": "brand", "hypernym_key": "play", "context": "Plays"}]
    with costar.open(publish(tmp_path_factory.mktemp("names"), RELATIONS, evidence=evidence)[0]) as opened:
        yield opened


@pytest.mark.parametrize(
    ("typed", "term", "hypernyms"),
    [
        ("Brand", "Brand", {"play", "verse drama"}),
        ("brand (play)", "Brand", {"play", "verse drama"}),
        ("brands", "brand", {"asset"}),
        ("Poet", "poet", {"artist"}),
        ("Turkey", "Turkey", {"country", "state", "republic"}),
        ("Turkey (bird)", "turkey", {"bird"}),
        ("Apple", "Apple", {"company", "phone maker"}),
        ("apple", "apple", {"fruit", "pome"}),
        ("RAM", "RAM", {"memory"}),
        ("ram", "ram", {"sheep"}),
        ("IPod", "iPod", {"player", "play"}),
    ],
)
def test_a_name_keeps_its_capital_and_a_title_does_not(taxonomy, typed, term, hypernyms):
    assert {(each.hyponym, each.hypernym) for each in taxonomy.hypernyms(typed)} == {
        (term, hypernym) for hypernym in hypernyms
    }


def test_no_chain_passes_from_a_noun_to_its_namesake(taxonomy):
    assert taxonomy.is_a("Nike", "asset")
    assert taxonomy.is_a("Hesiod", "artist")
    assert taxonomy.is_a("SDRAM", "memory")
    assert not taxonomy.is_a("Nike", "play")
    assert not taxonomy.is_a("wild turkey", "country")


def test_a_namesakes_evidence_is_found_in_any_case(taxonomy):
    assert [place.context for place in taxonomy.evidence("brand", "play")] == ["Plays"]


def test_a_namesake_is_a_concept_of_its_own(taxonomy):
    taxonomy.export(output := io.BytesIO(), "skos")
    turtle = output.getvalue().decode()
    for statement in (
        "en:Brand a ",
        "en:brand a ",
        "en:Brand skos:broader en:play ",
        "nike skos:broader en:brand ",
    ):
        assert turtle.count(statement) == 1
