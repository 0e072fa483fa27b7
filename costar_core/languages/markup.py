"""How each language's editors write wikitext: template names, dates, glosses and table headers.

The defaults hold on any wiki, so a new language works without an entry here, and better with one.
Expressions are for Python's `re`, and have no capturing groups, unless marked RE2.
"""

from dataclasses import dataclass, field

from costar_core.languages.language import Language

NEVER = r"(?!)"


def _showing(form: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(","), form)


# What a template shows, from its unnamed arguments: {0} is the first, {last} the last.
# Any other template shows only the lists among its unnamed arguments.
_TEMPLATES = {
    **_showing("{0}", "nowrap,nobr,small,smaller,big,larger,nobold,noitalic,em,strong,center,abbr,unicode"),
    **_showing("{0}", "polytonic,visible anchor,vanchor,inline-block,sic,ruby,nihongo,keypress,sc,en,fr,de"),
    **_showing("{last}", "lang,transl,transliteration,rtl-lang,script,color,colour,font color,fontsize,sort"),
    **_showing("{0} {1}", "convert,cvt"),
    **_showing("[[{0}]]", "ill,illm,interlanguage link,interlanguage link multi,annotated link"),
    **_showing("[[{0}]]", "flag,flagcountry,flagu,flag country"),
    **_showing("[[{0} {1}]]", "sortname"),
    **_showing("{lines}", "columns-list,col-list,col,columns,div col,plainlist,plain list,flatlist"),
    **_showing("{list}", "hlist,hlist-comma,ubl,unbulleted list,bulleted list"),
    **_showing(" - ", "snd,spnd,spaced ndash,ndash,mdash,dash"),
    **_showing(" ", "nbsp,sp,spaces"),
    **_showing(" · ", "·,dot,•,middot"),
    **_showing(" ISBN ", "isbn,isbn2,isbnt"),
    "'": "'",
    "'s": "'s",
    "!": "|",
}


@dataclass(frozen=True, eq=False)
class Markup:
    """One language's habits in wikitext."""

    templates: dict[str, str] = field(default_factory=_TEMPLATES.copy)
    #: The start of an infobox's name, in lower case. What follows it is the infobox's own name.
    infobox: str = r"infobox|(?=taxobox|speciesbox|automatic taxobox|chembox|drugbox)"
    #: How the named arguments start whose lists belong to the page's own tree.
    list_arguments: tuple[str, ...] = ("col", "content", "subdivision")
    #: Templates, in lower case, that mark a category as hidden, and a page as a list of homonyms.
    hidden_category: str = r"hidden ?cat(?:egory)?|(?:tracking|maintenance|wikipedia|stub) category"
    disambiguation: str = r"disambig(?:uation)?|dab|disamb|hndis|geodis"
    #: Categories about the upkeep of pages, known by name.
    maintenance: str = NEVER
    #: One date, or one part of a date. A bare number is a date too where a separator follows it.
    #: Every item is tried, so it pays to start by looking ahead for the first character.
    date: str = r"[12]\d{3}"
    #: A date that needs no separator after it.
    certain_date: str = NEVER
    #: What ends a term besides brackets, colons and dashes; and the characters that this can start with.
    gloss: str = r",(?!\d{3})"
    gloss_starts: str = ","
    #: What stands between the members of an enumeration, and how many it takes with only commas.
    conjunction: str = r"[,/·•;]"
    fewest_members: int = 4
    #: A count, a volume number or a credit at the end of a term.
    glued: str = NEVER
    #: Found in a clause and not in a term. Each link and title of the text is replaced by ○.
    clause: str = NEVER
    #: The start of an item that is its term even when a clause follows, with ○ likewise.
    name: str = "○"
    #: Matches at the start of a citation.
    citation: str = NEVER
    #: A title that follows other words is what the item names: 小説『雪国』.
    title_inside: str = NEVER
    #: Headings and items that only sort what is under them: letters, years and ranges; places.
    index: str = r"[^\W\d_]|[^\W\d_] ?[-–~] ?[^\W\d_]|[\W\d]+"
    region: str = NEVER
    #: What a term has in common with others of its class is the end of its head word, up to so many letters.
    ending_letters: int = 100
    #: RE2. What may follow the head word.
    after_head: str = ""
    #: Column headers, in lower case: of the column that names each row, and of columns that never do.
    name_column: str = NEVER
    other_column: str = r"[\W\d]*"
    #: A naming header that says no class ("Name"), and the part of one that isn't the class (駅名).
    classless_column: str = NEVER
    column_suffix: str = NEVER
    #: A header that shows the rows to be parts of one work, which are no instances of the headings above.
    episode_column: str = NEVER
    #: The characters that end a sentence of prose.
    full_stops: str = ".!?"


_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_ERA = r"(?:BCE?|AD|CE|B\.C\.|A\.D\.)"

