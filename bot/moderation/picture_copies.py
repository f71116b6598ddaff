"""Knows a picture again when it has been uploaded anew, shrunk, compressed or cropped."""

import re
from zlib import crc32

from bot.pictures.hashes import HASH_BYTES, distances
from bot.pictures.scan import Scan
from bot.store import Store
from bot.store.groups import Group
from bot.store.pictures import StoredPicture
from model import addresses, has_address

_LABELLED, _RECENT = 1000, 300  # pictures with which a new one is compared, in under 10 ms
# Bits by which a copy's hash may differ. Unrelated pictures differ by 60 or more, but two
# screenshots of a few lines can come within 20, so their words have a say too.
_NEAR, _NEAR_WITH_THE_SAME_WORDS = 24, 40
_SHARED_RUNS = 0.5  # of the shorter text's. A shrunk copy is read in part, and with mistakes
_NEARLY_ALL = 0.85
_SHRUNK = 0.75  # of a picture's size, under which its words may be too small to read


def known_as(store: Store, group: Group, scan: Scan) -> str:
    """The id of the picture that this is a copy of, a labelled one before any other, or a new id.

    A copy of a mere copy does not count, or small steps could lead from any picture to any other.
    """
    if not scan.hashes:
        return ""
    team, pictures = [group.id, *store.teams.teammates(group)], store.pictures
    original = _nearest(scan, pictures.labelled(team, _LABELLED))
    original = original or _nearest(scan, pictures.originals(team, _RECENT))
    if original:
        return original.known_as
    # Words at its edge leave a picture's hash as it is.
    return f"{scan.hashes[:HASH_BYTES].hex()}{crc32(scan.text.encode()):08x}"


def _nearest(scan: Scan, known: list[StoredPicture]) -> StoredPicture | None:
    apart = distances(scan.hashes, (picture.hash or b"" for picture in known))
    near = sorted((bits, n) for n, bits in enumerate(apart) if bits <= _NEAR_WITH_THE_SAME_WORDS)
    return next((known[n] for bits, n in near if is_copy(bits, scan, known[n])), None)


def is_copy(bits_apart: int, new: Scan, known: Scan | StoredPicture) -> bool:
    """The same meme with other words is another picture, as is the same one without words."""
    small, large = (new, known) if new.side <= known.side else (known, new)
    small_runs, large_runs = _runs(small.text), _runs(large.text)
    may_be_unread = small.side < _SHRUNK * large.side
    if not (small_runs and large_runs):
        return bits_apart <= _NEAR and (
            small_runs == large_runs or (may_be_unread and not small_runs)
        )
    if not may_be_unread and has_address(small.text) != has_address(large.text):
        return False
    shared = len(small_runs & large_runs) / min(len(small_runs), len(large_runs))
    return shared >= _SHARED_RUNS and bits_apart <= _NEAR_WITH_THE_SAME_WORDS


def is_cleared(store: Store, chat_id: int, picture: StoredPicture) -> bool:
    """Whether an admin has called it not spam, and nothing has been written on it since."""
    if not (cleared := store.pictures.cleared(chat_id, picture.known_as)):
        return False
    runs, has_new_address = (
        _runs(picture.text),
        {*addresses(picture.text)} - {*addresses(cleared.text)},
    )
    return not has_new_address and len(runs & _runs(cleared.text)) >= _NEARLY_ALL * len(runs)


def _runs(text: str) -> set[str]:
    """Each three letters in a row."""
    letters = re.sub(r"\W", "", text.casefold())
    return {letters[start : start + 3] for start in range(len(letters) - 2)}
