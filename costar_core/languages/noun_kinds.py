"""A language's lexicons of head nouns. A language may have none."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files


def _entries(name: str) -> Iterator[tuple[str, list[str]]]:
    """The lines of a data file, each `key: word word ...`."""
    path = files("costar_core.languages") / "data" / name
    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else []:
        if line and not line.startswith("#"):
            key, _, words = line.partition(":")
            yield key, words.split()


def _kinds(name: str) -> dict[str, str]:
    return {word.replace("_", " "): kind for kind, words in _entries(name) for word in words}


@cache
def noun_kinds(code: str) -> dict[str, str]:
    """The `group/kind` of each common head noun, in lower case."""
    return _kinds(f"{code}-noun-kinds.txt")


def head_kinds(code: str) -> dict[str, str]:
    """`noun_kinds` with rarer words and names, which help to judge a pair but are too loose to find one."""
    return _kinds(f"{code}-rarer-kinds.txt") | noun_kinds(code)


def usual_classes(code: str) -> dict[str, list[str]]:
    """The classes that each word is usually listed under, the narrowest first, in lower case."""
    return dict(_entries(f"{code}-usual-classes.txt"))
