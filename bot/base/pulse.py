"""Whether a bot runs on a database, and when it last heard from Telegram.

Both are kept in files beside the database, so other commands can tell, and no backup has them.
"""

import math
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.base.clock import MINUTE, Clock

LONGEST_SILENCE = 2 * MINUTE  # a poll ends, and a webhook is checked, about twice a minute
_WRITE_EVERY = 5  # seconds


def run_lock(db: Path, timeout: float = 0) -> FileLock:
    """The lock that a running bot holds."""
    return FileLock(f"{db.resolve()}.lock", timeout=timeout, mode=0o600)


def is_running(db: Path) -> bool:
    """It makes no lock file, which as root's would keep the bot out."""
    lock = run_lock(db)
    try:
        if Path(lock.lock_file).exists():
            lock.acquire()
            lock.release()
    except Timeout:
        return True
    return False


def last_heard(db: Path) -> float | None:
    with suppress(FileNotFoundError):
        return _file(db).stat().st_mtime
    return None


def _file(db: Path) -> Path:
    return Path(f"{db.resolve()}.pulse")


class Pulse:
    def __init__(self, db: Path, clock: Clock) -> None:
        self._file, self._clock = _file(db), clock
        self._heard_at, self._written_at = clock.steady(), -math.inf

    @property
    def silence(self) -> float:
        return self._clock.steady() - self._heard_at

    @property
    def is_well(self) -> bool:
        """Whether it has heard from Telegram at all, and lately."""
        return self._written_at > -math.inf and self.silence < LONGEST_SILENCE

    def beat(self) -> None:
        """Telegram has answered a poll, or found the webhook working."""
        self._heard_at, now = self._clock.steady(), self._clock.now()
        if self._heard_at >= self._written_at + _WRITE_EVERY:
            self._written_at = self._heard_at
            with suppress(OSError):  # the bot must not stop for it, and `doctor` will tell
                self._file.touch(mode=0o600)
                os.utime(self._file, (now, now))
