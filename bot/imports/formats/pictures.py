"""Pictures as a group's history, in which each is the first message of a newcomer."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.base.clock import HOUR
from bot.imports.formats.rows import FileError, Hints, Origin, Row
from bot.imports.formats.words import VERDICTS, meaning
from bot.pictures.scan import is_picture
from model import Content

_START = 1_700_000_000  # any time would do


def pictures_in(path: Path) -> list[Path]:
    """The picture itself, or all those in a folder and the folders within it."""
    return [file for file in (path.rglob("*") if path.is_dir() else [path]) if is_picture(file)]


def read_pictures(files: Sequence[Path], hints: Hints) -> Iterator[Row]:
    """In the order of their names, which mixes the spam in with the rest."""
    for number, file in enumerate(sorted(files, key=lambda file: (file.name, file))):
        folder = meaning(file.absolute().parent.name)
        if folder not in VERDICTS and hints.spam is None:
            raise FileError(
                f"{file} has no label. Put the pictures into folders named spam and ham, "
                "or give --label spam or --label ham."
            )
        spam = folder == "spam" if folder in VERDICTS else hints.spam
        origin = Origin(str(number), _START + number * HOUR)
        yield Row(Content(""), spam, origin=origin, picture=file)
