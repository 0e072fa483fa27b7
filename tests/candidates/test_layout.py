from collections import Counter

import pytest
from wiki import extract, facts, mentions, under

from costar_core.candidates import articles, trees
from costar_core.candidates.layout import outline_mentions
from costar_core.languages import get_language

PREFECTURE = """
== 地理 ==
=== 主な河川 ===
==== あ行 ====
* [[青川]]
** [[赤川]]（支流）
* [[井川]]
* [[宇治用水]]
== 脚注 ==
=== 書籍 ===
* [[川の本]]
== 空港 ==
* [[北空港]]
"""


def test_every_ancestor_pairs_with_every_descendant():
    found = mentions("ja", "星野県", PREFECTURE)
    assert [above for below, above in found if below == "赤川"] == ["青川", "河川", "地理", "星野県"]
    assert under("地理", found) == ["河川", "青川", "赤川", "井川", "宇治用水"]
    assert under("空港", found) == ["北空港"]
    assert not {"あ行", "書籍", "川の本"} & {term for pair in found for term in pair}


def test_a_mention_says_where_it_stands():
    row = mentions("ja", "星野県", PREFECTURE)["赤川", "地理"]
    assert (row["context"], row["parent"], row["child"]) == ("星野県 > 地理 > 河川 > 青川", "青川", "河川")
    assert (row["document"], row["hyponym_sense"], row["hypernym_sense"]) == ("星野県", "赤川", None)
    assert facts(row, "pair")["between"] == "item"


def test_facts_describe_the_item_its_list_and_the_way_up():
    found = mentions("ja", "星野県", PREFECTURE)
    assert facts(found["宇治用水", "河川"], "hyponym") == {
        **{"kind": "bullet", "node": "leaf", "form": "link", "after": "none"},
        **{"size": "2-3", "links": "most", "ending": "川", "alike": "no"},
    }
    assert facts(found["井川", "河川"], "hypernym") == {
        "kind": "heading",
        "node": "inner",
        "wrapper": "主なX",
    }
    assert facts(found["井川", "河川"], "pair") == {"distance": "2", "between": "index", "heads": "half"}
    assert facts(found["井川", "地理"], "pair") == {"distance": "3", "between": "heading"}


def test_a_joined_heading_splits_only_where_the_item_shows_which():
    found = mentions("en", "Fife", "== Rivers and lakes ==\n* [[Eden River]]\n* [[Lake Ore]]\n* [[Leven]]")
    assert (under("river", found), under("lake", found)) == (["Eden River"], ["Lake Ore"])
    assert facts(found["Leven", "Rivers and lakes"], "pair")["joined"] == "whole"


def test_terms_and_bold_lines_head_the_list_after_them():
    text = (
        "; Birds\n* [[Wren]]\n'''Trees'''\n* [[Oak]]\n; References\n* [[Atlas]]\n; Tools\n: [[Saw]]\n: a note"
    )
    found = mentions("en", "Fife", text)
    assert [under(name, found) for name in ("bird", "tree", "tool")] == [["Wren"], ["Oak"], ["Saw"]]
    assert "Atlas" not in under("Fife", found)


def test_nested_items_belong_to_no_sibling_of_a_line_without_a_term():
    text = "* [[Oak]]\n* These are the rare ones.\n** [[Elm]]\n* [[Ash]] and [[Yew]]\n** [[Fir]]"
    assert {above for _, above in mentions("en", "Fife", text)} == {"Fife"}


def test_self_pairs_and_empty_hypernyms_are_counted_out():
    counts = Counter()
    found = mentions("en", "Fife", "== Birds ==\n* [[Bird]]\n== Others ==\n* [[Oak]]", counts=counts)
    assert {above for _, above in found} == {"Fife"}
    assert counts["skipped: term paired with itself"] == 1


