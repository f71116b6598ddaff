"""Telling greetings and small talk from messages that say something."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import regex

from model.normalise import fold, normalise
from model.parts import UNACCENTED, UNSPACED
from model.values import Content

_SUBSTANTIAL = 4.0  # Different words beyond the pleasantries.
_LONGEST_GREETING = 300  # Characters.

_PIECES = regex.compile(
    rf"(?P<unspaced>[{UNSPACED}]+)|(?P<word>[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+)"
    r"|(?P<other>@|\d+|(?<=\w)\.(?=[a-z]{2})|[\p{So}\p{Sc}])",
    regex.V1,
)
_WORTH = {"word": 1.0, "unspaced": 0.5, "other": 0.0}  # A word is about two unspaced characters.


def is_greeting(text: str) -> bool:
    """Whether a text holds nothing but pleasantries. An empty one does.

    >>> is_greeting("Hi all, hope you're well!"), is_greeting("Hi all, DM me")
    (True, False)
    """
    plain, _, skipped = normalise(text)
    return not skipped and len(plain) <= _LONGEST_GREETING and not any(_remainder(plain))


def is_bare_greeting(content: Content) -> bool:
    return not content.media and is_greeting(content.text)


def is_substantial(text: str) -> bool:
    """Whether a text has several words beyond greetings, thanks and pleasantries."""
    seen: dict[str, float] = {}
    for piece, worth in _remainder(normalise(text).text):
        if worth:
            seen[piece] = worth
            if sum(seen.values()) >= _SUBSTANTIAL:
                return True
    return False


def _remainder(plain: str) -> Iterator[tuple[str, float]]:
    """The pieces of a text that are not pleasantries, and how many words each is worth."""
    words, phrases = _pleasantries()
    for match in _PIECES.finditer(plain):
        worth = _WORTH[match.lastgroup or ""]
        if match.lastgroup == "unspaced":
            yield from ((character, worth) for character in phrases.sub("", match[0]))
        elif (piece := _plain_spelling(match[0][:_LONGEST_GREETING])) not in words:
            yield piece, worth


@lru_cache(maxsize=4096)
def _plain_spelling(word: str) -> str:
    """Without case, accents or doubled letters, so that "Holaaa" and "hóla" are both "hola"."""
    letters = fold(word).translate(UNACCENTED)
    return "".join(letter for letter, _ in groupby(letters) if not unicodedata.combining(letter))


@cache
def _pleasantries() -> tuple[frozenset[str], re.Pattern[str]]:
    lines = (Path(__file__).parent / "data" / "pleasantries.txt").read_text("utf-8").splitlines()
    words = [word for line in lines if not line.startswith("#") for word in line.split()]
    phrases = regex.findall(r"\p{Han}+", " ".join(words))
    pattern = re.compile("|".join(sorted(phrases, key=len, reverse=True)))
    return frozenset(map(_plain_spelling, words)), pattern
