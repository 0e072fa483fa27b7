"""The cells that name the rows of a wikitext table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from costar_core.candidates.items import Item, ItemReader
from costar_core.candidates.wikitext import LINK, plain
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of

# Naming columns stand near the left edge.
_COLUMNS_READ = 5
_FEWEST_ROWS = 3
_ROWS_SAMPLED = 8

# A table that holds another is a frame around it: only the innermost ones are read.
_TABLE = re.compile(r"\n[ :]*+\{\|[^\n]*+((?>(?:\n(?![ :]*+\{\|| *+\|\})[^\n]*+)*))\n *+\|\}")
_ROW_START = re.compile(r"\n *+\|-[^\n]*+")
_CELL_LINE = re.compile(r"\n *+([|!])(?!\+)([^\n]*+)")
_ATTRIBUTES = re.compile(rf"(?!{LINK})[^|\[]*+\|")
_SPAN = re.compile(r"(row|col)span *+= *+[\"']?(\d{1,4})")
_UNIT = re.compile(r"[(（].*")


class Column(NamedTuple):
    """A table's naming column."""

    header: str  # the class that the header says, or empty
    chosen_by: str  # its header, or its place among the columns that could name a row
    items: list[Item]


def _cells(row: str) -> tuple[list[str], bool]:
    """A row's cells with their attributes, and whether all are headers."""
    cells: list[str] = []
    headers = True
    for mark, line in _CELL_LINE.findall(row):
        headers = headers and mark == "!"
        cells += (line.replace("!!", "||") if mark == "!" else line).split("||")
        if len(cells) >= _COLUMNS_READ and not headers:
            break
    return cells[:_COLUMNS_READ], headers


def _grid(table: str) -> Iterator[tuple[list[str], bool]]:
    """Rows with each cell in its column. A cell that spans rows stands in the first, and one that spans
    columns, as a sub-heading or a total does, in none."""
    covered_until = [0] * _COLUMNS_READ
    for number, row in enumerate(_ROW_START.split(table)):
        cells, headers = _cells(row)
        placed, column = [""] * _COLUMNS_READ, 0
        for cell in cells:
            while column < _COLUMNS_READ and covered_until[column] > number:
                column += 1
            if column >= _COLUMNS_READ:
                break
            width = 1
            if "|" in cell and (attributes := _ATTRIBUTES.match(cell)):
                cell = cell[attributes.end() :]
                if "span" in attributes[0]:
                    spans = {way: int(size) for way, size in _SPAN.findall(attributes[0])}
                    width = max(spans.get("col", 1), 1)
                    for spanned in range(column, min(column + width, _COLUMNS_READ)):
                        covered_until[spanned] = number + spans.get("row", 1)
            if width == 1:
                placed[column] = cell.strip()
            column += width
        if any(placed):
            yield placed, headers


class TableReader:
    """Reads the tables of one language."""

    def __init__(self, language: Language) -> None:
        markup = markup_of(language)
        self._items = ItemReader(language)
        self._names = re.compile(markup.name_column)
        self._others = re.compile(markup.other_column)
        self._classless = re.compile(markup.classless_column)
        self._suffix = re.compile(markup.column_suffix)
        self._episodes = re.compile(markup.episode_column)

    def naming_columns(self, section: str) -> Iterator[Column | None]:
        """For each table of a section, the column that says what each row is about, if one does."""
        for table in _TABLE.findall(section):
            # Without a header row, a table is mostly a fact box or a device for layout.
            yield self._naming_column(list(_grid(table))) if "!" in table else None

    def _naming_column(self, grid: list[tuple[list[str], bool]]) -> Column | None:
        rows = [cells for cells, headers in grid if not headers]
        if len(rows) < _FEWEST_ROWS or not grid[0][1] or sum(map(bool, grid[0][0])) < 2:
            return None
        headers = [_UNIT.sub("", plain(cell[:200])).strip() for cell in grid[0][0]]
        if any(map(self._episodes.fullmatch, headers)):
            return None
        named = [n for n, header in enumerate(headers) if self._names.fullmatch(header.lower())]
        others = [n for n, header in enumerate(headers) if not self._others.fullmatch(header.lower())]
        for column in dict.fromkeys(named + others[:2]):
            cells = [row[column] for row in rows if row[column]]
            if 2 * len(cells) > len(rows) and (items := self._row_names(cells, linked=column not in named)):
                header = headers[column]
                header = "" if self._classless.fullmatch(header.lower()) else self._suffix.sub("", header)
                chosen_by = "header" if column in named else "first" if column == others[0] else "second"
                return Column(header, chosen_by, items)
        return None

    def _row_names(self, cells: list[str], linked: bool) -> list[Item]:
        """The cells' items, if the cells mostly differ and hold terms: links or titles, when `linked`."""
        distinct = list(dict.fromkeys(cells))
        if 2 * len(distinct) <= len(cells):
            return []
        sample = [item for cell in distinct[:_ROWS_SAMPLED] for item in self._items.read(cell)[0]]
        terms = [item for item in sample if item.term and not (linked and item.form == "plain")]
        if 2 * len(terms) <= len(sample):
            return []
        return sample + [item for cell in distinct[_ROWS_SAMPLED:] for item in self._items.read(cell)[0]]
