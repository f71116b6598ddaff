"""Which errors the operator sees, which end the bot, and which cost only a line in the log."""

import logging
import re
import traceback
from pathlib import Path

log = logging.getLogger(__name__)

_STORAGE_FAILURE = re.compile("SQLITE_(BUSY|CANTOPEN|CORRUPT|FULL|IOERR|NOTADB|PROTOCOL|READONLY)")


class UserError(Exception):
    """Something that the operator can put right. Its message says how, in one line."""


def skip_or_raise(error: Exception, what: str) -> None:
    """Log one line for work that would only fail again, so that it can be skipped.

    A failure of the disk or the memory is raised instead. The bot ends, and keeps the work to do.
    """
    sqlite_name = getattr(error, "sqlite_errorname", "")
    if _STORAGE_FAILURE.match(sqlite_name) or isinstance(error, MemoryError):
        raise error
    # The error's message is left out, as it may quote someone's text.
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{frame.name} ({Path(frame.filename).name}:{frame.lineno})"
    log.error("Skipped %s: %s in %s", what, type(error).__name__, place)