_ENGLISH = Markup(
    maintenance=r"(?i:\b(?:stubs?|articles|pages|wikipedia|redirects|disambiguation|templates|cs1)\b)",
    date=(
        r"(?=[\dcpAJFMSOND])(?:"
        rf"(?:c\. ?|ca\. ?|circa |AD )?\d{{1,4}}(?:'?s|(?:st|nd|rd|th)(?: [Cc]entury)?)?(?: {_ERA})?(?!\w)"
        rf"(?: {_MONTH}\b)?|{_MONTH}(?: \d{{1,4}})?\b|present\b)"
    ),
    certain_date=rf"\d {_ERA}|{_MONTH} \d|\d {_MONTH}",
    gloss=(
        r",(?!\d{3}| (?:Jr|Sr|Inc|Ltd)\b)|(?<=[a-z]{3}|.\]\]|.'')(?<!Bros|Capt|Prof| var| ssp|ubsp)\. "
        r"|(?<=[\]'\"]) (?:by|from|with|at|as|or|aka|a\.k\.a\.|also|an?|which|who) "
        r"|(?<=''|.\") (?:for|in|on|to|and|is|was|the|[a-z]+ed) "
    ),
    gloss_starts=",. ",
    conjunction=r"(?:, ?)?(?:and|or|&) |[,/·•;]",
    glued=r" (?:[$£€]?\d[\d,.]*+ ?(?:%|km²?|m|ft|million|billion)|\d{1,3}(?:,\d{3})+|\d+ vols?\.?"
    r"|\d{4} ?[-–] ?(?:\d{2,4}|present)?)$",
    clause=(
        r" (?:is|are|was|were|has|have|had|will|would|can|could|may|might|must|should|does|did|do not"
        r"|becomes?|became|begins?|began|that|which|when|if|because)\b"
        r"|^(?:See|Note|For|If|When|It|This|These|There|They|He|She|Main articles?)\b(?: [a-z○]|$)"
        r"|^(?:(?:In|On|At|From|To|After|During|Many|Most|Some|All|Each|How|What|Why) [a-z○]|[a-z]{2,5} the )"
        r"| [a-z]++(?<=ed|[^s]s) (?:an?|the|his|her|its|their|us)\b"
        r"|○ [a-z]++(?<=ed|[^s]s) (?:to|○)|^(?:\S++ ){10}"
    ),
    name=r"(?!(?:In|On|At|The) )(?>(?:(?:[A-Z○\d]\S*+|of|de|the|von|van) ?)+)",
    citation=r"(?:\[\[(?:[^\[\]|]*+\|)?)?[A-Z][\w'-]++, "
    r"[A-Z](?:\.|[a-z]++(?: [A-Z]\.|[.:]|, [\"']| \(\d{4}\)))"
    r"|(?:[A-Z][\w.'-]*+ ){2,4}\(\d{4}\)[.,:]? (?:''|\")",
    index=(
        r"[A-Z]|[A-Z][a-z]? ?(?:[-–,/]|to) ?[A-Z][a-z]?|[\W\d]+|(?>(?:\d{1,4}(?:'?s|st|nd|rd|th)?\W*+"
        rf"(?>(?:to |[Cc]entury ?|{_ERA} ?|present)*)\W*+)+)|{_MONTH}(?: \d+)?"
        r"|(?:By|Alphabetical(?:ly)?|Chronological(?:ly)?)(?: [\w ]+)?"
    ),
    region=(
        r"(?:(?:North|South|East|West)(?:ern)? |Central |Latin )?(?:Africa|Americas?|Asia|Europe|Oceania)"
        r"|Middle East|Caribbean|United (?:States|Kingdom)|USA?|UK|Canada|Australia|New Zealand|England"
        r"|Scotland|Wales|Ireland|France|Germany|Italy|Spain|Portugal|Netherlands|Belgium|Switzerland"
        r"|Austria|Sweden|Norway|Denmark|Finland|Poland|Russia|Greece|Turkey|Israel|Egypt|Iran|India|China"
        r"|Japan|(?:South )?Korea|Mexico|Brazil|Argentina|.* (?:County|Province|Region)"
    ),
    after_head=r" (?:of|in|by|from|for|with|at|on|to|and) .*",
    name_column=r"(?:[\w ]+ )?(?:name|title)s?|film|album|song|single|work|game|show|book|species|model",
    other_column=(
        r"[\W\d]*|(?:.* )?(?:no\.?|number|rank|pos\.?|years?|dates?|notes?|refs?\.?|image|photo|picture|flag"
        r"|portrait|map|code|total|description|remarks|comments?|result|season|period|term|reign|time|location)"
    ),
    classless_column=r"(?:(?:common|english|official|full|original|native|scientific) )?(?:name|title)s?",
    column_suffix=r"(?i: (?:name|title)s?$|^names? of (?:the )?)",
)

_JAPANESE_DATE = (
    r"(?:紀元前|前|西暦|明治|大正|昭和|平成|令和|同)?(?:\d{1,4}|元)(?:年[代度]?|月|日|世紀)"
    r"(?:頃|ごろ|[春夏秋冬]|[上中下]旬|[前後]半|以[降前])?"
)

