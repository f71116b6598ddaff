"""Knows a picture again when it has been uploaded anew, shrunk, compressed or cropped."""

import re

from bot.pictures.hashes import HASH_BYTES, distances
from bot.pictures.scan import Scan
from bot.store import Store
from bot.store.groups import Group
from bot.store.pictures import StoredPicture

_LABELLED, _RECENT = 1000, 300  # pictures with which a new one is compared, in under 10 ms
# Bits by which a copy's hash may differ. Unrelated pictures differ by 60 or more, but two
# screenshots of a few lines can come within 20, so their words have a say too.
_NEAR, _NEAR_WITH_THE_SAME_WORDS = 24, 40
_FEWEST_RUNS = 10  # of three letters. A picture with fewer counts as having no words
_SHARED_RUNS = 0.5  # of the shorter text's. A shrunk copy is read in part, and with mistakes


def known_as(store: Store, group: Group, scan: Scan) -> str:
    """The id of the picture that this is a copy of, a labelled one before any other, or a new id.

    A copy of a mere copy does not count, or small steps could lead from any picture to any other.
    """
    if not scan.hashes:
        return ""
    team, pictures = [group.id, *store.teams.teammates(group)], store.pictures
    original = _nearest(scan, pictures.labelled(team, _LABELLED))
    original = original or _nearest(scan, pictures.originals(team, _RECENT))
    return original.known_as if original else scan.hashes[:HASH_BYTES].hex()


def _nearest(scan: Scan, known: list[StoredPicture]) -> StoredPicture | None:
    apart = distances(scan.hashes, (picture.hash or b"" for picture in known))
    near = sorted((bits, n) for n, bits in enumerate(apart) if bits <= _NEAR_WITH_THE_SAME_WORDS)
    return next((known[n] for bits, n in near if is_copy(bits, scan.text, known[n].text)), None)


def is_copy(bits_apart: int, text: str, other_text: str) -> bool:
    """The same meme with other words is another picture."""
    shorter, longer = sorted(map(_runs, (text, other_text)), key=len)
    if len(shorter) < _FEWEST_RUNS:
        return bits_apart <= _NEAR
    has_same_words = len(shorter & longer) >= _SHARED_RUNS * len(shorter)
    return has_same_words and bits_apart <= _NEAR_WITH_THE_SAME_WORDS


def _runs(text: str) -> set[str]:
    letters = re.sub(r"\W", "", text.casefold())
    return {letters[start : start + 3] for start in range(len(letters) - 2)}
