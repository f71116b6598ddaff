"""Finds the lines of text in a picture and reads them, keeping only what is read with confidence.

RapidOCR finds each line, and reads Latin letters and Chinese. It knows no Cyrillic and leaves
gaps in its place, so such a line goes to `cyrillic.py`.
"""

import math
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import rapidocr
import regex
from numpy.typing import NDArray
from PIL import Image
from rapidocr.utils.process_img import get_rotate_crop_image

from bot.pictures.cyrillic import Word, read_words

_SEARCHED_PIXELS = 250_000  # lines are looked for in a copy of this size, which sets the memory
_GRID = 32  # pixels: the sides of that copy are multiples of this
# A line's length is its width over its height, which is about half its number of letters.
_LONGEST_LINE = 70  # a longer one is a ruler, or too small for people to read
_MOST_READ = 200  # in all, largest letters first: half a second's work, and more than an advert has
_SURE = 0.9  # the reader's own confidence, under which a line is dropped
_SURE_CYRILLIC, _LIKELY_CYRILLIC = 0.8, 0.5  # a likely word is kept only beside sure ones
_STRAY_LETTERS = 3  # any smudge passes for a Cyrillic word this short
_LETTERS_PER_LENGTH = 1.1  # a line with fewer has had some left out
# A line with none of these is a chart's axis, a time or an icon.
_SAYS_SOMETHING = regex.compile(r"\p{Han}{2}|\p{L}{3}|\p{Sc} ?\d|\d ?\p{Sc}|\+?\d[\d -]{8}")
_GAP, _GREEK = regex.compile(r"^ | $|  "), regex.compile(r"\p{Greek}")  # Cyrillic comes out so
# The reader drops spaces beside Han characters, and so would join an account's number to the words.
_BESIDE_A_NUMBER = regex.compile(r"(?<=\p{Han})(?=[A-Za-z]*[0-9]{3})|(?<=[0-9]{3})(?=\p{Han})")
_CYRILLIC = regex.compile(r"\p{Cyrillic}")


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
    return [_BESIDE_A_NUMBER.sub(" ", line) for line in lines if _SAYS_SOMETHING.search(line)]


def _find_lines(image: Image.Image) -> NDArray[np.float32]:
    """The four corners of each."""
    scale = min(2, math.sqrt(_SEARCHED_PIXELS / (image.width * image.height)))
    width, height = (max(1, round(side * scale / _GRID)) * _GRID for side in image.size)
    found = _reader()(image.resize((width, height)), use_det=True, use_rec=False)
    boxes = np.zeros((0, 4, 2)) if found.boxes is None else found.boxes
    return np.array(boxes * (image.width / width, image.height / height), np.float32)


def _read(line: Image.Image) -> str:
    text, is_whole = _read_latin(line)
    if is_whole and not text.isupper():  # in capitals, a Russian word can pass for a Latin one
        return text
    words = read_words(line)
    sure = "".join(word.text for word in words if word.confidence >= _SURE_CYRILLIC)
    rival = _letters(text) if is_whole else _letters(text) / 2
    if len(_CYRILLIC.findall(sure)) > max(rival, _STRAY_LETTERS):
        runs = groupby(words, lambda word: word.confidence >= _SURE_CYRILLIC)
        text = " ".join(_read_run(line, list(run), is_sure=is_sure) for is_sure, run in runs)
    return " ".join(text.split())


def _read_run(line: Image.Image, words: list[Word], *, is_sure: bool) -> str:
    """Words of a Cyrillic line that Tesseract doubts are often Latin, such as a handle."""
    if not is_sure:
        left, right = words[0].left - line.height // 5, words[-1].right + line.height // 5
        part = line.crop((max(left, 0), 0, min(right, line.width), line.height))
        text, is_whole = _read_latin(part)
        if is_whole and _letters(text) >= _letters("".join(word.text for word in words)) - 1:
            return text
    return " ".join(word.text for word in words if word.confidence >= _LIKELY_CYRILLIC)


def _read_latin(line: Image.Image) -> tuple[str, bool]:
    """Its Latin letters and Chinese, if they are sure, and whether they seem to be all of it."""
    found = _reader()(line, use_det=False, use_rec=True)
    if not found.txts or found.scores[0] < _SURE or _GREEK.search(text := found.txts[0]):
        return "", False
    is_full = _letters(text) >= _LETTERS_PER_LENGTH * line.width / line.height
    return text, is_full and not _GAP.search(text)


def _letters(text: str) -> int:
    """A Han character is as wide as two."""
    return sum(1 + (letter > "\u2e80") for letter in text if letter.isalpha())
