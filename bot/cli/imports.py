"""`spambadge imports`: list past imports, or take one back."""

from datetime import datetime

import click

from bot.base.errors import UserError
from bot.cli.arguments import existing_database, json_option
from bot.cli.terminal import note, say, say_json, say_table
from bot.imports.history import ImportHistory, ImportTotals, open_history

_HEADINGS = ("Number", "When", "Group", "Spam", "Ham", "Observed", "Files")


@click.command()
@click.option("--undo", "number", type=int, metavar="NUMBER", help="Take this import back.")
@json_option
def imports(number: int | None, as_json: bool) -> None:
    """List past imports, or take one back.

    \b
    Examples:
      spambadge imports
      spambadge imports --undo 3
    """
    with open_history(existing_database(), note) as history:
        if number is not None:
            _undo(history, number, as_json)
        elif as_json:
            say_json([entry._asdict() for entry in history.totals()])
        elif entries := history.totals():
            say_table(_HEADINGS, map(_row, entries))
        else:
            say("Nothing has been imported.")


def _undo(history: ImportHistory, number: int, as_json: bool) -> None:
    entries = [entry for entry in history.totals() if entry.import_id == number]
    if not entries:
        raise UserError(f"There is no import {number}. `spambadge imports` lists them.")
    taught = sum(entry.spam + entry.ham + entry.observed for entry in entries)
    note(f"Taking back {taught:,} messages...")
    undone = history.take_back(number)
    if as_json:
        say_json({"import": number, "taught": taught, "undone": undone})
    else:
        say(f"Took back import {number}: {undone:,} of its {taught:,} messages.")
    if undone < taught:
        note("The others stay counted: once observed talk is erased, it cannot be unlearned.")


def _row(entry: ImportTotals) -> tuple[object, ...]:
    when = datetime.fromtimestamp(entry.at).strftime("%Y-%m-%d %H:%M")
    group = str(entry.chat_id or "shared")
    return str(entry.import_id), when, group, entry.spam, entry.ham, entry.observed, entry.files
