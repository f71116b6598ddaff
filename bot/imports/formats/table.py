"""Finds the header, the text and the labels in rows of cells, whatever file they come from."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from bot.imports.formats.origins import OriginColumns
from bot.imports.formats.rows import FileError, Hints, ParsedFile, Row, quoted
from bot.imports.formats.words import ANSWERS, LABELS, VERDICTS, is_heading, is_spam, meaning, share
from model import Content

SAMPLE_ROWS = 500  # a table's shape is guessed from this many rows
# A cell that ranks above the cell below it is a heading, as "Spam" is above "yes" or "No." above 1.
_RANKS = {"number": 0, "1": 0, "0": 0, "yes": 1, "no": 1, "spam": 2, "ham": 2, "ok": 2, "": 2}


def read_table(
    rows: Iterable[tuple[int, list[str]]], form: str, hints: Hints, separator: str = ""
) -> ParsedFile:
    """Read (line, cells) pairs. Give the `separator` if a text may have been cut at one."""
    filled = ((line, cells) for line, cells in rows if "".join(cells).strip())
    head = list(islice(filled, SAMPLE_ROWS))
    header, start = find_header([cells for _, cells in head])
    layout = Layout(header, [cells for _, cells in head[start:]], hints)
    # Files that were joined together repeat their header.
    data = ((line, cells) for line, cells in chain(head[start:], filled) if cells != header)
    form = f"{form}, {layout.form}" if len(header) > 1 or not separator else "a table of one column"
    return ParsedFile(form, (layout.row(*row, separator) for row in data))


def find_header(rows: list[list[str]]) -> tuple[list[str], int]:
    """The headings, which are blank if there is no header, and the index of the first data row."""
    labelled = [i for i, pair in enumerate(zip_longest(rows, rows[1:])) if _has_label(*pair)]
    above = rows[: min([*labelled, 20])]  # a title is assumed to end within twenty rows
    wide = [row for row in above if any(row[1:])]  # a title fills only its first cell
    short = [row for row in wide if all(len(cell) <= 30 and len(cell.split()) <= 3 for cell in row)]
    # With no labels to mark the data, a row of long cells below the first is taken for a message.
    known = [row for row in (wide if labelled else short + above[:1]) if any(map(is_heading, row))]
    if headers := known or [row for row in wide[-1:] if labelled and row in short]:
        header = max(headers, key=lambda row: sum(map(is_heading, row)))
        return header, rows.index(header) + 1
    width = min((len(rows[i]) for i in labelled or range(len(rows))), default=0)
    return [""] * width, next((i for i, row in enumerate(rows) if width == 1 or any(row[1:])), 0)


def _has_label(row: list[str], below: list[str] | None) -> bool:
    pairs = list(zip_longest(row, below or [], fillvalue=""))
    if any(is_heading(a, "text", "other") and not (meaning(a) or is_heading(b)) for a, b in pairs):
        pairs = [(a, b) for a, b in pairs if not is_heading(a)]  # "Spam" beside "Text" is no label
    words = [(meaning(cell), meaning(under)) for cell, under in pairs]
    return any(row[1:]) and any(a in LABELS and _RANKS[a] <= _RANKS[b] for a, b in words)


@dataclass
class Column:
    index: int
    heading: str
    values: list[str]  # its cells in the sample, without the blank ones

    def __str__(self) -> str:
        return quoted(self.heading, 30) if self.heading else f"column {self.index + 1}"

    def letters(self) -> float:
        """The letters in an average cell, labels aside. A Chinese character counts as three."""
        chars = "".join(value[:200] for value in self.values if meaning(value) not in LABELS)
        return sum(3 if c > "\u3000" else 1 for c in chars if c.isalpha()) / (len(self.values) or 1)


class Layout:
    """Which columns hold the text and the label. Where that is in doubt, it raises a FileError."""

    def __init__(self, header: list[str], sample: list[list[str]], hints: Hints) -> None:
        # Separators left unquoted in a text push the label after it to the end of the row.
        last = len(header) - 1
        sample = [r[:last] + r[last:][-1:] if share(r[-1:], LABELS) else r for r in sample]
        self._columns = [
            Column(i, heading.strip(), [r[i].strip() for r in sample if r[i:] and r[i].strip()])
            for i, heading in enumerate(header)
        ]
        if not any(column.values for column in self._columns):
            raise FileError("it holds no messages.")
        self._default, text = hints.spam, self._named(hints.text_column)
        self.label = label = self._named(hints.label_column) or self._guess_label(text)
        self.text = text or self._guess_text()
        self._origins = OriginColumns(header if hints.origins else [], sample)
        self.form = f"text in {self.text}" + (f", labels in {label}" if label else "")
        if label and share(label.values, ANSWERS):
            self.form += f" (yes or 1 is {'spam' if is_spam('yes', label.heading) else 'ham'})"
            if is_heading(label.heading, "unclear") and not is_heading(label.heading, "ham"):
                problem = f"can't tell whether yes or 1 in {label} means spam or ham"
                raise self._doubt(problem, 'Rename the column to "spam" or to "ham".')

    def row(self, line: int, cells: list[str], separator: str = "") -> Row:
        """The row that the cells give. Separators left unquoted in the text go back into it."""
        at, width = self.text.index, len(self._columns)
        size = max((i for i, cell in enumerate(cells, 1) if cell.strip()), default=0)
        if separator and size > width:
            if any(c.values and c is not self.label for c in self._columns[at + 1 :]):
                problem = f"{quoted(separator.join(cells))} has {size} cells, and not {width}"
                raise FileError(f"line {line}: {problem}. Put its text in double quotes.")
            end = at + 1 + size - width
            cells = [*cells[:at], separator.join(cells[at:end]), *cells[end:]]
        cells = [cell.strip() for cell in cells] + [""] * width
        text, value = cells[at], cells[self.label.index] if self.label else ""
        spam = is_spam(value, self.label.heading) if self.label and value else self._default
        if text and spam is None:
            problem = f"{quoted(value)} is not a label" if value else f"{quoted(text)} has no label"
            expected = f"Expected spam/ham, true/false, yes/no or 1/0 in {self.label}."
            advice = "" if value else " --label fills in the blanks."
            raise FileError(f"line {line}: {problem}. {expected}{advice}")
        origin = self._origins.read(line, cells) if text and self._origins.found else None
        return Row(Content(text), bool(spam), origin=origin)

    def _named(self, option: str | None) -> Column | None:
        """The column that an option names, by its heading or else by its number from 1."""
        name = option.strip().casefold() if option else None
        matches = [c for c in self._columns if c.heading.casefold() == name]
        matches += [c for c in self._columns if str(c.index + 1) == option]
        if option and not matches:
            raise self._doubt(f"there is no column {quoted(option)}", "Name one of them.")
        return matches[0] if matches else None

    def _guess_label(self, text: Column | None) -> Column | None:
        others = [c for c in self._columns if c is not text and len(self._columns) > 1]
        named = [c for c in others if is_heading(c.heading, "spam", "ham")]
        labels = [c for c in others if share(c.values, LABELS) > 0.5]
        has_header = any(c.heading for c in self._columns)
        verdicts = [c for c in labels if share(c.values, VERDICTS) > share(c.values, ANSWERS)]
        clear = [c for c in labels if c in named or c in verdicts]
        likely = [c for c in labels if is_heading(c.heading, "target") or not has_header]
        best = clear or likely or named  # if a named column holds no labels, `row` says where
        if len({tuple(is_spam(value, c.heading) for value in c.values) for c in best}) > 1:
            rivals = " and ".join(map(str, best))
            raise self._doubt(f"the labels could be in {rivals}", "Choose with --label-column.")
        if not best and self._default is None:
            advice = "Name one with --label-column (yes or 1 then means spam), "
            advice += "or label every row with --label spam or --label ham."
            raise self._doubt("no column is clearly the label", advice)
        return best[0] if best else None

    def _guess_text(self) -> Column:
        others = [c for c in self._columns if c is not self.label]
        named = [c for c in others if is_heading(c.heading, "text")]
        worded = [c for c in others if c.letters() and not is_heading(c.heading, "metadata")]
        likely = [c for c in worded if is_heading(c.heading, "maybe_text")]
        best = [c for c in named if c in worded] or likely or named or worded
        best.sort(key=Column.letters, reverse=True)
        # Among equals, the text must have twice the letters of the next, and more than a name has.
        if len(best) == 1 or (best and best[0].letters() >= max(2 * best[1].letters(), 12)):
            return best[0]
        raise self._doubt("can't tell which column holds the text", "Name it with --text-column.")

    def _doubt(self, problem: str, advice: str) -> FileError:
        shown = [f"{c} (like {quoted(c.values[0], 20)})" if c.values else c for c in self._columns]
        return FileError(f"{problem}. The columns are {', '.join(map(str, shown[:20]))}. {advice}")
