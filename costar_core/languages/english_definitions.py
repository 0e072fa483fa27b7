"""Definitions: "X is a Y", in an article's first sentence and in ordinary text."""

import re

from costar_core.languages.english_facts import neighbour
from costar_core.languages.english_headings import is_empty_hypernym
from costar_core.languages.english_hypernyms import Reading, class_term, readings_of, with_complement
from costar_core.languages.english_lexicon import lemmas, word_set
from costar_core.languages.english_phrases import Phrase, phrase_term
from costar_core.languages.english_tagging import closed_words, tag_sentence
from costar_core.languages.english_terms import term
from costar_core.languages.language import Match, Matcher

_PREDICATE = re.compile(r"(?:is|was) (?:an?|one of) |are (?:a (?:kind|type)|kinds of|types of) ")
MATCHER = Matcher(
    sources=("definition",),
    cues=(rf"^(\S+ ){{1,7}}(\(.*\) (\S+ ){{0,3}})?({_PREDICATE.pattern})",),
    # No subject is a pronoun or a bare "the city", starts with a preposition or "his", or follows "However,".
    decoys=rf"^(?:(?i:{closed_words('Ix')}|this|his|her|its|their) [a-z]|\w+, [a-z]).*"
    r"|^The (?:[a-z]+ )+(?:is|was) .*| (?:there|it|he|she|this|who|which|that|and) (?:is|was) ",
)
_COPULAS = ("is ", "was ", "are ", "were ")
_SUBJECT = re.compile(r"D?(?P<subject>[JNnPK]{0,3}[NnSsPK]|T?[PKp]++(?:oD?P++)?)(?:\([^()]{0,60}+\))?b")
_MODIFIERS = r"(?:(?:R?[JEGv]|[#pQ]|[PK]++(?=[JvEp]|,J))(?:[,C](?=[RQ]?[JEv]))?){0,6}"
_CLASS = re.compile(
    rf"(?P<opener>[DQ]{{0,2}}){_MODIFIERS}"
    r"(?:[NnBPK#]|J(?=[JNnB])|(?<![Nn])[GE](?=[JNnB])|[GE](?=[Nn]++[.IoxE])|[Ss](?=[NnB])){0,5}"
    r"(?P<head>[NnB](?![Nn])|[SsZ]|P(?![NnBSsJP])|(?<![Nn])J(?=[ox.])|(?<=[DPJ])J(?=[I,C]))"
)
_COMPLEMENT = re.compile(r"[oI]D?(?:P++(?![NnSspJC])|(?<=o)J?[NnSs]{1,2}+(?=[.,xE]))")
_SHARED_HEAD = re.compile(r"(?:,[Nn]){0,3},?C[Nn]{2}")
_ONE_OF = re.compile(r"(?:[xD]|Dv)o")
_NEXT_CLASS = re.compile(r",?C|,(?=[JNn]{1,3}[,C])")
_LAST_PLAIN_RUN = re.compile(r"(?:[JNnBSsZPK]|(?<![RC])[EG]|(?<=P)#){1,5}\Z")
# "A species of bird" is a bird.
_KINDS = word_set(
    "kind type sort form species genus subspecies variety breed class family style genre brand make model "
    "series piece group order collection"
)
# "A collection of poems" is no poem, though "a group of islands" may pass for islands.
_GROUPS = word_set("series group collection")
_PARTICIPLES = ("run ", "set ", "cut ", "shot ", "broadcast ", "ruling ")
# What a sentence says of its subject, without classing it.
_RELATIONS = word_set(
    "result consequence matter cause source reference success failure favorite favourite exception problem "
    "subject topic factor feature aspect sign reflection combination mixture abbreviation acronym synonym "
    "title nickname alias corruption translation reason bit little priority choice must "
    "concern pleasure necessity"
)
# A sentence that opens with one of these defines nothing: "Suppose X is a space", "Today is a holiday".
_NO_SUBJECTS = word_set(
    "suppose assume imagine say let note today tomorrow yesterday tonight here below above"
)


def definition(sentence: str, title: str) -> list[Match]:
    tokens, tags = tag_sentence(sentence)
    verb = _first_copula(tokens, tags)
    if verb is None:
        return []
    name = term(title, "name")
    mention = _mention(name, "".join(tokens[:verb]))
    if not name or name.startswith(("List of ", "Lists of ")):
        return []
    facts = f"subject={mention}|copula={tokens[verb].rstrip()}"
    return _matches(tokens, tags, verb, name, "definition", facts)


def _first_copula(tokens: list[str], tags: str) -> int | None:
    depth = 0
    for position, tag in enumerate(tags):
        depth = max(0, depth + (tag == "(") - (tag == ")"))
        if not depth and tokens[position] in _COPULAS:
            return position
    return None


