"""What reaches the terminal. Text that came from a user is shown, never obeyed."""

import json
import re
from collections.abc import Iterable, Sequence

import click

# C0 and C1 controls, line separators, overrides of text direction and lone surrogates.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    r"""The text with each control character spelled out.

    >>> print(one_line("red\x1b[31m\nline"))
    red\x1b[31m\nline
    """
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(line: str = "") -> None:
    """A line of a command's result."""
    click.echo(one_line(line))


def note(line: str) -> None:
    """A remark that is no part of the result."""
    click.echo(one_line(line), err=True)


def say_json(value: object) -> None:
    """One line of JSON, in UTF-8 whatever the console's encoding is."""
    line = json.dumps(value, ensure_ascii=False)
    click.echo(_UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line).encode())


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers aligned right, then one column of text, whose width then does not matter."""
    cells = ([f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows)
    lines = [headings, *cells]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for *numbers, text in lines:
        say("  ".join([*map(str.rjust, numbers, widths), text]).rstrip())
