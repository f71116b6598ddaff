"""What every table's class starts from."""

from dataclasses import fields
from functools import cache
from typing import Any

from sqlite_utils import Database


class Table:
    def __init__(self, db: Database) -> None:
        self._sql = db.conn.execute


def columns(row_class: Any) -> str:
    """A dataclass's fields, as the column list that selects one."""
    return ", ".join(field.name for field in fields(row_class))


@cache
def insertion(table: str, names: tuple[str, ...]) -> str:
    """The statement that adds a row with these columns."""
    return f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"


def assignments(changes: dict[str, Any]) -> str:
    """The SET clause for these keyword arguments. Only their names, from code, enter the SQL."""
    return ", ".join(f"{name} = :{name}" for name in changes)
