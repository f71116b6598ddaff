"""Parses a JSON document of any size, piece by piece."""

import re
from collections.abc import Iterator
from typing import Any

import ijson

from bot.imports.formats.rows import FileError
from bot.imports.formats.text_file import TextFile, check_size

Event = tuple[str, str, Any]  # ijson's (path, kind, value), such as ("item.id", "number", 7)

_PIECE = 4096  # a long line is parsed this many characters at a time
_MAX_DEPTH = 200  # a rich message nests a few dozen levels at most
# An escaped backslash, the start of a \x escape, or an escape that the end of a piece cuts off.
_ESCAPE = re.compile(r"\\(?:\\|x[01]|x?\Z)")
_AS_JSON = {r"\x0": r"\u000", r"\x1": r"\u001"}


class JsonStream:
    """One pass over a document."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self.line = 1  # where the parser has got to
        self._is_in_row = False
        self._row_size = 0  # characters read of the current row, whose size is limited

    def events(self) -> Iterator[Event]:
        """The parser's events. Only what `values` puts together counts towards a row's size."""
        try:
            for event in ijson.parse(ijson.from_iter(self._bytes()), multiple_values=True):
                if event[1] in ("start_map", "start_array") and event[0].count(".") > _MAX_DEPTH:
                    raise FileError(f"line {self.line}: the JSON is nested too deeply.")
                yield event
                if not self._is_in_row:
                    self._row_size = 0
        except (ijson.JSONError, UnicodeError) as error:
            reason = error.args[0] if isinstance(error, ijson.JSONError) else error
            reason = reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
            raise FileError(
                f"line {self.line}: the JSON is broken or cut short ({reason.splitlines()[0]})."
            ) from error
        except ArithmeticError as error:
            raise FileError(f"line {self.line}: a number is too large.") from error

    def values(self, events: Iterator[Event], path: str) -> Iterator[tuple[int, Any]]:
        """Each value at a path, with the line on which it starts."""
        for at, kind, value in events:
            if at == path and not self._is_in_row:
                builder, line, self._is_in_row = ijson.ObjectBuilder(), self.line, True
            if self._is_in_row:
                builder.event(kind, value)
                if at == path and kind not in ("start_map", "start_array", "map_key"):
                    self._is_in_row = False
                    yield line, builder.value

    def _bytes(self) -> Iterator[bytes]:
        line = 1
        for text in _with_json_escapes(self._file.pieces()):
            self.line = line
            for start in range(0, len(text), _PIECE):
                piece = text[start : start + _PIECE]
                self._row_size += len(piece)
                check_size(self._row_size, line)
                yield piece.encode()
            line += text.endswith("\n")


def _with_json_escapes(pieces: Iterator[str]) -> Iterator[str]:
    r"""Telegram Desktop writes a control character as \x1B, where JSON allows only \u001B."""
    held = ""  # an escape that was cut off waits here for the next piece

    def rewrite(escape: re.Match[str]) -> str:
        nonlocal held
        held = escape[0] if escape[0] in ("\\", r"\x") else ""
        return "" if held else _AS_JSON.get(escape[0], escape[0])

    for piece in pieces:
        text, held = held + piece, ""
        yield _ESCAPE.sub(rewrite, text)
    yield held
