"""A class with a list of its members: 著書に『A』『B』がある, 岩手・宮城・福島の3県."""

import re

from costar_core.languages.japanese_classes import LETTER, Phrase, is_term, noun, phrase_before
from costar_core.languages.japanese_lists import Member, coordination
from costar_core.languages.japanese_names import TITLE, Name, named_pairs
from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.language import Match

_AMONG = "(?:の(?:一つ|ひとつ|1つ|一種|一例|例|代表例|種類|中))?(としては|として|には|に)"
_EXIST = "が(?:あ[るりっ]|い[るた]|おり|挙げられ|あげられ|知られ|有名|存在|含まれ)"
_NUMERALS = (
    {"両": 2}
    | {digit: int(digit) for digit in "23456789"}
    | dict(zip("二三四五六七八九", range(2, 10), strict=True))
)
_COUNT = f"の([{''.join(_NUMERALS)}])(?:(?:つ|人|名|種類?|[かヶカ箇]所)の|[かヶカ](?=国|寺))?"
_NO_COUNTED = "年月日時分回度点本つ人名0-9万千百十倍割階位方者種代世番男女"

ENUMERATION_CUE = (
    f"{LETTER}{_AMONG}(?:、?[「『].*[」』)](?:など)?(?:。|{_EXIST})|、?[^をがはに、や・]+[、や・][^をがはる]*{_EXIST})"
    f"|{LETTER}(?:としては?、?[^ぁ-ゖ]+(?:など)?{_EXIST}|には?、?[^ぁ-ゖ]+(?:など|ら)?がい[るた])"
    f"|[、・と]{LETTER}+の[{''.join(_NUMERALS)}](?:[^{_NO_COUNTED}ぁ-ゖ]|(?:つ|人|名|種類?)の|か[国所寺])"
)

_LIST_END = re.compile(f"{_EXIST}|。(?:(?<={TITLE}。)|(?<={TITLE}など。))")
_INTRODUCED = re.compile(f"(?<={LETTER}){_AMONG}、?([^をがは]{{1,200}}?)(?:など|等|ら)?$")
_LONGEST_LIST = 210
_COUNTED = re.compile(f"{_COUNT}(?![{_NO_COUNTED}])({LETTER}++)")
_HAD = ("人気", "価値", "名前", "名", "定評", "実績", "需要")  # スポットとして人気がある
# After these, に says where things are or what has them: 境内に本堂がある.
_HOLDERS = ("place", "work/document", "living/body", "abstract", "activity/action", "organisation/gov")


def enumerations(passage: Passage, tag: Tagger) -> list[Match]:
    """The pairs of every kind of enumeration in a sentence."""
    return _introduced(passage, tag) + _counted(passage, tag)


def _introduced(passage: Passage, tag: Tagger) -> list[Match]:
    """門人に去来、其角がいる."""
    matches = []
    text = passage.text
    for end in _LIST_END.finditer(text):
        listed = _INTRODUCED.search(text, max(0, end.start() - _LONGEST_LIST), end.start())
        phrase = listed and phrase_before(text, listed.start(), tag)
        if not listed or not phrase or not phrase.noun.is_class:
            continue
        if end[0] == "。" and listed[2][0] not in passage.titles:
            continue
        link = listed[1]
        if link[0] != "と" and (phrase.noun.has_name or phrase.noun.kind.startswith(_HOLDERS)):
            continue
        members = coordination(passage, listed.end(2), tag)
        if not members or not listed[2].startswith(_opening(passage, members[-1])):
            continue
        if len(members) > 1 or members[0].tag in "Thlop" or (link[0] == "と" and members[0].term not in _HAD):
            matches += named_pairs(
                [_name(member, member.past) for member in members if member.tag not in "dk"],
                phrase,
                link,
                tag,
            )
    return matches


def _opening(passage: Passage, first: Member) -> tuple[str, ...]:
    """How the text of a list that begins with this member may begin."""
    return (*passage.titles,) if first.tag == "T" else (first.term, f"{first.owner}の{first.term}")


def _name(member: Member, after: str) -> Name:
    return Name(
        member.term,
        member.mark if member.mark in ("dotted", "「", "『") else member.tag,
        after,
        member.joiner or "none",
    )


def _counted(passage: Passage, tag: Tagger) -> list[Match]:
    """メルボルン、シドニーの2都市. The count says how far back the list goes."""
    matches = []
    for counted in _COUNTED.finditer(passage.text):
        found = noun(counted[2], tag)
        if len(counted[2]) == 1 and is_term(counted[2]):  # MeCab takes 県 for a suffix
            found = found._replace(whole=counted[2])
        if not found.is_class or not found.whole or (len(found.tags) > 1 and len(tag(counted[2])[0][0]) == 1):
            continue  # 三国同盟 counts the countries
        count = _NUMERALS[counted[1]]
        members = coordination(passage, counted.start(), tag)
        if len(members) >= count:
            after = "all" if len(members) == count else "more"
            names = [_name(member, after) for member in members[:count]]
            matches += named_pairs(names, Phrase(found, "", "", False), "count", tag)
    return matches
