"""Perceptual hashes, by which a picture is known again after it was shrunk, compressed or cropped.

A hash is the signs of the 256 coarsest cosine waves in a part of the picture. Only the hash of a
picture's middle is stored. Cropping moves that middle, so a new picture is hashed in many slightly
different frames, of which one will fit.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

SIDE = 128  # pixels of the grey square that is hashed
HASH_BYTES = 32

_WAVES = 16  # across, and as many down
_MARGIN = 0.08  # the share of each side that lies outside the middle
_MARGINS = np.arange(6) * 0.025  # of the frames: they find the middle of a copy cropped by a tenth
_FAINT = 0.005  # grey levels. The sign of a weaker wave is only rounding
_FEWEST_WAVES = 128  # that are not faint. With fewer, unrelated blanks and stripes would look alike


def _waves(start: float, end: float) -> NDArray[np.float64]:
    """Cosine waves between two margins. They fade at the ends, so a small shift changes little."""
    place = ((np.arange(SIDE) + 0.5) / SIDE - start) / (1 - start - end)
    fade = np.sqrt(np.sin(np.pi * place.clip(0, 1)))
    fade /= fade.sum()
    waves: NDArray[np.float64] = np.cos(np.pi * np.arange(_WAVES)[:, None] * place) * fade
    waves[1:] -= waves[1:].sum(axis=1, keepdims=True) * fade  # so that brightness changes none
    return waves


def hashes_of(grey: NDArray[np.uint8]) -> bytes:
    """The hash of the middle, followed by those of the other frames."""
    margins = (_MARGIN, _MARGIN), *product(_MARGINS, repeat=2)
    waves = np.array([_waves(*pair) for pair in margins])
    strengths = np.einsum("vkx,hlx->vhkl", waves @ grey, waves, optimize=True)
    if np.count_nonzero(abs(strengths[0, 0]) > _FAINT) < _FEWEST_WAVES:
        return b""
    return np.packbits(strengths > 0).tobytes()


def distances(hashes: bytes, stored: Iterable[bytes]) -> list[int]:
    """By how many bits each stored hash differs from the frame that fits it best."""
    frames = np.frombuffer(hashes, np.uint64).reshape(-1, HASH_BYTES // 8).T.copy()
    middles = (np.frombuffer(each, np.uint64)[:, None] for each in stored)
    return [int(np.bitwise_count(frames ^ one).sum(0, np.uint16).min()) for one in middles]
