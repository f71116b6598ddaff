"""Progress on standard error: a bar on a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Generator, Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from bot.cli.terminal import note, one_line

T = TypeVar("T")

_LOG_SECONDS = 2.0  # A log gets its first line after this long, and later ones ever more rarely.


def tracked(rows: Iterable[T], doing: str, total: int | None = None) -> Generator[T, None, None]:
    """The same rows, counted as they are taken."""
    if sys.stderr.isatty() and total != 0:
        title = TextColumn("{task.description}", markup=False)
        columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            yield from bar.track(rows, total, description=one_line(doing))
        return
    start, due = time.monotonic(), _LOG_SECONDS
    for done, row in enumerate(rows):
        if time.monotonic() - start > due:
            due *= 1.5
            note(f"{doing}: {done:,} of {total:,}" if total else f"{doing}: {done:,}")
        yield row
