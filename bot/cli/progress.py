"""Progress on standard error: a bar on a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Generator, Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from bot.cli.terminal import note, one_line

T = TypeVar("T")

_LOG_SECONDS = 2.0  # the first line; each wait is then half as long again


def tracked(rows: Iterable[T], doing: str, total: int | None = None) -> Generator[T, None, None]:
    """The same rows, counted as they are taken."""
    if sys.stderr.isatty() and total != 0:
        return _with_bar(rows, doing, total)
    return _with_lines(rows, doing, total)


def _with_bar(rows: Iterable[T], doing: str, total: int | None) -> Generator[T, None, None]:
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    bar = Progress(*columns, TimeRemainingColumn(), console=Console(stderr=True), transient=True)
    with bar:
        yield from bar.track(rows, total, description=one_line(doing))


def _with_lines(rows: Iterable[T], doing: str, total: int | None) -> Generator[T, None, None]:
    start, due = time.monotonic(), _LOG_SECONDS
    for done, row in enumerate(rows):
        if time.monotonic() - start > due:
            due *= 1.5
            note(f"{doing}: {done:,} of {total:,}" if total else f"{doing}: {done:,}")
        yield row
