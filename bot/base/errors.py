"""Which errors the operator sees, which end the bot, and which cost only a line in the log."""

import logging
import sqlite3
import traceback
from pathlib import Path

log = logging.getLogger(__name__)

_STORAGE_FAILURES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class UserError(Exception):
    """Something that the operator can put right. Its message says how, in one line."""


def skip_or_raise(error: Exception, what: str) -> None:
    """Log one line for work that would only fail again, so that it can be skipped.

    A failure of the disk or the memory is raised instead. The bot ends, and keeps the work to do.
    """
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if primary_code in _STORAGE_FAILURES or isinstance(error, MemoryError):
        raise error
    # The error's message is left out, as it may quote someone's text.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{frame.name} ({Path(frame.filename).name}:{frame.lineno})"
    log.error("Skipped %s: %s in %s", what, type(error).__name__, place)
