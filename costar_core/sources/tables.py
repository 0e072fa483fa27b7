"""Tables as spreadsheets save them and people type them."""

import csv
import io
import re
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from pathlib import Path

from costar_core.errors import InputError
from costar_core.sources import limits
from costar_core.sources.compression import as_stream, check_expansion, read_chunks, read_head
from costar_core.sources.encodings import detect_encoding, to_utf8
from costar_core.sources.spans import estimate_size

#: A row's line in the file, and its cells without stray spaces.
Row = tuple[int, list[str]]
#: One way to read a file: a sheet of a workbook, or text with one delimiter.
Reading = Callable[[], Iterator[Row]]

DELIMITERS = "\t,;|"
HEADER_WITHIN_ROWS = 50
_LINES_IN_A_CELL = 200
_END_MARK = "\ud800"  # no decoded text has a lone surrogate
_INSIDE_CELL = re.compile(r'(?>(?:[^"\t]++|"")*)')
_TAB_CELL = re.compile(r'\t("(?>(?:[^"]++|"")*)"\n?(?=\t|\Z)|[^\t]*)')
_OPEN_CELL = re.compile(f'"{_INSIDE_CELL.pattern}')
_CELL_END = re.compile(f'{_INSIDE_CELL.pattern}"(?:\t|$)')


class _UnclosedQuoteError(InputError):
    pass


def readings(path: Path) -> list[Reading]:
    """The ways to read a file as a table, likeliest first. The caller knows which of them makes sense."""
    head = read_head(path, 1 << 20)
    if head.startswith(b"PK\x03\x04"):
        return _sheets(path)
    if head.isascii():  # a table sorted by language has its telling terms last
        head += next((chunk for chunk in read_chunks(path) if not chunk.isascii()), b"")
    encoding = detect_encoding(head)
    if encoding is None:
        raise InputError(f"{path} is not a table that costar reads. Save it as .xlsx, .csv or .tsv.")
    return delimited(lambda: to_utf8(read_chunks(path), encoding), path)


def delimited(content: Callable[[], Iterator[bytes]], name: object) -> list[Reading]:
    """A reading of UTF-8 content for each delimiter."""

    def reading(delimiter: str) -> Reading:
        return lambda: split_rows(text_lines(content()), delimiter, name)

    return [reading(delimiter) for delimiter in DELIMITERS]


def text_lines(chunks: Iterator[bytes]) -> Iterator[str]:
    """Lines of UTF-8 with any ending. One that is past the size of a document comes in pieces."""
    stream = io.TextIOWrapper(as_stream(chunks), "utf-8-sig", "replace")
    return iter(lambda: stream.readline(limits.DOCUMENT_BYTES), "")


def split_rows(lines: Iterator[str], delimiter: str, name: object) -> Iterator[Row]:
    """The rows that aren't empty."""
    rows = _tab_rows(lines) if delimiter == "\t" else _quoted_rows(lines, delimiter, name)
    return (row for row in rows if any(row[1]))


def _tab_rows(lines: Iterator[str]) -> Iterator[Row]:
    """A quote at a cell's start holds line breaks only if it is closed before the next tab."""
    numbered = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    while row := ahead.popleft() if ahead else next(numbered, None):
        cells = _tab_cells(row[1])
        while _OPEN_CELL.fullmatch(cells[-1]):
            ahead.extend(islice(numbered, _LINES_IN_A_CELL - len(ahead)))
            inside = len(list(takewhile(lambda line: _INSIDE_CELL.fullmatch(line[1]), ahead)))
            if inside == len(ahead) or not _CELL_END.match(ahead[inside][1]):
                break
            cells[-1:] = _tab_cells(cells[-1] + "".join(ahead.popleft()[1] for _ in range(inside + 1)))
        yield row[0], list(map(_unquote, cells))


def _tab_cells(line: str) -> list[str]:
    return _TAB_CELL.findall(f"\t{line}") if '"' in line else line.split("\t")


def _unquote(cell: str) -> str:
    """Spreadsheets quote cells of tab-separated files, and programs don't: "Heroes" (album) is a term."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        return cell[1:-1].replace('""', '"').strip()
    return cell


def _quoted_rows(lines: Iterator[str], delimiter: str, name: object) -> Iterator[Row]:
    csv.field_size_limit(2 * limits.DOCUMENT_BYTES)
    # A quote that is never closed swallows the rest of the file, and so the mark after it.
    reader, line = csv.reader(chain(lines, [_END_MARK]), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if cells == [_END_MARK]:
                return
            if cells and cells[-1].endswith(_END_MARK):
                raise csv.Error("the file ends inside a cell")
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise _UnclosedQuoteError(
            f"{name}, line {line}: {error}. Look for a quote that isn't closed."
        ) from error


def _sheets(path: Path) -> list[Reading]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            check_expansion(path, path.stat().st_size, sum(item.file_size for item in archive.infolist()))
        workbook = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, SyntaxError) as error:
        raise InputError(f"{path} is not an .xlsx workbook ({error}). Save it as .xlsx or .csv.") from error

    def rows(sheet: openpyxl.worksheet.worksheet.Worksheet) -> Iterator[Row]:
        sheet.reset_dimensions()  # some writers state a wrong size
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if any(cells := ["" if value is None else str(value).strip() for value in values]):
                yield line, cells

    return [lambda sheet=sheet: rows(sheet) for sheet in workbook.worksheets]  # type: ignore[misc]


def read_records(path: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The line and the cells of each row under the header, by their casefolded headings."""
    if estimate_size(path) > limits.TABLE_BYTES:
        raise InputError(f"{path} is over {limits.TABLE_BYTES // 10**9} GB. Split it into smaller files.")
    return under_header(readings(path), required, path)


def under_header(
    ways: Iterable[Reading], required: Sequence[str], name: object, advice: str = ""
) -> Iterator[tuple[int, dict[str, str]]]:
    """The records of the first reading that has a header with the required columns."""
    nearest: list[str] = []
    for reading in ways:
        rows = reading()
        for line, cells in top_rows(rows):
            columns = [cell.casefold() for cell in cells]
            if set(required) <= set(columns):
                if twice := [column for column in required if columns.count(column) > 1]:
                    raise InputError(f"{name}, line {line}: two columns are named {twice[0]}. Rename one.")
                return _records(rows, columns)
            nearest = max(nearest, columns, key=lambda row: (len(set(required) & set(row)), len(row)))
    missing = [column for column in required if column not in nearest]
    if len(missing) < len(required):
        advice = advice or f"Add or rename a column: {', '.join(missing)}."
    found = f"The likeliest row has: {', '.join(nearest)[:200]}." if nearest else "It is empty."
    advice = advice or "Add one as its first line."
    raise InputError(f"{name} has no header that names {', '.join(required)}. {found} {advice}")


def top_rows(rows: Iterator[Row]) -> Iterator[Row]:
    """The rows where a header may be. Quotes may not pair up when the delimiter is the wrong one."""
    with suppress(_UnclosedQuoteError):
        yield from islice(rows, HEADER_WITHIN_ROWS)


def _records(rows: Iterator[Row], columns: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    for line, cells in rows:
        # Files that were joined end to end repeat their header.
        if cells[0].casefold() != columns[0] or [cell.casefold() for cell in cells] != columns:
            yield line, dict(zip(columns, cells, strict=False))
