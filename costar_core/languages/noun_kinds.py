"""A language's lexicons of head nouns. A language may have none."""

from functools import cache
from importlib.resources import files


def _read(name: str) -> dict[str, str]:
    path = files("costar_core.languages") / "data" / name
    kinds: dict[str, str] = {}
    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else []:
        if line and not line.startswith("#"):
            kind, _, words = line.partition(":")
            kinds |= {word.replace("_", " "): kind for word in words.split()}
    return kinds


@cache
def noun_kinds(code: str) -> dict[str, str]:
    """The `group/kind` of each common head noun, in lower case."""
    return _read(f"{code}-noun-kinds.txt")


def head_kinds(code: str) -> dict[str, str]:
    """`noun_kinds` with rarer words and names, which help to judge a pair but are too loose to find one."""
    return _read(f"{code}-rarer-kinds.txt") | noun_kinds(code)
