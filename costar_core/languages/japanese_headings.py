"""What Japanese headings and hypernyms say, and what they don't."""

import re
from itertools import pairwise

from costar_core.languages.japanese_terms import KANJI
from costar_core.languages.japanese_words import LOAN_CLASSES

_PREFIX = re.compile(
    "(?:(?:その他|そのほか|他)の|主な|おもな|主たる|主だった|(?:主要|代表的|著名|有名|一般的|典型的|重要|基本的)[なの]"
    "|さまざまな|様々な|各種の)+"
    # 主要 and 歴代 are cut only from a word that can stand alone: not from 主要部.
    f"|(?:主要|歴代の?|その他(?:主な)?)(?=[{KANJI}ァ-ヺ]{{2}})"
)
_INSIDE = re.compile("(?<=[のたる])(?:主な|おもな|(?:主要|代表的|著名|有名)な)(?=..)")
_SUFFIX = re.compile(
    "(?:の?(?:一覧表?|総覧)|の(?:リスト|例|種類|分類|具体例|代表例)"
    # After katakana, リスト is more often the end of a word: ギタリスト.
    f"|(?<=[{KANJI}ド])リスト|(?<=トラック)リスト|など"
    f"|(?<=[{KANJI}ァ-ヺー]{{2}})(?<![高中初平均同対親上下劣優一二三])等)$"
)
_BARE_WRAPPERS = {"一覧", "リスト", "一覧表", "その他", "そのほか", "例", "種類"}

_APPARATUS = re.compile(
    "(?:主な|主要|その他の)?(?:脚注|脚註|注釈|註釈|注記|注|註|補注|訳注|出典|典拠|出所|引用|参照|参考|備考|文献|ノート"
    "|(?:参考|参照|引用|関連)(?:文献|資料|図書|書籍|書|サイト|リンク|ウェブサイト|URL|項目|記事|ページ|事項|情報|カテゴリ)"
    "|(?:外部|内部)(?:リンク|サイト|参照)|リンク集?|関連|関連する(?:項目|記事)|情報源|文献案内|読書案内|ブックガイド)(?:一覧|など|等)?"
)
_JOINER = re.compile("[・、,/&]|および|及び|ならびに|並びに")
_AND = re.compile(f"[とや](?<=[{KANJI}ァ-ヺー]{{2}}.)(?=[{KANJI}ァ-ヺ]{{2}})")
_FOREIGN = re.compile("[ァ-ヺーA-Za-z0-9]")
_SHARED_HEAD = re.compile("(?:地域|地区|地方|圏|[編篇]|シリーズ)$")  # 能代・山本地域 is one area


def unwrap(heading: str) -> tuple[str, str]:
    """A heading without its wrapper, and the wrapper with X for what it held."""
    if heading in _BARE_WRAPPERS:
        return "", heading
    prefix = _PREFIX.match(heading)
    start = prefix.end() if prefix else 0
    suffix = _SUFFIX.search(heading, max(start, len(heading) - 5))
    end = suffix.start() if suffix else len(heading)
    bare, before = heading[start:end].strip(), heading[:start]
    if inside := _INSIDE.search(bare):
        bare, before = bare[: inside.start()] + bare[inside.end() :], f"{before}…{inside[0]}"
    return (bare, f"{before}X{heading[end:]}") if before or suffix else (heading, "")


def is_apparatus(heading: str) -> bool:
    """Whether a section holds references, notes, links or see-also: 脚注, 注釈・出典."""
    parts = _JOINER.split(_AND.sub("・", heading.replace(" ", "")))
    return all(_APPARATUS.fullmatch(part) for part in parts)


def joined_classes(heading: str) -> list[str]:
    """The classes that a heading joins: 映画・ドラマ, but not the name ボスニア・ヘルツェゴビナ."""
    parts = [part.strip() for part in _JOINER.split(_AND.sub("・", heading))]
    # With a modifier (日本の山・川, 映画と関係する人物) there is no telling how far each class reaches.
    if len(parts) < 2 or not all(parts) or any(re.search("[のをにがはるな!?]", part) for part in parts):
        return []
    is_dotted_name = any(
        _FOREIGN.match(left[-1]) and _FOREIGN.match(right) and not {left, right} <= LOAN_CLASSES
        for left, right in pairwise(parts)
    )
    return [] if is_dotted_name or _SHARED_HEAD.search(heading) else parts


# Classes whose members belong to an article's subject, so that "the subject's X" is true of each.
# Not 企業 or 空港: a place's article also lists firms with only a plant there, and airports nearby.
_OWNED = re.compile(
    "(?:作品|著書|著作|楽曲|アルバム|シングル|登場人物|キャラクター|製品|商品|番組|子会社|弟子|門人|門下生|家臣|路線|車両"
    "|都市|河川|湖沼|港湾|公園|学校|大学|寺院|神社|名所|旧跡|史跡|観光地|観光スポット|文化財|世界遺産"
    "|祭事|行事|祝祭日|祝日|料理|特産品|名産品|特産物|民族|政党|方言|新聞|放送局|自治体|行政区画|(?:高速|有料|規格)道路|メンバー|選手)$"
    "|^(?:山|川|島|湖|駅|州|県|市|町|村|半島|鉄道|道路|祭り?|漫画|小説)$"
)
# These tie their members to the subject more loosely than の says, or to something else.
_NOT_OWNED = re.compile(
    "[のをにがはとた・、]|関連|関係|姉妹|友好|提携|隣接|周辺|近隣|類似|参考|海外|国外|県外|出演|参加|登場(?!人物|キャラ)|題材|舞台"
)


def detailed_hypernym(title: str, hypernym: str) -> str:
    """The hypernym narrowed by the article's subject: 黒澤明の作品, 長野県出身の人物."""
    subject, wrapper = unwrap(title)
    if wrapper or not subject or subject in hypernym or hypernym in subject or "の" in subject:
        return ""
    if hypernym in ("出身者", "出身人物", "出身有名人", "出身著名人"):
        return f"{subject}出身の人物"
    if hypernym in ("出演作品", "出演番組", "出演映画", "監督作品"):
        return f"{subject}の{hypernym}"
    return f"{subject}の{hypernym}" if _OWNED.search(hypernym) and not _NOT_OWNED.search(hypernym) else ""
