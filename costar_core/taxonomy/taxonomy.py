"""A published result, open for look-ups: what `costar.open` returns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

from duckdb import DuckDBPyConnection as Connection

from costar_core.errors import InputError
from costar_core.taxonomy import exports, walks
from costar_core.taxonomy.records import Direction, Evidence, Explanation, Reason, Relation, Term
from costar_core.taxonomy.selection import COLUMNS, Selection, select
from costar_core.taxonomy.terms import MAX_TYPED, TermIndex, tidy
from costar_core.workspace.folder import Workspace
from costar_core.workspace.result_file import FILE_NAME, attach_result, connect_to_read

if TYPE_CHECKING:
    import pandas

    from costar_core.scoring.scorer import Scorer


class Taxonomy:
    """One run's relations. It goes on showing that run when a later one is published.

    A term may be typed in any width or case, in the plural, or as a redirect to its article. Threads may
    share one.
    """

    def __init__(self, path: Path | str | None = None) -> None:
        """Opens a workspace's latest result, one result's folder, or a copy of relations.duckdb."""
        workspace = Workspace.at(path)
        if workspace.root.is_file():
            self.file = workspace.root
        elif workspace.pointer.exists() or not workspace.relations.exists():
            self.file = workspace.latest() / FILE_NAME
        else:
            self.file = workspace.root / FILE_NAME
        self._db = connect_to_read()
        #: The run's id, its cut and the file's format.
        self.meta = attach_result(self._db, self.file, "result")
        self.terms = TermIndex(self._db)

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return sum(self.terms.languages.values())

    def __repr__(self) -> str:
        return f"<Taxonomy of {len(self):,} relations: {self.file}>"

    def cursor(self) -> Connection:
        """A DuckDB cursor for SQL of your own, on `result.relations` and `result.evidence`."""
        return self._db.cursor()

    def hypernyms(
        self,
        term: str,
        *,
        transitive: bool = False,
        min_probability: float = 0.0,
        limit: int | None = None,
        offset: int = 0,
        language: str | None = None,
        sense: str | None = None,
    ) -> list[Relation]:
        """What a term is: the nearest first, and of those the likeliest. Empty for an unknown term."""
        return self._listed("hypernyms", term, language, sense, transitive, min_probability, offset, limit)

    def hyponyms(
        self,
        term: str,
        *,
        transitive: bool = False,
        min_probability: float = 0.0,
        limit: int | None = None,
        offset: int = 0,
        language: str | None = None,
        sense: str | None = None,
    ) -> list[Relation]:
        """A term's kinds and instances, in the same order."""
        return self._listed("hyponyms", term, language, sense, transitive, min_probability, offset, limit)

    def _listed(
        self,
        direction: Direction,
        typed: str,
        language: str | None,
        sense: str | None,
        transitive: bool,
        least: float,
        offset: int,
        limit: int | None,
    ) -> list[Relation]:
        if offset < 0 or (limit or 0) < 0:
            raise InputError("A limit or an offset can't be negative.")
        term = self.terms.find(typed, self._checked(language), direction)
        if term is None:
            return []
        found = self.related(term, direction, self.sense_of(term, typed, sense), transitive, least, offset)
        return list(islice(found, limit))

    def related(
        self,
        term: Term,
        direction: Direction,
        sense: str | None = None,
        transitive: bool = False,
        min_probability: float = 0.0,
        offset: int = 0,
    ) -> Iterator[Relation]:
        """Streams the hypernyms or hyponyms of a term that was already found."""
        steps: Iterator[walks.Step]
        if transitive:
            steps = islice(walks.transitive(self._db, term, direction, sense, min_probability), offset, None)
        else:
            steps = walks.direct(self._db, term, direction, sense, min_probability, offset)
        return (step.relation(direction) for step in steps)

    def count(self, term: Term, direction: Direction, sense: str | None = None) -> int:
        """How many direct hypernyms or hyponyms a term has in a sense."""
        return walks.count(self._db, term, direction, sense)

    def is_a(
        self,
        hyponym: str,
        hypernym: str,
        *,
        transitive: bool = True,
        min_probability: float = 0.0,
        language: str | None = None,
    ) -> bool:
        """Whether the first term is a kind or an instance of the second."""
        walk = walks.transitive if transitive else walks.direct
        return any(
            step.id == upper.id
            for lower, upper in self._pairs(hyponym, hypernym, language, "hyponyms")
            for step in walk(self._db, lower, "hypernyms", self.sense_of(lower, hyponym), min_probability)
        )

    def path(
        self, start: str, end: str, *, min_probability: float = 0.0, language: str | None = None
    ) -> list[Relation] | None:
        """The links between two terms: straight up or down, or else by their nearest common hypernym."""
        paths = (walks.path(self._db, *pair, min_probability) for pair in self._pairs(start, end, language))
        return next((path for path in paths if path is not None), None)

    def _pairs(
        self, first: str, second: str, language: str | None, second_having: Direction | None = None
    ) -> Iterator[tuple[Term, Term]]:
        """The two terms in each language that has both."""
        for code in [language] if language else self.terms.languages:
            if (one := self.terms.find(first, code, "hypernyms" if second_having else None)) and (
                other := self.terms.find(second, code, second_having)
            ):
                yield one, other

    def _readings(self, hyponym: str, hypernym: str, language: str | None) -> Iterator[tuple[Term, Term]]:
        """Every pair that may be meant, the likeliest first: a name and a noun can differ in case alone."""
        yield from self._pairs(hyponym, hypernym, language, "hyponyms")
        yield from product(self.terms.matches(hyponym, language), self.terms.matches(hypernym, language))

    def _checked(self, language: str | None) -> str | None:
        if language and language not in self.terms.languages:
            known = ", ".join(self.terms.languages) or "none"
            raise InputError(f"The result has no relations in '{language}'. Its languages: {known}.")
        return language or None

    def require(self, typed: str, language: str | None = None, having: Direction | None = None) -> Term:
        """The term that the text means, or an InputError that suggests near ones."""
        if term := self.terms.find(typed, self._checked(language), having):
            return term
        near = ", ".join(self.suggest(typed, language=language))
        raise InputError(
            f"No relation has the term '{tidy(typed)}'." + (f" Near terms: {near}." if near else "")
        )

    def suggest(self, typed: str, *, language: str | None = None, limit: int = 5) -> list[str]:
        """Terms that are spelt much like the text."""
        return list(dict.fromkeys(term.text for term in self.terms.near(typed, language, limit)))

    def senses(self, term: Term) -> list[str]:
        """The articles that a term links to, the most used first."""
        return walks.senses(self._db, term)

    def sense_of(self, term: Term, typed: str, asked: str | None = None) -> str | None:
        """The sense that was asked for, or that was typed in the term's place: Mercury (planet)."""
        if not asked and not tidy(typed).endswith(")"):
            return None
        senses = self.senses(term)
        wanted = tidy(asked or typed).casefold()
        for sense in senses:
            if (known := tidy(sense).casefold()) == wanted or known.endswith(f"({wanted})"):
                return sense
        if asked:
            raise InputError(
                f"{term.text} has no sense '{asked}'. Its senses: {', '.join(senses) or 'none'}."
            )
        return None

    def evidence(self, hyponym: str, hypernym: str, *, language: str | None = None) -> list[Evidence]:
        """The places that suggest a published relation, sentences first."""
        query = """
            SELECT source, document, context, url FROM result.main.evidence
            WHERE hyponym_id = ? AND hypernym_id = ?
            ORDER BY source NOT IN ('apposition', 'definition', 'pattern'), source, document, context"""
        with self.cursor() as cursor:
            for lower, upper in self._readings(hyponym, hypernym, language):
                if rows := cursor.execute(query, [lower.id, upper.id]).fetchall():
                    return [Evidence(*row) for row in dict.fromkeys(rows)]
        return []

    @cached_property
    def _scorer(self) -> "Scorer":
        if not (self.file.parent / "models").is_dir():
            raise InputError(f"{self.file} comes without its run's models. Open the workspace instead.")
        from costar_core.scoring.scorer import Scorer  # loads numba

        return Scorer(self.file.parent)

    def explain(self, hyponym: str, hypernym: str, *, language: str | None = None) -> Explanation:
        """Why any pair is or isn't published. The first call loads the run's models."""
        hyponym, hypernym = tidy(hyponym), tidy(hypernym)
        if not (0 < len(hyponym) <= MAX_TYPED and 0 < len(hypernym) <= MAX_TYPED):
            raise InputError(f"Give two terms, each of 1 to {MAX_TYPED} characters.")
        found = self._scorer.explain(hyponym, hypernym, language)
        # The scorer knows spellings and plurals, but not redirects.
        for lower, upper in () if found.evidence else self._pairs(hyponym, hypernym, language, "hyponyms"):
            if (lower.language, lower.text, upper.text) != (found.language, found.hyponym, found.hypernym):
                found = self._scorer.explain(lower.text, upper.text, lower.language)
                break
        published = self.evidence(found.hyponym, found.hypernym, language=found.language)
        return Explanation(
            found.language,
            found.hyponym,
            found.hypernym,
            found.probability,
            float(self.meta[f"cut {found.language}"]),
            found.accepted,
            found.view_scores,
            [Reason(*reason) for reason in found.reasons],
            published or [Evidence(*place) for place in dict.fromkeys(found.evidence)],
        )

    @contextmanager
    def _selected(
        self, language: str | None, min_probability: float, sources: Sequence[str], under: str | None
    ) -> Iterator[Connection]:
        from costar_core.candidates.mentions import VIEW_OF_SOURCE

        sources = (sources,) if isinstance(sources, str) else tuple(sources)
        known = (*VIEW_OF_SOURCE, "label")
        if unknown := [source for source in sources if source not in known]:
            raise InputError(f"There is no source '{unknown[0]}'. Sources: {', '.join(known)}.")
        root = None if under is None else self.require(under, language, "hyponyms")
        sense = self.sense_of(root, under) if root and under else None
        with self.cursor() as cursor:
            select(cursor, Selection(self._checked(language), min_probability, sources, root, sense))
            yield cursor

    def to_pandas(
        self,
        *,
        language: str | None = None,
        min_probability: float = 0.0,
        sources: Sequence[str] = (),
        under: str | None = None,
    ) -> "pandas.DataFrame":
        """The relations as a DataFrame, with an export's filters and columns."""
        with self._selected(language, min_probability, sources, under) as cursor:
            return cursor.sql(f"SELECT {', '.join(COLUMNS)} FROM selected").df()

    def export(
        self,
        output: Path | str | BinaryIO,
        format: exports.Format | None = None,
        *,
        language: str | None = None,
        min_probability: float = 0.0,
        sources: Sequence[str] = (),
        under: str | None = None,
        base_iri: str = exports.BASE_IRI,
    ) -> int:
        """Writes relations to a file, in the format that its name suggests unless given. Returns how many."""
        if isinstance(output, str | Path):
            output = Path(output).expanduser()
            format = format or exports.format_of(output)
        with self._selected(language, min_probability, sources, under) as cursor:
            return exports.export(cursor, format or "tsv", output, base_iri)