def _mention(name: str, subject: str) -> str:
    """How the sentence's subject names the article."""
    name, subject = name.lower(), term(subject, "name").lower()
    if subject in (name, f"the {name}", f"a {name}", f"an {name}"):
        return "title"
    if name in subject:
        return "holds title"
    words = name.replace(",", "").split()
    return "part of title" if any(len(word) > 2 and word in subject for word in words) else "none"


def copula(tokens: list[str], tags: str) -> list[Match]:
    """Definitions in ordinary text, whose subject starts the sentence and means the same out of context."""
    found = _SUBJECT.match(tags)
    if not found or tokens[0].rstrip().lower() in _NO_SUBJECTS:
        return []
    verb = found.end() - 1
    start, end = found.span("subject")
    is_name = tags[end - 1] in "PK"
    if not _PREDICATE.match("".join(tokens[verb : verb + 3])) or (tokens[verb] == "was " and not is_name):
        return []
    if start and tokens[0] not in ("a ", "an ") and not (tokens[0] == "the " and _is_named(tags[start:end])):
        return []
    one_word, several = ("name", "long name") if is_name else ("noun", "compound")
    subject = one_word if end - start == 1 else several
    facts = f"subject={subject}|copula={tokens[verb].rstrip()}"
    return _matches(tokens, tags, verb, phrase_term(tokens, tags, start, end), "copula", facts)


def _is_named(tags: str) -> bool:
    """Whether what follows "the" is a name. "The city" is some city, and "the Act" some act."""
    return tags == "K" or (len(tags) > 1 and tags[0] in "PK")


def _matches(tokens: list[str], tags: str, verb: int, hyponym: str, pattern: str, facts: str) -> list[Match]:
    matches: dict[str, Match] = {}
    for reading in predicate_classes(tokens, tags, verb + 1):
        if reading.hypernym.lower() == hyponym.lower() or is_empty_hypernym(reading.hypernym):
            continue
        end = reading.phrase.end
        # In "a film and stage actor", a bare noun before a compound is likely to share its head.
        shared = tags[end - 1] in "Nn" and _SHARED_HEAD.match(tags, end)
        about = (
            f"attachment={reading.attachment}|extent={reading.extent}|number={reading.number}"
            f"|following={'shared head' if shared else neighbour(tokens, tags, end)}"
        )
        matches.setdefault(reading.hypernym, Match(hyponym, reading.hypernym, pattern, facts, about))
    return list(matches.values())


def predicate_classes(tokens: list[str], tags: str, position: int) -> list[Reading]:
    """The classes that a predicate names: "an American singer, actor and writer"."""
    position += tags[position : position + 1] == "R"
    attachment = "first"
    if one_of := _ONE_OF.match(tags, position):
        attachment, position = "one of", one_of.end()
    readings: list[Reading] = []
    for _ in range(6):
        found = _CLASS.match(tags, position)
        if not found or (attachment == "first" and not _is_noun_phrase(tags, found)):
            break
        phrase = _without_vague_words(tags, position, _before_participle(tokens, tags, found.end()))
        head = class_term(tokens[phrase.end - 1])
        following = tags[phrase.end : phrase.end + 1]
        if head in _KINDS and following == "o" and attachment in ("first", "one of"):
            readings += readings_of(tokens, tags, phrase, "collective")
            attachment, position = "group of" if head in _GROUPS else "kind of", phrase.end + 1
            continue
        if found["head"] == "J" and head not in lemmas("noun"):
            break
        if head in _RELATIONS or (readings and following in ("b", "V", "D")):
            break
        readings += readings_of(tokens, tags, phrase, attachment)
        if complement := _COMPLEMENT.match(tags, phrase.end):
            readings += with_complement(tokens, tags, phrase, complement.end())
        separator = _NEXT_CLASS.match(tags, phrase.end)
        if not separator:
            break
        attachment, position = "conjunct", separator.end()
    return readings


def _is_noun_phrase(tags: str, found: re.Match[str]) -> bool:
    """A bare singular is more often an adjective or a verb, unless it is an office: King of Hungary."""
    office = found["head"] == "P" and tags.startswith("oP", found.end())
    return bool(found["opener"]) or found["head"] in "SsZ" or "p" in found[0] or office


def _before_participle(tokens: list[str], tags: str, end: int) -> int:
    """Some participles look like nouns: "a firm run by", "a film set in"."""
    return end - (tokens[end - 1] in _PARTICIPLES and tags[end - 2] in "Nn" and tags.startswith("I", end))


def _without_vague_words(tags: str, opening: int, end: int) -> Phrase:
    run = _LAST_PLAIN_RUN.search(tags, opening, end)
    return Phrase(opening, run.start() if run else end - 1, end)
