"""A JSON document of any size, read piece by piece."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import ijson

from bot.imports.formats.rows import FileError
from bot.imports.formats.source import Source, check_size

_PIECE = 4096  # characters parsed at a time, where the whole document is on one line
_MAX_DEPTH = 200  # a rich message nests a few dozen levels at most
_ESCAPE = re.compile(r"\\(?:\\|x[01]|x?\Z)")  # the last choice is one that a piece's end cuts off
_AS_JSON = {r"\x0": r"\u000", r"\x1": r"\u001"}


@dataclass
class Stream:
    """One pass over a document. `line` is where the parser has got to."""

    source: Source
    line: int = 1
    _unfinished: int = field(default=0, init=False)  # characters read of the current row

    def events(self) -> Iterator[tuple[str, str, Any]]:
        """The parser's events, as (path, kind, value)."""
        try:
            for event in ijson.parse(ijson.from_iter(self._bytes()), multiple_values=True):
                if event[1] in ("start_map", "start_array") and event[0].count(".") > _MAX_DEPTH:
                    raise FileError(f"line {self.line}: the JSON is nested too deeply.")
                yield event
        except (ijson.JSONError, UnicodeError) as error:
            reason = error.args[0] if isinstance(error, ijson.JSONError) else error
            reason = reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
            raise FileError(
                f"line {self.line}: the JSON is broken or cut short ({reason.splitlines()[0]})."
            ) from error
        except ArithmeticError as error:
            raise FileError(f"line {self.line}: a number is too large.") from error

    def outline(self) -> Iterator[tuple[str, str, Any]]:
        """The events, for a reader that keeps none of them."""
        for event in self.events():
            self._unfinished = 0
            yield event

    def values(
        self, events: Iterator[tuple[str, str, Any]], path: str
    ) -> Iterator[tuple[int, Any]]:
        """Each value at a path, with the line on which it starts."""
        builder, line = None, 0
        for at, kind, value in events:
            if builder is None:
                self._unfinished = 0
                if at != path:
                    continue
                builder, line = ijson.ObjectBuilder(), self.line
            builder.event(kind, value)
            if at == path and kind not in ("start_map", "start_array", "map_key"):
                yield line, builder.value
                builder = None

    def skip(self) -> None:
        """Mark what has been read so far as no part of a row."""
        self._unfinished = 0

    def _bytes(self) -> Iterator[bytes]:
        line = 1
        for text in _with_json_escapes(self.source.pieces()):
            self.line = line
            for start in range(0, len(text), _PIECE):
                piece = text[start : start + _PIECE]
                self._unfinished += len(piece)
                check_size(self._unfinished, line)
                yield piece.encode()
            line += text.endswith("\n")


def _with_json_escapes(pieces: Iterator[str]) -> Iterator[str]:
    r"""Telegram Desktop writes a control character as \x1B, where JSON allows only \u001B."""
    held = ""

    def rewrite(escape: re.Match[str]) -> str:
        nonlocal held
        held = escape[0] if escape[0] in ("\\", r"\x") else ""
        return "" if held else _AS_JSON.get(escape[0], escape[0])

    for piece in pieces:
        text, held = held + piece, ""
        yield _ESCAPE.sub(rewrite, text)
    yield held
