"""`spambadge backup`: a consistent copy of the database."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import click

from bot.base.errors import UserError
from bot.cli.arguments import chat_name, chat_option, existing_database, open_store
from bot.cli.terminal import note, say
from bot.store import Store
from bot.store.transfer import copy_group
from model import SHARED, check_sqlite

DATABASE_FILES = ("", "-wal", "-shm")  # the endings of the files that make up one database


@click.command()
@click.argument("target", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@chat_option(help="Copy only this group, to move it to another host.")
def backup(target: Path, force: bool, chat_id: int | None) -> None:
    """Copy the database, even while the bot runs.

    `spambadge restore` puts the copy back.

    \b
    Examples:
      spambadge backup monday.db
      spambadge backup --chat -1001234567890 allotments.db
    """
    check_sqlite()
    source = existing_database()
    _check_target(source, target, force)
    what = source if chat_id is None else _name_of(chat_id)
    # The copy is made beside its target and then renamed, so a failure costs no earlier backup.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        copy = Path(folder, "copy.db")
        if chat_id is None:
            _copy_all(source, copy)
        else:
            copy_one_group(source, copy, chat_id)
        copy.replace(target)
    say(f"Copied {what} to {target} ({target.stat().st_size / 1e6:,.1f} MB).")


def _copy_all(source: Path, copy: Path) -> None:
    """`Store` is not used, because a backup made before an upgrade must not migrate anything."""
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(copy)) as db:
        original.backup(db)
        db.execute("DROP TABLE IF EXISTS only_group")  # this database began as one group's backup
        is_intact = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    if not is_intact:
        raise UserError(f"{source} is damaged, so no copy was kept. Run `spambadge doctor`.")


def copy_one_group(source: Path, copy: Path, chat_id: int) -> None:
    """The copy says which group it has, so that restoring it replaces no other."""
    with Store(copy) as store:
        copy_group(source, store, chat_id)
        store.db.table("only_group").insert({"id": chat_id})


def _name_of(chat_id: int) -> str:
    with open_store(chat_id) as store:
        if chat_id != SHARED and SHARED in store.filter.chats():
            note("The shared layer counts in this group too. To move that as well, use --chat 0.")
        return chat_name(store, chat_id)


def _check_target(source: Path, target: Path, force: bool) -> None:
    if str(target.resolve()) in {f"{source.resolve()}{end}" for end in DATABASE_FILES}:
        raise UserError(f"{target} is the database itself. Give the copy another name.")
    if not target.parent.is_dir():
        raise UserError(f"There is no folder {target.parent}.")
    if target.exists() and not target.is_file():
        raise UserError(f"{target} is not an ordinary file.")
    if target.exists() and not force:
        raise UserError(f"{target} exists. Give another name, or replace it with --force.")
    if Path(f"{target}-wal").exists():
        raise UserError(f"{target} is in use: {target}-wal lies beside it. Give another name.")
