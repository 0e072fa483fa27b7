import subprocess
import sys
import unicodedata

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costar_core.errors import InputError
from costar_core.languages import get_language, language_of
from costar_core.languages.japanese_sentences import normalise

JAPANESE = get_language("ja")
AWKWARD = (
    st.text("犬あか\u3099ｶﾞﾟア・ー（）()「」『』。、，．！？ 　\t\n\0aＡe\u0301１㈱…\u200b\ue000") | st.text()
)


def key(term):
    return JAPANESE.keys(pa.array([JAPANESE.term(term)]))[0].as_py()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("犬", "ja"),
        ("ｷｳｲ", "ja"),
        ("Windows版", "ja"),
        ("git commit --amend --no-edit のあとで git push --force-with-lease を実行する。" * 40, "ja"),
        ("Kinkaku-ji (金閣寺, きんかくじ) is a Zen temple in Kyoto, and one of its best known sights.", "en"),
        ("苹果是一种水果，在世界各地都有种植。它的果实富含矿物质和维生素，是人们经常食用的水果之一。", None),
        ("사과(沙果)는 사과나무의 열매이다. 세계에서 널리 재배된다.", None),
        ("Суши (寿司, すし) — блюдо японской кухни из риса и морепродуктов.", None),
    ],
)
def test_a_text_is_told_by_its_script(text, code):
    assert getattr(language_of(text), "code", None) == code


@pytest.mark.parametrize(
    ("text", "role", "expected"),
    [
        ("ｷｳｲ", "unknown", "キウイ"),
        ("梨（秋（9月）に実る）", "unknown", "梨"),
        ("『朝、駅で』(2001年", "name", "朝、駅で"),
        ("モーニング娘。", "name", "モーニング娘。"),
        ("果物：", "class", "果物"),
        ("武士たち", "class", "武士"),
        ("友達", "class", "友達"),
        ("極道の妻たち", "unknown", "極道の妻たち"),
        (" Visual\u3000 Basic ", "unknown", "Visual Basic"),
    ],
)
def test_terms(text, role, expected):
    assert JAPANESE.term(text, role) == expected


@given(AWKWARD, st.sampled_from(["name", "class", "unknown"]))
def test_a_term_is_its_own_term(text, role):
    term = JAPANESE.term(text, role)
    assert JAPANESE.term(term, role) == term == unicodedata.normalize("NFKC", term)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ＰＣ", "pc"),
        ("アリス・ミラー", "アリスミラー"),
        ("手塚 治虫", "手塚治虫"),
        ("ヴァイオリン", "バイオリン"),
        ("コンピューター", "コンピュータ"),
        ("関ヶ原", "関ケ原"),
    ],
)
def test_spelling_variants_share_a_key(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("カレー", "カレ"), ("ミラー", "ミラ"), ("ビール", "ビル"), ("1・2号線", "12号線"), ("あめ", "アメ")],
)
def test_different_words_keep_their_keys(one, other):
    assert key(one) != key(other)


def test_keys_take_chunks_and_nulls():
    terms = pa.chunked_array([["A・B", None], [], ["犬"]], pa.string())
    assert JAPANESE.keys(terms).to_pylist() == ["ab", None, "犬"]


def test_readings_start_with_what_was_typed():
    assert JAPANESE.readings("りんご") == ["りんご", "リンゴ"]


def test_a_look_up_loads_no_tagger():
    script = (
        "import sys; from costar_core.languages import get_language; ja = get_language('ja');"
        "ja.readings('犬'); ja.letters('犬'); print({'MeCab', 'numba', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("主な果物", ("果物", "主なX")),
        ("代表的な楽器の一覧", ("楽器", "代表的なXの一覧")),
        ("主要都市", ("都市", "主要X")),
        ("作品リスト", ("作品", "Xリスト")),
        ("ギタリスト", ("ギタリスト", "")),
        ("主要部", ("主要部", "")),
        ("一覧", ("", "一覧")),
        ("エピソードリスト", ("エピソード", "Xリスト")),
        ("その他書籍", ("書籍", "その他X")),
        ("出演番組等", ("出演番組", "X等")),
        ("男女平等", ("男女平等", "")),
        ("県を舞台とした主な作品", ("県を舞台とした作品", "…主なX")),
    ],
)
def test_wrappers_come_off(heading, expected):
    assert JAPANESE.unwrap(heading) == expected


def test_apparatus_is_told_from_content():
    assert all(map(JAPANESE.is_apparatus, ["脚注", "注釈・出典", "脚注と参考文献", "外部リンク", "関連項目"]))
    assert not any(map(JAPANESE.is_apparatus, ["関連作品", "注射", "作品・出典", ""]))


@pytest.mark.parametrize(
    ("heading", "classes"),
    [
        ("映画・ドラマ", ["映画", "ドラマ"]),
        ("アニメ・ゲーム", ["アニメ", "ゲーム"]),
        ("河川と湖沼", ["河川", "湖沼"]),
        ("ボスニア・ヘルツェゴビナ", []),
        ("カバー・アルバム", []),
        ("能代・山本地域", []),
        ("日本の山・川", []),
        ("果物", []),
    ],
)
def test_joined_classes(heading, classes):
    assert JAPANESE.joined_classes(heading) == classes


