"""A JSON document of any size, read piece by piece."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import ijson

from bot.files.rows import FileError
from bot.files.source import Source, check_size

_PIECE = 4096  # characters parsed at a time, where the whole document is on one line
_MAX_DEPTH = 200  # a rich message nests a few dozen levels at most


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
        for text in self.source.pieces():
            self.line = line
            for start in range(0, len(text), _PIECE):
                piece = text[start : start + _PIECE]
                self._unfinished += len(piece)
                check_size(self._unfinished, line)
                yield piece.encode()
            line += text.endswith("\n")
