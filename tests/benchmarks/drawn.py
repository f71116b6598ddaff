"""Texts drawn as pictures, in many fonts and colours, and the changes that a re-upload makes."""

import io
import subprocess
import unicodedata
from functools import cache

import numpy as np
import regex
from PIL import Image, ImageDraw, ImageFilter, ImageFont

_FAMILIES = "DejaVu Sans", "DejaVu Serif", "Liberation Sans", "Noto Sans", "Noto Serif"
_HAN_FAMILIES = "Noto Sans CJK SC", "Noto Serif CJK SC"
_UNDRAWN = regex.compile(r"[\p{So}\p{Cf}\p{Sk}\ufe0f\u20e3]")  # the fonts lack emoji and styles
_PIECE = regex.compile(r"\p{Han}|[^\s\p{Han}]{1,30} ?")


@cache
def _font_file(pattern):
    return subprocess.check_output(["fc-match", "--format=%{file}", pattern], text=True)


def draw(text, random, *, plain=False):
    """An advert on a mottled ground, or with `plain` a screenshot. Returns it as a JPEG."""
    text = _UNDRAWN.sub("", unicodedata.normalize("NFKC", text))
    width = random.choice((720, 960, 1080, 1280))
    family = random.choice(_HAN_FAMILIES if regex.search(r"\p{Han}", text) else _FAMILIES)
    size = width // random.randint(*((26, 36) if plain or len(text) > 250 else (14, 24)))
    font = ImageFont.truetype(_font_file(family + random.choice(("", ":bold"))), size)
    lines = [line for part in text.split("\n") for line in _wrap(part, font, 0.86 * width)][:22]
    step, dark = int(1.45 * size), random.random() < 0.5
    height = max(step * (len(lines) + 2), int(width * random.uniform(0.55, 1.2)))
    colours = np.random.default_rng(random.getrandbits(32))
    cells = (1, 1, 3) if plain else (random.randint(2, 9), random.randint(2, 9), 3)
    ground = colours.integers(*((0, 120) if dark else (150, 256)), cells, np.uint8)
    image = Image.fromarray(ground).resize((width, height), Image.Resampling.BICUBIC)
    ink = random.choice(("white", "gold", "lime") if dark else ("black", "darkred", "navy"))
    top, centred = (height - step * len(lines)) // 2, not plain and random.random() < 0.6
    for number, line in enumerate(lines):
        left = (width - font.getlength(line)) / 2 if centred else 0.07 * width
        ImageDraw.Draw(image).text((left, top + number * step), line, ink, font)
    if not plain and random.random() < 0.25:
        image = image.rotate(random.uniform(-5, 5), Image.Resampling.BICUBIC)
        image = image.filter(ImageFilter.GaussianBlur(0.7))
    image.thumbnail((1280, 1280))
    return jpeg(image, 80)


def _wrap(text, font, width):
    line = ""
    for piece in _PIECE.findall(text):
        if line and font.getlength(line + piece) > width:
            yield line.strip()
            line = ""
        line += piece
    if line:
        yield line.strip()


def jpeg(image, quality):
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=quality)
    return file.getvalue()


def altered(data, random):
    """Copies of a picture, by what was done to them."""
    image = Image.open(io.BytesIO(data))

    def shrunk(image, share):
        return image.resize([max(1, round(side * share)) for side in image.size])

    def cropped(left, top, right, bottom):
        width, height = image.size
        return image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))

    one_side = [random.uniform(0.03, 0.1), 0, 0, 0]
    random.shuffle(one_side)
    uneven = [random.uniform(0, 0.05) for _ in range(4)]
    return {
        "recompressed": jpeg(image, 30),
        "shrunk": jpeg(shrunk(image, random.uniform(0.35, 0.7)), 80),
        "cropped all round": jpeg(cropped(*[random.uniform(0.02, 0.07)] * 4), 80),
        "cropped on one side": jpeg(cropped(*one_side), 80),
        "all three": jpeg(shrunk(cropped(*uneven), 0.6), 50),
    }
