import csv
import gzip
import json
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from costar_core.candidates.patterns import cued, pattern_mentions
from costar_core.candidates.sentences import sentence_table
from costar_core.languages import get_language
from costar_core.languages.japanese_dictionary import KnownTerms

JAPANESE = get_language("ja")
CASES = Path(__file__).parents[1] / "cases"


def is_cued(sentence):
    return any(cued(pa.array([sentence]), matcher)[0] for matcher in JAPANESE.matchers.values())


def pairs(sentence, known=()):
    matches = JAPANESE.patterns(sentence, known)
    assert is_cued(sentence) or not matches
    return {f"{match.hyponym}<{match.hypernym}" for match in matches}


def facts(sentence, hyponym, hypernym):
    match = next(match for match in JAPANESE.patterns(sentence, ()) if match[:2] == (hyponym, hypernym))
    return dict(fact.split("=") for fact in f"{match.hyponym_facts}|{match.hypernym_facts}".split("|"))


def test_the_hard_inputs():
    found = set().union(*map(pairs, JAPANESE.sentences((CASES / "ja.txt").read_text("utf-8"))))
    with (CASES / "expected.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["file"] == "ja.txt"]
    assert rows
    for row in rows:
        assert (f"{row['hyponym']}<{row['hypernym']}" in found) == (row["candidate"] == "yes"), row["why"]


@pytest.mark.parametrize(
    ("sentence", "pattern"),
    [
        *(
            (f"昔は狐{cue}動物がいた。", cue)
            for cue in ["などの", "など", "など、", "等の", "等", "といった", "という", "のような", "以外の"]
        ),
        *(
            (f"狐{cue}動物がいた。", cue)
            for cue in ["と呼ばれる", "に似た", "をはじめとする", "に代表される"]
        ),
        ("狐をはじめ、多くの動物がいた。", "をはじめ"),
        ("狐は動物の一種である。", "一種"),
        ("狐とは、森に住む動物のことである。", "copula"),
        ("狐(きつね)は、森に住む動物。", "copula"),
        ("狐は夜行性の動物である。", "copula"),
        ("森の動物(狐など)を守る。", "(など)"),
    ],
)
def test_each_pattern(sentence, pattern):
    assert [match[:3] for match in JAPANESE.patterns(sentence, ())] == [("狐", "動物", pattern)]
    assert is_cued(sentence)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("仏教・儒教および神道などの宗教", {"仏教<宗教", "儒教<宗教", "神道<宗教"}),
        ("インド・タイなどの国々", {"インド<国々", "タイ<国々"}),
        ("J・S・バッハやアリス・ミラーなどの人物", {"J・S・バッハ<人物", "アリス・ミラー<人物"}),
        ("ラジオ・テレビなどの媒体", {"ラジオ・テレビ<媒体", "ラジオ<媒体", "テレビ<媒体"}),
        ("C++、C#やTCP/IPなどの技術", {"C++<技術", "C#<技術", "TCP/IP<技術"}),
        ("『朝、駅で』(2001年)『夜の港』などの映画", {"朝、駅で<映画", "夜の港<映画"}),
        ("小説『夜の港』を書いた。", {"夜の港<小説"}),
        ("奈良の東大寺や京都の清水寺などの寺院", {"東大寺<寺院", "清水寺<寺院"}),
        ("応仁の乱などの戦乱", {"応仁の乱<戦乱"}),
        ("きのこなどの食材", {"きのこ<食材"}),
        ("現在東京などの都市で", {"東京<都市"}),
        ("1990年、東京などの都市で", {"東京<都市"}),
        ("大根などの野菜の煮物を作る。", {"大根<野菜", "大根<煮物"}),
        ("鉄など、さまざまな3つの金属を使う。", {"鉄<金属"}),
        ("煮物など、大根を使った料理が多い。", {"煮物<大根", "煮物<料理"}),
        ("義経などの武士たちが来た。", {"義経<武士"}),
        ("かんぴょうとは、夕顔の実を干した食品である。", {"かんぴょう<食品"}),
        ("ポチという名の犬がいる。", {"ポチ<犬"}),
        ("店(梨などの果物を売る)に行く。", {"梨<果物"}),
        ("「梨などの果物が好きだ」と言った。", {"梨<果物"}),
    ],
)
def test_members_and_readings(sentence, expected):
    assert pairs(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "雨が降るという予報だ。",
        "「明日は雨が降る」という予報だ。",
        "このような動物がいる。",
        "犬などのものがある。",
        "梨などを食べる。",
        "平等の精神を説く。",
        "動物などの動物がいる。",
        "本尊は薬師如来である。",
        "これは犬である。",
        "面積は100平方キロメートルである。",
    ],
)
def test_what_gives_no_pair(sentence):
    assert pairs(sentence) == set()


def test_a_known_term_is_never_cut():
    sentence = "彼は時をかける少女や千と千尋の神隠しなどの青春の物語を見た。"
    known = {"時をかける少女", "千と千尋の神隠し", "青春の物語"}
    assert pairs(sentence, known) == {"時をかける少女<青春の物語", "千と千尋の神隠し<青春の物語"}
    assert "神隠し<物語" in pairs(sentence)


def test_a_known_term_may_end_before_the_tagged_words():
    assert pairs("時をかける少女のとてもきれいで、梨などの果物", {"時をかける少女のとてもきれいで"}) >= {
        "梨<果物"
    }


def test_a_known_word_is_no_term_inside_another_or_when_it_says_nothing():
    assert pairs("古いものや生まれなどの条件", {"もの", "まれ"}) == {"生まれ<条件"}


