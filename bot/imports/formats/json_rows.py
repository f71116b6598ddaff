"""Reads rows in JSON, whether they stand one to a line or in an array."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from bot.imports.formats import exported
from bot.imports.formats.rows import FileError, Hints, ParsedFile, Row, quoted, storable
from bot.imports.formats.table import SAMPLE_ROWS, Layout, read_table
from bot.imports.formats.text_file import TextFile

Values = Iterator[tuple[int, Any]]  # JSON values, each with the line on which it starts


def json_lines(file: TextFile) -> Values:
    for number, line in enumerate(file, 1):
        if line.strip():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError) as error:
                reason = getattr(error, "msg", "too large or too deep")
                raise FileError(
                    f"line {number}: {quoted(line.strip())} is not JSON ({reason})."
                ) from error


def read_json_rows(values: Values, form: str, hints: Hints) -> ParsedFile:
    """Read rows that are objects, whose keys are the headings, or arrays of cells, or texts."""
    head = list(islice(values, SAMPLE_ROWS))
    values = chain(head, values)
    if not (head and isinstance(head[0][1], dict)):
        return read_table(_arrays(values), form, hints)
    objects = [value for _, value in head if isinstance(value, dict)]
    keys = list(dict.fromkeys(chain.from_iterable(objects)))
    layout = Layout(keys, [[_cell(row.get(key)) for key in keys] for row in objects], hints)
    return ParsedFile(f"{form}, {layout.form}", _rows(values, keys, layout))


def _arrays(values: Values) -> Iterator[tuple[int, list[str]]]:
    for line, value in values:
        if isinstance(value, dict):
            raise FileError(f"line {line}: {_shown(value)} is an object, unlike the first row.")
        yield line, [_cell(cell) for cell in (value if isinstance(value, list) else [value])]


def _rows(values: Values, keys: list[str], layout: Layout) -> Iterator[Row]:
    for line, value in values:
        if not isinstance(value, dict):
            raise FileError(f"line {line}: {_shown(value)} is not a row.")
        if isinstance(text := value.get(keys[layout.text.index]), dict | list):
            raise FileError(f"line {line}: {_shown(text)} in {layout.text} is not a text.")
        row = layout.row(line, [_cell(value.get(key)) for key in keys])
        yield exported.restore(row, value, line) if exported.is_exported(value) else row


def _shown(value: Any) -> str:
    return quoted(json.dumps(value, ensure_ascii=False, default=float))  # ijson gives Decimals


def _cell(value: Any) -> str:
    if value is None or value != value:  # pandas writes a missing value as NaN
        return ""
    return storable(str(value))
