"""Which column holds the text and which the label, from their names and their values."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.imports.formats.labels import (
    EXPECTED,
    is_label_name,
    is_unclear_name,
    is_vague,
    is_verdict,
    means_ham,
    parse_label,
    plain,
)
from bot.imports.formats.rows import FileError, Hints, Row, quoted
from model import Content

SAMPLE_ROWS = 500  # the columns are told from this many rows

_TEXT_NAMES = {"text", "texts", "message", "messages", "msg", "content", "body"}
_TEXT_NAMES |= {"текст", "сообщение", "повідомлення", "texto", "mensaje", "mensagem"}
_TEXT_NAMES |= {"nachricht", "mesaj", "pesan", "文本", "内容", "消息", "內容", "訊息"}
_TEXT_NAMES |= {"message text", "message body", "message content", "sms text", "短信内容"}
_TEXT_NAMES |= {"текст сообщения", "сообщения", "текст повідомлення", "消息内容"}
_LOOSE_TEXT_NAMES = {"comment", "post", "sms", "tweet", "caption", "sentence"}
_LOOSE_LABEL_NAMES = {"category", "type", "target", "y", "категория", "тип", "类别", "类型"}
_OTHER_NAMES = {"id", "index", "author", "user", "username", "sender", "from", "name", "date"}

_MAX_COLUMNS = 5000  # more than the separators in a Telegram message
_PROSE_LETTERS = 12  # on average; names, dates and ids have fewer
_WIDE_LETTERS = 3  # a Chinese character says as much as this many letters
_CLEAR_LEAD = 2  # a column is the text if it has this many times the letters of the next


@dataclass(frozen=True)
class Column:
    """A column as the first rows show it."""

    index: int
    name: str  # empty in a table with no header
    values: Sequence[str]  # those that are not blank

    def __str__(self) -> str:
        return quoted(self.name, 30) if self.name else f"column {self.index + 1}"

    @cached_property
    def key(self) -> str:
        return plain(self.name)

    @cached_property
    def letters(self) -> float:
        total = sum(_letters(value[:200]) for value in self.values)
        return total / max(len(self.values), 1)

    @property
    def holds_labels(self) -> bool:
        return 2 * sum(parse_label(v) is not None for v in self.values) > len(self.values)

    @property
    def holds_verdicts(self) -> bool:
        """Whether its values, such as "spam", are labels under any name."""
        verdicts = list(filter(is_verdict, self.values))
        return 2 * len(verdicts) > len(self.values) and not all(map(is_vague, verdicts))

    @property
    def holds_answers(self) -> bool:
        """Whether it has a yes or a no, whose meaning depends on the column's name."""
        return any(parse_label(v) is not None and not is_verdict(v) for v in self.values)

    @cached_property
    def yes_is_spam(self) -> bool:
        return not means_ham(self.name)

    def read_label(self, cell: str) -> bool | None:
        return parse_label(cell, yes_is_spam=self.yes_is_spam)


@dataclass(frozen=True)
class Layout:
    """Turns a table's cells into a row."""

    text: Column
    label: Column | None
    default: bool | None

    def __str__(self) -> str:
        labels = f", labels in {self.label}" if self.label else ""
        if self.label and self.label.holds_answers:
            labels += f" (yes or 1 is {'spam' if self.label.yes_is_spam else 'ham'})"
        return f"text in {self.text}{labels}"

    def row(self, cells: Sequence[str], line: int) -> Row:
        text = _cell(cells, self.text)
        value = _cell(cells, self.label) if self.label else ""
        spam = self.label.read_label(value) if self.label and value else self.default
        if text and spam is None:
            problem = f"{quoted(value)} is not a label" if value else f"{quoted(text)} has no label"
            option = "" if value else " --label fills in the blanks."
            raise FileError(f"line {line}: {problem}. Expected {EXPECTED} in {self.label}.{option}")
        return Row(Content(text), bool(spam))


def is_column_name(cell: str) -> bool:
    return (
        is_label_name(cell) or plain(cell) in _TEXT_NAMES | _LOOSE_TEXT_NAMES | _LOOSE_LABEL_NAMES
    )


