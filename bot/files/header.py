"""Where a table's data starts: below a header, below a title, or on the first line."""

from collections.abc import Sequence

from bot.files.columns import is_column_name
from bot.files.labels import is_verdict, parse_label
from bot.files.records import Record

_TITLE_ROWS = 20  # a header is looked for this far down
_NAME_LENGTH = 30  # a longer cell, or one of more words, is a message and not a column's name
_NAME_WORDS = 3


def split_header(head: Sequence[Record]) -> tuple[list[str], Sequence[Record]]:
    """The columns' names, empty where there are none, and the rows below any title and header."""
    labelled = [index for index in range(len(head)) if _is_labelled(head, index)]
    above = head[: min([*labelled[:1], _TITLE_ROWS])]
    wide = [record for record in above if len(record.filled) > 1]
    if labelled:
        header = _with_known_names(wide) or _with_other_names(wide)
    else:
        header = _with_known_names([*wide, *above[:1]])
    if header:
        return header.cells, head[head.index(header) + 1 :]
    width = min(len(record.cells) for record in [head[index] for index in labelled] or head)
    start = next(index for index, record in enumerate(head) if not _is_title(record, width))
    return [""] * width, head[start:]


def _is_labelled(head: Sequence[Record], index: int) -> bool:
    """Whether a row has a label. In a header, "spam" is a column's name."""
    record = head[index]
    below = head[index + 1].cells if index + 1 < len(head) else []
    pairs = zip(record.cells, below, strict=False)
    if index < _TITLE_ROWS and any(_heads(cell, under) for cell, under in pairs):
        return False
    return len(record.filled) > 1 and any(parse_label(cell) is not None for cell in record.cells)


def _heads(cell: str, under: str) -> bool:
    """Whether a cell is the name of the one under it, and not a value like it."""
    if not is_column_name(cell):
        return False
    if parse_label(cell) is None:
        return not is_column_name(under)
    return is_verdict(cell) and parse_label(under) is not None and not is_verdict(under)


def _with_known_names(records: Sequence[Record]) -> Record | None:
    """The first of the rows with the most known names."""
    named = [
        record
        for record in records
        if any(map(is_column_name, record.cells))
        and all(parse_label(cell) is None or is_column_name(cell) for cell in record.cells)
    ]
    return max(named, key=lambda record: sum(map(is_column_name, record.cells)), default=None)


def _with_other_names(records: Sequence[Record]) -> Record | None:
    """The last row above the labels, if it reads like names and not like a badly labelled row."""
    return records[-1] if records and all(map(_could_be_name, records[-1].cells)) else None


def _could_be_name(cell: str) -> bool:
    is_short = len(cell) <= _NAME_LENGTH and len(cell.split()) <= _NAME_WORDS
    return is_column_name(cell) or (is_short and parse_label(cell) is None)


def _is_title(record: Record, width: int) -> bool:
    return len(record.filled) == 1 < width and parse_label(record.filled[0]) is None
