"""Where a table's data starts: below a header, below a title, or on the first line."""

from collections.abc import Sequence
from itertools import chain, dropwhile, repeat

from bot.imports.formats.columns import is_column_name
from bot.imports.formats.labels import is_verdict, parse_label, parse_number
from bot.imports.formats.records import Record

_TITLE_ROWS = 20  # a header is looked for this far down
_NAME_LENGTH = 30  # a longer cell, or one of more words, is a message and not a column's name
_NAME_WORDS = 3


def split_header(head: Sequence[Record]) -> tuple[list[str], Sequence[Record]]:
    """The columns' names, empty where there are none, and the rows below any title and header."""
    belows = [*(record.cells for record in head[1:]), []]
    labelled = [row for row, below in zip(head, belows, strict=True) if _is_labelled(row, below)]
    above = head[: head.index(labelled[0]) if labelled else None][:_TITLE_ROWS]
    wide = [record for record in above if len(record.filled) > 1 or _heads_an_index(record)]
    if labelled:
        header = _with_known_names(wide) or _with_other_names(wide)
    else:
        # Taking a message for the header would lose every row above it.
        header = _with_known_names([*filter(_reads_like_names, wide), *above[:1]])
    if header:
        return header.cells, head[head.index(header) + 1 :]
    width = min(len(record.cells) for record in labelled or head)
    below_title = list(dropwhile(lambda record: _is_title(record, width), head))
    return [""] * width, below_title or head


def _heads_an_index(record: Record) -> bool:
    """pandas leaves its first column, the rows' numbers, without a name."""
    return not record.cells[0] and any(map(is_column_name, record.cells))


def _is_labelled(record: Record, below: Sequence[str]) -> bool:
    pairs = zip(record.cells, chain(below, repeat("")), strict=False)
    labels = [(cell, under) for cell, under in pairs if parse_label(cell) is not None]
    # A header may say "spam" above "spam", but only beside a name such as "text".
    is_named = any(map(_names_text, record.cells, below or repeat("")))
    if is_named and all(is_column_name(cell) or _heads(cell, under) for cell, under in labels):
        return False
    return len(record.filled) > 1 and not all(_heads(cell, under) for cell, under in labels)


def _names_text(cell: str, under: str) -> bool:
    return is_column_name(cell) and parse_label(cell) is None and not is_column_name(under)


def _heads(label: str, under: str) -> bool:
    """Whether what reads as a label is a heading: "No." above 1, or "Spam" above "yes"."""
    if parse_number(under) is not None:
        return parse_number(label) is None
    return is_verdict(label) and parse_label(under) is not None and not is_verdict(under)


def _with_known_names(records: Sequence[Record]) -> Record | None:
    """The first of the rows with the most known names."""
    named = [record for record in records if any(map(is_column_name, record.cells))]
    return max(named, key=lambda record: sum(map(is_column_name, record.cells)), default=None)


def _with_other_names(records: Sequence[Record]) -> Record | None:
    """The last row above the labels, if it reads like names and not like a badly labelled row."""
    return records[-1] if records and _reads_like_names(records[-1]) else None


def _reads_like_names(record: Record) -> bool:
    return all(len(c) <= _NAME_LENGTH and len(c.split()) <= _NAME_WORDS for c in record.cells)


def _is_title(record: Record, width: int) -> bool:
    return len(record.filled) == 1 < width and parse_label(record.filled[0]) is None
