"""`spambadge import`: teach the filter from files."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import click

from bot.base.errors import UserError
from bot.cli.arguments import chat_name, chat_option, json_option
from bot.cli.file_arguments import reads_files
from bot.cli.progress import tracked
from bot.cli.terminal import note, one_line, say, say_json
from bot.imports.formats import FileError, Hints, read
from bot.imports.history import open_history
from bot.imports.importer import Importer
from bot.imports.staging import Kind, Skip, StagedRow, Staging
from bot.settings import load_settings
from bot.store import Store
from model import SHARED

_READ_AS = {Kind.SPAM: "spam", Kind.HAM: "ham", Kind.OBSERVED: "of ordinary talk"}
_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@click.command("import")
@reads_files
@chat_option(help="Teach this group, and not the layer that all groups share.")
@json_option
def import_files(files: list[Path], hints: Hints, chat_id: int | None, as_json: bool) -> None:
    """Teach the filter from files of messages.

    Reads CSV, TSV, JSON, plain text with a message a line, Excel and OpenDocument workbooks,
    tg-spam's database and Telegram Desktop's exports, also gzipped or zipped. It keeps all of the
    rows or none, and works while the bot runs.

    \b
    Examples:
      spambadge import labelled.csv
      spambadge import scams.txt --label spam --chat -1001234567890
      spambadge import result.json
      spambadge import ChatExport/ --chat -1001234567890
    """
    path = load_settings().db
    with closing(Staging()) as staging:
        for file in files:
            _stage(staging, file, hints, chat_id)
        is_new = not path.exists()
        with open_history(path, note) as history:
            store = history.store
            if is_new:
                note(
                    f"Made a new database, {path.resolve()}. If your bot has one already, "
                    "import again from its folder, or set SPAMBADGE_DB."
                )
            staging.redirect({g.former_id: g.id for g in store.groups.all() if g.former_id})
            with _Watch() as watch:
                importer = Importer(history, staging)
                importer.run(one_line(", ".join(file.name for file in files)), watch.track)
            for chat in importer.taught:
                if chat != SHARED and not store.groups.get(chat):
                    tip = " A group's id starts with a minus." if chat > 0 else ""
                    note(f"The bot has not joined group {chat} yet; this counts once it does.{tip}")
            if as_json:
                say_json(_values(importer))
            else:
                _summarise(store, importer)


def _stage(staging: Staging, file: Path, hints: Hints, chat_id: int | None) -> None:
    before = staging.read.copy()
    try:
        parsed = read(file, hints)
        with closing(tracked(parsed.rows, f"Reading {file.name}")) as rows:
            staging.add(rows, chat_id)
        found = staging.read - before
        if not found:
            raise FileError(f"{file.name}: it holds no messages with text.")
    except FileError as error:
        raise UserError(f"{error} Nothing was imported.") from error
    kinds = ", ".join(f"{found[kind]:,} {_READ_AS[kind]}" for kind in Kind if found[kind])
    note(f"Read {file.name} as {parsed.form}: {kinds}.")


class _Watch(ExitStack):
    """Shows progress, and turns a signal into a stop between two rows."""

    def __init__(self) -> None:
        super().__init__()
        self._stopping = False
        for number in _STOP_SIGNALS:
            self.callback(signal.signal, number, signal.signal(number, self._stop))

    def track(self, rows: Iterator[StagedRow], doing: str, total: int) -> Iterator[StagedRow]:
        counted = self.enter_context(closing(tracked(rows, doing, total)))
        for row in counted:
            if self._stopping:
                counted.close()
                note("Taking back what was learned...")
                raise UserError("Stopped. Nothing was imported.")
            yield row

    def _stop(self, *_: object) -> None:
        if self._stopping:
            raise UserError("Stopped at once. `spambadge imports` takes back what is left.")
        self._stopping = True


def _values(importer: Importer) -> dict[str, object]:
    return {
        **{kind.value: sum(kinds[kind] for kinds in importer.taught.values()) for kind in Kind},
        "skipped": importer.skipped.total(),
        "skipped_as": {why.name.lower(): importer.skipped[why] for why in Skip},
        "regulars": importer.regulars,
        "import": importer.id if importer.taught else None,
    }


def _summarise(store: Store, importer: Importer) -> None:
    for chat_id, kinds in importer.taught.items():
        taught = ", ".join(f"{kinds[kind]:,} {kind}" for kind in Kind if kinds[kind])
        say(f"Taught {chat_name(store, chat_id)}: {taught}.")
    if importer.regulars:
        say(f"Members who now count as regulars: {importer.regulars:,}.")
    if reasons := ", ".join(f"{n:,} {why}" for why, n in importer.skipped.items() if n):
        say(f"Skipped {reasons}.")
    if importer.taught:
        say(f"To take it back: spambadge imports --undo {importer.id}")
    else:
        say("Nothing changed.")
