"""The names by which people are shown clues. They are worked out only when someone asks."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise

from model.text.clues import Analysis, disguise_ids, extra_ids, length_ids, pair_ids
from model.text.normalise import fold
from model.text.terms import CLUES_OF
from model.text.tokenizer import terms
from model.text.tokens import ids_of

SHAPE = "[shape]"


def named_ids(analysis: Analysis) -> Iterator[tuple[str, Sequence[int]]]:
    """Names, each with the ids of its clues. An id that comes twice belongs to its first name."""
    content, tokens = analysis.content, analysis.tokens
    by_token = {token: list(named_terms(token.text)) for token in tokens}
    for found in by_token.values():
        yield from ((name, ids_of(clues)) for name, clues in found)
    for first, second in pairwise(tokens):
        stems, shapes = pair_ids(first, second)
        before, after = by_token[first], by_token[second]
        yield f"{before[-1][0]} {after[0][0]}" if before and after else SHAPE, [stems]
        yield SHAPE, [shapes]
    for token in tokens:
        yield SHAPE, array("I", token.ids)
    yield "[length]", length_ids(sum(token.size for token in tokens).bit_length())
    yield "[disguise]", disguise_ids(analysis.disguises)
    yield "[picture]", extra_ids("media", content.media)
    for signal, clue in zip(content.signals, extra_ids("signal", content.signals), strict=False):
        yield f"[{signal}]", [clue]


def named_terms(token: str) -> Iterator[tuple[str, list[str]]]:
    """The name and clues of each term in a token. Unspaced text is named by twos of characters."""
    for kind, term in terms(fold(token)):
        if kind == "unspaced":
            twos = (term[start : start + 2] for start in range(len(term)))
            yield from ((two, [two, two[0]]) for two in twos)
        else:
            yield CLUES_OF[kind](term)[:2]
