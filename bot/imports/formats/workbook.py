"""Reads the sheets of an Excel or OpenDocument workbook as tables."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from bot.imports.formats.archives import DAMAGE, check_unpacked_size
from bot.imports.formats.rows import FileError, Hints, ParsedFile, Row, quoted
from bot.imports.formats.table import read_table
from bot.imports.formats.text_file import check_size
from bot.imports.formats.words import VERDICTS, meaning

_MOST_CELLS = 20_000_000  # blank ones included, as the library makes room for each
_CELL_PLACE = re.compile(rb"""c\s[^<>]*?\br=["']([A-Z]{1,3})(\d+)["'][^<>]*(?<!/)>""")
_ROW_OR_CELL = re.compile(rb"<table:(?:covered-)?table-(row|cell)(?![\w-])[^<>]*>")
_REPEATED = re.compile(rb"""-repeated=["'](\d{1,12})""")


def read_workbook(path: Path, hints: Hints) -> ParsedFile:
    """Of several sheets, the largest with labels is read, and those that are laid out like it."""
    try:
        sheets = _sheets(path, hints.sheet)
    except (CalamineError, *DAMAGE) as error:
        raise FileError(
            f"this is no workbook that can be read ({error}). Save it as CSV."
        ) from error
    if not sheets:
        raise FileError("it holds no messages.")
    tables, faults = {}, []
    for name in sorted(sheets, key=lambda name: -len(sheets[name])):
        try:
            tables[name] = _table(name, sheets, hints)
        except FileError as error:
            faults.append(f"In sheet {quoted(name)}, {error}" if len(sheets) > 1 else str(error))
    if not tables:
        advice = f" Choose among {', '.join(map(quoted, sheets))} with --sheet." * (len(sheets) > 1)
        is_label_refused = hints.spam is not None and len(sheets) > 1
        raise FileError(("--label is for one sheet." if is_label_refused else faults[0]) + advice)
    layout = next(iter(tables.values())).form
    read = [
        n for n in sheets if n in tables and (tables[n].form == layout or meaning(n) in VERDICTS)
    ]
    form = "; ".join(
        f"sheet {quoted(name)}, {tables[name].form.partition(', ')[2]}" for name in read
    )
    if others := [quoted(name) for name in sheets if name not in read]:
        form += f"; but not {', '.join(others)}, which --sheet can name"
    rows = (row for name in read for row in _naming_sheet(name, tables[name].rows))
    return ParsedFile(f"a workbook's {form}", rows)


def _table(name: str, sheets: dict[str, list[list[str]]], hints: Hints) -> ParsedFile:
    """Excel names a sheet after its file, so "spam" is a label only where it must be one."""
    table = partial(read_table, form="a sheet")
    rows = list(enumerate(sheets[name], 1))
    if len(sheets) == 1 and hints.spam is not None:
        return table(rows, hints=hints)
    try:
        table(rows, hints=replace(hints, spam=None))
    except FileError:
        has_one_column = sum(map(any, zip(*sheets[name], strict=True))) == 1
        has_both = set(map(meaning, sheets)) >= VERDICTS
        if meaning(name) not in VERDICTS or not (has_one_column or has_both):
            raise
        hints = replace(hints, spam=meaning(name) == "spam")
    return table(rows, hints=hints)


def _naming_sheet(name: str, rows: Iterator[Row]) -> Iterator[Row]:
    try:
        yield from rows
    except FileError as error:
        raise FileError(f"sheet {quoted(name)}, {error}") from error


def _sheets(path: Path, wanted: str | None) -> dict[str, list[list[str]]]:
    """The cells of the wanted sheet, or else of each that is neither hidden nor empty."""
    if zipfile.is_zipfile(path):
        _check_extent(path)
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        visible = [it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible]
        named = [name for name in book.sheet_names if name.casefold() == (wanted or "").casefold()]
        if wanted and not named:
            names = ", ".join(map(quoted, book.sheet_names))
            raise FileError(f"there is no sheet {quoted(wanted)}. The sheets are {names}.")
        sheets = {}
        for name in named or visible:
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            rows = [[_text(cell, line) for cell in row] for line, row in enumerate(cells, 1)]
            if any(map(any, rows)):
                sheets[name] = rows
        return sheets


def _check_extent(path: Path) -> None:
    """One stray cell in the far corner of a small file could take all of the host's memory."""
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(path, sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" in name:
                _check_cells(_excel_cells(archive.read(name)))
            elif name == "content.xml":
                for sheet in archive.read(name).split(b"<table:table "):
                    _check_cells(_open_document_cells(sheet))


def _check_cells(filled: Iterator[tuple[int, int]]) -> None:
    height = width = 0
    for row, column in filled:
        height, width = max(height, row), max(width, column)
    if width * height > _MOST_CELLS:
        raise FileError(
            f"a sheet spans {height:,} rows and {width:,} columns, which is over "
            f"{_MOST_CELLS:,} cells. Clear any stray ones, or save it as CSV."
        )


def _excel_cells(sheet: bytes) -> Iterator[tuple[int, int]]:
    for place in _CELL_PLACE.finditer(sheet):
        yield int(place[2]), sum((code - 64) * 26**n for n, code in enumerate(reversed(place[1])))


def _open_document_cells(sheet: bytes) -> Iterator[tuple[int, int]]:
    """It gives no cell's place, but says how often each row or cell is repeated."""
    row = column = 0
    for tag in _ROW_OR_CELL.finditer(sheet):
        times = int(repeated[1]) if (repeated := _REPEATED.search(tag[0])) else 1
        row, column = (row + times, 0) if tag[1] == b"row" else (row, column + times)
        if b"value-type" in tag[0]:
            yield row, column


def _text(cell: object, line: int) -> str:
    """A workbook keeps every number as a fraction, and 1.0 was typed as 1."""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    check_size(len(text), line)
    return text.replace("\r\n", "\n")
