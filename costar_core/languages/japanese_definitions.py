"""Japanese definitions: an article's first sentence, and "XはYである" in any text."""

import re
from collections.abc import Iterator

from costar_core.languages.japanese_headings import unwrap
from costar_core.languages.japanese_lists import Member, coordination
from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.japanese_terms import singular, term
from costar_core.languages.japanese_words import DEPENDENT_CLASSES, EMPTY_HYPERNYMS
from costar_core.languages.language import Match

_ONE_OF = "の(?:うちの)?(?:一種|1種|一つ|ひとつ|1つ|一人|ひとり|1人|一形態|一分野|一品種|一尊|一柱|一派|一)"
_NAME_OF = "(?:など|等)?の(?:こと|事|総称|名称|呼称|通称|名前|名|種類)"
_IS = "である|であった|だった|です|だ|を(?:指す|さす|いう|言う)"
_PREDICATE_END = re.compile(
    f"(?:(?P<one>{_ONE_OF})|(?P<name>{_NAME_OF}))?(?:(?P<goes_on>で(?:あり|あって|あるが)?、"
    f"|を(?:指し|いい)、|(?<=[つ種])で(?=[^ぁ-ゖ]))|(?P<is>{_IS})?。?$)"
)
_ANOTHER_TOPIC = re.compile("[^ぁ-ゖ]は|[^義般的]には")

# Plain "XはYである" mostly gives X's value (本尊は薬師如来である), so it needs a short, simple sentence.
_WORD = "[^ぁ-ゖ、。()]"
# No counted repeats here: they would make RE2's automaton too large to build, and the search slow.
COPULA_CUE = (
    f"^[^、。()はをが]+(?:\\([^()]*\\) ?と?は|とは)|{_ONE_OF}(?:で|。|だ|$)"
    f"|^{_WORD}+は、?[^、。]*{_WORD}(?:である|だ|です)。?$"
)
_SUBJECT = re.compile("(?:(?:また|なお|ちなみに|しかし|一方|そして)、?)?([^、。はをが]{1,25}?)(と?は)、?")
_SIMPLE = re.compile(f"[^、。]{{0,30}}{_WORD}(?:である|だ|です)。?$")
_PHRASAL = re.compile("[こそあど]の|[るたにでとやな][^ぁ-ゖ]|の.+の|^[0-9]+ |[:*/]")
_NUMBERED = re.compile("^[0-9]+ |^(?:[上下前]記|当該|同|本)[^ぁ-ゖ]?$|^[上下前]記|点目$")
_KANA_WORD = re.compile(
    "(?![こそあど][れのこちう])[ぁ-ゖー]{3,8}(?<![るたいこ])"
)  # MeCab often cuts these up
_NAME_SPACE = re.compile("(?<=[一-鿿]) (?=[一-鿿ぁ-ゖ])")
_KIND_OF = re.compile(_ONE_OF)
_GLOSS = re.compile("[ぁ-ゖA-Za-z][ぁ-ゖー ・A-Za-z]|英|学名")
_ATTRIBUTE = re.compile(
    "(?:名|称|号|字|諱|父|母|妻|夫|子|兄|弟|姉|妹|娘|男|女|室|者|長|主|本尊|祭神|開基|開山|宗派|地|都|先|元|数|率|量|額|高|積|口|年|日|期"
    "|間|因|由|的|徴|色|果|容|題|点|源|来|料|語|紋|位|代|後|前|初|近|在|時|部|半|側|心|方|法|象|曲|詞|作|訳|墓|墓所|例|図|表|合|回|現|今|他)$"
)
_SETTING = re.compile("(?:時代|[国県府州宗]|^日本|^[ァ-ヺー]{3,})$")
_NO_CLASS = re.compile("[0-9][年月日]|[状付]$")
_PERIOD = re.compile("(?:時代|[初前中後末]期|世紀)$")
_TOPIC = re.compile("(.{1,60}?)(とは|は(?=、)|(?<![ぁ-ゖ])は)、?")
_ABOUT_THE_PAGE = re.compile("(?:本|この|当)(?:項|記事|ページ|稿)|ここで")