def columns_of(names: Sequence[str], sample: Sequence[Sequence[str]]) -> list[Column]:
    if len(names) > _MAX_COLUMNS:
        raise FileError(f"it has more than {_MAX_COLUMNS:,} columns.")
    filled = [[cell.strip() for cell in cells] for cells in sample]
    return [
        Column(index, name.strip(), [row[index] for row in filled if any(row[index : index + 1])])
        for index, name in enumerate(names)
    ]


def find_layout(columns: Sequence[Column], hints: Hints) -> Layout:
    """The layout of a table, or an error that names its columns and the option that settles it."""
    if not any(column.values for column in columns):
        raise FileError("it holds no messages.")
    text = _named(columns, hints.text_column) if hints.text_column else None
    if hints.label_column:
        label: Column | None = _named(columns, hints.label_column)
    elif len(columns) > 1:
        label = _label_column(columns, text)
    else:
        label = None
    if label is None and hints.spam is None:
        raise FileError(
            f"no column is clearly the label. {_seen(columns)} Name one with --label-column "
            "(yes or 1 then means spam), or label every row with --label spam or --label ham."
        )
    if label and label.holds_answers and is_unclear_name(label.name):
        raise FileError(
            f"can't tell whether yes or 1 in {label} means spam or ham. "
            'Rename the column to "spam" or to "ham", whichever it means.'
        )
    text = text or _text_column([column for column in columns if column is not label])
    if text is None:
        raise FileError(
            f"can't tell which column holds the text. {_seen(columns)} Name it with --text-column."
        )
    return Layout(text, label, hints.spam)


def _label_column(columns: Sequence[Column], text: Column | None) -> Column | None:
    has_header = any(column.name for column in columns)
    best = _best(columns, lambda column: 0 if column is text else _label_rank(column, has_header))
    if len({tuple(map(column.read_label, column.values)) for column in best}) > 1:
        rivals = " and ".join(map(str, best))
        raise FileError(
            f"the labels could be in {rivals}. {_seen(columns)} Choose with --label-column."
        )
    return best[0] if best else None


def _label_rank(column: Column, has_header: bool) -> int:
    named = is_label_name(column.name)
    if not column.holds_labels:
        return 1 if named else 0  # its bad values are then reported, each with its line
    if named or column.holds_verdicts:
        return 3
    # A yes or no under any other name may answer another question, or the opposite one.
    return 2 if column.key == "target" or not has_header else 0


def _text_column(columns: Sequence[Column]) -> Column | None:
    best = _best(columns, _text_rank)
    if len(best) <= 1:
        return next(iter(best), None)
    first, second = sorted(best, key=lambda column: -column.letters)[:2]
    is_clear = first.letters >= max(_CLEAR_LEAD * second.letters, _PROSE_LETTERS)
    return first if is_clear else None


def _text_rank(column: Column) -> int:
    last_word = column.key.rpartition(" ")[2]
    if column.key in _TEXT_NAMES:
        return 4 if column.letters else 2
    if not column.letters or last_word in _OTHER_NAMES:
        return 0
    return 3 if last_word in _TEXT_NAMES | _LOOSE_TEXT_NAMES and not column.holds_labels else 1


def _best(columns: Sequence[Column], rank: Callable[[Column], int]) -> list[Column]:
    """The columns that share the highest rank, if that is above zero."""
    ranks = list(map(rank, columns))
    top = max(ranks, default=0)
    return [column for column, own in zip(columns, ranks, strict=True) if own == top > 0]


def _named(columns: Sequence[Column], name: str) -> Column:
    """The column that an option names, by its heading or by its position from 1."""
    matches = [column for column in columns if column.name.casefold() == name.strip().casefold()]
    matches += [column for column in columns if str(column.index + 1) == name]
    if not matches:
        raise FileError(f"there is no column {quoted(name)}. {_seen(columns)}")
    return matches[0]


def _seen(columns: Sequence[Column]) -> str:
    shown = [
        f"{column} (like {quoted(column.values[0], 20)})" if column.values else str(column)
        for column in columns[:20]
    ]
    return f"The columns are {', '.join(shown)}."


def _letters(text: str) -> int:
    widths = map(unicodedata.east_asian_width, filter(str.isalpha, text))
    return sum(_WIDE_LETTERS if width == "W" else 1 for width in widths)


def _cell(cells: Sequence[str], column: Column) -> str:
    return cells[column.index].strip() if column.index < len(cells) else ""
