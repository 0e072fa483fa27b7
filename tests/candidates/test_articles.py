import pytest
from hypothesis import given
from hypothesis import strategies as st
from wiki import extract, facts

from costar_core.candidates.mentions import CODED_MENTIONS
from costar_core.candidates.wikitext import plain
from costar_core.languages import get_language
from costar_core.sources.dumps import Page

ARTICLE = """{{Other uses}}
{{Infobox film
| name = ''Night Ferry
| image = Ferry.jpg
| poster = [[File:Ferry.png|80px]]
| director = [[Ann Lee (director)|Ann Lee]]<ref>{{cite web|title=Credits}}</ref>
| starring = {{plainlist|
* [[Bea Cox]]
* Cat Dunn }}
| runtime = 90 minutes
| awards =
{| class="plain"
| studio = none
|}
| country = [[Wales]]<br />[[France]]
}}
:''For the ship, see [[Night Ferry (ship)]].''
[[File:Ferry.png|thumb|The [[ferry]] at dusk.]]
'''''Night Ferry''''' ({{IPA|nait}}) is a [[comedy film|comedy]] by [[Ann Lee]].<ref>A book.</ref> It sank.
== Plot ==
They sail&nbsp;at night.<!-- Do they? -->
== References ==
A book about it was printed.
[[Category:Welsh films]] [[category:1998_films|Night]] [[Category:Film stubs]] [[Category:Night Ferry| ]]
[[ja:夜の港]]
"""


def rows(table):
    return [tuple(row.values()) for row in table.to_pylist()]


@pytest.fixture(scope="module")
def film():
    return extract("en", ("Night Ferry (film)", ARTICLE))


def test_prose_is_what_a_reader_sees_outside_the_apparatus(film):
    assert film.first_sentences["sentence"].to_pylist() == ["Night Ferry is a comedy by Ann Lee."]
    assert film.prose[0][1].endswith("is a comedy by Ann Lee. It sank.\nThey sail at night.")


def test_infobox_values_are_terms(film):
    found = {row[1:] for row in rows(film.infoboxes)}
    assert {("film", "director", "Ann Lee"), ("film", "starring", "Bea Cox")} <= found
    assert {("film", "starring", "Cat Dunn"), ("film", "country", "France")} <= found
    assert not {"image", "poster", "runtime", "studio"} & {attribute for _, attribute, _ in found}


def test_titles_links_and_language_links(film):
    assert rows(film.titles) == [(1, "Night Ferry (film)", "Night Ferry", "film")]
    assert ("comedy",) in rows(film.links)
    assert rows(film.langlinks) == [("Night Ferry (film)", "ja", "夜の港")]


def test_an_article_is_under_its_categories_but_not_those_of_upkeep_or_its_own_name(film):
    found = [row for row in film.mentions.to_pylist() if row["source"] == "category"]
    assert [(row["hyponym"], row["hypernym"], row["context"]) for row in found] == [
        ("Night Ferry", "Welsh film", "Welsh films"),
        ("Night Ferry", "1998 film", "1998 films"),
    ]
    assert facts(found[0], "pair") == {"distance": "1", "heads": "most", "repeated": "yes"}
    assert len(film.categories) == 4


def test_category_pages_and_redirects():
    found = extract(
        "ja",
        Page("Category:弦楽器", 14, "* [[琴]]\n[[カテゴリ:楽器]]", None, 1),
        Page("Category:要確認", 14, "{{隠しカテゴリ}}[[Category:管理]]", None, 2),
        Page("こと", 0, "#転送 [[琴]]", "琴", 3),
    )
    assert rows(found.mentions.select(["hyponym", "hypernym"])) == [("弦楽器", "楽器")]
    assert rows(found.categories) == [("弦楽器", True, "楽器")]
    assert (rows(found.hidden_categories), rows(found.redirects)) == ([("要確認",)], [("こと", "琴")])


def test_a_page_of_homonyms_defines_nothing():
    assert not extract("en", ("Ford", "'''Ford''' is a name of many things.\n{{disambig}}")).first_sentences


