from collections import Counter

from wiki import facts, mentions, under


def table(*rows):
    return '\n{| class="wikitable"\n' + "\n|-\n".join(rows) + "\n|}\n"


def test_the_naming_column_pairs_with_its_header_and_the_headings():
    text = "== 交通 ==" + table(
        "! 番号 !! 駅名 !! 所在地",
        "| 1 || [[北駅]] || [[北市]]",
        '| 2\n| style="color:red" | [[南駅 (星野県)|南駅]]\n| [[南市]]',
        "| 3 || 東駅（休止中） || [[東市]]",
    )
    found = mentions("ja", "星野線", text)
    assert under("駅", found) == under("交通", found) == ["北駅", "南駅", "東駅"]
    assert found["北駅", "駅"]["source"] == "table"
    assert facts(found["北駅", "駅"], "hypernym")["kind"] == "column"


def test_spanning_cells_keep_the_columns_in_line():
    text = table(
        "! Year !! Title !! Role",
        "| rowspan=\"2\" | 1998 || ''[[Night Ferry]]'' || Ann",
        "| ''[[Low Tide]]'' || Bea",
        '| colspan="3" | Later work',
        "| 2001\n! scope=row | ''Dock Nine''\n| Cat",
    )
    found = mentions("en", "List of films", text)
    assert list(found) == [("Night Ferry", "film"), ("Low Tide", "film"), ("Dock Nine", "film")]


def test_a_table_of_figures_gives_nothing_and_is_counted():
    counts = Counter()
    text = table("! Year !! Population", *(f"| {1990 + n} || {n},000" for n in range(5)))
    assert not mentions("en", "Fife", text, counts=counts)
    assert counts["skipped: table without a naming column"] == 1


def test_sources_are_chosen_one_by_one():
    text = "== Birds ==\n* [[Wren]]" + table("! Name !! Size", "| Owl || 1", "| Jay || 2", "| Tit || 3")
    for source in ("layout", "table", "category"):
        found = mentions("en", "Fife", text + "[[Category:Counties]]", sources=[source])
        assert {row["source"] for row in found.values()} == {source}


def test_a_header_that_only_says_name_of_a_place_or_book_is_no_class():
    for header in ("地名", "書名"):
        text = "== 例 ==" + table(f"! {header} !! 備考", "| [[北]] || a", "| [[南]] || b", "| [[東]] || c")
        assert {hypernym for _, hypernym in mentions("ja", "星野", text)} == {"星野"}


def test_a_hidden_sort_key_is_no_part_of_a_name():
    text = "== 作品 ==" + table(
        "! 作品名 !! 年",
        '| <span style="display:none">よるのふね</span>[[夜の船]] || 1998',
        '| <span style="display: none">ひきしお<br></span>引き潮 || 1999',
        '| <span class="sortkey">みなと</span><span style="color:red">港</span> || 2001',
    )
    assert under("作品", mentions("ja", "星野一郎", text)) == ["夜の船", "引き潮", "港"]


def test_episodes_are_no_instances_of_their_series_headings():
    text = "== アニメ ==" + table("! 話数 !! サブタイトル", "| 1 || 出航", "| 2 || 嵐", "| 3 || 帰港")
    assert under("アニメ", mentions("ja", "夜の船", text)) == []
