"""The terms that patterns never cut: a corpus's, and those of a user's MeCab dictionary in its CSV form."""

import csv
import io
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from costar_core.errors import InputError
from costar_core.languages.japanese_terms import term

_EDGE = 4
_LONGEST_KNOWN = 24
_SLOTS_FOR_A_TERM = 16


class KnownTerms(frozenset[str]):
    """Terms, with a Bloom filter of their first and last characters that spares most searches for one."""

    def __init__(self, _: Iterable[str] = ()) -> None:
        self._edges = edges = bytearray(_SLOTS_FOR_A_TERM * len(self) + 1)
        for each in self:
            edges[hash(each[:_EDGE]) % len(edges)] |= 1
            edges[hash(each[-_EDGE:]) % len(edges)] |= 2

    def longest_from(self, text: str, start: int) -> int:
        """How long a term that starts here can be."""
        may_start = self._edges[hash(text[start : start + _EDGE]) % len(self._edges)] & 1
        return _LONGEST_KNOWN if may_start else _EDGE - 1

    def longest_to(self, text: str, end: int) -> int:
        """How long a term that ends here can be."""
        may_end = self._edges[hash(text[end - _EDGE : end]) % len(self._edges)] & 2
        return _LONGEST_KNOWN if may_end else _EDGE - 1


NOTHING_KNOWN = KnownTerms()


@lru_cache(maxsize=1)
def known_terms(terms: frozenset[str], term_list: Path | None) -> KnownTerms:
    """A corpus's terms with the user's. They are put together once for all of its sentences."""
    return KnownTerms(terms | listed_terms(term_list) if term_list else terms)


@cache
def listed_terms(path: Path) -> frozenset[str]:
    """The terms in the first column. MeCab's Python package can't compile such a file."""
    try:
        rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
        return frozenset(term(row[0], "name") for row in rows if row) - {""}
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: this MeCab dictionary is not in UTF-8. Save it as UTF-8.") from error
    except (OSError, csv.Error) as error:
        raise InputError(f"{path}: cannot read this MeCab dictionary ({error}). Check the file.") from error
