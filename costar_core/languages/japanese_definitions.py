"""Japanese definitions: an article's first sentence, and "XはYである" in any text."""

import re

from costar_core.languages.japanese_classes import LETTER
from costar_core.languages.japanese_headings import unwrap
from costar_core.languages.japanese_lists import coordination
from costar_core.languages.japanese_names import TITLE, named
from costar_core.languages.japanese_passages import Passage
from costar_core.languages.japanese_predicates import ONE_OF, hypernyms
from costar_core.languages.japanese_tagging import Tagger
from costar_core.languages.japanese_terms import term
from costar_core.languages.japanese_words import EMPTY_HYPERNYMS
from costar_core.languages.language import Match

# Plain "XはYである" mostly gives X's value (本尊は薬師如来である), so it needs a simple sentence or a name.
_WORD = "[^ぁ-ゖ、。()]"
_NOUN_END = f"(?:{LETTER}|[)])(?:である|であった|だ|です)?。?$"
# No counted repeats here: they would make RE2's automaton too large to build, and the search slow.
COPULA_CUE = (
    f"^[^、。()を]+\\(.*\\) ?(?:と?は|あるいは|または|もしくは)|^[^、。()はをが]+とは|{ONE_OF}(?:で|。|だ|$)"
    f"|^{_WORD}+は、?[^、。]*{_WORD}(?:である|だ|です)。?$"
    f"|^(?:{_WORD}+は、|[「『][^」』]+[」』]と?は).*{_NOUN_END}"
)
_SUBJECT = re.compile("(?:(?:また|なお|ちなみに|しかし|一方|そして)、?)?([^、。はをが]{1,25}?)(と?は)、?")
_GLOSSED_NAME = re.compile("[^、。を]{1,40}")
_GLOSSED_TOPIC = re.compile("(?:、?(?:あるいは|または|もしくは)、?[^、。はをが]{1,25}?)?(と?は)、*")
_SIMPLE = re.compile(f"[^、。]{{0,30}}{_WORD}(?:である|だ|です)。?$")
_NAMED = re.compile(f"(?:{_WORD}+は、|{TITLE}は).*{_NOUN_END}")
_PROPER = ("person", "dotted", "foreign", "latin", "name", "named", "place", "rare", "loanword")
_PHRASAL = re.compile(
    "[こそあど]の|[るたにでとやな][^ぁ-ゖ]|[^ぁ-ゖ ][はがも][^ぁ-ゖ]|[ぁ-ゖ][はが][^ぁ-ゖ]"
    "|には|では|の.+の|^[-0-9]+[ .]|[:*/]"
    f"|.{TITLE}|{TITLE}."
)
_NUMBERED = re.compile("^[0-9]+ |^(?:[上下前]記|当該|同|本)[^ぁ-ゖ]?$|^[上下前]記|点目$")
_NO_SUBJECT = re.compile("もとも$|^(?:家系|本姓|内容|祖?[父母]|同..?)$")
_DOUBLED = re.compile(r"^(.{3,}) ?\1$")  # a heading that has run into its text
_KANA_WORD = re.compile(
    "(?![こそあど][れのこちう])[ぁ-ゖー]{3,8}(?<![るたいこ])"
)  # MeCab often cuts these up
_NAME_SPACE = re.compile("(?<=[一-鿿々ぁ-ゖ]) (?=[一-鿿ぁ-ゖ])")
_KIND_OF = re.compile(ONE_OF)
_GLOSS = re.compile(
    " ?(?:[ぁ-ゖァ-ヺA-Za-z][ぁ-ゖァ-ヺー ・A-Za-z]|英|学名|本名|.{1,5}語:"
    "|生没?年|.{0,4}[0-9元]+年.*[-‐–~〜]|[、 ]|$)"
)
_ATTRIBUTE = re.compile(
    "(?:名|称|号|字|諱|父|母|妻|夫|子|兄|弟|姉|妹|娘|男|女|室|者|長|主|本尊|祭神|開基|開山|宗派|地|都|先|元|数|率|量|額|高|積|口|年|日|期"
    "|間|因|由|的|徴|色|果|容|題|点|源|来|料|語|紋|位|代|後|前|初|近|在|時|部|半|側|心|方|法|象|曲|詞|作|訳|墓|墓所|例|図|表|合|回|現|今|他)$"
)
_TOPIC = re.compile("(.{1,60}?)(とは|は(?=、)|(?<![ぁ-ゖ])は)、?")
_ABOUT_THE_PAGE = re.compile("(?:本|この|当)(?:項|記事|ページ|稿)|ここで")

