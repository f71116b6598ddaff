"""The bot's tables, as the scripts in `migrations/` make them. The filter keeps its own."""

from pathlib import Path

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("bot")  # Each database notes the functions' names, so those never change.
_SCRIPTS = Path(__file__).parent / "migrations"


@MIGRATIONS()
def create_tables(db: Database) -> None:
    db.executescript((_SCRIPTS / "1.sql").read_text("utf-8"))


@MIGRATIONS()
def format_2(db: Database) -> None:
    db.executescript((_SCRIPTS / "2.sql").read_text("utf-8"))


@MIGRATIONS()
def sender_clues(db: Database) -> None:
    db.executescript((_SCRIPTS / "3.sql").read_text("utf-8"))


@MIGRATIONS()
def teams(db: Database) -> None:
    db.executescript((_SCRIPTS / "4.sql").read_text("utf-8"))


@MIGRATIONS()
def pictures_and_profiles(db: Database) -> None:
    db.executescript((_SCRIPTS / "5.sql").read_text("utf-8"))
