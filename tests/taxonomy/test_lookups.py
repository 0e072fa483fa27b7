import csv
import io
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from results import publish, relation

import costar
from costar.cli.main import main

RELATIONS = [
    relation("Etna", "volcano", 0.9, sources="layout,pattern"),
    relation("Fuji", "volcano", 0.95),
    relation("volcano", "mountain", 0.8),
    relation("Everest", "mountain", 0.7),
    relation("mountain", "landform", 0.5),
    relation("dog", "animal"),
    relation("Animals", "album"),
    relation("Mercury", "planet", hyponym_sense="Mercury (planet)"),
    relation("Mercury", "metal", hyponym_sense="Mercury (element)"),
    relation("Mercury", "namesake", 0.6),
    relation("quicksilver", "Mercury", hypernym_sense="Mercury (element)"),
    relation("United States", "country"),
    relation("柴犬", "犬", hypernym_translation="dog"),
    relation("秋田犬", "犬"),
    relation("犬", "哺乳類"),
    relation("バイオリン", "弦楽器"),
    relation("Linux", "OS", language="ja"),
    relation("Linux", "kernel"),
    *(relation(f"Person {n:03}", "person", 1 - n / 1000) for n in range(450)),
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("workspace")
    place = {"source": "pattern", "document": "Sicily", "context": "volcanoes such as Etna", "url": None}
    evidence = [{"language": "en", "hyponym_key": "etna", "hypernym_key": "volcano", **place}]
    redirects = [{"language": "en", "alias_key": "usa", "key": "united states"}]
    publish(root, RELATIONS, evidence=evidence, redirects=redirects)
    return root


@pytest.fixture(scope="module")
def taxonomy(workspace):
    with costar.open(workspace) as opened:
        yield opened


def above(relations):
    return [r.hypernym for r in relations]


def below(relations):
    return [r.hyponym for r in relations]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ETNA", "volcano"),
        (" Ｅｔｎａ\u3000", "volcano"),
        ("Volcanoes", "mountain"),
        ("U  nited", None),
        ("usa", "country"),
        ("united\u00a0states", "country"),
        ("ﾊﾞｲｵﾘﾝ", "弦楽器"),
        ("ヴァイオリン", "弦楽器"),
        ("", None),
        ("%", None),
    ],
)
def test_a_term_is_found_however_it_is_typed(taxonomy, typed, expected):
    assert above(taxonomy.hypernyms(typed)) == ([expected] if expected else [])


def test_a_name_and_a_plural_that_are_spelt_alike_are_both_found(taxonomy):
    assert above(taxonomy.hypernyms("Animals")) == ["album"]
    assert below(taxonomy.hyponyms("Animals")) == ["dog"]


@given(st.text(st.characters(), max_size=12) | st.sampled_from(["\x00", "\ud800", "'", "a" * 10**6]))
def test_any_text_can_be_looked_up(taxonomy, typed):
    found = taxonomy.terms.search(typed) + taxonomy.terms.near(typed)
    assert all(taxonomy.terms.find(term.text, term.language) == term for term in found[:2])


def test_transitive_relations_come_nearest_first_with_their_chains(taxonomy):
    found = taxonomy.hypernyms("Etna", transitive=True)
    assert [(r.hyponym, r.hypernym, round(r.probability, 2), r.via) for r in found] == [
        ("Etna", "volcano", 0.9, ()),
        ("Etna", "mountain", 0.72, ("volcano",)),
        ("Etna", "landform", 0.36, ("volcano", "mountain")),
    ]
    assert above(taxonomy.hypernyms("Etna", transitive=True, min_probability=0.5)) == ["volcano", "mountain"]
    found = taxonomy.hyponyms("landform", transitive=True)
    assert below(found) == ["mountain", "volcano", "Everest", "Fuji", "Etna"]
    assert (found[-1].hypernym, found[-1].via) == ("landform", ("volcano", "mountain"))
    assert taxonomy.hyponyms("landform", transitive=True, offset=1, limit=2) == found[1:3]


def test_a_chain_keeps_to_one_sense(taxonomy):
    assert above(taxonomy.hypernyms("quicksilver", transitive=True)) == ["Mercury", "metal", "namesake"]
    assert below(taxonomy.hyponyms("planet", transitive=True)) == ["Mercury"]
    assert taxonomy.is_a("quicksilver", "metal")
    assert not taxonomy.is_a("quicksilver", "planet")
    assert above(taxonomy.hypernyms("mercury (planet)")) == ["planet", "namesake"]
    assert above(taxonomy.hypernyms("Mercury", sense="element")) == ["metal", "namesake"]
    with pytest.raises(costar.InputError, match=r"Its senses: Mercury \(element\), Mercury \(planet\)"):
        taxonomy.hypernyms("Mercury", sense="god")


def test_a_longer_but_likelier_chain_still_reaches_the_minimum(tmp_path):
    links = [("a", "c", 0.6), ("a", "b", 1.0), ("b", "c", 1.0), ("c", "d", 0.7)]
    cycle = [relation("d", "e", 1.0, reviewed=True), relation("e", "d", 1.0, reviewed=True)]
    publish(tmp_path, [relation(*link) for link in links] + cycle)
    assert above(costar.open(tmp_path).hypernyms("a", transitive=True, min_probability=0.5)) == list("bcde")


def test_pages_of_a_long_list_join_up(taxonomy):
    everyone = [f"Person {n:03}" for n in range(450)]
    assert below(taxonomy.hyponyms("people")) == everyone
    pages = [taxonomy.hyponyms("person", offset=offset, limit=220) for offset in (0, 220, 440, 660)]
    assert [name for page in pages for name in below(page)] == everyone
    assert below(taxonomy.hyponyms("person", min_probability=0.7495, offset=249)) == everyone[249:251]


