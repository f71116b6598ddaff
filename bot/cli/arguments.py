"""What several commands share: their options, and the database that they open."""

from functools import partial
from pathlib import Path

import click

from bot.base.errors import UserError
from bot.settings import Settings, load_settings
from bot.store import Store
from model import SHARED

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _chat_id(value: str) -> int:
    digits = value.strip().removeprefix("-")
    if not (digits.isdecimal() and len(digits) < 19):
        raise click.BadParameter(f"{value!r} is not a group's id, such as -1001234567890.")
    return int(value)


# Each command gives its own `help`, which says what the group is for.
chat_option = partial(click.option, "--chat", "chat_id", type=_chat_id, metavar="ID")


def existing_database() -> Path:
    """The database's path, for a command that must not create it."""
    path = load_settings().db
    if not path.is_file():
        raise UserError(
            f"There is no database at {path.absolute()}. "
            "Run this in the bot's folder, or set SPAMBADGE_DB to the right path."
        )
    return path


def is_new_install(path: Path) -> bool:
    """No database was named and none exists yet, which is no mistake."""
    return path == Settings.db and not path.exists()


def open_store(chat_id: int | None = None, *, or_starter: bool = False) -> Store:
    """The database, which must know the chat. `or_starter` lets a new install do without one."""
    is_new = or_starter and is_new_install(load_settings().db)
    store = Store(":memory:" if is_new else existing_database())
    if not chat_id or knows_chat(store, chat_id):
        return store
    with store:
        successor = store.groups.successor(chat_id)
    if successor:
        raise UserError(f"Group {chat_id} has become a supergroup: use --chat {successor.id}.")
    raise UserError(f"There is no group {chat_id} here. `spambadge report` lists the groups.")


def knows_chat(store: Store, chat_id: int) -> bool:
    return store.groups.get(chat_id) is not None or chat_id in store.filter.chats()


def chat_name(store: Store, chat_id: int) -> str:
    if chat_id == SHARED:
        return "the shared layer"
    group = store.groups.get(chat_id)
    return f"{group.title} ({chat_id})" if group else f"group {chat_id}"
