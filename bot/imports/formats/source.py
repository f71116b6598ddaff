"""A file as numbered lines of text, in bounded memory."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Self

import chardet

from bot.imports.formats.rows import FileError

MAX_ROW = 200_000  # characters; Telegram's longest text, escaped and with its entities, is far less
_LIKE_ASCII = ("utf-7", "hz")  # no spreadsheet writes these, and plain text can pass for them
_SAMPLE_BYTES = 16_000_000  # the encoding is told from these: all of 100,000 ordinary rows
_BAD_BYTE = re.compile("[\udc80-\udcff]")  # how "surrogateescape" marks what it cannot decode
_ADVICE = "Repair it and save it as UTF-8, or name its encoding with --encoding."


@dataclass(frozen=True)
class Source:
    """A text file that can be read any number of times."""

    path: Path
    encoding: str

    @classmethod
    def of(cls, path: Path, encoding: str | None = None) -> Self:
        with path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
        return cls(path, encoding or _encoding_of(sample))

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
        with self.path.open(encoding=self.encoding, errors="surrogateescape") as file:
            read = file.readline if whole_lines else file.read
            line = 1
            try:
                for piece in iter(partial(read, MAX_ROW + 1), ""):
                    if bad := _BAD_BYTE.search(piece):
                        line += piece.count("\n", 0, bad.start())
                        raise FileError(
                            f"line {line}: a character is damaged, or is not {self.encoding}. "
                            + _ADVICE
                        )
                    line += piece.count("\n")
                    yield piece
            except UnicodeError as error:  # "surrogateescape" cannot mark every fault in UTF-16
                raise FileError(
                    f"it is not all {self.encoding} text ({error}). {_ADVICE}"
                ) from error


def _encoding_of(sample: bytes) -> str:
    guess = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, exclude_encodings=_LIKE_ASCII)
    encoding = guess["encoding"]
    if encoding is None:
        raise FileError(
            "this is not a text file. Save a spreadsheet or a database's table as CSV; "
            "unpack an archive."
        )
    # One bad byte makes chardet rule out UTF-8 and settle for some other alphabet.
    is_damaged = not encoding.lower().startswith("utf") and _is_mostly_utf8(sample)
    return "utf-8" if is_damaged else encoding


def _is_mostly_utf8(sample: bytes) -> bool:
    """Text in another encoding forms a UTF-8 character only by chance, and fails far more often."""
    readable = len(sample.decode(errors="ignore"))
    faults = len(sample.decode(errors="replace")) - readable
    beyond_ascii = readable - len(sample.decode("ascii", errors="ignore"))
    # Half an emoji or half a curly quote may be all that an English file has beyond ASCII.
    halves = sample.count(b"\xf0\x9f") + sample.count(b"\xe2\x80")
    return beyond_ascii + halves >= faults > 0


def check_size(characters: int, line: int) -> None:
    if characters > MAX_ROW:
        raise FileError(f"line {line}: the row is longer than {MAX_ROW:,} characters.")
