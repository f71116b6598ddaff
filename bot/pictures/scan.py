"""What is read from a picture, and the limits on what is read at all."""

from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 20 * 2**20  # as much as Telegram lets a bot download
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_SUFFIXES = {".jpg", *(f".{name.lower()}" for name in FORMATS)}


class Scan(NamedTuple):
    text: str  # the lines that were read with confidence, and what any QR code holds
    hashes: bytes  # as `bot.pictures.hashes` makes them; none for a blank picture
    side: int = 0  # the longer one, in pixels


class Unreadable(Exception):
    """A picture cannot be read. The message says why, and quotes nothing of anyone's."""


class ReaderFailed(Unreadable):
    """The fault may not be the picture's."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"it is larger than {MAX_BYTES // 2**20} MB")


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


def read_file(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror})") from None
