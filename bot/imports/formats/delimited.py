"""Reads CSV, TSV and their kin: finds the separator, and cuts the lines into cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from bot.imports.formats.rows import FileError, Hints, ParsedFile
from bot.imports.formats.table import SAMPLE_ROWS, find_header, read_table
from bot.imports.formats.text_file import MAX_ROW, TextFile, check_size
from bot.imports.formats.words import LABELS, VERDICTS, is_heading, share

# Of two that fit equally well the earlier wins, because texts hold commas most often.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
csv.field_size_limit(20 * MAX_ROW)  # an overlong cell must be read to be reported as one


def read_delimited(file: TextFile, hints: Hints) -> ParsedFile | None:
    """The file's rows, or None if neither its name, an option nor its lines show a table."""
    fits = {s: _fit(file.start.splitlines(keepends=True), s, hints) for s in _SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    is_declared = file.suffix in (".csv", ".tsv") or hints.text_column or hints.label_column
    rows, form = _split(file, separator, strict=True), f"a table with {_SEPARATORS[separator]}"
    return read_table(rows, form, hints, separator) if is_declared or fits[separator][0] else None


def _fit(lines: list[str], separator: str, hints: Hints) -> tuple[float, ...]:
    """How well a separator cuts the lines. The first value says that they are surely a table."""
    rows = [cells for _, cells in _split(lines, separator, strict=False) if "".join(cells).strip()]
    header, first = find_header(rows[:SAMPLE_ROWS])
    data, is_wide = rows[first:SAMPLE_ROWS], len(header) > 1
    has_labels = is_wide and 2 * sum(share(cells, LABELS) > 0 for cells in data) > len(data)
    has_headings = is_wide and any(map(is_heading, header))
    evenness = sum(len(cells) == len(header) for cells in data) / max(len(data), 1)
    cuts_sentences = is_wide and all(cell.startswith(" ") for cells in data for cell in cells[1:])
    # With --label, lines such as "yes, tomorrow" are messages, and not labelled rows.
    is_meant = hints.spam is None or has_headings or any(share(c, VERDICTS) for c in data)
    is_table = is_meant if has_labels else has_headings and evenness > 0.9
    return is_table, has_labels, has_headings, not cuts_sentences, evenness, is_wide


def _split(lines: Iterable[str], separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Yield (line, cells). Unless some cell has a line break, a stray quote is just text."""
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True, strict=True)
    if not _has_line_breaks(iter(lines), separator):
        for number, line in enumerate(lines, 1):
            cells = line.rstrip("\n").split(separator)
            with suppress(csv.Error):
                cells = next(parse([line.rstrip(" \n")])) if '"' in line else cells
            yield number, cells
        return
    reader, number = parse(lines, strict=strict), 1
    try:
        for cells in reader:
            check_size(sum(map(len, cells)), number)
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise FileError(f'line {number}: a quote is out of place. Write it as "".') from error


def _has_line_breaks(lines: Iterator[str], separator: str) -> bool:
    """Whether a cell has several lines. In TSV, labelled rows between stray quotes are no cell."""
    last, tabs = "", separator == "\t"
    while True:  # after a stray quote, go on from any cell that the last line read leaves open
        open_cell, last = re.findall(f'(?:^|[{separator}]) *("(?:[^"]|"")*)$', last), ""
        rest = chain(open_cell, (last := line for line in lines))
        rows = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            long = (cell for row in rows for cell in row if "\n" in cell)
            return not all(tabs and "\t" in c and share(re.split("\t|\n", c), LABELS) for c in long)
