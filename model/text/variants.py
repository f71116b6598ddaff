"""The variant key: what a lightly changed copy of a message still has in common with it.

It joins the message's words, handles, link destinations, numbers and symbols, without punctuation.
"""

import re
from hashlib import blake2b

NUMBER, SYMBOL = "\0", "\1"  # In a key, these stand before each number, and each emoji or currency.

_DISTINCTIVE = 20  # Characters. In a shorter key with no address, a number or emoji is the point.
_NUMBERS = re.compile(rf"(?:{NUMBER}\d+)+")  # "7,800" and "555 0100" are one number each.
_SYMBOLS = re.compile(f"{SYMBOL}.")


def variant_ids(key: str, media: tuple[str, ...]) -> bytes:
    """Two ids for the key, then two for the key without emoji.

    Each takes two because a single id might equal some clue's by chance. A label is counted under
    the first two only, so a short copy may add emoji but not drop them.
    """
    bare = _SYMBOLS.sub("", key) if SYMBOL in key else key
    loose = _NUMBERS.sub(NUMBER, bare) if NUMBER in bare else bare
    if len(loose) >= _DISTINCTIVE or "@" in loose or "." in loose:
        key = bare = loose
    files = ascii(sorted(media)) if media else "[]"
    ids = blake2b((key + files).encode(), digest_size=8).digest()
    return ids + (ids if bare == key else blake2b((bare + files).encode(), digest_size=8).digest())


def without_numbers_and_symbols(key: str) -> str:
    return _NUMBERS.sub("", _SYMBOLS.sub("", key))
