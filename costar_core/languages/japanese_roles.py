"""The endings of the class nouns that names stand beside. Model-labelled.

They are short lists because each word is part of the cue, and every sentence that holds one is read.
"""

import re
from collections.abc import Iterator

from costar_core.languages.japanese_words import word_list

#: Before a person's name: 作曲家の武満徹, 俳人・松尾芭蕉, 将軍足利義満.
ROLES = word_list(
    "作家 画家 作曲家 作詞家 音楽家 評論家 批評家 研究家 実業家 政治家 建築家 写真家 脚本家 小説家 演出家",
    "運動家 活動家 史家 彫刻家 思想家 書家 芸家 芸術家 美術家 翻訳家 落語家 探検家 発明家 起業家 投資家",
    "学者 研究者 編集者 創業者 創始者 指導者 指揮者 技術者 経営者 実力者 記者 奏者 儒者 役者 主義者",
    "歌人 俳人 詩人 茶人 商人 軍人 芸人 文人 門人 国人 御家人 弟子 門弟 高弟 豪商 豪族 貴族 公家 公卿",
    "絵師 仏師 医師 技師 教師 牧師 連歌師 陰陽師 僧 僧侶 住職 開祖 座主 司教 神父 刀工 陶工 名工 家元",
    "武将 武士 大名 藩主 藩士 城主 領主 当主 家臣 重臣 近臣 旧臣 側近 家老 旗本 幕臣 志士 隊士 守護 守護代",
    "将軍 執権 管領 公方 老中 大老 奉行 代官 所司代 探題 関白 摂政 大臣 納言 参議 国司 女御 中宮 皇后",
    "国王 皇帝 教皇 首相 大統領 外相 宰相 総督 提督 長官 知事 市長 議員 議長 総裁 大使 公使 外交官 官僚",
    "司令官 参謀 隊長 局長 社長 会長 総長 教授 弁護士 飛行士 棋士 力士 横綱 大関 選手 投手 騎手 主人公",
    "俳優 女優 声優 歌手 監督 タレント アナウンサー キャスター ジャーナリスト プロデューサー ディレクター",
    "デザイナー イラストレーター アニメーター ライター ミュージシャン ピアニスト ギタリスト ベーシスト",
    "ドラマー ボーカル アーティスト アイドル エンジニア プログラマ コーチ レスラー ボクサー メンバー",
)

#: After a person's full name: 佐藤栄作首相.
OFFICES = word_list(
    "首相 大統領 大臣 外相 長官 知事 市長 町長 議員 議長 総裁 幹事長 委員長 理事長 大使 社長 会長 教授",
    "博士 弁護士 裁判長 監督 選手 投手 捕手 野手 騎手 調教師 コーチ アナウンサー 記者 大将 中将 少将 大佐",
    "中佐 少佐 大尉 中尉 元帥 伯爵 侯爵 公爵 子爵 男爵",
)

#: Before the name of a thing, with の or a dot: 支流の桂川.
THINGS = word_list(
    "会社 企業 メーカー 大手 ブランド クラブ バンド ユニット 政党 野党 与党 団体 通信社",
    "放送局 支流 首都 州都 港町 最高峰 火山 塔頭 末寺 本山 菩提寺 古刹 名刹 摂社 末社 藩校 居城 支城",
    "名物 特産 特産品 料理 野菜 品種 銘菓 言語 ソフト ブラウザ ゲーム機 衛星 探査機 惑星 空母 戦艦 旗艦",
)

#: Before a title, with の or a dot: 代表作の『こころ』.
WORKS = word_list(
    "作 作品 映画 小説 漫画 アニメ ドラマ 番組 誌 アルバム シングル 曲 歌 書 集 随筆 日記 物語 演目 狂言",
    "歌舞伎 落語 能 オペラ ゲーム ソフト サービス サイト アプリ システム 列車 特急 商品 製品 イベント 施設",
)

#: In a parenthesis after a name: 改造(雑誌).
QUALIFIERS = word_list(
    "国宝 文化財 史跡 名勝 記念物 世界遺産 雑誌 映画 小説 漫画 アニメ ドラマ ゲーム アルバム 曲 落語 歌舞伎",
    "列車 戦艦 空母 巡洋艦 駆逐艦 企業 会社 バンド 植物 楽器 単位 古墳 円墳 式内社 藩主 藩士 城主 大名 武将",
    "公家 僧 作家 画家 学者 評論家 作曲家 政治家 実業家 建築家 小説家 歌人 詩人 俳優 女優 声優 歌手 選手",
    "教授 議員 知事 市長 大臣 タレント アナウンサー",
)

_WORDS = sorted({*ROLES, *THINGS, *OFFICES}, key=lambda word: (-len(word), word))
_WORDS_OF_ENDING = {word[-2:]: [each for each in _WORDS if each[-2:] == word[-2:]] for word in _WORDS}
_LAST, _LAST_BUT_ONE = ("".join(word[place:][0] for word in _WORDS) for place in (-1, -2))
# Python skips to a set of characters much faster than it tries an alternation of all the words.
_WORD_END = re.compile(f"[{_LAST}](?:(?<=[{_LAST_BUT_ONE}].)|(?<=僧))")


def class_words(text: str) -> Iterator[tuple[str, int]]:
    """The roles, things and offices in a text, and where each ends."""
    for last in _WORD_END.finditer(text):
        end = last.end()
        for word in _WORDS_OF_ENDING.get(text[end - 2 : end]) or _WORDS_OF_ENDING.get(last[0]) or []:
            if text.endswith(word, 0, end):
                yield word, end
                break
