"""Opens an image within limits, and reads all that it holds."""

import io

import numpy as np
import zxingcpp
from PIL import Image, ImageOps

from bot.pictures.abilities import can_read_text
from bot.pictures.hashes import SIDE, hashes_of
from bot.pictures.scan import FORMATS, Scan, Unreadable, check_size

MAX_PIXELS = 16_000_000  # four times a phone's screenshot of a long page
MAX_JPEG_PIXELS = 52_000_000  # a phone camera's best. A JPEG is shrunk while it is decoded

_LONGEST_SIDE = 2048  # pixels
_MOST_CODES, _LONGEST_CODE = 3, 300

Image.MAX_IMAGE_PIXELS = None  # the limits here are lower than the library's, which only warns


def scan(data: bytes) -> Scan:
    image = _open(data)
    grey = image.convert("L")
    codes = zxingcpp.read_barcodes(grey, zxingcpp.BarcodeFormat.QRCode)
    held = (" ".join(code.text[:_LONGEST_CODE].split()) for code in codes[:_MOST_CODES])
    lines = [text for text in held if text.isprintable()]
    if can_read_text():
        from bot.pictures.text import read_lines  # it needs the `pictures` extra

        lines = read_lines(image) + lines
    square = np.asarray(grey.resize((SIDE, SIDE), Image.Resampling.LANCZOS))
    return Scan("\n".join(dict.fromkeys(lines)), hashes_of(square), max(image.size))


def _open(data: bytes) -> Image.Image:
    """Upright, and with grey behind a sticker, against which both black and white letters show."""
    check_size(len(data))
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        limit = MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS
        if image.width * image.height > limit:
            raise Unreadable(f"it has more than {limit // 10**6} million pixels")
        image.draft("RGB", (_LONGEST_SIDE // 2, _LONGEST_SIDE // 2))
        if image.mode.startswith("I"):  # 16 bits of grey, which converting would cut off at 255
            image = image.point(lambda level: level / 256)  # type: ignore[assignment]
        small = image.convert("RGBA") if image.mode not in ("RGB", "RGBA", "L") else image
        small.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        upright = ImageOps.exif_transpose(small).convert("RGBA")
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Unreadable(f"it is damaged, or none of {', '.join(FORMATS)}") from None
    return Image.alpha_composite(Image.new("RGBA", upright.size, "darkgrey"), upright).convert(
        "RGB"
    )
