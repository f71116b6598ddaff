"""CSV, TSV and their kin: the separator, the header and the rows below it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.files.columns import SAMPLE_ROWS, Column, Layout, columns_of, find_layout, is_column_name
from bot.files.labels import is_verdict, parse_label
from bot.files.records import Record, records
from bot.files.rows import FileError, Hints, Reading, Row, quoted
from bot.files.source import Source

_SEPARATORS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}
_SUFFIXES = {".csv", ".tsv"}
_TITLE_ROWS = 20  # a header is looked for this far down
_NAME_LENGTH = 30  # a longer cell, or one of more words, is a message and not a column's name
_NAME_WORDS = 3


@dataclass(frozen=True)
class Table:
    """A file as one separator cuts it."""

    separator: str
    columns: list[Column]
    first_line: int  # of the data
    evenness: float  # the share of rows that have one cell for each column

    @property
    def has_labels(self) -> bool:
        return len(self.columns) > 1 and any(column.holds_labels for column in self.columns)

    @property
    def has_names(self) -> bool:
        return any(is_column_name(column.name) for column in self.columns)

    @property
    def fit(self) -> tuple[bool, bool, float]:
        return self.has_names, self.has_labels, self.evenness


def read_table(source: Source, hints: Hints) -> Reading | None:
    """The file's rows, or None if it is no table."""
    table = max(_candidates(source), key=lambda table: table.fit)
    is_declared = source.path.suffix.lower() in _SUFFIXES or hints.text_column or hints.label_column
    if not (is_declared or table.has_labels or (table.has_names and table.evenness == 1)):
        return None
    layout = find_layout(table.columns, hints)
    form = f"a table with {_SEPARATORS[table.separator]}, {layout}"
    return Reading(form, _rows(source, table, layout))


def split_header(head: Sequence[Record]) -> tuple[list[str], Sequence[Record]]:
    """The columns' names, empty where there are none, and the rows below any title and header."""
    labelled = [index for index in range(len(head)) if _is_labelled(head, index)]
    above = head[: min([*labelled[:1], _TITLE_ROWS])]
    header = _named_header(above) or (_unnamed_header(above) if labelled else None)
    if header:
        return header.cells, head[head.index(header) + 1 :]
    width = min(len(record.cells) for record in [head[index] for index in labelled] or head)
    start = next(index for index, record in enumerate(head) if _is_data(record, width))
    return [""] * width, head[start:]


def _candidates(source: Source) -> Iterator[Table]:
    for separator in _SEPARATORS:
        head = list(
            islice(records(islice(source.lines(), 4 * SAMPLE_ROWS), separator), SAMPLE_ROWS)
        )
        if not head:
            raise FileError("it holds no messages.")
        names, data = split_header(head)
        even = [record.cells for record in data if len(record.cells) == len(names)]
        columns = columns_of(names, [record.cells for record in data])
        if len(even) < len(data):
            columns = _with_last_cells(columns, data)
        first_line = data[0].line if data else head[-1].line + 1
        yield Table(separator, columns, first_line, len(even) / max(len(data), 1))


def _with_last_cells(columns: list[Column], data: Sequence[Record]) -> list[Column]:
    """Separators left unquoted in the text push a label that follows it to the row's end."""
    ends = [record.cells[-1:] for record in data if len(record.cells) >= len(columns)]
    (last,) = columns_of([""], ends)
    if len(columns) == 1 or not last.holds_labels:
        return columns
    return [*columns[:-1], Column(len(columns) - 1, columns[-1].name, last.values)]


def _is_labelled(head: Sequence[Record], index: int) -> bool:
    """Whether a row has a label. Above a column of 1 and 0, "spam" is that column's name."""
    record = head[index]
    below = head[index + 1].cells if index + 1 < len(head) else []
    for position, cell in enumerate(record.cells):
        under = "".join(below[position : position + 1])
        is_name = is_column_name(cell) and parse_label(under) is not None and not is_verdict(under)
        if parse_label(cell) is not None and not is_name and len(record.filled) > 1:
            return not all(map(is_column_name, record.filled))
    return False


def _named_header(above: Sequence[Record]) -> Record | None:
    """The row with the most known names, and the lowest of those."""
    short = [record for record in above if all(len(c) <= 2 * _NAME_LENGTH for c in record.cells)]
    known = [(sum(map(is_column_name, record.cells)), record) for record in short]
    count, record = max(known, default=(0, None))
    is_lone_word = record and len(record.filled) == 1 and record is not above[0]
    return record if count and not is_lone_word else None


def _unnamed_header(above: Sequence[Record]) -> Record | None:
    """The last row above the labels, if it reads like names and not like a badly labelled row."""
    wide = [record for record in above if len(record.filled) > 1]
    if wide and all(map(_could_be_name, wide[-1].cells)):
        return wide[-1]
    return None


def _could_be_name(cell: str) -> bool:
    return len(cell) <= _NAME_LENGTH and len(cell.split()) <= _NAME_WORDS


def _is_data(record: Record, width: int) -> bool:
    """With no header, what comes above the first row of the table's width is a title."""
    is_title = len(record.filled) == 1 < width and parse_label(record.filled[0]) is None
    return not is_title


def _rows(source: Source, table: Table, layout: Layout) -> Iterator[Row]:
    for record in records(source.lines(), table.separator):
        if record.line >= table.first_line:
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
