"""Decodes a file into lines of text, without ever holding all of it in memory."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import chardet

from bot.imports.formats.rows import FileError

MAX_ROW = 200_000  # characters; Telegram's longest text, escaped and with its entities, is far less
_LIKE_ASCII = ("utf-7", "hz")  # no spreadsheet writes these, and ASCII can be taken for them
_SAMPLE_BYTES = 16_000_000  # the encoding is guessed from these, about 100,000 rows
_BAD_BYTE = re.compile("[\udc80-\udcff]")  # how "surrogateescape" marks what it cannot decode
_ADVICE = "Repair it and save it as UTF-8, or name its encoding with --encoding."


class TextFile:
    """A text file whose lines can be gone through any number of times."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self.suffix = path.suffix.lower()
        self.encoding = encoding or _encoding_of(path)
        self.start = next(self.pieces(whole_lines=False), "")  # the form is guessed from this

    def __iter__(self) -> Iterator[str]:
        for number, line in enumerate(self.pieces(), 1):
            check_size(len(line), number)
            yield line

    def pieces(self, *, whole_lines: bool = True) -> Iterator[str]:
        """The text in pieces that are at most one character longer than a row may be."""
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


def _encoding_of(path: Path) -> str:
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
    guess = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, exclude_encodings=_LIKE_ASCII)
    encoding = guess["encoding"]
    if encoding is None:
        raise FileError(
            "this is not a text file, a workbook or tg-spam's database. Save its messages as CSV, "
            "or unpack it if it is an archive other than a single zip or gzip."
        )
    # One bad byte makes chardet rule out UTF-8 and settle for some other alphabet.
    is_damaged = not encoding.lower().startswith("utf") and _is_mostly_utf8(sample)
    return "utf-8" if is_damaged else encoding


def _is_mostly_utf8(sample: bytes) -> bool:
    """Whether whole UTF-8 characters outnumber broken ones, which other encodings rarely do."""
    readable = len(sample.decode(errors="ignore"))
    faults = len(sample.decode(errors="replace")) - readable
    beyond_ascii = readable - len(sample.decode("ascii", errors="ignore"))
    # Half an emoji or half a curly quote may be all that an English file has beyond ASCII.
    halves = sample.count(b"\xf0\x9f") + sample.count(b"\xe2\x80")
    return beyond_ascii + halves >= faults > 0


def check_size(characters: int, line: int) -> None:
    if characters > MAX_ROW:
        raise FileError(f"line {line}: the row is longer than {MAX_ROW:,} characters.")