MARKS = [
    *(
        "[[",
        "]]",
        "{{",
        "}}",
        "{|",
        "|}",
        "|",
        "||",
        "''",
        "'''",
        "<ref>",
        "</ref>",
        "<!--",
        "-->",
        "<br>",
        "<b",
    ),
    *(
        "\n",
        "\n*",
        "\n**",
        "\n;",
        "\n:",
        "\n==",
        "==\n",
        "\n{|",
        "\n|-",
        "\n!",
        "\n|",
        "\n|}",
        "=",
        "&#",
        "&amp;",
    ),
    *(
        "(",
        ")",
        "（",
        "『",
        "』",
        '"',
        "、",
        ", ",
        " - ",
        ":",
        "。",
        ". ",
        " ",
        "[",
        "[http://a ",
        "1998",
        "年",
    ),
    *(
        "Oak",
        "Birds",
        "楽器",
        "は",
        "[[琴]]",
        "[[Category:",
        "[[File:",
        "{{lang|",
        "{{Infobox a|b=",
        "{{col|",
    ),
]


@given(st.sampled_from(["ja", "en"]), st.lists(st.sampled_from(MARKS), max_size=60).map("".join))
def test_any_markup_gives_well_formed_mentions(code, text):
    page = ("Fife", f"== Trees ==\n* {text}")
    found = extract(code, page).mentions
    assert found.schema == CODED_MENTIONS
    for row in found.to_pylist():
        assert "" != row["hyponym"] != row["hypernym"] != ""
        assert not any("\n" in row[side] or "[[" in row[side] for side in ("hyponym", "hypernym"))
        assert all(facts(row, column) for column in ("hyponym", "hypernym", "pair"))
    listed = ["source", "hyponym", "hypernym", "context"]
    assert rows(extract(code, page, layout_only=True).mentions.select(listed)) == rows(found.select(listed))


@pytest.mark.parametrize("mark", ["[[", "{{a|", "{|", "<ref>", "<b ", "''a", "(a", "[[File:a|", "[http://a "])
def test_unclosed_markup_swallows_no_later_section(mark):
    found = extract("en", ("Fife", f"* {mark * 20_000}\n== Birds ==\n* [[Wren]]")).mentions
    assert ("Wren", "bird") in rows(found.select(["hyponym", "hypernym"]))


@pytest.mark.parametrize(
    ("line", "reads"),
    [
        ("* ''[[Rollin']]'' is a [[pop song|song]].<br>It sold.", "Rollin' is a song. It sold."),
        ("See [https://example.org/a the '''list'''] [sic].", "See the list [sic]."),
        (": [[:Category:Oaks]] &amp; [[elm]]s{{cite web|a}} grow!", "Category:Oaks & elms grow!"),
        ("柴犬は[[日本犬|犬]]の一種である。", "柴犬は犬の一種である。"),
        ("[https://example.org/柴犬\u3000保存会]の報告による。", "\u3000保存会の報告による。"),
        ("短い文。", None),
        ("句点のない、十分に長い行「」", None),
        ("| A cell of a table.", None),
        ("  Preformatted text.", None),
    ],
)
def test_a_line_of_prose_loses_its_markup(line, reads):
    prose = extract("en" if line.isascii() else "ja", ("Fife", line)).prose
    assert prose == ([("Fife", reads)] if reads else [])


@given(st.sampled_from(["ja", "en"]), st.lists(st.text("aÉ1柴カｶー・ -.,:'()、", min_size=1), max_size=5))
def test_link_texts_are_published_as_names(code, labels):
    text = "".join(f"[[Fife|{label}]] [[#Trees]] [[:Fife|a]] [[Oak|]] [[Elm" for label in ["a", *labels])
    names = {get_language(code).term(plain(label), "name") for label in ["a", "Oak", *labels]} - {""}
    assert sorted(extract(code, ("Fife", text)).links["term"].to_pylist()) == sorted(names)
