"""`spambadge restore`: put a backup in the database's place, or one group from it."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import click
from filelock import Timeout

from bot.base.errors import UserError
from bot.base.pulse import run_lock
from bot.cli.arguments import chat_name, chat_option, knows_chat
from bot.cli.backup import DATABASE_FILES, copy_one_group
from bot.cli.terminal import note, say
from bot.imports.history import import_lock
from bot.settings import load_settings
from bot.store import Store
from bot.store.transfer import copy_group
from model import SHARED, DatabaseError, check_sqlite


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@chat_option(help="Take only this group from it, and leave the others as they are.")
def restore(file: Path, chat_id: int | None) -> None:
    """Put a backup in the database's place.

    The bot must be stopped. What is replaced is kept beside the database. A backup that was made
    with --chat adds its group, and leaves the others as they are.

    \b
    Examples:
      spambadge restore monday.db
      spambadge restore monday.db --chat -1001234567890
    """
    check_sqlite()
    db = load_settings().db.resolve()
    if not db.parent.is_dir():
        raise UserError(f"There is no folder {db.parent}: create it, or change SPAMBADGE_DB.")
    if db.exists() and file.samefile(db):
        raise UserError(f"{file} is the database itself. Name a backup of it.")
    with _alone_with(db), tempfile.TemporaryDirectory(dir=db.parent, prefix=".restore-") as folder:
        copy = Path(folder, "copy.db")
        only_group = _copy_and_check(file, copy)
        chat_id = only_group if chat_id is None else chat_id
        if chat_id is None:
            _replace(db, copy)
        else:
            _add_group(db, copy, chat_id)
    say(f"Restored from {file}. You can start the bot.")


@contextmanager
def _alone_with(db: Path) -> Iterator[None]:
    """Keep the bot and imports out, and leave every file to the account that the bot runs as."""
    # A database that root owns, in a folder that it does not, was copied there by hand.
    owner = (db if db.exists() and db.stat().st_uid else db.parent).stat()
    try:
        with run_lock(db), import_lock(db):
            yield
    except Timeout:
        raise UserError(f"The bot is running on {db}: stop it first.") from None
    finally:
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            for path in db.parent.iterdir():
                if path.name.startswith((f"{db.name}.", f"{db.name}-")) or path == db:
                    os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _copy_and_check(file: Path, copy: Path) -> int | None:
    """Make a copy in today's format. Returns its group, if it is a backup of only one."""
    copy.touch(mode=0o600)
    mode = "mode=ro" if Path(f"{file.resolve()}-wal").exists() else "immutable=1"
    try:
        with (
            closing(sqlite3.connect(f"{file.resolve().as_uri()}?{mode}", uri=True)) as backup,
            closing(sqlite3.connect(copy)) as db,
        ):
            backup.backup(db)
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if verdict != "ok" or "model_labels" not in tables:
            raise DatabaseError("it is damaged." if verdict != "ok" else "it is not spambadge's.")
        with Store(copy) as store:
            for chat_id in store.filter.chats():
                store.filter.score(chat_id, "")  # SQLite's own check cannot see into the counts
            marked = {row["id"] for row in store.db.table("only_group").rows}
            # Such a backup may since have served as a database, and gained other groups.
            if marked >= {*store.filter.chats(), *(group.id for group in store.groups.all())}:
                return next(iter(marked), None)
            store.db.table("only_group").drop(ignore=True)
    except (sqlite3.Error, DatabaseError) as error:
        reason = str(error).rstrip(".")
        advice = " If it is an archive, unpack it." if "not a database" in reason else ""
        raise UserError(
            f"{file} cannot be restored: {reason}. Nothing was changed.{advice}"
        ) from error
    return None


def _replace(db: Path, copy: Path) -> None:
    with Store(copy) as store, store.transaction():
        # The groups still show buttons from after the backup. None may come to mean a new message.
        gap = 10**8 + secrets.randbelow(10**9)
        for name in ("messages", "label_records"):
            sql = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq"
            last = max((seq for (seq,) in store.db.execute(sql, [name]).fetchall()), default=0)
            store.db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, last + gap])
        if db.exists():  # it has long done what the backup had in hand, such as a ban since undone
            for name in ("inbox", "jobs", "outbox"):
                store.db.table(name).delete_where()
    kept = _name_to_keep(db)
    for ending in DATABASE_FILES:
        if (old := Path(f"{db}{ending}")).exists():
            old.rename(f"{kept}{ending}")
    copy.rename(db)
    if kept.exists():
        say(f"The database from before is kept as {kept}.")


def _add_group(db: Path, copy: Path, chat_id: int) -> None:
    with Store(copy) as source:
        if not knows_chat(source, chat_id):
            raise UserError(f"The backup has no group {chat_id}. Nothing was changed.")
    with Store(db) as store:
        if knows_chat(store, chat_id):
            copy_one_group(db, kept := _name_to_keep(db), chat_id)
            say(f"What was stored of this group is kept as {kept}.")
        copy_group(copy, store, chat_id)
        say(f"Added {chat_name(store, chat_id)}. The other groups are as they were.")
        if chat_id != SHARED:
            note("If this is another bot than before, add it to the group in Telegram.")


def _name_to_keep(db: Path) -> Path:
    name = f"{db}.replaced-{datetime.now(UTC):%Y-%m-%d}"
    return next(path for n in count(1) if not (path := Path(f"{name}-{n}")).exists())
