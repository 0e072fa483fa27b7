"""The classes in a Japanese definition's predicate: 平安時代の公卿・歌人である."""

import re
from collections.abc import Iterator

from costar_core.languages.japanese_classes import LETTER, PERIOD, noun, setting
from costar_core.languages.japanese_lists import Member, coordination
from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.japanese_terms import singular
from costar_core.languages.japanese_words import DEPENDENT_CLASSES, EMPTY_HYPERNYMS

ONE_OF = "の(?:うちの)?(?:一種|1種|一つ|ひとつ|1つ|一人|ひとり|1人|一形態|一分野|一品種|一尊|一柱|一派|一)"
_NAME_OF = "(?:など|等)?の(?:こと|事|総称|名称|呼称|通称|名前|名|種類)"
_IS = "である|であった|だった|です|だ|を(?:指す|さす|いう|言う)|として知られる"
_PREDICATE_END = re.compile(
    f"(?:(?P<one>{ONE_OF})|(?P<name>{_NAME_OF}))?(?:(?P<goes_on>で(?:あり|あって|あるが)?、"
    f"|を(?:指し|いい)、|(?<=[つ種])で(?=[^ぁ-ゖ]))|(?P<is>{_IS})?。?$)"
)
_ANOTHER_TOPIC = re.compile("[^ぁ-ゖ]は|[^義般的]には")
_NO_CLASS = re.compile("[0-9][年月日]|[状付]$")
_PERIOD = re.compile("(?:時代|[初前中後末]期|世紀)$")

# These are matched against the text before a class, in reverse.
_OWNER = re.compile(f"の(?:てけかに)?({LETTER}++)(?![・=][ァ-ヺー])")
_EARLIER_PERIOD = re.compile(f"(?:、?らか|[、・~〜-])({LETTER}++)")
_LOCATED = re.compile(
    f"(?:るあ|たっあ|るす在[所存]|たし在存|るす置位|るす座鎮)に[市区町村郡県府都国]{LETTER}{{1,14}}+(?=[、は]|$)"
)
_ERA = re.compile(
    "(?:[0-9]+世紀|[一-鿿]{2,4}時代|明治|大正|昭和|平成|平安|鎌倉|室町|江戸|戦国|南北朝|幕末|[古近現]代|[中近]世)(?:[初前中後末][期頭半葉]|期)?"
)
_LONGEST_MODIFIERS = 60


def hypernyms(
    passage: Passage, start: int, tag: Tagger, classes_only: bool = False
) -> Iterator[tuple[str, str]]:
    """Each coordinated noun of each predicate, in each of its readings, with its facts."""
    for clause, (end, ending) in enumerate(_predicates(passage, start)):
        members = coordination(passage, end, tag)
        if ending == "で" and any(member.joiner == "や" for member in members):
            continue  # 武家や公家で is a place
        modifiers = _modifiers(passage.text[start:end], members, tag)
        for index, member in enumerate(members):
            hypernym = singular(member.term)
            if hypernym in EMPTY_HYPERNYMS or member.tag in ("dkazThlop" if classes_only else "dkzT"):
                continue
            if _NO_CLASS.search(hypernym) or (index and _PERIOD.search(hypernym)):
                continue
            facts = (
                f"ending={ending}|clause={min(clause, 2)}|place={min(index, 3)}|past={member.past}"
                f"|members={min(len(members), 4)}|joiner={member.joiner or 'none'}|before={member.before}"
            )
            for term, reading in _readings(hypernym, member, modifiers[index], tag):
                yield term, f"{facts}|{reading}"


def _predicates(passage: Passage, start: int) -> Iterator[tuple[int, str]]:
    """Where each noun predicate of the topic ends, and how, until another topic takes over."""
    text = passage.text
    for ending in _PREDICATE_END.finditer(text, start):
        if ending.start() <= start or _ANOTHER_TOPIC.search(text, start, ending.start()):
            return
        kind = (
            "one"
            if ending["one"]
            else "name"
            if ending["name"]
            else ending["goes_on"] or ending["is"] or "noun"
        )
        yield ending.start(), kind.rstrip("、")
        start = ending.end()


def _readings(
    hypernym: str, member: Member, modifiers: list[tuple[str, str]], tag: Tagger
) -> Iterator[tuple[str, str]]:
    """A class as it stands, without the first words of its compound, and with each modifier."""
    yield hypernym, "reading=head"
    found = noun(hypernym, tag)
    if member.mark == "dotted" or "の" in hypernym or not hypernym.isalnum():
        return
    if found.bare:
        yield found.bare, "reading=bare"
    if hypernym in DEPENDENT_CLASSES or (
        found.may_be_class and "h" not in found.tags and hypernym[0] != "元"
    ):
        for modifier, facts in modifiers:
            yield modifier + hypernym, facts


def _modifiers(predicate: str, members: list[Member], tag: Tagger) -> list[list[tuple[str, str]]]:
    """What narrows each member. One that has no modifier shares that of the member before it."""
    found: list[list[tuple[str, str]]] = []
    end = len(predicate)
    for member in members:
        start = predicate.rfind(member.term, 0, end)
        before = predicate[max(0, start - _LONGEST_MODIFIERS) : max(0, start)]
        found.append(list(_narrowing(before[::-1], tag)))
        if start >= 0 and member.mark != "dotted":  # its parts come next
            end = start
    for index in reversed(range(len(members) - 1)):
        if (
            not found[index]
            and members[index].before in ("list", "noun")
            and members[index].tag not in "hlop"
        ):
            found[index] = [
                (modifier, facts.replace("=phrase", "=shared"))
                for modifier, facts in found[index + 1]
                if not facts.endswith(("noun", "person"))
            ]
    return found


def _narrowing(backwards: str, tag: Tagger) -> Iterator[tuple[str, str]]:
    """The modifiers of a class, with their facts: both of 鎌倉時代の浄土宗の僧, or 京都市にある."""
    if located := _LOCATED.match(backwards):
        yield located[0][::-1], "reading=phrase|owner=located"
    position = 0
    while owned := _OWNER.match(backwards, position):
        owner = owned[1][::-1]
        how = setting(owner, tag)
        if position and not _ERA.fullmatch(owner) and owner != "日本":
            return  # it narrows the noun that follows it
        if how:
            yield f"{owner}の", f"reading={'shared' if position else 'phrase'}|owner={how}"
        position = owned.end()
        if PERIOD.search(owner):
            earlier = _EARLIER_PERIOD.match(backwards, position)
            if earlier and _ERA.fullmatch(era := earlier[1][::-1]):
                yield f"{era}の", "reading=shared|owner=period"
            return
