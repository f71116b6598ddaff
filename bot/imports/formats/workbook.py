"""Reads the sheets of an Excel or OpenDocument workbook as tables."""

import re
import zipfile
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from bot.imports.formats.archives import check_unpacked_size
from bot.imports.formats.rows import FileError, Hints, ParsedFile, quoted
from bot.imports.formats.table import read_table
from bot.imports.formats.text_file import check_size
from bot.imports.formats.words import VERDICTS, meaning

_MOST_CELLS = 20_000_000  # blank ones included, as the library makes room for each
_CELL_PLACE = re.compile(rb"""c\s[^<>]*?\br=["']([A-Z]{1,3})(\d+)["'][^<>]*(?<!/)>""")


def read_workbook(path: Path, hints: Hints) -> ParsedFile:
    """Of several sheets, those are read that have labels, or are named spam or ham."""
    try:
        sheets = _sheets(path, hints.sheet)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise FileError(f"this workbook cannot be read ({error}). Save it as CSV.") from error
    if not sheets:
        raise FileError("it holds no messages.")
    tables = {}
    for name, rows in sheets.items():
        spam = meaning(name) == "spam" if meaning(name) in VERDICTS else None
        if len(sheets) == 1:
            own = replace(hints, spam=spam if hints.spam is None else hints.spam)
            tables[name] = _table(name, rows, own)
        else:
            with suppress(FileError):
                tables[name] = _table(name, rows, replace(hints, spam=spam))
    if not tables:
        names = ", ".join(map(quoted, sheets))
        raise FileError(f"no sheet is clearly labelled. Choose among {names} with --sheet.")
    form = "; ".join(table.form for table in tables.values())
    if others := [quoted(name) for name in sheets if name not in tables]:
        form += f"; but not {', '.join(others)}, which --sheet can name"
    return ParsedFile(f"a workbook's {form}", chain(*(table.rows for table in tables.values())))


def _table(name: str, rows: list[list[str]], hints: Hints) -> ParsedFile:
    return read_table(enumerate(rows, 1), f"sheet {quoted(name)}", hints)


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
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            width = height = 0
            for place in _CELL_PLACE.finditer(archive.read(name)):
                column = sum((code - 64) * 26**n for n, code in enumerate(reversed(place[1])))
                width, height = max(width, column), max(height, int(place[2]))
            if width * height > _MOST_CELLS:
                raise FileError(
                    f"a sheet spans {height:,} rows and {width:,} columns, which is over "
                    f"{_MOST_CELLS:,} cells. Clear any stray ones, or save it as CSV."
                )


def _text(cell: object, line: int) -> str:
    """A workbook keeps every number as a fraction, and 1.0 was typed as 1."""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    check_size(len(text), line)
    return text.replace("\r\n", "\n")
