"""Reads one line of Cyrillic with Tesseract, which makes confident nonsense of other scripts."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import regex
from PIL import Image, ImageOps

from bot.pictures.abilities import cyrillic_languages

if TYPE_CHECKING:
    from tesserocr import PyTessBaseAPI

_SURE, _LIKELY = 80, 50  # percent. Likely words are kept only in a line that has sure ones
_FEWEST_LETTERS = 4  # in sure words, as any smudge passes for a short one
_LETTER = regex.compile(r"\p{Cyrillic}")


@cache
def _reader() -> "PyTessBaseAPI | None":
    if not (found := cyrillic_languages()):
        return None
    from tesserocr import PSM, PyTessBaseAPI

    return PyTessBaseAPI(*found, psm=PSM.SINGLE_LINE)


def read_cyrillic(line: Image.Image, *, at_least: int) -> str:
    """The line, if that many of its letters are surely Cyrillic. If not, nothing."""
    if not (reader := _reader()):
        return ""
    reader.SetImage(_black_on_white(line))
    words = reader.MapWordConfidences() if reader.GetUTF8Text().strip() else []
    sure = "".join(word for word, confidence in words if confidence >= _SURE)
    if len(_LETTER.findall(sure)) < max(at_least, _FEWEST_LETTERS):
        return ""
    return " ".join(word.strip() for word, confidence in words if confidence >= _LIKELY)


def _black_on_white(line: Image.Image) -> Image.Image:
    """Most of a line is its ground, so the ink pulls the mean away from the median."""
    grey = ImageOps.autocontrast(line.convert("L"))
    pixels = np.asarray(grey)
    return ImageOps.invert(grey) if np.median(pixels) < pixels.mean() else grey
