"""How a token looks, whatever its language: capitals, digits, emoji and punctuation."""

import unicodedata
from functools import lru_cache
from itertools import groupby, pairwise

from model.text.memo import Memo

_KINDS = {"Lu": "A", "Nd": "0", "Sc": "$", "So": "E", "Sk": "E", "Cn": "E"}
# GB 2312 and Big5 put the few thousand Han characters in daily use before all the rest.
_SIMPLIFIED_END, _TRADITIONAL_END = b"\xd8", b"\xc6\x80"


@lru_cache(maxsize=4096)
def script(letter: str) -> str:
    """The first word of a letter's Unicode name, such as LATIN, CYRILLIC or CJK."""
    return unicodedata.name(letter, "").partition(" ")[0]


def _kind(code: int) -> str:
    character = chr(code)
    category = unicodedata.category(character)
    if category in _KINDS:
        return _KINDS[category]
    if category[0] not in "LM":
        return character if character.isascii() else "~"
    if script(character) != "CJK":
        return "a"
    simplified = b"" < character.encode("gb2312", "ignore") < _SIMPLIFIED_END
    return "H" if simplified or b"" < character.encode("big5", "ignore") < _TRADITIONAL_END else "R"


OUTLINE = Memo(_kind)
"""For `str.translate`: turns "Win$500🎁" into "Aaa$000E". Han becomes H, or R if it is rare."""


def shape(outline: str) -> tuple[str, list[str]]:
    """An outline without its repeats, and its clues: the whole, each run, and each two runs.

    >>> shape("$00000")
    ('$0', ['shape:$0000', 'run:$1', 'run:05', 'run:$1run:05'])
    """
    runs = [(kind, len(list(run))) for kind, run in groupby(outline)]
    whole = "".join(kind * min(length, 4) for kind, length in runs)
    sized = [f"run:{kind}{_size(kind, length)}" for kind, length in runs]
    clues = [f"shape:{whole[:12]}", *sized, *map("".join, pairwise(sized))]
    return "".join(kind for kind, _ in runs[:6]), clues


def _size(kind: str, length: int) -> int:
    """A number's exact length tells a price from a phone. That of a word tells nothing."""
    return {"a": 0, "0": min(length, 12), "H": length.bit_length()}.get(kind, min(length, 3))
