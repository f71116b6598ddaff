"""Telling greetings and small talk from messages that say something."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, filterfalse, repeat
from pathlib import Path

from model.text.memo import Memo
from model.text.normalise import fold, normalise
from model.text.terms import UNACCENTED
from model.text.tokenizer import UNSPACED, as_words, terms
from model.types import Content

_SUBSTANTIAL = 4  # Different words beyond the pleasantries. Unrelated people often share fewer.
_LONGEST_GREETING = 300  # Characters. Nobody takes longer to say hello.
# Shorter words, such as "me" or "to", are in any request too. Two Han characters are a word.
_WORDS = re.compile(r"[^\W\d_]{4,}|[一-鿿]{2,}")
_DOUBLED = re.compile(r"(.)(?=\1)")


def is_greeting(text: str) -> bool:
    """Whether a text holds nothing but pleasantries. An empty one does.

    >>> is_greeting("Hi all, hope you're well!"), is_greeting("Hi all, DM me")
    (True, False)
    """
    text, _, skipped = normalise(text)
    return not (skipped or len(text) > _LONGEST_GREETING or "@" in text or any(_remainder(text)))


def is_bare_greeting(content: Content) -> bool:
    return not content.media and is_greeting(content.text)


def is_small_talk(text: str) -> bool:
    """Whether a text is a pleasantry with at most a few other words.

    >>> is_small_talk("Very interesting, thanks for sharing"), is_small_talk("DM me")
    (True, False)
    """
    has_pleasantry = is_greeting(text) or any(map(is_greeting, _WORDS.findall(text)))
    return has_pleasantry and not is_substantial(text)


def is_substantial(text: str) -> bool:
    """Whether a text has several words beyond greetings, thanks and pleasantries."""
    seen: dict[str, float] = {}
    for term, worth in _remainder(normalise(text).text):
        if worth:
            seen[term] = worth
            if sum(seen.values()) >= _SUBSTANTIAL:
                return True
    return False


def _remainder(text: str) -> Iterator[tuple[str, float]]:
    """The terms of a text that are not pleasantries, and how many words each is worth."""
    tokens = text.replace("\u200c", " ").split()  # Persian joins words with a half-space.
    return chain.from_iterable(map(_REMAINDERS.__getitem__, tokens))


def _remainder_of_token(token: str) -> Iterator[tuple[str, float]]:
    for kind, term in terms(fold(token)):
        if kind in ("link", "handle"):
            yield term, 0
            yield from _remainder(as_words(term))
        elif kind == "unspaced":  # A word is about two such characters.
            yield from zip(_PHRASES.sub("", term), repeat(0.5))
        elif term not in "+%#?!" and (word := _simplify(term)) not in _PLEASANTRIES:
            yield word, 1 if kind == "word" else 0


def _simplify(word: str) -> str:
    """Drop case, accents and doubled letters, so that "Holaaa" and "hóla" are both "hola"."""
    letters = _DOUBLED.sub("", fold(word[:_LONGEST_GREETING]).translate(UNACCENTED))
    return "".join(filterfalse(unicodedata.combining, letters))


_REMAINDERS: Memo[str, tuple[tuple[str, float], ...]] = Memo(
    lambda token: tuple(_remainder_of_token(token)), 10_000
)
_LINES = (Path(__file__).parents[1] / "data" / "pleasantries.txt").read_text("utf-8").splitlines()
_LISTED = " ".join(line for line in _LINES if not line.startswith("#"))
_PLEASANTRIES = frozenset(map(_simplify, _LISTED.split()))
# Unspaced pleasantries have to be found within longer text, the longest first.
_PHRASES = re.compile("|".join(sorted(UNSPACED.findall(_LISTED), key=len, reverse=True)))
