"""Finds the lines of text in a picture and reads them, keeping only what is read with confidence.

RapidOCR finds each line, and reads Latin letters and Chinese. It knows no Cyrillic and leaves
gaps in its place, so such a line goes to `cyrillic.py`.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np
import rapidocr
import regex
from numpy.typing import NDArray
from PIL import Image
from rapidocr.utils.process_img import get_rotate_crop_image

from bot.pictures.cyrillic import read_cyrillic

_SEARCHED_PIXELS = 250_000  # lines are looked for in a copy of this size, which sets the memory
_GRID = 32  # pixels: the sides of that copy are multiples of this
# A line's length is its width over its height, which is about half its number of letters.
_LONGEST_LINE = 70  # a longer one is a ruler, or too small for people to read
_MOST_READ = 200  # in all, largest letters first: half a second's work, and more than an advert has
_SURE = 0.9  # the reader's own confidence, under which a line is dropped
_LETTERS_PER_LENGTH = 1.3  # a line with fewer has had some left out
# A line with none of these is a chart's axis, a time or an icon.
_SAYS_SOMETHING = regex.compile(r"\p{Han}{2}|\p{L}{3}|\p{Sc} ?\d|\d ?\p{Sc}|\+?\d[\d -]{8}")
_UNREAD = regex.compile(r"^ | $|  |\p{Greek}")  # what the reader makes of Cyrillic
# What it can be trusted with in a Cyrillic line: words with a letter that looks like none there.
_ADDRESS = regex.compile(r"\S*[@/]\w{3}\S*")
_LATIN_WORD = regex.compile(rf"{_ADDRESS.pattern}|\b(?=\w*[dfgjlqsvwzDFGJLQSUVWZ])[A-Za-z]{{3,}}\b")


@cache
def _reader() -> rapidocr.RapidOCR:
    models = Path(rapidocr.__file__).with_name("models")
    settings = {
        # Given its files by name, the library downloads nothing.
        "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
        "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
        "Det.limit_type": "max",
        "Det.limit_side_len": 4096,
        "Rec.rec_img_shape": [3, 48, 48],  # by default, every short line is padded to 320 pixels
        "Global.use_cls": False,
        "Global.use_preprocess_img": False,
        "Global.use_vertical_padding": False,
        "Global.log_level": "critical",
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    }
    return rapidocr.RapidOCR(params=settings)


def read_lines(image: Image.Image) -> list[str]:
    """From top to bottom."""
    boxes, pixels = _find_lines(image), np.asarray(image)
    widths, heights = (np.linalg.norm(boxes[:, 0] - boxes[:, end], axis=1) for end in (1, 3))
    lengths = np.maximum(widths, heights) / np.minimum(widths, heights).clip(min=1)
    largest = [n for n in np.argsort(-heights, kind="stable") if lengths[n] <= _LONGEST_LINE]
    chosen = largest[: np.searchsorted(np.cumsum(lengths[largest]), _MOST_READ)]
    lines = (
        _read(Image.fromarray(get_rotate_crop_image(pixels, boxes[n]))) for n in sorted(chosen)
    )
    return [line for line in lines if _SAYS_SOMETHING.search(line)]


def _find_lines(image: Image.Image) -> NDArray[np.float32]:
    """The four corners of each."""
    scale = min(2, math.sqrt(_SEARCHED_PIXELS / (image.width * image.height)))
    width, height = (max(1, round(side * scale / _GRID)) * _GRID for side in image.size)
    found = _reader()(image.resize((width, height)), use_det=True, use_rec=False)
    boxes = np.zeros((0, 4, 2)) if found.boxes is None else found.boxes
    return np.array(boxes * (image.width / width, image.height / height), np.float32)


def _read(line: Image.Image) -> str:
    found = _reader()(line, use_det=False, use_rec=True)
    text, is_sure = (found.txts[0], found.scores[0] >= _SURE) if found.txts else ("", False)
    letters = sum(1 + (letter > "\u2e80") for letter in text if letter.isalpha())
    is_full = letters >= _LETTERS_PER_LENGTH * line.width / line.height
    if is_sure and is_full and not _UNREAD.search(text) and not text.isupper():
        return text  # in capitals, much of a Russian word can pass for a Latin one
    if cyrillic := read_cyrillic(line, at_least=letters + 1 if is_sure else 0):
        return " ".join((cyrillic, *(_LATIN_WORD if is_sure else _ADDRESS).findall(text)))
    return " ".join(text.split()) if is_sure and not regex.search(r"\p{Greek}", text) else ""