def test_a_known_term_mends_the_words_around_it():
    assert pairs("苺やかんぴょうなどの特産物", {"かんぴょう"}) == {"苺<特産物", "かんぴょう<特産物"}


def test_a_list_longer_than_the_first_window_is_read_to_its_start():
    assert pairs("具は鮭、おにぎり、すいか、梅などの食品だ。") == {
        f"{food}<食品" for food in ("鮭", "おにぎり", "すいか", "梅")
    }


def test_facts_describe_the_attachment():
    sentence = "駅では山手線や東京の中央線など多くの路線の運行を止めた。"
    assert (
        facts(sentence, "山手線", "路線").items()
        >= {
            "place": "first",
            "members": "2",
            "joiner": "や",
            "before": "は",
            "past": "の",
            "like": "ending",
            "reading": "1/2",
            "skipped": "多く",
            "after": "の",
            "next": "運行",
            "echo": "ending",
        }.items()
    )
    assert facts(sentence, "中央線", "運行").items() >= {"before": "の", "echo": "elsewhere"}.items()


@pytest.mark.parametrize(
    ("title", "sentence", "hypernyms"),
    [
        (
            "星野一",
            "星野 一(ほしの はじめ、1950年 - )は、日本の漫画家、小説家。",
            {"漫画家", "小説家", "日本の漫画家", "日本の小説家"},
        ),
        ("琴 (楽器)", "琴(こと)は、弦楽器の一つで、指で弾く。", {"弦楽器"}),
        ("はやぶさ", "はやぶさは、小惑星を調べた探査機である。", {"探査機"}),
        ("吾輩は猫である", "『吾輩は猫である』は、長編小説である。", {"長編小説", "小説"}),
        ("港寺", "港寺は、海辺にある寺院で、本尊は観音である。", {"寺院"}),
        ("港県", "港県は、県の一つで海に面する。", {"県"}),
        ("港神社", "海辺にある神社。", {"神社"}),
        ("夜の港", "夜の港(よるのみなと は、歌舞伎の演目。", {"演目", "歌舞伎の演目"}),
        ("根菜", "根菜とは、根を食べる野菜の総称。", {"野菜"}),
        ("楽器の一覧", "楽器の一覧は、楽器を並べた表である。", set()),
        ("港町の歴史", "本項では、港町の歴史について述べる。", set()),
    ],
)
def test_definitions(title, sentence, hypernyms):
    matches = JAPANESE.definition(sentence, title)
    assert {match.hypernym for match in matches} == hypernyms
    assert all(match.hyponym == JAPANESE.term(title) for match in matches)


PIECES = (
    "犬|東京|ミラー|A|3|たち|焼き|重い|様々な|使った|乱|の|や|、|・|は|とは|を|など|等|という|のような|の一種|である|。"
    '|「|」|『|』|(|)|映画|作家|山田太郎|首相|国宝|に|がある|の2都市|時代| |/|!|=|\0|\ue000|"|もの'
)


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES.split("|")), max_size=25).map("".join),
    st.lists(st.tuples(st.integers(0, 20), st.integers(2, 9))),
)
def test_any_sentence_gives_well_formed_matches(text, spans):
    for sentence in JAPANESE.sentences(text):
        known = {JAPANESE.term(sentence[start : start + size], "name") for start, size in spans}
        matches = JAPANESE.patterns(sentence, known)
        assert is_cued(sentence) or all(match.pattern.startswith("apposition") for match in matches)
        for hyponym, hypernym, _, *both_facts in matches + JAPANESE.definition(sentence, "犬"):
            assert hyponym and hyponym != hypernym and not JAPANESE.is_empty_hypernym(hypernym)
            assert all(
                term == JAPANESE.term(term, "name") and term.isprintable() for term in (hyponym, hypernym)
            )
            assert all(fact.count("=") == 1 for fact in "|".join(both_facts).split("|"))


def test_nearly_all_true_pairs_of_the_sample_are_candidates(shared):
    with (shared / "labels" / "ja-text-train.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["label"] == "yes"]
    sources = {row["source"] for row in rows}
    documents = []
    for name in ("kyoto", "regional-cuisine", "wikinews"):
        with gzip.open(
            shared / "corpus" / "ja" / "text" / f"{name}.jsonl.gz", "rt", encoding="utf-8"
        ) as file:
            records = ((f"{name}:{record['id']}", record["text"]) for record in map(json.loads, file))
            documents += [record for record in records if record[0] in sources]
    rows = [row for row in rows if row["source"] in dict(documents)]
    mentions = pattern_mentions(sentence_table(documents, JAPANESE, Counter()), JAPANESE, (), Counter())

    def keyed(column_of):
        columns = (pa.array(map(JAPANESE.term, column_of(side))) for side in ("hyponym", "hypernym"))
        return set(zip(*(JAPANESE.keys(column).to_pylist() for column in columns), strict=True))

    true = keyed(lambda side: [row[side] for row in rows])
    assert len(true & keyed(lambda side: mentions[side].to_pylist())) >= 0.95 * len(true) > 300


@given(st.frozensets(st.text("あい漢", min_size=1, max_size=7)), st.text("あい漢", max_size=9))
def test_the_filter_of_known_terms_hides_none(terms, around):
    known = KnownTerms(terms)
    for each in terms:
        assert known.longest_from(around + each + around, len(around)) >= len(each)
        assert known.longest_to(around + each + around, len(around + each)) >= len(each)
