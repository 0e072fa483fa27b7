"""The facts about an English pattern's match that tell a right attachment from a wrong one."""

from costar_core.languages.english_hypernyms import Reading
from costar_core.languages.english_phrases import Member
from costar_core.languages.english_tagging import by_tag

_NEIGHBOURS = by_tag(
    verb="VEGBZf", auxiliary="b", comma=",", conjunction="C", stop=".:-", bracket="()", noun="NnSsPK#"
)
_FORMS = by_tag(name="P#p", title="K", plural="SsZ", adjective="J", gerund="G")
_STARTS = by_tag(name="PKT", number="#", adjective="J", vague="vR", participle="E", gerund="G")


def neighbour(tokens: list[str], tags: str, position: int) -> str:
    """A preposition as itself, and any other token by its kind."""
    if not 0 <= position < len(tags):
        return "stop"
    if tags[position] in "Ioa":
        return tokens[position].rstrip()
    return _NEIGHBOURS.get(tags[position], "other")


def member_facts(tokens: list[str], tags: str, members: list[Member]) -> list[str]:
    """Each member's place in the list, and how far it resembles the others."""
    size = len(members)
    forms = [_FORMS.get(tags[member.end - 1], "singular") for member in members]
    facts = []
    inner = False
    for index, (member, form) in enumerate(zip(members, forms, strict=True)):
        if size == 1:
            place = alike = "alone"
        else:
            place = "first" if index == 0 else "middle" if index < size - 1 else "last"
            place += " of two" if size == 2 else ""
            same = forms.count(form)
            alike = "all" if same == size else "some" if same > 1 else "none"
        # In "the works of Keats, Byron and Shelley", the names go on with the list that "of" began.
        if inner and form == "name" and member.opening == member.start:
            alike = "the name after of"
        else:
            inner = form != "name" and member.of_end > member.end and tags[member.of_end - 1] == "P"
        facts.append(f"place={place}|form={form}|alike={alike}|start={_start(tokens, tags, member)}")
    return facts


def _start(tokens: list[str], tags: str, member: Member) -> str:
    """How a member starts. A description or a clause starts otherwise than a term does."""
    if member.opening < member.start:
        article = tokens[member.opening]
        return "the" if article == "the " else "a" if article in ("a ", "an ") else "determiner"
    if member.end - member.start == 1:
        return "head"
    if "p" in tags[member.start : member.end]:
        return "possessive"
    tag = tags[member.start]
    return "comparative" if tag == "J" and tokens[member.start].endswith("er ") else _STARTS.get(tag, "noun")


def reading_facts(
    tokens: list[str], tags: str, readings: list[Reading], members: list[Member], gap: str
) -> dict[str, str]:
    """Each hypernym's facts: which reading it is, what competes with it, and whether a member repeats it."""
    heads = {_stem(tokens[member.end - 1]) for member in members}
    numbers = {reading.phrase: reading.number for reading in readings}
    of_phrase = {}
    for phrase, number in numbers.items():
        opening, start, end = phrase
        rivals = [other for rival, other in numbers.items() if rival != phrase]
        rival = "plural" if "plural" in rivals else "singular" if rivals else "none"
        of_phrase[phrase] = (
            f"number={number}|gap={gap}|rival={rival}|before={neighbour(tokens, tags, opening - 1)}"
            f"|opener={opener(tokens, tags, opening, start)}"
            f"|echo={'yes' if _stem(tokens[end - 1]) in heads else 'no'}"
        )
    facts: dict[str, str] = {}
    for hypernym, extent, attachment, phrase, _ in readings:
        facts.setdefault(hypernym, f"attachment={attachment}|extent={extent}|{of_phrase[phrase]}")
    return facts


def _stem(token: str) -> str:
    return token.rstrip().lower().removesuffix("s")


def opener(tokens: list[str], tags: str, opening: int, start: int) -> str:
    """The determiner or vague word just before a phrase: the, many, other, famous."""
    if opening == start:
        return "none"
    return tokens[start - 1].rstrip() if tags[start - 1] in "DQvOu" else "modifier"
