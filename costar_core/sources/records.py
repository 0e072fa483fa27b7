"""Formats with a record for each document: JSON, CSV, Parquet and wikiextractor's output."""

import html
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa

from costar_core.errors import InputError
from costar_core.sources import limits
from costar_core.sources.compression import join_within
from costar_core.sources.encodings import without_colours
from costar_core.sources.passages import Document, Passage, decode
from costar_core.sources.skips import skip
from costar_core.sources.tables import delimited, under_header

ARTICLE_START = re.compile(rb"(?=<doc id=)")
_ATTRIBUTE = re.compile(r'\b(id|url|title)="(.*?)"(?= \w+=|$)')
_DECODER = json.JSONDecoder(strict=False)
_SURROGATE = re.compile(r"\\u[dD]")
_DETAILS = ("id", "title", "url")
_ADVICE = "Name the one with the text with --text-field."
# What the first records lack, the file is taken to lack.
_TRIAL_RECORDS = 100


def read_json_lines(passage: Passage) -> Iterator[Document]:
    return _documents(passage, _json_lines(passage))


def read_json(passage: Passage) -> Iterator[Document]:
    """An array of records, one record, or an object around an array."""
    content = join_within(passage.content(), limits.DOCUMENT_BYTES)
    if content is None:
        raise InputError(
            f"{passage.name} is one JSON value of over {limits.DOCUMENT_BYTES // 10**6} MB. "
            "Save it as JSON Lines, one record a line."
        )
    try:
        value = _parse(decode(content))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{passage.name} is not valid JSON ({error}). Correct it.") from error
    if isinstance(value, dict) and _find(value, passage.text_field) is None:
        value = next((item for item in value.values() if isinstance(item, list)), value)
    return _documents(passage, enumerate(value if isinstance(value, list) else [value], 1))


def read_csv(passage: Passage) -> Iterator[Document]:
    ways = delimited(passage.content, passage.name)
    # With one column there is no delimiter to find: a .csv has quotes, and a .tsv has bare commas.
    if ".csv" in passage.name.lower():
        ways[:2] = ways[1], ways[0]
    column = passage.text_field.casefold()
    rows = under_header(ways, [column], passage.name, _ADVICE)
    records = ({**row, passage.text_field: row.get(column, "")} for _, row in rows)
    return _documents(passage, enumerate(records, 1))


def read_parquet(passage: Passage) -> Iterator[Document]:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(passage.path) as file:
            names = file.schema_arrow.names
            wanted = {passage.text_field.casefold(), passage.text_field.partition(".")[0].casefold()}
            if not wanted & set(map(str.casefold, names)):
                raise _no_field(passage, names)
            columns = [name for name in names if name.casefold() in {*wanted, *_DETAILS}]
            batches = file.iter_batches(256, columns=columns, use_threads=False)
            yield from _documents(
                passage, enumerate((row for batch in batches for row in batch.to_pylist()), 1)
            )
    except (pa.ArrowException, OSError) as error:
        raise InputError(
            f"{passage.name} is not a readable Parquet file ({error}). Copy it again."
        ) from error


def read_wikiextractor(passage: Passage) -> Iterator[Document]:
    for position, article in enumerate(passage.pieces(ARTICLE_START, len(b"<doc id=")), 1):
        tag, _, body = article.strip().partition("\n")
        details = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(tag[:2000].rstrip("> "))}
        lines = list(filter(None, map(str.strip, html.unescape(body.removesuffix("</doc>")).split("\n"))))
        title = details.get("title", "")
        text = "\n".join(lines[1:] if lines[:1] == [title] else lines)
        yield Document(passage.record_id(details.get("id"), position), title, text, details.get("url", ""))


def _parse(text: str) -> Any:
    value = _DECODER.decode(text)
    # Half of a surrogate pair, as in a post cut within an emoji, is valid JSON but no text.
    if _SURROGATE.search(text):
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _parse_line(line: str) -> Any:
    """A line may keep a comma after its record, as in an array, or after the record's last field."""
    try:
        return _parse(line)
    except ValueError:
        record = line.removesuffix(",").rstrip()
        if record.endswith("}"):
            record = record[:-1].rstrip().removesuffix(",") + "}"
        return _parse(record)


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Lines with any ending, each cut to the size of a document. Bytes split far faster than text."""
    rest, was_return = b"", False
    for chunk in filter(None, chunks):
        data = chunk.removeprefix(b"\n") if was_return else chunk
        was_return = chunk.endswith(b"\r")
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        lines = io.BytesIO(data).readlines() or [b""]
        lines[0] = rest if len(rest) >= limits.DOCUMENT_BYTES else rest + lines[0]
        rest = b"" if data.endswith(b"\n") else lines.pop()
        yield from lines
    yield rest


def _json_lines(passage: Passage) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A file that starts with a broken line is taken for something else."""
    is_first = not passage.number
    for number, content in enumerate(_lines(passage.content()), 1):
        if len(content) >= limits.DOCUMENT_BYTES:
            passage.skip_large(limits.DOCUMENT_BYTES)
        elif line := content.decode(errors="replace").removeprefix("\ufeff").strip():
            try:
                yield number, _parse_line(line)
            except (ValueError, RecursionError) as error:
                if is_first:
                    raise InputError(
                        f"{passage.name}, line {number}: this is not JSON ({getattr(error, 'msg', error)}). "
                        "Put one record on each line."
                    ) from error
                skip(passage.counts, "line that isn't JSON", passage.record_id(None, number))
            is_first = False


def _find(record: Mapping[str, Any], field: str) -> Any:
    """A field's value: by its name in any case, or by a path such as meta.body."""
    if field in record:
        return record[field]
    for name, value in record.items():
        if name.casefold() == field.casefold():
            return value
    outer, _, inner = field.partition(".")
    return _find(record[outer], inner) if inner and isinstance(record.get(outer), dict) else None


def _text_of(record: Any, field: str) -> str | None:
    text = _find(record, field) if isinstance(record, dict) else record
    if text is None and isinstance(record, dict) and field in record:
        return ""
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        return "\n".join(text)
    return text if isinstance(text, str) else None


def _documents(passage: Passage, records: Iterable[tuple[int, Any]]) -> Iterator[Document]:
    is_on_trial, fields = not passage.number, None
    for tried, (position, record) in enumerate(records):
        text = _text_of(record, passage.text_field)
        own_id, title, url = (_find(record, name) if isinstance(record, dict) else None for name in _DETAILS)
        if text is not None:
            is_on_trial, text = False, without_colours(text)
            yield Document(passage.record_id(own_id, position), str(title or ""), text, str(url or ""))
            continue
        skip(passage.counts, "record without text", passage.record_id(own_id, position))
        fields = list(record) if isinstance(record, dict) else []
        if is_on_trial and tried >= _TRIAL_RECORDS:
            break
    if is_on_trial and fields is not None:
        raise _no_field(passage, fields)


def _no_field(passage: Passage, fields: Iterable[str]) -> InputError:
    return InputError(
        f"{passage.name} has no text in a field named {passage.text_field!r}. "
        f"Its fields are: {', '.join(fields)[:300] or 'none'}. {_ADVICE}"
    )
