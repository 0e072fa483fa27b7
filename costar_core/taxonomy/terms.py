"""Finds a result's terms by what a person typed."""

import unicodedata
from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from costar_core.taxonomy.records import Direction, Term
from costar_core.taxonomy.walks import senses

#: Longer input names no term, and is not looked up.
MAX_TYPED = 500
_TERM = "id, language, key, term, translation, hypernyms, hyponyms, first_hyponym"
_LAST_LETTER = "\U0010ffff"


def tidy(typed: str) -> str:
    """Typed text as terms are stored: NFKC, single spaces, and nothing that UTF-8 can't hold."""
    return " ".join(unicodedata.normalize("NFKC", typed.encode(errors="replace").decode()).split())


def _arrow(texts: Sequence[str]) -> Any:
    """Strings as an Arrow array. `pyarrow.array` would import pandas, which doubles a command's time."""
    import pyarrow as pa

    encoded = [text.encode() for text in texts]
    offsets = array("i", accumulate(map(len, encoded), initial=0))
    return pa.StringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


class TermIndex:
    """The terms of the result attached as `result`. Safe to share between threads."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        #: The number of relations in each language.
        self.languages: dict[str, int] = dict(self._rows("FROM result.lookup.languages"))

    def _rows(self, query: str, parameters: object = None) -> list[Any]:
        with self._db.cursor() as cursor:
            return cursor.execute(query, parameters).fetchall()

    def _with_ids(self, ids: Sequence[int], language: str | None) -> list[Term]:
        if not ids:
            return []
        rows = self._rows(f"SELECT {_TERM} FROM result.lookup.terms WHERE id IN ?", [list(ids)])
        terms = {row[0]: Term(*row) for row in rows}
        return [terms[id] for id in dict.fromkeys(ids) if language in (None, terms[id].language)]

    def _named(self, names: Sequence[str], language: str | None) -> list[Term]:
        """The terms with one of these names, in any case: their own before redirects, the largest first."""
        # One query a name: a list would make DuckDB read everything between its least and greatest.
        query = "SELECT redirect, -relations, id FROM result.lookup.names WHERE name = lower(?)"
        found = sorted(row for name in names for row in self._rows(query, [name]))
        return self._with_ids([id for _, _, id in found], language)

    def _readings(self, typed: str, language: str | None) -> list[str]:
        # The languages load Arrow, which a term typed as it is published has no need of.
        from costar_core.languages import get_language

        names = [typed]
        for code in self.languages:
            if language in (None, code):
                speaker = get_language(code)
                readings = speaker.readings(typed)
                names += readings + speaker.keys(_arrow(readings)).to_pylist()
        return list({name.lower(): name for name in names}.values())

    def matches(self, typed: str, language: str | None = None) -> list[Term]:
        """Every term that the text may mean, whatever its width, case or number, the likeliest first."""
        typed = tidy(typed)
        if not typed or len(typed) > MAX_TYPED:
            return []
        return sorted(self._named(self._readings(typed, language), language), key=lambda t: t.text != typed)

    def find(self, typed: str, language: str | None = None, having: Direction | None = None) -> Term | None:
        """The likeliest match, preferring one that has hypernyms or hyponyms.

        So Animals, the album, has the hypernyms, and animal has the hyponyms.
        """

        def serves(term: Term) -> bool:
            return having is None or term.count(having) > 0

        typed = tidy(typed)
        for term in self._named([typed], language):
            if term.text == typed and serves(term):
                return term
        matches = self.matches(typed, language)
        if typed.endswith(")") and len(matches) > 1:  # Brand (play) is the name, and Turkey (bird) the noun
            matches.sort(key=lambda term: typed.casefold() not in map(str.casefold, senses(self._db, term)))
        return min(matches, key=lambda term: not serves(term), default=None)

    def search(self, typed: str, language: str | None = None, limit: int = 10) -> list[Term]:
        """Matches, then the largest terms that start with the text, and prominent ones that hold it."""
        typed = tidy(typed)
        if not typed or len(typed) > MAX_TYPED:
            return []
        starting = self._rows(
            """SELECT id FROM result.lookup.names WHERE name >= lower($1) AND name < lower($1) || $2
            ORDER BY relations DESC, id LIMIT $3""",
            [typed, _LAST_LETTER, limit],
        )
        holding = self._rows(
            f"SELECT {_TERM} FROM result.lookup.prominent WHERE contains(name, lower(?)) LIMIT ?",
            [typed, limit],
        )
        found = self.matches(typed, language) + self._with_ids([id for (id,) in starting], language)
        found += [Term(*row) for row in holding if language in (None, row[1])]
        return list(dict.fromkeys(found))[:limit]

    def near(self, typed: str, language: str | None = None, limit: int = 5) -> list[Term]:
        """Terms spelt much like the text, from those that start as it does and the prominent ones."""
        typed = tidy(typed)[:MAX_TYPED]
        starts = {typed[:length] for length in (1, 2, len(typed) // 2, len(typed) - 1) if length > 0}
        query = """
            SELECT name, id, relations FROM result.lookup.names
            WHERE name >= lower($1) AND name < lower($1) || $2 LIMIT 1000"""
        rows = {row for start in starts for row in self._rows(query, [start, _LAST_LETTER])}
        # DuckDB compares bytes, not letters, so its measure only draws up a shortlist.
        rows.update(
            self._rows(
                """SELECT name, id, hypernyms + hyponyms FROM result.lookup.prominent
                ORDER BY jaro_similarity(name, lower(?)) DESC, id LIMIT 200""",
                [typed],
            )
        )
        return self._with_ids(_most_alike(typed.lower(), rows)[: limit * 4], language)[:limit]

    def largest(self, language: str, limit: int) -> list[Term]:
        """The terms with the most hyponyms."""
        query = f"SELECT {_TERM} FROM result.lookup.prominent WHERE language = ? AND hyponyms > 0 LIMIT ?"
        return [Term(*row) for row in self._rows(query, [language, limit])]


def _most_alike(typed: str, names: set[tuple[str, int, int]]) -> list[int]:
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(b=typed)
    ranked = []
    for name, id, relations in names:
        matcher.set_seq1(name)
        if matcher.real_quick_ratio() >= 0.6 and matcher.quick_ratio() >= 0.6 and matcher.ratio() >= 0.6:
            ranked.append((-matcher.ratio(), -relations, id))
    ranked.sort()
    return [id for unlike, _, id in ranked if unlike < ranked[0][0] + 0.15]
