"""Lines cut into cells, whether the file quotes like a spreadsheet or not at all."""

import csv
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bot.imports.formats.labels import parse_label
from bot.imports.formats.source import MAX_ROW, check_size

csv.field_size_limit(2 * MAX_ROW)  # so that the stated limit is the one that applies


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


def records(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[Record]:
    """The rows that are not blank. A quote that opens no well-formed cell is part of the text."""
    ahead: deque[tuple[int, str]] = deque()
    while numbered := ahead.popleft() if ahead else next(lines, None):
        number, line = numbered
        cells = None
        if '"' in line:
            cells = _quoted_cells(number, line, ahead, lines, separator)
        record = Record(number, cells or line.rstrip("\n").split(separator))
        if record.filled:
            yield record


def _quoted_cells(
    number: int,
    line: str,
    ahead: deque[tuple[int, str]],
    lines: Iterator[tuple[int, str]],
    separator: str,
) -> list[str] | None:
    """The cells of a row that may go on for several lines; None leaves those lines unread."""
    more: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        size = len(line)
        yield line if line.count('"') % 2 else line.rstrip(" \n")  # spaces after a last quote
        while numbered := ahead.popleft() if ahead else next(lines, None):
            more.append(numbered)
            if separator == "\t" and _is_row(line) and _is_row(numbered[1]):
                return
            size += len(numbered[1])
            check_size(size, number)
            yield numbered[1]

    try:
        return next(csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        ahead.extendleft(reversed(more))
        return None


def _is_row(line: str) -> bool:
    """Tab-separated files often have no quoting, and there a stray quote must swallow no row."""
    cells = line.split("\t")
    return len(cells) > 1 and any(parse_label(cell) is not None for cell in cells)
