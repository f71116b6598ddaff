"""`spambadge build-starter`: count labelled files into the starter."""

from pathlib import Path

import click

import model
from bot.base.errors import UserError
from bot.cli.terminal import note, say, say_table
from bot.imports.formats import Hints, read_examples

_SUFFIXES = {".jsonl", ".ndjson", ".json", ".csv", ".tsv"}
_PICTURES = "pictures-and-profiles"  # the folder whose files count only in the starter for those


@click.command("build-starter")
@click.argument(
    "folders",
    metavar="FOLDER...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write here, and leave the installed starter as it is.",
)
def build_starter(folders: tuple[Path, ...], output: Path | None) -> None:
    """Rebuild the starter from labelled files.

    Reads every JSON Lines, JSON, CSV and TSV file in the folders and below them. Groups keep all
    that they have learned.

    \b
    Example:
      spambadge build-starter corpora/ examples/ --output starter.bin
    """
    files = []
    for folder in folders:
        if not (found := [path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES]):
            raise UserError(f"{folder} holds no labelled files ({', '.join(sorted(_SUFFIXES))}).")
        files += sorted(found)
    sources = {file.as_posix(): list(read_examples(file, Hints())) for file in files}
    spam = {name: sum(is_spam for _, is_spam in rows) for name, rows in sources.items()}
    table = [(spam[name], len(rows) - spam[name], name) for name, rows in sources.items()]
    say_table(("Spam", "Ham", "File"), table)
    note("Counting...")
    messages = {name: rows for name, rows in sources.items() if _PICTURES not in Path(name).parts}
    if messages:
        model.build_starter(messages, output)
        say(f"Wrote {output or 'the installed starter'}.")
    if len(messages) < len(sources):
        model.build_starter(sources, path := model.picture_starter_path(output))
        say(f"Wrote {path if output else 'the installed starter for pictures and profiles'}.")
