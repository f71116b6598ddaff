"""What several commands share: their options, and the database that they open."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from bot.base.errors import UserError
from bot.settings import Settings, load_settings
from bot.store import Store
from model import SHARED

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class _ChatId(click.ParamType[int]):
    name = "id"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        digits = str(value).strip().removeprefix("-")
        if not (digits.isdecimal() and len(digits) < 19):
            self.fail(f"{value!r} is not a group's id, such as -1001234567890.", param, ctx)
        return int(value)


def chat_option(purpose: str, *, required: bool = False) -> Callable[[F], F]:
    return click.option("--chat", "chat_id", type=_ChatId(), required=required, help=purpose)


def existing(path: Path) -> Path:
    """The database's path, for a command that must not create it."""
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
    path = load_settings().db
    store = Store(":memory:" if or_starter and is_new_install(path) else existing(path))
    if chat_id is None or is_known(store, chat_id):
        return store
    with store:
        successor = store.groups.successor(chat_id)
    if successor:
        raise UserError(f"Group {chat_id} has become a supergroup: use --chat {successor.id}.")
    raise UserError(f"There is no group {chat_id} here. `spambadge report` lists the groups.")


def is_known(store: Store, chat_id: int) -> bool:
    return chat_id == SHARED or bool(store.groups.get(chat_id)) or chat_id in store.filter.chats()


def chat_name(store: Store, chat_id: int) -> str:
    if chat_id == SHARED:
        return "the shared layer"
    group = store.groups.get(chat_id)
    return f"{group.title} ({chat_id})" if group else f"group {chat_id}"
