"""Reads messages from the files that people have: tables, JSON, plain text, and others' exports."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.imports.formats import tg_spam
from bot.imports.formats.archives import is_workbook, starts_with
from bot.imports.formats.delimited import read_delimited
from bot.imports.formats.desktop import find_chats, read_desktop
from bot.imports.formats.desktop_html import is_page, pages_in, read_pages
from bot.imports.formats.json_rows import json_lines, read_json_rows
from bot.imports.formats.json_stream import JsonStream
from bot.imports.formats.other_forms import refuse_other_forms
from bot.imports.formats.rows import FileError, Hints, Origin, ParsedFile, Row
from bot.imports.formats.text_file import TextFile
from bot.imports.formats.words import is_heading
from bot.imports.formats.workbook import read_workbook
from bot.pictures.scan import is_picture
from model import Content

__all__ = [
    "FileError",
    "Hints",
    "Origin",
    "ParsedFile",
    "Row",
    "is_export",
    "read",
    "read_examples",
]

_JSON_EXPORT = "result.json"
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[\[{"\]]')


def read(path: Path, hints: Hints) -> ParsedFile:
    """Work out a file's form. Its rows are read, and their faults raised, as they are taken."""
    with _naming(path):
        parsed = _read_export(path, hints) if path.is_dir() else _read_file(path, hints)
    return ParsedFile(parsed.form, _named_rows(path, parsed.rows))


def is_export(path: Path) -> bool:
    """Whether it is the folder of a Telegram Desktop export."""
    return path.is_dir() and ((path / _JSON_EXPORT).is_file() or bool(pages_in(path)))


def read_examples(path: Path, hints: Hints) -> Iterator[tuple[str, bool]]:
    """A file's texts, each with whether it is spam. Ordinary talk counts as ham."""
    for row in read(path, hints).rows:
        if row.content.text:
            yield row.content.text, bool(row.spam)


def _read_export(folder: Path, hints: Hints) -> ParsedFile:
    if (folder / _JSON_EXPORT).is_file():
        return _read_file(folder / _JSON_EXPORT, hints)
    if pages := pages_in(folder):
        return read_pages(pages, hints)
    if (folder / "export_results.html").is_file():
        raise FileError("this export is of a whole account. Name one group's folder in chats/.")
    raise FileError("this is a folder, and no Telegram Desktop export. Name the files in it.")


def _read_file(path: Path, hints: Hints) -> ParsedFile:
    if is_picture(path):
        raise FileError("this is a picture. To teach one, reply /spam or /ham to it in a group.")
    if is_workbook(path):
        return read_workbook(path, hints)
    if starts_with(path, tg_spam.SIGNATURE):
        return tg_spam.read_tg_spam(path)
    file = TextFile(path, hints.encoding)
    parsed = _read_text(file, hints)
    is_usual = file.encoding.lower().startswith(("utf", "ascii"))
    return ParsedFile(parsed.form + ("" if is_usual else f", in {file.encoding}"), parsed.rows)


def _read_text(file: TextFile, hints: Hints) -> ParsedFile:
    start = file.start.lstrip()
    if not start:
        raise FileError("it holds no messages.")
    if _JSON_START.match(start) or file.suffix in _JSON_SUFFIXES:
        return _read_json(file, start, hints)
    if is_page(start):
        return read_pages([file.path], hints)
    refuse_other_forms(start, file.suffix)
    return read_delimited(file, hints) or _read_lines(file, hints)


def _read_json(file: TextFile, start: str, hints: Hints) -> ParsedFile:
    if _is_json_lines(start):
        return read_json_rows(json_lines(file), "JSON Lines", hints)
    if start.startswith("{") and (chats := find_chats(file)):
        return read_desktop(file, chats, hints)
    stream = JsonStream(file)
    values = stream.values(stream.events(), "item" if start.startswith("[") else _rows_path(file))
    return read_json_rows(values, "JSON", hints)


def _is_json_lines(start: str) -> bool:
    """Whether the first line is a whole row, and not a whole document."""
    first_line, _, rest = start.partition("\n")
    try:
        first = json.loads(first_line)
    except (ValueError, RecursionError):
        return bool(re.match(r'\{".*\n\s*\{"', start))  # the first row is broken, but more follow
    return bool(rest.strip()) or _is_row(first)


def _is_row(value: object) -> bool:
    if not isinstance(value, dict) or isinstance(value.get("messages"), list):
        return False
    return any(is_heading(key) and isinstance(cell, str) for key, cell in value.items())


def _rows_path(file: TextFile) -> str:
    """The path to the rows in an object's one array, or "" if the objects are the rows."""
    paths = {
        at
        for at, kind, _ in JsonStream(file).events()
        if kind == "start_map" and at.count(".") == 1 and at.endswith(".item")
    }
    if len(paths) > 1:
        names = ", ".join(sorted(path.removesuffix(".item") for path in paths))
        raise FileError(f"it has several arrays of rows ({names}). Save each as a file of its own.")
    return paths.pop() if paths else ""


def _read_lines(file: TextFile, hints: Hints) -> ParsedFile:
    if hints.spam is None:
        raise FileError(
            "it reads as plain text, a message a line, with no labels. "
            "Say what they are with --label spam or --label ham."
        )
    texts = (line.strip() for line in file)
    rows = (Row(Content(text), hints.spam) for text in texts if text)
    return ParsedFile("a message a line", rows)


def _named_rows(path: Path, rows: Iterator[Row]) -> Iterator[Row]:
    with _naming(path):
        yield from rows


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Put the file's name before the message of any FileError."""
    try:
        yield
    except FileError as error:
        raise FileError(f"{path.name}: {error}") from error
