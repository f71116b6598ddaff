"""`spambadge backup`: a consistent copy of the database."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import click

from bot.base.errors import UserError
from bot.cli.arguments import existing_database
from bot.cli.terminal import say
from model import check_sqlite


@click.command()
@click.argument("target", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def backup(target: Path, force: bool) -> None:
    """Copy the database, even while the bot runs.

    To restore it, stop the bot, delete the database with its -wal and -shm files, and put the
    copy in its place.

    \b
    Example:
      spambadge backup monday.db
    """
    check_sqlite()
    source = existing_database()
    _check_target(source, target, force)
    # The copy is made beside its target and then renamed, so a failure costs no earlier backup.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        copy = Path(folder, "copy.db")
        copy.touch(mode=0o600)
        # `Store` is not used, because a backup made before an upgrade must not migrate anything.
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(copy)) as db:
            original.backup(db)
            is_intact = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        if not is_intact:
            raise UserError(f"{source} is damaged, so no copy was kept. Run `spambadge doctor`.")
        copy.replace(target)
    say(f"Copied {source} to {target} ({target.stat().st_size / 1e6:,.1f} MB).")


def _check_target(source: Path, target: Path, force: bool) -> None:
    if str(target.resolve()) in {f"{source.resolve()}{end}" for end in ("", "-wal", "-shm")}:
        raise UserError(f"{target} is the database itself. Give the copy another name.")
    if not target.parent.is_dir():
        raise UserError(f"There is no folder {target.parent}.")
    if target.exists() and not target.is_file():
        raise UserError(f"{target} is not an ordinary file.")
    if target.exists() and not force:
        raise UserError(f"{target} exists. Give another name, or replace it with --force.")
    if Path(f"{target}-wal").exists():
        raise UserError(f"{target} is in use: {target}-wal lies beside it. Give another name.")