def test_is_a_and_path(taxonomy):
    assert taxonomy.is_a("etna", "mountains")
    assert not taxonomy.is_a("Etna", "mountain", transitive=False)
    assert not taxonomy.is_a("mountain", "Etna")
    assert not taxonomy.is_a("Etna", "no such term")
    assert taxonomy.is_a("Linux", "OS")
    assert taxonomy.is_a("Linux", "kernel")
    assert above(taxonomy.path("Etna", "mountain")) == ["volcano", "mountain"]
    assert below(taxonomy.path("mountain", "Etna")) == ["volcano", "Etna"]
    assert below(taxonomy.path("Etna", "Everest")) == ["Etna", "volcano", "Everest"]
    assert taxonomy.path("Etna", "dog") is None


def test_search_suggestions_and_evidence(taxonomy):
    assert [term.text for term in taxonomy.terms.search("犬")] == ["犬", "柴犬", "秋田犬"]
    assert taxonomy.terms.search("犬")[0].translation == "dog"
    assert [term.text for term in taxonomy.terms.search("VOL")] == ["volcano"]
    assert taxonomy.suggest("wolcano") == ["volcano"]
    assert taxonomy.suggest("哺乳累") == ["哺乳類"]
    assert [place.document for place in taxonomy.evidence("etna", "volcanoes")] == ["Sicily"]


def test_threads_share_a_taxonomy(taxonomy):
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: taxonomy.hypernyms(f"Person {n:03}")[0].hyponym, range(40))
    assert list(found) == [f"Person {n:03}" for n in range(40)]


def test_an_open_result_outlives_the_next_publication(tmp_path):
    first, _ = publish(tmp_path, [relation("oak", "tree")])
    copy = shutil.copy(first / "relations.duckdb", tmp_path / "copy.duckdb")
    old, of_copy = costar.open(tmp_path), costar.open(copy)
    second, _ = publish(tmp_path, [relation("oak", "plant")], "run-2")
    shutil.copy(second / "relations.duckdb", tmp_path / "new").replace(copy)
    opened = [old, of_copy, costar.open(first), costar.open(tmp_path), costar.open(copy)]
    assert [above(each.hypernyms("oak")) for each in opened] == [["tree"]] * 3 + [["plant"]] * 2


def test_what_is_no_result_is_refused_with_the_cause(tmp_path):
    with pytest.raises(costar.InputError, match="no result yet"):
        costar.open(tmp_path)
    (tmp_path / "notes.txt").write_text("not a database")
    with pytest.raises(costar.InputError, match="can't be read as a costar result"):
        costar.open(tmp_path / "notes.txt")
    folder, _ = publish(tmp_path, [])
    with duckdb.connect(folder / "relations.duckdb") as db:
        db.execute("UPDATE meta SET value = '99'")
    with pytest.raises(costar.CostarError, match="has format 99"):
        costar.open(tmp_path)


def table(capsys):
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out), delimiter="\t"))


def test_the_commands(workspace, capsys):
    where = ["--workspace", str(workspace)]
    assert main(["hyponyms", "mountains", "--transitive", "--min-probability", "0.75", *where]) == 0
    assert [(row["hyponym"], row["via"]) for row in table(capsys)] == [("volcano", ""), ("Fuji", "volcano")]
    assert main(["hypernyms", "united", "states", "--limit", "1", *where]) == 0
    assert [row["hypernym"] for row in table(capsys)] == ["country"]
    assert main(["hypernyms", "Linux", "--language", "ja", *where]) == 0
    assert [row["hypernym"] for row in table(capsys)] == ["OS"]
    assert main(["hypernyms", "volcanno", *where]) == 2
    assert "Near terms: volcano." in capsys.readouterr().err
    assert main(["hypernyms", "Etna", "--language", "fr", *where]) == 2
    assert "Its languages: en, ja." in capsys.readouterr().err


def test_the_diff_command(tmp_path, capsys):
    publish(tmp_path, [relation("oak", "animal")])
    assert main(["diff", "--workspace", str(tmp_path)]) == 2
    assert "nothing to compare" in capsys.readouterr().err
    publish(tmp_path, [relation("oak", "tree")], "run-2")
    assert main(["diff", "run-1", "--workspace", str(tmp_path)]) == 0
    assert [(row["change"], row["hypernym"]) for row in table(capsys)] == [
        ("gained", "tree"),
        ("lost", "animal"),
    ]
    assert main(["diff", "run-0", "run-2", "--workspace", str(tmp_path)]) == 2
    assert "Results kept: run-1, run-2." in capsys.readouterr().err


def test_a_look_up_imports_nothing_heavy(workspace):
    script = """if True:
        import sys
        from costar.cli.main import main
        assert main(["hyponyms", "Volcanoes", "--workspace", sys.argv[1]]) == 0
        print("heavy:", *{"prefect", "numba", "pandas", "scipy", "pydantic", "MeCab"} & set(sys.modules))"""
    done = subprocess.run(
        [sys.executable, "-c", script, workspace], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-2:] == ["Etna\tvolcano\t0.9000\tlayout,pattern\ten\t", "heavy:"]


def test_a_sentence_of_any_source_comes_before_a_list_as_evidence(tmp_path):
    pair = {"language": "en", "hyponym_key": "etna", "hypernym_key": "volcano"}
    sources = ("layout", "pattern", "category", "apposition", "definition")
    publish(tmp_path, RELATIONS, evidence=[{**pair, "source": source} for source in sources])
    with costar.open(tmp_path) as taxonomy:
        found = [place.source for place in taxonomy.evidence("Etna", "volcano")]
    assert found == ["apposition", "definition", "pattern", "category", "layout"]
