"""Pictures for the tests, drawn with the font that matplotlib brings."""

import io
import textwrap
from pathlib import Path

import matplotlib
import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFont

_FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")


def encoded(image, form="JPEG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def scene(seed):
    """A picture with no words, unlike that of any other seed."""
    cells = np.random.default_rng(seed).integers(130, 256, (18, 24, 3), np.uint8)
    return Image.fromarray(cells).resize((800, 600), Image.Resampling.BICUBIC)


def written_on(image, text, ink="black", top=150):
    font = ImageFont.truetype(_FONT, 30)
    ImageDraw.Draw(image).text((70, top), textwrap.fill(text, 38), ink, font, spacing=14)
    return image


def advert(text, seed=0):
    return encoded(written_on(scene(seed), text))


def photo(seed):
    return encoded(scene(seed))


def qr_code(text):
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode).to_image(scale=6)
    return encoded(Image.fromarray(np.array(code)), "PNG")


def reuploaded(data):
    """Cropped unevenly, shrunk and compressed."""
    image = Image.open(io.BytesIO(data))
    width, height = image.size
    image = image.crop((0.04 * width, 0.01 * height, width, 0.95 * height))
    return encoded(image.resize((image.width * 2 // 3, image.height * 2 // 3)), quality=50)