_JAPANESE = Markup(
    templates={
        **_TEMPLATES,
        **_showing("[[{0}]]", "仮リンク,日本語版にない記事リンク"),
        **_showing(
            "{0}", "読み仮名,読み仮名 ruby不使用,ルビ,要出典範囲,要検証範囲,補助漢字フォント,jis2004フォント"
        ),
        **_showing("{last}", "langwithname,拡張漢字"),
    },
    infobox=r"infobox|基礎情報|(?=生物分類表|駅情報|日本の[市町村]|(?:actoractress|声優|大学|サッカー選手)$)",
    list_arguments=("col", "content", "下位分類", "コンテンツ", "内容", "track"),
    hidden_category=r"hidden ?cat(?:egory)?|隠しカテゴリ|追跡用?カテゴリ|スタブカテゴリ|tracking category",
    disambiguation=r"aimai|(?:人名の|地名の)?曖昧さ回避|disambig",
    maintenance=r"スタブ|書きかけ|"
    r"(?:記事|項目|ページ)(?:/|$| - )|ウィキ[ペデ]|曖昧さ回避|テンプレート|リダイレクト",
    date=r"(?=[\d紀前西明大昭平令同元現初第])"
    rf"(?:{_JAPANESE_DATE}|\d{{1,4}}(?!\w)|現在|(?:初|第?\d{{1,3}})[代位巻話]目?)",
    certain_date=r"[年月日紀代位巻話]",
    gloss=r"(?<![ぁ-ん])[、，]|,(?!\d{3})|[。※]|・{2}|(?<=\]\])(?:など|ほか|他)"
    r"|[ 　](?=[全第]\d+[巻話回]|など|ほか)|(?<=\]\])[ 　](?=''|[A-Z][a-z]|\[\[:)",
    gloss_starts="、，,。※・ 　なほ他",
    conjunction=r"[、，,・/／·•]|および|及び|と|や|(?<=[』」])(?=[『「])",
    fewest_members=2,
    glued=(
        r"(?:[ 　]約?\d[\d,.兆億万千]*+ ?(?:[人円件校名票%％位m]|km[²2]?|ha|ドル|年(?:\d+月)?(?:\d+日)?)"
        r"|[ 　]?(?:全|既刊)\d+[巻話冊]|[ 　]第?\d+(?:[-〜～~]\d+)?巻)$"
    ),
    clause=(
        r"○(?:[はがをにでも]|として|から|より)|[はがをにでてしり]、.{8}|(?:である|であった|され[るた]|[てで]い[るた]|とな(?:る|った)"
        r"|があ[るり]|[一-龥]{2}(?:する|した)|できる|られ[るた]|を?参照|ください)$"
        r"|^[^はがを]*+[はがを].*。$|[ぁ-ん]。$|^[^、]{50}"
    ),
    name=NEVER,
    citation=r"[^『「(（]{2,40}+[『「].*(?:ISBN|\d頁|pp?\. ?\d)",
    title_inside=r"『[^『』]++』(?![ぁ-ん])|「[^「」]++」$",
    index=(
        r"[A-Za-zぁ-んァ-ン]行?(?>(?: ?[-–~〜・、] ?[A-Za-zぁ-んァ-ン]行?)*)|[\W\d]+"
        r"|英数字?|数字|記号|アルファベット"
        rf"|(?>(?:(?:{_JAPANESE_DATE}|\d{{4}})\W*+(?:から|まで|現在)?)+)|第\d+[期部章回代話巻]"
        r"|(?:地[域方]|[国州年月]|[年時]代|都道府県|大陸|分野|ジャンル|種類|用途|五十音|50音|アルファベット)[別順]"
    ),
    region=(
        r".{2,3}[都府県]|北海道|.{2,6}地[方区域]|東北|関東|中部|北陸|東海|近畿|関西|中国|四国|九州|沖縄"
        r"|日本(?:国[内外])?|国[内外]|海外"
        r"|(?:[東西南北]+|中央?|中南)?(?:アジア|アフリカ|アメリカ|ヨーロッパ|米|欧)|オセアニア|中東|アメリカ合衆国|イギリス|フランス"
        r"|ドイツ|イタリア|スペイン|ロシア|カナダ|韓国|台湾"
    ),
    ending_letters=1,
    name_column=r".*(?:名|名称|名前|タイトル)|題|邦題|題名|作品|日本語表記|name|title",
    other_column=(
        r"[\W\d]*|no\.?|.*(?:番号|順位|年|年度|月|日|日付|期間|時期|備考|画像|写真|地図|旗|コード|出典|脚注|説明|概要|内容|所在地"
        r"|数|率|人口|面積|読み|よみ|結果)|代|回|位|順|期|巻|話|区分|種別|分類|項目"
    ),
    classless_column=r"(?:正式|日本語|英語|[和学氏人題通別旧新地書品])?(?:名|名称|名前|表記)|タイトル|[邦原]?題|name|title",
    column_suffix=r"の?(?:名称?|タイトル)$",
    episode_column=r"サブタイトル|話数",
    full_stops="。．!?！？",
)

_MARKUP = {"en": _ENGLISH, "ja": _JAPANESE}
_ANY_WIKI = Markup()


def markup_of(language: Language) -> Markup:
    """A language's habits in wikitext."""
    return _MARKUP.get(language.code, _ANY_WIKI)
