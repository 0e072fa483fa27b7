"""Parsed corpora in KNP and CoNLL-U, whose dependencies tell each noun's verb and role."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from costar_core.errors import InputError
from costar_core.sources.passages import Document, Passage
from costar_core.sources.skips import skip

KNP_END = re.compile(rb"[\r\n]EOS(?:[ \t]|\xc2\xa0){0,8}[\r\n]")
CONLLU_END = re.compile(rb"\n\r?\n|\r\r")
_ROLES = {"nsubj": "subject", "nsubj:pass": "object", "obj": "object", "iobj": "to"}
_NAME_PARTS = ("compound", "flat")
_LIGHT_VERBS = ("する", "為る")


class _Sentence(NamedTuple):
    #: Empty when the sentence goes on with the document of the one before.
    document: str
    text: str
    arguments: list[tuple[str, str, str]]


def read_knp(passage: Passage) -> Iterator[Document]:
    return _documents(passage, KNP_END, _knp_sentence, "KNP")


def read_conllu(passage: Passage) -> Iterator[Document]:
    return _documents(passage, CONLLU_END, _conllu_sentence, "CoNLL-U")


def _documents(
    passage: Passage, boundary: re.Pattern[bytes], parse: Callable[[str], _Sentence], kind: str
) -> Iterator[Document]:
    def sentences() -> Iterator[_Sentence]:
        document = ""
        for position, block in enumerate(filter(str.strip, passage.pieces(boundary)), 1):
            try:
                sentence = parse(block.strip("\n") + "\n")
            except (ValueError, LookupError, AssertionError, TypeError) as error:
                if position == 1 and not passage.number:
                    raise InputError(
                        f"{passage.name}: its first sentence is not {kind} ({str(error)[:100]}). "
                        "If it is ordinary text, name it .txt."
                    ) from error
                skip(passage.counts, f"sentence that isn't {kind}", passage.record_id(None, position))
                continue
            document = sentence.document or document
            yield sentence._replace(document=document)

    for position, (document, group) in enumerate(groupby(sentences(), lambda each: each.document), 1):
        _, texts, arguments = zip(*group, strict=True)
        yield Document(passage.record_id(document, position), "", "\n".join(texts), arguments=arguments)


def _argument(noun: str, verb: str, role: str) -> tuple[str, str, str]:
    """As the languages' own taggers give it, so that both count towards the same contexts."""
    return (noun, verb, "は" if role == "も" else role) if verb and role else (noun, "", "")


def _knp_sentence(block: str) -> _Sentence:
    from rhoknp import Sentence

    sentence = Sentence.from_knp("\n".join(map(_knp_line, block.split("\n"))), post_init=False)
    phrases, arguments = sentence.phrases, []
    for phrase in phrases:
        nouns = [
            word
            for word in phrase.morphemes
            if word.pos in ("名詞", "未定義語") or "名詞性" in word.subpos or "名詞接頭" in word.subpos
        ]
        if not nouns or _knp_verb(phrase) or nouns[-1].subpos in ("形式名詞", "副詞的名詞", "数詞"):
            continue
        # The last member of a coordination carries the case for all.
        while phrase.dep_type and phrase.dep_type.value == "P" and (phrase.parent_index or 0) > phrase.index:
            phrase = phrases[phrase.parent_index or 0]
        particles = [word.text for word in phrase.morphemes if word.subpos in ("格助詞", "副助詞")]
        role = next((particle for particle in particles if particle not in ("など", "や", "の")), "")
        parent = phrase.parent_index or 0
        verb = _knp_verb(phrases[parent]) if parent > phrase.index else ""
        arguments.append(_argument("".join(word.text for word in nouns), verb, role))
    return _Sentence(sentence.doc_id or "", sentence.text, arguments)


def _knp_line(line: str) -> str:
    """Text copied from a web page has no-break spaces for spaces. One that is part of a word stays."""
    from rhoknp import Morpheme

    line = line.rstrip(" \t\xa0")
    return line.replace("\xa0", " ") if "\xa0" in line and not Morpheme.is_morpheme_line(line) else line


def _knp_verb(phrase: Any) -> str:
    before = ""
    for word in phrase.morphemes:
        if word.pos == "動詞":
            return str(before + word.lemma if word.lemma in _LIGHT_VERBS else word.lemma)
        before = word.text if word.pos == "名詞" else ""
    return ""


def _conllu_sentence(block: str) -> _Sentence:
    from conllu.exceptions import ParseException
    from conllu.parser import parse_token_and_metadata

    try:
        sentence = parse_token_and_metadata(block)
    except ParseException as error:
        raise ValueError(error) from error
    words = {word["id"]: word for word in sentence if isinstance(word["id"], int)}
    children: dict[int, list[Any]] = defaultdict(list)
    for word in words.values():
        children[word["head"]].append(word)
    arguments = [
        _conllu_argument(word, words, children)
        for word in words.values()
        if word["upos"] in ("NOUN", "PROPN") and not word["deprel"].startswith(_NAME_PARTS)
    ]
    text = sentence.metadata.get("text") or _surface(list(words.values()))
    return _Sentence(sentence.metadata.get("newdoc id") or "", text, arguments)


def _conllu_argument(
    noun: Any, words: dict[int, Any], children: dict[int, list[Any]]
) -> tuple[str, str, str]:
    parts = [noun, *(word for word in children[noun["id"]] if word["deprel"].startswith(_NAME_PARTS))]
    term = _surface(sorted(parts, key=lambda word: word["id"]))
    # One member of a coordination stands for all: the first in English, and the last in Japanese.
    if noun["deprel"] == "conj":
        noun = words.get(noun["head"], noun)
    while _cases(noun, children) == ["や"] and noun["head"] > noun["id"]:
        noun = words[noun["head"]]
    head, cases = words.get(noun["head"]), [case for case in _cases(noun, children) if case != "など"]
    if not head or head["upos"] != "VERB":
        return _argument(term, "", "")
    is_light = any(word["lemma"] in _LIGHT_VERBS and word["deprel"] == "aux" for word in children[head["id"]])
    verb = head["form"] + "する" if is_light else head["lemma"].replace("為る", "する")
    return _argument(term, verb, cases[0] if cases else _ROLES.get(noun["deprel"], ""))


def _cases(noun: Any, children: dict[int, list[Any]]) -> list[str]:
    return [word["form"].lower() for word in children[noun["id"]] if word["deprel"] == "case"]


def _surface(words: list[Any]) -> str:
    spaced = (
        word["form"] + ("" if (word.get("misc") or {}).get("SpaceAfter") == "No" else " ") for word in words
    )
    return "".join(spaced).strip()