@pytest.mark.parametrize(
    ("title", "hypernym", "detailed"),
    [
        ("黒澤明", "作品", "黒澤明の作品"),
        ("トルコ", "都市", "トルコの都市"),
        ("長野県", "出身者", "長野県出身の人物"),
        ("京都市", "姉妹都市", ""),
        ("黒澤明", "関連作品", ""),
        ("楽器の一覧", "製品", ""),
        ("岡山県", "西日本旅客鉄道", ""),
        ("トルコ", "歴史", ""),
    ],
)
def test_a_detailed_hypernym_is_given_only_where_it_is_natural(title, hypernym, detailed):
    assert JAPANESE.detailed_hypernym(title, hypernym) == detailed


def test_morphemes_have_fine_tags_and_a_head():
    words, tags, heads = (
        column.to_pylist() for column in JAPANESE.morphemes(["東京都", "研究者たち", "3人", ""])
    )
    assert words == [["東京", "都"], ["研究", "者", "たち"], ["3", "人"], [""]]
    assert tags[:3] == [["place", "place suffix"], ["verbal noun", "suffix", "suffix"], ["number", "counter"]]
    assert heads == [1, 1, 1, 0]


@given(st.lists(AWKWARD, max_size=4))
def test_a_terms_morphemes_do_not_depend_on_the_others(terms):
    together = list(zip(*(column.to_pylist() for column in JAPANESE.morphemes(terms)), strict=True))
    assert together == [tuple(column[0].as_py() for column in JAPANESE.morphemes([term])) for term in terms]
    assert all(0 <= head < len(words) == len(tags) for words, tags, head in together)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("犬だ。猫だ！\r\n\r\n鳥", ["犬だ。", "猫だ!", "鳥"]),
        ("犬，猫などの動物．値は3.5，1,000である．", ["犬、猫などの動物。", "値は3.5,1,000である。"]),
        ("「待て。行くな」と言った。次だ。", ["「待て。行くな」と言った。", "次だ。"]),
        ("閉じない「括弧。次だ。", ["閉じない「括弧。", "次だ。"]),
        ("Yahoo!などの会社。", ["Yahoo!などの会社。"]),
        ("ｶﾞｽ\0と水。", ["ガス と水。"]),
    ],
)
def test_sentences(text, expected):
    assert JAPANESE.sentences(text) == expected


@given(AWKWARD)
def test_sentences_are_in_nfkc_and_lose_no_word(text):
    sentences = JAPANESE.sentences(text)
    assert all(sentence and unicodedata.is_normalized("NFKC", sentence) for sentence in sentences)
    assert list(filter(str.isalnum, "".join(sentences))) == list(filter(str.isalnum, normalise(text)))


def test_a_pile_of_accents_is_dropped_before_it_is_sorted():
    assert JAPANESE.sentences("犬" + "\u0301\u0316" * 64_000 + "だ。") == ["犬だ。"]


def test_the_characters_that_skip_nfkc_are_those_that_it_leaves_alone():
    letters = [chr(code) for code in range(0x3000, 0xA000) if unicodedata.category(chr(code))[0] in "LNPS"]
    text = "\n".join(letters)
    assert normalise(text) == unicodedata.normalize("NFKC", text)


def test_arguments_go_with_the_verb_of_their_clause():
    assert JAPANESE.arguments("市場でリンゴや梨などを買い、東京の大学(私立)で数学を勉強した。") == [
        ("市場", "買う", "で"),
        ("リンゴ", "買う", "を"),
        ("梨", "買う", "を"),
        ("東京", "", ""),
        ("大学", "勉強する", "で"),
        ("数学", "勉強する", "を"),
    ]


@given(AWKWARD)
def test_arguments_are_terms(text):
    for sentence in JAPANESE.sentences(text):
        assert all(noun and noun == JAPANESE.term(noun) for noun, _, _ in JAPANESE.arguments(sentence))


ENTRY = "空をとぶ夢,1288,1288,100,名詞,固有名詞,一般,*,*,*,空をとぶ夢,*,*\n"
# The compiler is in MeCab's library but not in its Python package, and it ends the process on an error.
COMPILE = """
import ctypes, sys, ipadic, MeCab
words = ["", "-d", ipadic.DICDIR, "-f", "utf-8", "-t", "utf-8", "-u", *sys.argv[1:]]
arguments = (ctypes.c_char_p * len(words))(*map(str.encode, words))
ctypes.CDLL(MeCab._MeCab.__file__).mecab_dict_index(len(words), arguments)
"""


@pytest.mark.parametrize("compiled", [False, True])
def test_a_users_dictionary_keeps_its_terms_whole(tmp_path, compiled):
    path = tmp_path / "my 辞書, new.csv"
    path.write_text(ENTRY, "utf-8")
    if compiled:
        if sys.platform == "win32":
            pytest.skip("MeCab's compiler can't be reached through its Python package")
        source = path.rename(tmp_path / "source.csv")
        path = path.with_suffix(".dic")
        subprocess.run([sys.executable, "-c", COMPILE, path, source], check=True, capture_output=True)
    sentence = "空をとぶ夢などの作品がある。"
    assert JAPANESE.with_dictionary(path).patterns(sentence, ())[0][:2] == ("空をとぶ夢", "作品")
    assert JAPANESE.patterns(sentence, ())[0][:2] == ("夢", "作品")


@pytest.mark.parametrize(
    ("name", "cause"), [("user.dic", "compiled for IPADIC"), ("user.csv", "not in UTF-8")]
)
def test_a_bad_dictionary_is_refused_with_the_cause(tmp_path, name, cause):
    (tmp_path / name).write_bytes(ENTRY.encode("shift_jis"))
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        JAPANESE.with_dictionary(tmp_path / name)
