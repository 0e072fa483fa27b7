"""The expressions that cut a list item into its date, its term, and what follows."""

import re

from costar_core.candidates.wikitext import BREAK, CITATION, LINK
from costar_core.languages.markup import Markup

_TITLE = r"''(?>(?:[^']++|'(?!'))+)''|『[^『』]++』|「[^「」]++」|\"[^\"]++\"|“[^“”]++”"
_OPENING, _CLOSING = r"(?:''|[『「\"“])", r"(?:''|[』」\"”])"
_PARENTHESIS = r"[(（〈【〔](?>(?:[^()（）〈〉【】〔〕]++|[(（〈][^()（）〈〉]*+[)）〉])*)[)）〉】〕]"
_DASH = r"[ 　][-−－‐─~=/／|·•]|[-−－][ 　]|(?<=[\]'』」])[-–－−/／]|[ 　][–—―]|[–—―][ 　]|—|--|\.\.\.|[…‥→⇒]"
_COLON = r"：|(?<!\d):|:(?!\d)"
_MARKS = "●○◎■□◆◇▲△†‡"
_YEAR = r"(?<=\]\]) ++(?:\[\[)?[12]\d{3}(?![\da-z])"
_FOOTNOTE = rf"(?<=\]\])[{_MARKS}★☆*\d]++\s*+$"
_ENDS = rf"[<＜(（〈【〔;；\t{BREAK}{CITATION}]|\[(?!\[)|{_COLON}|{_DASH}|{_YEAR}|ISBN|{_FOOTNOTE}"
# No end starts with another character, so runs of the others are passed over in one step.
_END_STARTS = rf"<＜(（〈【〔;；\t{BREAK}{CITATION}\[：: 　\-−－/／–—―.…‥→⇒I'『「\"“{_MARKS}★☆*\d"
_DATED = r"[(（,][^()（）]{0,12}?\d{4}"
_DATE_SEPARATOR = r"[-−－‐–—―─:：,、.…→=;\t]"

TITLE = re.compile(_TITLE)
ATOM = re.compile(rf"{_TITLE}|{LINK}")
PARENTHESIS = re.compile(_PARENTHESIS)
PARENTHESES = re.compile(rf"(?>(?:\s*+{_PARENTHESIS})*)\s*+")
# A title before these is part of a longer term: ''p''-adic number, 「雪国」殺人事件.
GOES_ON = re.compile(r"[- ]?[a-z]|[ぁ-ん]|(?<=[」\"”])\w")
GLOSS_START = re.compile(rf"{_COLON}|{_DASH}|[;\t{BREAK}]|(?<=。)")
LABEL_END = re.compile(rf"\s*+(?:{_PARENTHESIS}\s*+)?(?:([:：])|[-–—－…]++)\s*+")
ORNAMENT = re.compile(rf"(?>(?:[-–—\s・•{_MARKS}★☆*#:,{BREAK}①-⑳]++|(?!〈){_PARENTHESIS})+)")
MEMBER = re.compile(rf"{_OPENING}?{LINK}[a-z]*+{_CLOSING}?|{_TITLE}")
COMMA = re.compile(r"[、，]|, ")
DATED = re.compile(_DATED)
# The first group is the parentheses after a term, and the name of the last says what follows the term.
AFTER = re.compile(
    rf"(?=({PARENTHESES.pattern}))"
    rf"\s*+(?:(?P<none>[.。,;、]?\s*+$)|(?P<year>{_DATED})|(?P<parenthesis>[(（〈【〔])"
    r"|(?P<title>[,.:]? ?(?:''|[\"『「]))|(?P<colon>[:：])|(?P<comma>[,、，;])|(?P<stop>[.。])"
    r"|(?P<dash>[^\w\[])|(?P<words>))"
)


class ItemSyntax:
    """The expressions that depend on the language."""

    def __init__(self, markup: Markup) -> None:
        end = f"{_ENDS}|{markup.gloss}"
        #: An item up to the end of its term. When that is one link: its quote, target, label and trail.
        self.head = re.compile(
            rf"({_OPENING})?\[\[([^\[\]|]++)(?:\|([^\[\]]*+))?\]\]([a-z]*+){_CLOSING}?(?=\s*+$|\s*+[(（]|{end})"
            rf"|(?:〈[^〈〉]*+〉)?(?>(?:[^{_END_STARTS}{markup.gloss_starts}]++|{LINK}|{_TITLE}|(?!{end}).)*)"
        )
        date = rf"(?:\[\[(?:[^\[\]|]*+\|)?(?>(?:(?:{markup.date})[ -]?){{1,3}})\]\]|{markup.date})"
        #: A date or a range. Its group is the separator after it, unless that is only a space.
        self.date = re.compile(
            rf"{date}(?>(?:[-–—−－~〜～/,・ 　]{{0,3}}{date}| ?{_PARENTHESIS}){{0,8}})"
            rf"(?:(\s*+(?>(?:[~〜～]|{_DATE_SEPARATOR}(?![a-z\d]))+)\s*+|\s*+$|\s*+(?={_OPENING})|\s++(?=\[\[))|\s++)"
        )
        #: Half of all items: a link, and at most a parenthesis. Its groups are those of `head`, then the
        #: parenthesis.
        self.lone_link = re.compile(
            rf" ?(?!{date})()\[\[([^\[\]|&']++)(?:\|([^\[\]&']*+))?\]\]()"
            rf"(?: (?=[(（]))?([(（〔【][^()（）〈〉【】〔〕&']*+[)）〕】])? ?"
        )
        self.certain_date = re.compile(rf"\]\]|{markup.certain_date}")
        self.conjunction = re.compile(rf"{PARENTHESES.pattern}({markup.conjunction}|{BREAK})\s*+")
        self.may_enumerate = re.compile(rf"{markup.conjunction}|{BREAK}")
        self.citation = re.compile(rf"{CITATION}|['\"]*+\[?https?://|{markup.citation}")
        self.glued = re.compile(markup.glued)
        self.clause = re.compile(markup.clause)
        self.name = re.compile(markup.name)
        self.title_inside = re.compile(markup.title_inside)
