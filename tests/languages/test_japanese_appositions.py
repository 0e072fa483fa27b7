import pyarrow as pa
import pytest

from costar_core.candidates.patterns import cued
from costar_core.languages import get_language

JAPANESE = get_language("ja")


def pairs(sentence, known=()):
    names = {name for name, matcher in JAPANESE.matchers.items() if cued(pa.array([sentence]), matcher)[0]}
    matches = JAPANESE.patterns(sentence, known, matchers=names)
    assert matches == JAPANESE.patterns(sentence, known)
    return {f"{match.hyponym}<{match.hypernym}" for match in matches}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("長編小説『夜の港』を書いた。", "夜の港<長編小説 夜の港<小説"),
        ("映画の「朝」「夜の港」を見た。", "朝<映画 夜の港<映画"),
        ("短編集『夜の港』を書いた。", "夜の港<短編集"),
        ("無脊椎動物であるナマコを食べる。", "ナマコ<無脊椎動物"),
        ("4コマ漫画「港の猫」を描いた。", "港の猫<漫画"),
        ("作曲家の山田太郎と鈴木一郎さんが来た。", "山田太郎<作曲家 鈴木一郎<作曲家"),
        ("フランスの画家アリス・ミラーに学ぶ。", "アリス・ミラー<画家 アリス・ミラー<フランスの画家"),
        ("第3代藩主・山田太郎に仕えた。", "山田太郎<藩主"),
        ("参議院議員山田太郎が来た。", "山田太郎<参議院議員 山田太郎<議員"),
        ("山田太郎首相が来た。", "山田太郎<首相"),
        ("支流の桂川を渡る。", "桂川<支流"),
        ("酵素であるリパーゼを使う。", "リパーゼ<酵素"),
        ("楽器の一つ、三味線を習う。", "三味線<楽器"),
        ("薬師堂(国宝)が残る。", "薬師堂<国宝"),
        ("著書に『朝』『夜の港』がある。", "朝<著書 夜の港<著書"),
        ("特産品としては、米や信州のりんごが挙げられる。", "米<特産品 りんご<特産品"),
        ("当時、大阪、神戸の2都市で開かれた。", "大阪<都市 神戸<都市"),
    ],
)
def test_a_name_beside_its_class(sentence, expected):
    assert pairs(sentence) == set(expected.split())
    assert all(match.pattern.startswith("apposition") for match in JAPANESE.patterns(sentence, ()))


@pytest.mark.parametrize(
    "sentence",
    [
        "総務省「港の調査」による。",
        "日刊スポーツ『港で初優勝』。",
        "山田監督の『夜の港』を見た。",
        "作家の生活は苦しい。",
        "実父である山田太郎に学ぶ。",
        "企業である場合は除く。",
        "酵素である可能性が高い。",
        "境内に本堂、鐘楼がある。",
        "観光地として人気がある。",
        "日本・清・韓国の三国同盟を説く。",
    ],
)
def test_what_is_no_apposition(sentence):
    assert pairs(sentence) == set()


def test_a_known_name_is_never_cut():
    assert pairs("漫画家の勅使河原みどり子が来た。", {"勅使河原みどり子"}) == {"勅使河原みどり子<漫画家"}


@pytest.mark.parametrize(
    ("sentence", "name", "hypernyms"),
    [
        (
            "山田 太郎(やまだ たろう、延喜元年(901年) - ?)は、平安時代中期の公卿・歌人。",
            "山田太郎",
            "公卿 歌人 平安時代中期の公卿 平安時代中期の歌人",
        ),
        ("港海(こうかい)は、鎌倉時代の浄土宗の僧。", "港海", "僧 浄土宗の僧 鎌倉時代の僧"),
        (
            "港正(こうせい)は、戦国時代から江戸時代にかけての武将。",
            "港正",
            "武将 戦国時代の武将 江戸時代の武将",
        ),
        ("港神社(みなとじんじゃ)は、奈良市にある神社である。", "港神社", "神社 奈良市にある神社"),
        ("はまだ あきお(本名:浜田昭夫)は、漫画家。", "はまだあきお", "漫画家"),
        ("『夜の港』は、海辺の町を描いた、長い小説。", "夜の港", "小説"),
        ("山田太郎は、港で生まれ、海を描いた画家だ。", "山田太郎", "画家"),
    ],
)
def test_a_definition_gives_each_class_bare_and_narrowed(sentence, name, hypernyms):
    assert pairs(sentence) == {f"{name}<{hypernym}" for hypernym in hypernyms.split()}