@pytest.mark.parametrize(
    "template",
    ["{{col|7.5em|\n* [[琴]]\n|\n* [[笛]]\n}}", "{{未知の枠|2001年|\n* [[琴]]\n|2002年|\n* [[笛]]}}"],
)
def test_lists_inside_templates_count(template):
    found = mentions("ja", "音楽", f"== 楽器 ==\n{template}")
    assert under("楽器", found) == ["琴", "笛"]
    assert {above for _, above in found} == {"音楽", "楽器"}


def test_pages_give_the_same_mentions_however_they_are_batched(monkeypatch):
    pages = [("星野県", PREFECTURE), ("月野県", "== 山 ==\n* 北岳\n* 南岳\n* 東山\n* 西山"), ("空", "")]
    together = extract("ja", *pages).mentions
    monkeypatch.setattr(articles, "NODES_IN_A_BATCH", 1)
    assert extract("ja", *pages).mentions.to_pylist() == together.to_pylist()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "\n".join("*" * depth + " Oak" for depth in range(1, 40)),
            "headings and lists nested more than 30 deep",
        ),
        ("{{a|" * 30 + "}}" * 30, "templates nested more than 20 deep"),
        ("* Oak\n" * 1001, "more than 1,000 candidates in one page"),
    ],
)
def test_a_page_past_a_limit_is_skipped_and_named(monkeypatch, text, reason):
    monkeypatch.setattr(trees, "MAX_CANDIDATES", 1000)
    counts = Counter()
    found = extract("en", ("Fife", "* Elm"), ("Huge", text), ("Angus", "* Ash"), counts=counts)
    assert found.mentions["document"].to_pylist() == found.titles["title"].to_pylist() == ["Fife", "Angus"]
    assert counts[f"skipped: {reason} (Huge)"] == 1


def test_an_outline_gives_the_pairs_that_wikitext_would():
    outline = [
        ("==", "Notable birds"),
        ("*", "Wren - small"),
        ("**", "Marsh Wren"),
        ("==", "See also"),
        ("*", "Oak"),
    ]
    found = outline_mentions([("notes.md", "Fife", outline)], get_language("en"), Counter())
    same = extract("en", ("Fife", "== Notable birds ==\n* Wren - small\n** Marsh Wren")).mentions
    columns = ["hyponym", "hypernym", "hyponym_facts", "hypernym_facts", "pair_facts"]
    assert found.select(columns).to_pylist() == same.select(columns).to_pylist()
    assert found["document"].to_pylist() == ["notes.md"] * 6


@pytest.mark.parametrize(
    ("title", "lead", "hypernym"),
    [
        ("Dog", "The '''dog''' is a mammal.", "dog"),
        ("Germanic languages", "The '''Germanic languages''' are a family.", "Germanic language"),
        ("Counties of Ireland", "The '''counties of Ireland''' are divisions.", "county of Ireland"),
        ("Friends", "'''''Friends''''' is a series about six friends.", "Friends"),
        ("Apple", "'''Apple''' is a company.", "Apple"),
    ],
)
def test_a_title_is_a_common_noun_where_its_article_uses_it_as_one(title, lead, hypernym):
    assert set(mentions("en", title, f"{lead}\n* [[Rex]]\n")) == {("Rex", hypernym)}


def test_a_wrapper_comes_off_before_a_parenthesis_and_off_an_item_that_heads_a_list():
    found = mentions("ja", "星野一郎", "== 作品リスト（単行本） ==\n* おもな短編\n** [[夜の船]]")
    assert under("短編", found) == ["夜の船"]
    assert "夜の船" in under("作品", found)


def test_a_short_indented_line_heads_the_list_under_it():
    text = "== 道路 ==\n* 国道\n*: 並行路線\n*:* [[星野道路]]\n*: 延長は未定。\n{{箱|内容=\n* [[月野道路]]}}"
    found = mentions("ja", "星野県", text)
    assert under("並行路線", found) == ["星野道路"]
    assert "月野道路" in under("道路", found)
