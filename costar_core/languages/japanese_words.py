"""The short lists of Japanese words that the grammar treats specially."""


def word_list(*lines: str) -> tuple[str, ...]:
    """The words of some lines, in order."""
    return tuple(" ".join(lines).split())


def _words(*lines: str) -> frozenset[str]:
    return frozenset(word_list(*lines))


EMPTY_HYPERNYMS = _words(
    "もの 物 モノ こと 事 ところ 所 とき 時 ため 為 よう わけ はず 方 ほう 何 これ それ これら それら",
    "他 ほか その他 そのほか など 等 類 類い たぐい 以外 程度 場合 際 点 面 中 内 うち 間 上 下 前 後",
    "言葉 ことば 語 単語 字 名 名称 名前 呼称 呼び名 呼び方 別名 別称 通称 総称 略称 愛称 俗称 異名",
    "同名 造語 略 略語 同義 同義語 表記 意味 意 形 かたち 種類 数種類 種 例 一例",
    "一種 一つ ひとつ 1つ 一人 ひとり 1人 一部 一員 多く 多数 数多く 複数 大半 大部分 ほとんど",
    "すべて 全て 全部 全体 各種 各地 様々 さまざま 主 主要 独特 当時 現在",
    "一覧 リスト 概要 概説 関連 不明 未分類",
)

CONJUNCTIONS = _words(
    "や と とか そして および 及び ならびに 並びに または 又は あるいは 或いは もしくは 若しくは"
)

# IPADIC calls these nouns, which would glue them to the term that follows.
ADVERBS = _words(
    "以降 以後 以来 当時 現在 近年 その後 その他 一方 最近 今後 従来 当初",
    "ほか のち 後に 通常 実際 今回 今日 かつて",
)

CASE_PARTICLES = _words("が を に で と へ から より まで は として について によって により")

# Endings that make a plural or a group, so that the word before them is the head.
COLLECTIVES = _words("ら たち 達 ども 類 等 など 群 各種 一般 全般")

# Heads that name nothing without their modifier: 応仁の乱.
BOUND_HEADS = _words(
    "乱 変 戦い 役 陣 合戦 海戦 大獄 儀 宮 局 方 君 尊 命 間 会 日 湯",
    "素 実 葉 根 芽 粉 皮 卵 子",
)

# Classes that say much more with their modifier: 歌舞伎の演目.
DEPENDENT_CLASSES = _words("分野 ジャンル 演目 単位 品種 流派 宗派 技法 役職 形式 様式 規格")

# Words that show a run of katakana and middle dots to be one name.
INSIDE_NAMES = _words("アンド オブ ザ デ ド ラ ル イン フォン ファン ダ サン セント ニュー")

# A middle dot between katakana in a heading lies inside one name, unless the words are classes like these.
LOAN_CLASSES = _words(
    "アニメ ドラマ ゲーム テレビ ラジオ ビデオ シングル アルバム イベント スポーツ レジャー ホテル バス",
    "メディア コミック ライブ コンサート キャラクター スタッフ キャスト テレビドラマ テレビアニメ",
    "CD DVD CM OVA",
)
