"""Counting words as people write them.

A plain word is a clue, and so has counts. `731`, `e-mail` or a link's full address is not: it is
scored by its parts. Such a word is counted under an id of its own, which no score uses.
"""

from collections.abc import Iterable, Iterator

import regex

from model.normalise import fold, normalise
from model.parts import LINK, NUMBER, UNSPACED, parts
from model.tokens import Token, ids_of

_LONGEST_RUN = 4  # Characters of a script without spaces. Nearly every Chinese word is this short.
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_PAIR = regex.compile(f"[{UNSPACED}]{{2}}")  # which is a clue already
_ALPHANUMERIC = rf"[[\p{{L}}\p{{M}}\d]--[{UNSPACED}]]+"
_PLAIN = regex.compile(_ALPHANUMERIC, regex.V1)
_COMPOUND = regex.compile(
    rf"[\p{{Sc}}#+]?{_ALPHANUMERIC}(?:(?:[-'_]|(?<=\d)[.,:](?=\d)){_ALPHANUMERIC})*[\p{{Sc}}%+#]*",
    regex.V1,
)
_PUNCTUATION = ".,:;!?…()[]\"'«»“”。、"


def counted_ids(tokens: Iterable[Token]) -> list[int]:
    """The ids of a message's words that are not clues. Without spaces, any short run is one."""
    words: set[str] = set()
    for text in {
        token.text for token in tokens if not (token.text.isascii() and token.text.isalpha())
    }:
        spelling = _spelling(text)
        words.update(_words(spelling))
        if _UNSPACED.search(spelling):
            for length in range(2, _LONGEST_RUN + 1):
                words.update(run for run in _runs(spelling, length) if not _PAIR.fullmatch(run))
    return sorted(ids_of(f"word:{word}" for word in words))


def lookup_ids(word: str) -> list[int]:
    """The ids that each message with this word has. None if the text is not one word."""
    plain = normalise(word).text.strip()
    spelling = _spelling(plain)
    found = parts(spelling)
    if not found or len(plain.split()) > 1:
        return []
    name, clues, stem, _, gist = found[0]
    if stem == LINK and len(found) == 1:
        names = clues[:1] if gist == name else [f"word:{gist}"]
    elif name == spelling and NUMBER not in gist and (len(name) < 3 or not _UNSPACED.search(name)):
        names = clues[:1]
    elif not _UNSPACED.search(spelling):
        names = [f"word:{spelling}"]
    else:
        names = [f"word:{run}" for run in _runs(spelling, min(len(spelling), _LONGEST_RUN))]
    return ids_of(names).tolist()


def _spelling(token: str) -> str:
    folded = fold(token).replace("’", "'")
    return folded.strip(_PUNCTUATION) or folded


def _words(spelling: str) -> Iterator[str]:
    if spelling.isalpha():
        return
    found = parts(spelling)
    yield from (name for name, *_, gist in found if NUMBER in gist)
    if links := [gist for _, _, stem, _, gist in found if stem == LINK]:
        yield from links
    else:
        compounds = _COMPOUND.findall(spelling) + _PLAIN.findall(spelling)
        yield from (word for word in compounds if not word.isalpha())
        if not _UNSPACED.search(spelling):
            yield spelling


def _runs(text: str, length: int) -> Iterator[str]:
    return (text[start : start + length] for start in range(len(text) - length + 1))
