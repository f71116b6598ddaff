"""What a lightly changed copy of a message still has in common with it."""

import re
from hashlib import blake2b

from model.parts import NUMBER, SYMBOL

_DISTINCTIVE = (
    20  # Characters. With fewer and no link or handle, a number or an emoji is the point.
)
_NUMBERS = re.compile(rf"(?:{NUMBER}\d+)+")  # "7,800" and "555 0100" are one number each.
_SYMBOLS = re.compile(f"{SYMBOL}.")


def gist_ids(gist: str, media: tuple[str, ...]) -> bytes:
    """Two ids for the joined gists of a message's parts, then two for the same without emoji.

    A label is counted under the first two. So a copy may add emoji, but a short one may not drop
    them. One id alone would now and then equal that of some other clue.
    """
    bare = _SYMBOLS.sub("", gist)
    loose = _NUMBERS.sub(NUMBER, bare)
    if len(loose) >= _DISTINCTIVE or "@" in loose or "." in loose:
        gist = bare = loose
    ids = _hash(gist, media)
    return ids + (ids if bare == gist else _hash(bare, media))


def words_of(gist: str) -> str:
    return _NUMBERS.sub("", _SYMBOLS.sub("", gist))


def _hash(gist: str, media: tuple[str, ...]) -> bytes:
    return blake2b(f"{gist}{sorted(media)!a}".encode(), digest_size=8).digest()
