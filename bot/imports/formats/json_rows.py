"""Rows in JSON: one to a line, or in an array."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from bot.imports.formats import exported
from bot.imports.formats.columns import SAMPLE_ROWS, Layout, columns_of, find_layout
from bot.imports.formats.header import split_header
from bot.imports.formats.records import Record
from bot.imports.formats.rows import FileError, Hints, Reading, Row, quoted, storable
from bot.imports.formats.source import Source

Values = Iterator[tuple[int, Any]]  # each with its line


def json_lines(source: Source) -> Values:
    for number, line in source.lines():
        if line.strip():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError) as error:
                reason = getattr(error, "msg", "too large or too deep")
                raise FileError(
                    f"line {number}: {quoted(line.strip())} is not JSON ({reason})."
                ) from error


def read_json_rows(values: Values, form: str, hints: Hints) -> Reading:
    """Rows that are objects, arrays of cells or bare texts."""
    head = list(islice(values, SAMPLE_ROWS))
    if not head:
        raise FileError("it holds no messages.")
    if isinstance(head[0][1], dict):
        names = list(dict.fromkeys(chain.from_iterable(v for _, v in head if isinstance(v, dict))))
    else:
        names, data = split_header([Record(line, _cells(value, [])) for line, value in head])
        head = head[len(head) - len(data) :]
    sample = [_cells(value, names) for _, value in head]
    layout = find_layout(columns_of(names, sample), hints)
    return Reading(f"{form}, {layout}", _rows(chain(head, values), names, layout))


def _rows(values: Values, names: Sequence[str], layout: Layout) -> Iterator[Row]:
    for line, value in values:
        if isinstance(value, dict):
            _check_object(value, layout, line)
        elif layout.label and not isinstance(value, list):
            raise FileError(f"line {line}: {_shown(value)} is not a row.")
        row = layout.row(_cells(value, names), line)
        yield exported.restore(row, value, line) if exported.is_exported(value) else row


def _check_object(value: dict[str, Any], layout: Layout, line: int) -> None:
    text = next((value[key] for key in value if key.strip() == layout.text.name), None)
    if isinstance(text, dict | list):
        raise FileError(f"line {line}: {layout.text} holds {_shown(text)}, which is not a text.")


def _shown(value: Any) -> str:
    return quoted(json.dumps(value, ensure_ascii=False, default=float))  # ijson gives Decimals


def _cells(value: Any, names: Sequence[str]) -> list[str]:
    if isinstance(value, dict):
        return [_cell(value.get(name)) for name in names]
    return [_cell(cell) for cell in (value if isinstance(value, list) else [value])]


def _cell(value: Any) -> str:
    if value is None or value != value:  # pandas writes a missing value as NaN
        return ""
    return storable(str(value))
