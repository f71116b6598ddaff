"""Who wrote a row, when, and whether it is a reply: what makes a file a group's history."""

from contextlib import suppress
from datetime import UTC, datetime

from bot.base.clock import DAY
from bot.imports.formats.rows import FileError, Origin, quoted
from bot.imports.formats.words import is_heading, meaning

_LATEST = 10**11  # seconds, in the year 5138. A larger number counts milliseconds
# A spreadsheet keeps a date as days since 1900. These are the years 2000 to 2099.
_SERIAL_DAYS, _SERIAL_OF_1970 = range(36526, 73051), 25569
# Besides ISO 8601. A date such as 04/05/2026 is not among them, as it could be April or May.
_DATES = "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y"
_FORMS = [date + time for date in _DATES for time in (" %H:%M:%S", " %H:%M", "")]


class OriginColumns:
    """A table's `sender`, `time` and `reply` columns."""

    def __init__(self, header: list[str], sample: list[list[str]]) -> None:
        self._places = {
            kind: place
            for kind in ("sender", "time", "reply")
            for place, heading in enumerate(header)
            if is_heading(heading, kind)
        }
        self.found = {"sender", "time"} <= self._places.keys()
        place = self._places.get("time", 0)
        times = (parse_time(row[place].strip()) for row in sample if self.found and row[place:])
        self._counts_days = all(int(at) in _SERIAL_DAYS for at in times if at is not None)

    def read(self, line: int, cells: list[str]) -> Origin:
        values = {kind: cells[place] for kind, place in self._places.items()}
        sender, at, reply = values["sender"], parse_time(values["time"]), values.get("reply", "")
        if not sender:
            raise _fault(line, "the sender is missing", "Fill it in")
        if at is None:
            expected = "Write Unix seconds or a date such as 2026-05-04 09:30"
            raise _fault(line, f"{quoted(values['time'])} is not a time", expected)
        if reply and meaning(reply) not in ("yes", "no", "1", "0"):
            expected = "Write true/false, yes/no or 1/0"
            raise _fault(line, f"{quoted(reply)} does not say whether it is a reply", expected)
        if self._counts_days:
            at = round((at - _SERIAL_OF_1970) * DAY)
        return Origin(sender, at, meaning(reply) in ("yes", "1"))


def parse_time(text: str) -> float | None:
    """Unix time from seconds, milliseconds or a date, which is UTC if it has no zone."""
    with suppress(ValueError):
        number = float(text)
        seconds = number / 1000 if number >= _LATEST else number
        return seconds if 0 <= seconds < _LATEST else None
    for form in ("", *_FORMS):
        with suppress(ValueError, OverflowError):
            moment = datetime.strptime(text, form) if form else datetime.fromisoformat(text)
            return max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return None


def _fault(line: int, problem: str, advice: str) -> FileError:
    return FileError(f"line {line}: {problem}. {advice}, or give --text-only to ignore senders.")