def definition(sentence: str, title: str, tag: Tagger) -> list[Match]:
    """The pairs that an article's first sentence gives for its title."""
    name = term(title, "name")
    if not name or unwrap(name)[1].endswith("一覧") or _ABOUT_THE_PAGE.match(sentence):
        return []
    if sentence.count("(") > sentence.count(")"):  # left open, it would swallow the predicate
        sentence = sentence.replace("は、", ")は、", 1)
    passage = Passage(sentence)
    # A title may hold a は of its own: はやぶさ, 吾輩は猫である.
    topic = _TOPIC.match(passage.text, len(name) - 1 if passage.text.startswith(name) else 0)
    facts = _topic_facts(passage, topic, name) if topic else "subject=omitted|topic=none"
    return [
        Match(name, hypernym, "definition", facts, hypernym_facts)
        for hypernym, hypernym_facts in _hypernyms(passage, topic.end() if topic else 0, tag)
        if hypernym != name
    ]


def _topic_facts(passage: Passage, topic: re.Match[str], name: str) -> str:
    """Whether the sentence is about the title, and its topic marker."""
    subject = term(passage.restored(passage.text[: topic.end(1)]), "name").replace(" ", "")
    name = name.replace(" ", "")
    relation = "title" if subject == name else "overlap" if name in subject or subject in name else "other"
    return f"subject={relation}|topic={topic[2]}"


def copula(passage: Passage, tag: Tagger) -> list[Match]:
    """The pairs of a sentence that defines a plain noun phrase, or says what it is a kind of."""
    topic = _SUBJECT.match(passage.text)
    form = topic and _form(passage, topic)
    if not topic or not form:
        return []
    subject = _subject(passage, topic, form, tag)
    if not subject:
        return []
    facts = f"subject={form}|topic={topic[2]}"
    return [
        Match(
            subject, hypernym, "一種" if "ending=one" in hypernym_facts else "copula", facts, hypernym_facts
        )
        for hypernym, hypernym_facts in _hypernyms(passage, topic.end(), tag, classes_only=form == "plain")
        if hypernym != subject
    ]


def _subject(passage: Passage, topic: re.Match[str], form: str, tag: Tagger) -> str:
    """The topic as a term, if it is one plain noun phrase. A gloss shows that all of it is a name."""
    if (form == "glossed" and not _PHRASAL.search(topic[1])) or (
        form == "defined" and _KANA_WORD.fullmatch(topic[1])
    ):
        return _NAME_SPACE.sub("", term(passage.restored(topic[1]), "name"))
    subjects = coordination(passage, topic.end(1), tag)
    if len(subjects) != 1 or subjects[0].term in EMPTY_HYPERNYMS:
        return ""
    subject = subjects[0]
    is_plain = not _NUMBERED.search(subject.term) and subject.before in (
        "start",
        "conjunction",
        "conjunction、",
    )
    return subject.term if is_plain and not (form == "plain" and subject.tag in "tvsa") else ""


def _form(passage: Passage, topic: re.Match[str]) -> str:
    """Why the sentence looks like a definition, or nothing."""
    if _GLOSS.match(passage.asides.get(topic.end(1), "")):
        return "glossed"
    if topic[2] == "とは":
        return "defined"
    if _KIND_OF.search(passage.text, topic.end()):
        return "kind"
    return "plain" if _SIMPLE.match(passage.text, topic.end()) and not _ATTRIBUTE.search(topic[1]) else ""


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


def _hypernyms(
    passage: Passage, start: int, tag: Tagger, classes_only: bool = False
) -> Iterator[tuple[str, str]]:
    """Each coordinated noun of each predicate with its facts, then the longer phrase if that is natural."""
    for clause, (end, ending) in enumerate(_predicates(passage, start)):
        members = coordination(passage, end, tag)
        if ending == "で" and any(member.joiner == "や" for member in members):
            continue  # 武家や公家で is a place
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
            yield hypernym, f"{facts}|reading=head"
            if member.past == "none" and _is_setting(member):
                yield f"{member.owner}の{hypernym}", f"{facts}|reading=phrase"


def _is_setting(member: Member) -> bool:
    """Whether the modifier narrows the class naturally: 日本の漫画家, 歌舞伎の演目."""
    narrows = _SETTING.search(member.owner) or member.term in DEPENDENT_CLASSES
    return bool(member.owner and narrows) and "の" not in member.term
