"""Streams the selected relations into a file, in each format that other tools read."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

from duckdb import DuckDBPyConnection as Connection

from costar_core.errors import InputError
from costar_core.taxonomy.selection import COLUMNS
from costar_core.taxonomy.spreadsheets import inert_sql
from costar_core.workspace.result_file import literal

Format = Literal["tsv", "csv", "jsonl", "parquet", "skos", "solr", "nict"]
FORMATS: tuple[Format, ...] = get_args(Format)
BASE_IRI = "urn:costar:"
_SUFFIXES: dict[str, Format] = {f".{name}": name for name in FORMATS} | {".ttl": "skos"}
_NOT_TEXT = ("probability", "derived", "reviewed")
_SYNONYMS_A_LINE = 1000


def format_of(path: Path) -> Format:
    """The format that a file's name suggests."""
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"The name {path} doesn't tell the format. Choose one of: {', '.join(FORMATS)}.")
    return _SUFFIXES[path.suffix.lower()]


def export(cursor: Connection, format: Format, output: Path | BinaryIO, base_iri: str = BASE_IRI) -> int:
    """Writes what `select` chose, and returns how many relations that was. A file appears only when whole."""
    if format not in FORMATS:
        raise InputError(f"There is no format '{format}'. Choose one of: {', '.join(FORMATS)}.")
    if not isinstance(output, Path):
        with tempfile.TemporaryDirectory(prefix="costar-") as scratch:
            count = export(cursor, format, Path(scratch) / "export", base_iri)
            with (Path(scratch) / "export").open("rb") as file:
                shutil.copyfileobj(file, output)
        return count
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name the file to write.")
    if output.exists() and not output.is_file():  # a pipe or a device is written to, not replaced
        with output.open("wb") as stream:
            return export(cursor, format, stream, base_iri)
    output = output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=output.parent) as scratch:
        draft = Path(scratch) / "export"
        count = _write(cursor, format, draft, base_iri)
        draft.replace(output)
    return count


def _write(cursor: Connection, format: Format, path: Path, base_iri: str) -> int:
    if format == "solr":
        return _solr(cursor, path)
    if format == "skos":
        return _skos(cursor, path, base_iri)
    table = ", ".join(COLUMNS)
    listed = table.replace("sources", "string_split(sources, ',') AS sources")
    inert = ", ".join(name if name in _NOT_TEXT else f"{inert_sql(name)} AS {name}" for name in COLUMNS)
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    excel = "\ufeff" + ",".join(COLUMNS) + "\r\n"
    columns, view, options = {
        "tsv": (table, "selected", "FORMAT csv, DELIMITER '\t'"),
        "csv": (
            inert,
            "selected",
            f"FORMAT csv, HEADER false, NEW_LINE '\r\n', PREFIX '{excel}', SUFFIX '\r\n'",
        ),
        "jsonl": (listed, "selected", "FORMAT json"),
        "parquet": (table, "selected", "FORMAT parquet, COMPRESSION zstd"),
        "nict": (
            f"{_one_line('hypernym')}, {_one_line('hyponym')}, printf('%.6f', probability)",
            "selected_by_hypernym",
            "FORMAT csv, DELIMITER '\t', HEADER false, QUOTE ''",
        ),
    }[format]
    copied = cursor.execute(f"COPY (SELECT {columns} FROM {view}) TO {literal(path)} ({options})")
    return int(copied.fetchall()[0][0])


def _one_line(column: str) -> str:
    return rf"regexp_replace({column}, '[\t\r\n]', ' ', 'g')"


def _batches(cursor: Connection, query: str) -> Iterator[list[Any]]:
    cursor.execute(query)
    while rows := cursor.fetchmany(10_000):
        yield rows


def _concept(prefix: str = "") -> str:
    """SQL for a term's prefixed name, from the columns that start with `prefix`.

    A namesake goes by its spelling, since the common noun has its key.
    """
    spelling = prefix.rstrip("_") or "term"
    name = (
        f"if({prefix}id IN (SELECT id FROM result.lookup.terms WHERE is_namesake), {spelling}, {prefix}key)"
    )
    # Turtle allows none of the three marks just anywhere in a name.
    encoded = f"replace(replace(replace(url_encode({name}), '.', '%2E'), '-', '%2D'), '~', '%7E')"
    return f"language || ':' || {encoded}"


def _skos(cursor: Connection, path: Path, base_iri: str) -> int:
    if not re.fullmatch(r"[A-Za-z][\w+.-]*:[^\x00-\x20<>\"{}|^`\\]*", base_iri):
        raise InputError(f"'{base_iri}' is not an absolute IRI. Give one such as https://example.org/terms/.")
    languages = [
        code for (code,) in cursor.execute("SELECT language FROM result.lookup.languages").fetchall()
    ]
    # A JSON string is a Turtle string too.
    concepts = f"""
        SELECT {_concept()} || ' a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel '
            || to_json(term) || '@' || language || ' .'
        FROM result.lookup.terms
        WHERE id IN (SELECT hyponym_id FROM selected UNION ALL SELECT hypernym_id FROM selected)
        ORDER BY id"""
    links = f"""
        SELECT lower || ' skos:broader ' || upper || ' . ' || upper || ' skos:narrower ' || lower || ' .'
        FROM (SELECT {_concept("hyponym_")} AS lower, {_concept("hypernym_")} AS upper FROM selected)"""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix : <{base_iri}> .\n")
        file.writelines(f"@prefix {code}: <{base_iri}{code}/> .\n" for code in languages)
        file.write("\n:scheme a skos:ConceptScheme .\n")
        for query in (concepts, links):
            count = 0
            for rows in _batches(cursor, query):
                file.write("".join([f"{line}\n" for (line,) in rows]))
                count += len(rows)
    return count


def _solr(cursor: Connection, path: Path) -> int:
    """Lines of `hypernym => hypernym, hyponym, …`, which Solr merges where a hypernym has several."""
    lower, upper = (
        rf"regexp_replace({_one_line(column)}, '[\\,=#]', '\\\0', 'g')" for column in ("hyponym", "hypernym")
    )
    # Solr refuses the whole file if its analyzer leaves nothing of one term.
    query = rf"""
        SELECT {upper}, {lower} FROM selected_by_hypernym
        WHERE regexp_matches(hyponym, '[\pL\pN]') AND regexp_matches(hypernym, '[\pL\pN]')"""
    count = 0
    with path.open("w", encoding="utf-8", newline="\n") as file:
        pairs = (row for rows in _batches(cursor, query) for row in rows)
        for hypernym, group in groupby(pairs, key=lambda pair: pair[0]):
            kept = [hypernym]  # a mapping replaces its left side, unless that is on the right too
            while hyponyms := [hyponym for _, hyponym in islice(group, _SYNONYMS_A_LINE)]:
                file.write(f"{hypernym} => {', '.join(kept + hyponyms)}\n")
                kept = []
                count += len(hyponyms)
    return count
