"""A file as numbered lines of text, in bounded memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Self

import chardet

from bot.files.rows import FileError

MAX_ROW = 200_000  # characters; Telegram's longest text, escaped and with its entities, is far less
_LIKE_ASCII = ("utf-7", "hz")  # no spreadsheet writes these, and plain text can pass for them
_SAMPLE_BYTES = 16_000_000  # the encoding is told from these: all of 100,000 ordinary rows


@dataclass(frozen=True)
class Source:
    """A text file that can be read any number of times."""

    path: Path
    encoding: str

    @classmethod
    def of(cls, path: Path, encoding: str | None = None) -> Self:
        with path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
        guess = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, exclude_encodings=_LIKE_ASCII)
        encoding = encoding or guess["encoding"]
        if encoding is None:
            raise FileError(
                "this is not a text file. Save a spreadsheet as CSV; unpack an archive."
            )
        return cls(path, encoding)

    def start(self) -> str:
        """The first characters that are not blank."""
        return next((piece.lstrip() for piece in self._read(whole_lines=False)), "")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number and its line end."""
        for number, line in enumerate(self.pieces(), 1):
            check_size(len(line), number)
            yield number, line

    def head(self, count: int) -> list[tuple[int, str]]:
        """The first lines that are not blank, and no more of them than one row could hold."""
        head, size = [], 0
        for number, line in islice((pair for pair in self.lines() if pair[1].strip()), count):
            size += len(line)
            if size > MAX_ROW:
                break
            head.append((number, line))
        return head

    def pieces(self) -> Iterator[str]:
        """The lines, with any that is longer than a row may be cut into pieces."""
        return self._read(whole_lines=True)

    def _read(self, *, whole_lines: bool) -> Iterator[str]:
        with self.path.open(encoding=self.encoding) as file:
            read = file.readline if whole_lines else file.read
            try:
                yield from iter(partial(read, MAX_ROW + 1), "")
            except UnicodeError as error:
                raise FileError(
                    f"it is not all {self.encoding} text ({error}). "
                    "Save it as UTF-8, or name its encoding with --encoding."
                ) from error


def check_size(characters: int, line: int) -> None:
    if characters > MAX_ROW:
        raise FileError(f"line {line}: the row is longer than {MAX_ROW:,} characters.")
