"""Reads the samples in the database of tg-spam, another bot."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bot.imports.formats.rows import FileError, ParsedFile, Row
from bot.imports.formats.text_file import check_size
from model import Content

SIGNATURE = b"SQLite format 3\0"
# Its other tables hold what it detected, which no admin has confirmed.
_SAMPLES = """SELECT id, CAST(message AS BLOB), type = 'spam' FROM samples
              WHERE type IN ('spam', 'ham') AND message NOT NULL ORDER BY id"""


def read_tg_spam(path: Path) -> ParsedFile:
    return ParsedFile("tg-spam's database, from its samples", _rows(path))


def _rows(path: Path) -> Iterator[Row]:
    # While tg-spam runs, its latest samples are in the log beside it. Without one, none is made.
    mode = "mode=ro" if Path(f"{path.resolve()}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as db:
            _check_tables(db)
            for number, message, spam in db.execute(_SAMPLES):
                check_size(len(text := message.decode(errors="replace")), number)
                yield Row(Content(text.strip()), bool(spam))
    except sqlite3.Error as error:
        raise FileError(f"this database cannot be read ({error}).") from error


def _check_tables(db: sqlite3.Connection) -> None:
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if "model_labels" in tables:
        raise FileError("this is a spambadge database, which `spambadge restore` takes.")
    if "samples" not in tables:
        raise FileError("this database has no samples, as tg-spam's does. Save its table as CSV.")
