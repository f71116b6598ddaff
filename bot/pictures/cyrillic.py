"""Reads one line of Cyrillic with Tesseract, which makes confident nonsense of other scripts."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image, ImageOps

from bot.pictures.abilities import cyrillic_languages

if TYPE_CHECKING:
    from tesserocr import PyTessBaseAPI


class Word(NamedTuple):
    text: str
    confidence: float
    left: int  # in pixels
    right: int


@cache
def _reader() -> "PyTessBaseAPI | None":
    if not (found := cyrillic_languages()):
        return None
    from tesserocr import PSM, PyTessBaseAPI

    return PyTessBaseAPI(*found, psm=PSM.SINGLE_LINE)


def read_words(line: Image.Image) -> list[Word]:
    """From left to right. There are none if Tesseract's languages are not installed."""
    if not (reader := _reader()):
        return []
    from tesserocr import RIL, iterate_level

    reader.SetImage(_black_on_white(line))
    if not reader.GetUTF8Text().strip():
        return []
    return [
        Word(it.GetUTF8Text(RIL.WORD).strip(), it.Confidence(RIL.WORD) / 100, box[0], box[2])
        for it in iterate_level(reader.GetIterator(), RIL.WORD)
        if (box := it.BoundingBox(RIL.WORD))
    ]


def _black_on_white(line: Image.Image) -> Image.Image:
    """Most of a line is its ground, so the ink pulls the mean away from the median."""
    grey = ImageOps.autocontrast(line.convert("L"))
    pixels = np.asarray(grey)
    return ImageOps.invert(grey) if np.median(pixels) < pixels.mean() else grey
