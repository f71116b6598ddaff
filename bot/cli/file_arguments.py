"""The arguments of the commands that read files of messages."""

import shutil
import tempfile
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from bot.imports.formats import Hints
from bot.imports.formats.archives import unpack

_SCRATCH = "spambadge.scratch"  # the key, in click's context, of the folder for copies


def _encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"{name!r} is not an encoding, such as cp1251.") from None
    return name


def _rereadable(ctx: click.Context, param: click.Parameter, paths: tuple[Path, ...]) -> list[Path]:
    """The readers go through a file more than once, so a pipe is copied and an archive unpacked."""
    scratch = ctx.meta[_SCRATCH] = Path(ctx.with_resource(tempfile.TemporaryDirectory()))
    files = []
    for number, path in enumerate(paths):
        is_pipe = str(path) == "-" or not (path.is_file() or path.is_dir())
        name = "standard input" if str(path) == "-" else path.name
        if is_pipe:
            (copy := scratch / f"pipe {number}" / name).parent.mkdir()
            with click.open_file(path, "rb") as pipe, copy.open("wb") as file:
                shutil.copyfileobj(pipe, file)
        source = copy if is_pipe else path
        files += [path] if source.is_dir() else unpack(source, scratch / str(number) / name)
    return files


def shown(path: Path) -> str:
    """A file's path for people, which for one from an archive starts with the archive's name."""
    scratch = click.get_current_context().meta[_SCRATCH]
    return str(Path(*path.relative_to(scratch).parts[1:]) if path.is_relative_to(scratch) else path)


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `files` and the `hints` to read them with."""

    @click.argument(
        "files",
        metavar="FILE...",
        nargs=-1,
        required=True,
        type=click.Path(exists=True, allow_dash=True, path_type=Path),
        callback=_rereadable,
    )
    @click.option(
        "--label",
        type=click.Choice(["spam", "ham"], case_sensitive=False),
        help="The label of rows that have none.",
    )
    @click.option("--text-column", metavar="NAME", help="The texts' column: a name or a number.")
    @click.option("--label-column", metavar="NAME", help="The labels' column: a name or a number.")
    @click.option("--encoding", metavar="NAME", callback=_encoding, help="Such as cp1251.")
    @click.option("--sheet", metavar="NAME", help="The one sheet to read in a workbook.")
    @wraps(command)
    def with_hints(label: str | None, **options: Any) -> None:
        spam = None if label is None else label == "spam"
        names = "text_column", "label_column", "encoding", "sheet"
        named = {name: options.pop(name) for name in names}
        command(hints=Hints(spam, group=options.get("chat_id"), **named), **options)

    return with_hints
