"""The bot's tables, as the scripts in `migrations/` make them. The filter keeps its own."""

from pathlib import Path

from sqlite_utils import Migrations

MIGRATIONS = Migrations("bot"), Migrations("imports")


def _add(migrations: Migrations, name: str, script: str) -> None:
    """Each database notes the names of those that it has applied, so a name never changes."""
    path = Path(__file__).parent / "migrations" / script
    migrations(name=name)(lambda db: db.executescript(path.read_text("utf-8")))


for each in MIGRATIONS:
    _add(each, "create_tables", f"{each.name}_1.sql")
    _add(each, "format_2", f"{each.name}_2.sql")