# A subject's term, why it looks defined, its topic marker, and where its predicate starts.
_Subject = tuple[str, str, str, int]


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
        for hypernym, hypernym_facts in hypernyms(passage, topic.end() if topic else 0, tag)
        if hypernym != name
    ]


def _topic_facts(passage: Passage, topic: re.Match[str], name: str) -> str:
    """Whether the sentence is about the title, and its topic marker."""
    subject = term(passage.restored(passage.text[: topic.end(1)]), "name").replace(" ", "")
    name = name.replace(" ", "")
    relation = "title" if subject == name else "overlap" if name in subject or subject in name else "other"
    return f"subject={relation}|topic={topic[2]}"


def copula(passage: Passage, tag: Tagger) -> list[Match]:
    """The pairs of a sentence that defines a name or a plain noun phrase, or says what it is a kind of."""
    subject = _glossed_subject(passage) or _subject(passage, tag)
    if not subject:
        return []
    name, form, marker, end = subject
    facts = f"subject={form}|topic={marker}"
    return [
        Match(name, hypernym, "一種" if "ending=one" in hypernym_facts else "copula", facts, hypernym_facts)
        for hypernym, hypernym_facts in hypernyms(passage, end, tag, classes_only=form in ("plain", "named"))
        if hypernym != name
    ]


def _glossed_subject(passage: Passage) -> _Subject | None:
    """The words before a reading or a life's dates, which show that all of them are a name."""
    end, aside = next(iter(passage.asides.items()), (0, ""))
    topic = end and _GLOSSED_NAME.fullmatch(passage.text, 0, end) and _GLOSSED_TOPIC.match(passage.text, end)
    if not topic or not _GLOSS.match(aside) or _PHRASAL.search(passage.text, 0, end):
        return None
    name = _name(passage, passage.text[:end])
    return (name, "glossed", topic[1], topic.end()) if name else None


def _name(passage: Passage, text: str) -> str:
    return _DOUBLED.sub(r"\1", _NAME_SPACE.sub("", term(passage.restored(text), "name")))


def _subject(passage: Passage, tag: Tagger) -> _Subject | None:
    topic = _SUBJECT.match(passage.text)
    form = topic and _form(passage, topic, tag)
    if not topic or not form:
        return None
    is_kana = form == "defined" and _KANA_WORD.fullmatch(topic[1])
    name = _name(passage, topic[1]) if is_kana else _plain_noun(passage, topic.end(1), form, tag)
    return (name, form, topic[2], topic.end()) if name else None


def _plain_noun(passage: Passage, end: int, form: str, tag: Tagger) -> str:
    """The topic as a term, if it is one plain noun phrase."""
    subjects = coordination(passage, end, tag)
    if len(subjects) != 1 or subjects[0].term in EMPTY_HYPERNYMS:
        return ""
    subject = subjects[0]
    is_plain = not _NUMBERED.search(subject.term) and subject.before in (
        "start",
        "conjunction",
        "conjunction、",
    )
    return subject.term if is_plain and not (form == "plain" and subject.tag in "tvsa") else ""


def _form(passage: Passage, topic: re.Match[str], tag: Tagger) -> str:
    """Why the sentence looks like a definition, or nothing."""
    if _GLOSS.match(passage.asides.get(topic.end(1), "。")):
        return "glossed phrase"
    if _NO_SUBJECT.search(topic[1]):
        return ""
    if topic[2] == "とは":
        return "defined"
    if _KIND_OF.search(passage.text, topic.end()):
        return "kind"
    if _SIMPLE.match(passage.text, topic.end()) and not _ATTRIBUTE.search(topic[1]):
        return "plain"
    if not _NAMED.match(passage.text):
        return ""
    shape = "title" if topic[1] in passage.titles else named(topic[1], tag)[1]
    is_name = shape in ("title", "person") or (shape in _PROPER and not _ATTRIBUTE.search(topic[1]))
    return "named" if is_name else ""
