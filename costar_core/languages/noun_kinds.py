"""A language's lexicon of head nouns."""

from functools import cache
from importlib.resources import files


@cache
def noun_kinds(code: str) -> dict[str, str]:
    """The `group/kind` of each head noun, in lower case. A language may have no lexicon."""
    path = files("costar_core.languages") / "data" / f"{code}-noun-kinds.txt"
    kinds: dict[str, str] = {}
    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else []:
        if line and not line.startswith("#"):
            kind, _, words = line.partition(":")
            for word in words.lower().split():
                kinds.setdefault(word.replace("_", " "), kind)
    return kinds
