"""The arguments of the commands that read files of messages."""

import shutil
import tempfile
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from bot.imports.formats import Hints


def _encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"{name!r} is not an encoding, such as cp1251.") from None
    return name


def _rereadable(ctx: click.Context, param: click.Parameter, paths: tuple[Path, ...]) -> list[Path]:
    """The readers go through a file more than once, so a pipe is copied first."""
    files = []
    for path in paths:
        if str(path) != "-" and (path.is_file() or path.is_dir()):
            files.append(path)
            continue
        folder = Path(ctx.with_resource(tempfile.TemporaryDirectory()))
        files.append(folder / ("standard input" if str(path) == "-" else path.name))
        with click.open_file(path, "rb") as pipe, files[-1].open("wb") as copy:
            shutil.copyfileobj(pipe, copy)
    return files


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
    @wraps(command)
    def with_hints(label: str | None, **options: Any) -> None:
        spam = None if label is None else label == "spam"
        named = {name: options.pop(name) for name in ("text_column", "label_column", "encoding")}
        command(hints=Hints(spam, group=options.get("chat_id"), **named), **options)

    return with_hints
