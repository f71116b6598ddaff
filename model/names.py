"""The names that a person recognises clues by. Scoring needs none of this."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import regex

from model.clues import Reading, disguise_ids, extra_ids, length_ids, pair_ids
from model.normalise import fold
from model.parts import PERSONAL, UNSPACED, parts
from model.tokens import Token, ids_of

Named = Iterator[tuple[str, Sequence[int]]]

_SHAPE = "[shape]"
_UNSPACED = regex.compile(f"[{UNSPACED}]+")


def named(reading: Reading) -> Named:
    """All of a reading's clues. One that comes up twice belongs to its first name."""
    content, tokens = reading.content, reading.tokens
    pieces = {token: list(_pieces(token.text)) for token in tokens}
    for found in pieces.values():
        yield from ((name, ids_of(clues)) for name, clues in found)
    for first, second in pairwise(tokens):
        stems, shapes = pair_ids(first, second)
        before, after = pieces[first], pieces[second]
        yield f"{before[-1][0]} {after[0][0]}" if before and after else _SHAPE, [stems]
        yield _SHAPE, [shapes]
    for token in tokens:
        yield _SHAPE, array("I", token.ids)
    yield "[length]", length_ids(sum(token.size for token in tokens).bit_length())
    yield "[disguise]", disguise_ids(reading.disguises)
    yield "[picture]", extra_ids("media", content.media)
    for signal, clue in zip(content.signals, extra_ids("signal", content.signals), strict=False):
        yield f"[{signal}]", [clue]


def personal_ids(tokens: Iterable[Token]) -> list[int]:
    """The ids of handles and mailboxes."""
    clues = [clue for token in tokens for _, found in _pieces(token.text) for clue in found]
    return ids_of(clue for clue in clues if clue.startswith(PERSONAL)).tolist()


def shape_ids(readings: list[Reading]) -> list[int]:
    """The ids of the clues that have no other name than "[shape]"."""
    shapes: set[int] = set()
    others: set[int] = set()
    for reading in readings:
        for name, clues in named(reading):
            (shapes if name == _SHAPE else others).update(clues)
    return list(shapes - others)


def _pieces(token: str) -> Iterator[tuple[str, list[str]]]:
    """A token's parts, with text that has no spaces cut into twos."""
    for name, clues, *_ in parts(fold(token)):
        if _UNSPACED.fullmatch(name):
            twos = (name[start : start + 2] for start in range(len(name)))
            yield from ((two, [two, two[0]]) for two in twos)
        else:
            yield name, clues
