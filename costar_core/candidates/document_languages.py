"""Telling the language of each of the user's dumps and documents."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from costar_core.errors import InputError
from costar_core.languages import get_language, language_of
from costar_core.languages.language import Language
from costar_core.sources.documents import Document
from costar_core.sources.dumps import Site, read_site
from costar_core.sources.skips import skip

_GLANCES, _GLANCE_CHARACTERS = 20, 95
_LEAST_SHARE = 0.2
_LAST_LETTERS = slice(-8, -2)
_SENTENCE_END = re.compile(r"[.!?。．！？][\"”’」』)]?\s?$")


def supported_site(dump: Path) -> Site:
    """A dump's site. Raises InputError if its language isn't supported."""
    site = read_site(dump)
    try:
        get_language(site.language)
    except InputError as error:
        raise InputError(f"{dump}: {error}") from None
    return site


def by_language(documents: Iterable[Document], counts: Counter[str]) -> dict[str, list[Document]]:
    """The documents of each language's code. A bilingual one is in both, and its outline in the main one."""
    groups: dict[str, list[Document]] = {}
    for document in documents:
        if language := language_of(_sample(document)):
            for code, part in _parts(document, language, counts).items():
                groups.setdefault(code, []).append(part)
        else:
            skip(counts, "document in no supported language", document.id)
    return dict(sorted(groups.items()))


def _parts(document: Document, language: Language, counts: Counter[str]) -> dict[str, Document]:
    """A document's paragraphs by language. A few quotations don't bring a second language into a run."""
    paragraphs = document.text.split("\n")
    foreign = _foreign_paragraphs(paragraphs, language)
    quoted = list(filter(foreign.__contains__, paragraphs)) if foreign else []
    if sum(map(len, quoted)) <= _LEAST_SHARE * len(document.text):
        for _ in quoted:
            skip(counts, "paragraph quoted in another language", document.id)
        return {language.code: document}
    texts: dict[str, list[str]] = {language.code: []}
    for paragraph in paragraphs:
        texts.setdefault(foreign.get(paragraph, language.code), []).append(paragraph)
    bare = document._replace(outline=(), arguments=())
    return {
        code: (document if code == language.code else bare)._replace(text="\n".join(lines))
        for code, lines in texts.items()
    }


def _foreign_paragraphs(paragraphs: list[str], language: Language) -> dict[str, str]:
    """The paragraphs that are sentences of another language, with its code."""
    # Telling a language is slow, so a glance at the last letters comes first.
    is_in_ascii = language.letters("abc") > 0
    odd = [each for each in paragraphs if each[_LAST_LETTERS].isascii() != is_in_ascii]
    told = ((each, language_of(each)) for each in filter(_SENTENCE_END.search, odd))
    return {each: other.code for each, other in told if other and other.code != language.code}


def _sample(document: Document) -> str:
    """From all over it, since a Japanese document may open with an English abstract or licence."""
    whole = " ".join([document.text, *(text for _, text in document.outline)])
    step = len(whole) // _GLANCES
    if step <= _GLANCE_CHARACTERS:
        return whole
    return "".join(whole[start : start + _GLANCE_CHARACTERS] for start in range(0, len(whole), step))
