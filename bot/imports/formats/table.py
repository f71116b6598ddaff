"""CSV, TSV and their kin: the separator, the header and the rows below it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.imports.formats.columns import (
    SAMPLE_ROWS,
    Column,
    Layout,
    columns_of,
    find_layout,
    is_column_name,
)
from bot.imports.formats.header import split_header
from bot.imports.formats.labels import plain
from bot.imports.formats.records import Record, records
from bot.imports.formats.rows import FileError, Hints, Reading, Row, quoted
from bot.imports.formats.source import Source

# Of two that fit equally well the earlier wins, as texts and numbers hold commas most often.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_SUFFIXES = {".csv", ".tsv"}


@dataclass(frozen=True)
class Table:
    """A file as one separator cuts it."""

    separator: str
    columns: list[Column]
    first_line: int  # of the data
    evenness: float  # the share of rows that have one cell for each column
    cuts_prose: bool  # a space follows every separator, as in a sentence

    @property
    def is_wide(self) -> bool:
        return len(self.columns) > 1

    @property
    def has_labels(self) -> bool:
        return self.is_wide and any(column.holds_labels for column in self.columns)

    @property
    def has_names(self) -> bool:
        return self.is_wide and any(is_column_name(c.name) for c in self.columns)

    @property
    def fit(self) -> tuple[float, ...]:
        return self.has_labels, self.has_names, not self.cuts_prose, self.evenness, self.is_wide


def read_table(source: Source, hints: Hints) -> Reading | None:
    """The file's rows, or None if it is no table."""
    lines = source.head(4 * SAMPLE_ROWS)
    table = max((_cut(lines, separator) for separator in _SEPARATORS), key=lambda table: table.fit)
    is_declared = source.path.suffix.lower() in _SUFFIXES or hints.text_column or hints.label_column
    if not (is_declared or _is_evident(table, hints)):
        return None
    layout = find_layout(table.columns, hints)
    form = f"a table with {_SEPARATORS[table.separator]}, {layout}"
    return Reading(form if table.is_wide else "a table of one column", _rows(source, table, layout))


def _is_evident(table: Table, hints: Hints) -> bool:
    """With --label, lines such as "yes, tomorrow" are messages and not labelled rows."""
    if not table.has_labels:
        return table.has_names and table.evenness == 1
    values = {plain(value) for c in table.columns if c.holds_labels for value in c.values}
    return hints.spam is None or table.has_names or bool(values & {"spam", "ham"})


def _cut(lines: Sequence[tuple[int, str]], separator: str) -> Table:
    head = list(islice(records(iter(lines), separator), SAMPLE_ROWS))
    if not head:
        raise FileError("it holds no messages.")
    names, data = split_header(head)
    even = sum(len(record.cells) == len(names) for record in data)
    columns = columns_of(names, [record.cells for record in data])
    if even < len(data):
        columns = _with_last_cells(columns, data)
    first_line = data[0].line if data else head[-1].line + 1
    later_cells = [cell for record in data for cell in record.cells[1:]]
    cuts_prose = bool(later_cells) and all(cell.startswith(" ") for cell in later_cells)
    return Table(separator, columns, first_line, even / max(len(data), 1), cuts_prose)


def _with_last_cells(columns: list[Column], data: Sequence[Record]) -> list[Column]:
    """Separators left unquoted in the text push a label that follows it to the row's end."""
    ends = [record.cells[-1:] for record in data if len(record.cells) >= len(columns)]
    (last,) = columns_of([""], ends)
    if len(columns) == 1 or not last.holds_labels:
        return columns
    return [*columns[:-1], Column(len(columns) - 1, columns[-1].name, last.values)]


def _rows(source: Source, table: Table, layout: Layout) -> Iterator[Row]:
    header = [column.name for column in table.columns]  # files joined together repeat it
    for record in records(source.lines(), table.separator):
        if record.line >= table.first_line and record.cells != header:
            yield layout.row(_fitted(record, table, layout), record.line)


def _fitted(record: Record, table: Table, layout: Layout) -> list[str]:
    """One cell for each column: separators left unquoted in the text go back into it."""
    cells, width = record.cells, len(table.columns)
    while len(cells) > width and not cells[-1].strip():
        cells = cells[:-1]
    if len(cells) <= width:
        return cells
    start = layout.text.index
    end = start + len(cells) - width + 1
    if any(c.values and c is not layout.label for c in table.columns[start + 1 :]):
        raise FileError(
            f"line {record.line}: {quoted(table.separator.join(cells))} has {len(cells)} cells, "
            f"and the table has {width} columns. Put its text in double quotes."
        )
    return [*cells[:start], table.separator.join(cells[start:end]), *cells[end:]]
