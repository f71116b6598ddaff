"""The clues within one token: a run of text between spaces."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import regex

from model.normalise import fold
from model.shapes import Translation

PERSONAL = "@"
"""Starts every clue that could name a person. The starter keeps none of these."""

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_PARTS = regex.compile(
    rf"""(?P<mailbox>(?<![a-z0-9_.+-])[a-z0-9_.+-]{{1,64}}+@[a-z0-9-]{{1,63}}+\.[a-z0-9.-]+)
      | (?P<mention>@[a-z0-9_]{{3,}})
      | (?P<link>(?:https?://|(?<![a-z0-9_.-]))(?:www\.)?
            (?P<host>(?:[a-z0-9-]{{1,63}}+\.){{1,6}}[a-z]{{2,12}})(?![a-z0-9_(])(?P<path>/[!-~]*)?)
      | (?P<unspaced>[{UNSPACED}]+)
      | (?P<word>[[\p{{L}}\p{{M}}\u200c\u200d]--[{UNSPACED}]]+)
      | (?P<number>\d+)
      | (?P<symbol>[\p{{So}}\p{{Sc}}+%#?!])""",
    regex.VERBOSE | regex.V1,
)
_PUNCTUATION = ".,:;()\"'«»"
_FIRST_UNSPACED = "\u0e00"
_HOST_WORDS = re.compile("[a-z]{3,}")
_TELEGRAM_HOSTS = {"t.me", "telegram.me"}
# Letters that keyboards, or neighbouring languages, use for one another.
_SPELLINGS = str.maketrans("ıіыєэґيكى", "iииеегیکی", "\u200c\u200dـ")


class Part(NamedTuple):
    """A name that a person recognises, its clues (the whole first), and its half of a pair."""

    name: str
    clues: list[str]
    stem: str = ""


def parts(folded: str) -> list[Part]:
    """Split a case-folded token into words, links, numbers and the like.

    >>> [part.clues for part in parts("earned:$500")]
    [['w:earned', '<earne', 'ned>'], ['e:$'], ['n:3', 'n:3:2']]
    """
    bare = folded.strip(_PUNCTUATION)
    if bare.isalpha() and (bare.isascii() or max(bare) < _FIRST_UNSPACED):
        return [_word(bare)]
    return [part for match in _PARTS.finditer(folded) for part in _parts(match)]


def _plain_letter(letter: str) -> str:
    return fold(unicodedata.normalize("NFD", letter)).translate(_SPELLINGS)


UNACCENTED = Translation(_plain_letter)
"""For `str.translate`: leaves out what writers often do, such as accents."""


def _parts(match: regex.Match[str]) -> Iterator[Part]:
    found, kind = match[0], match.lastgroup
    if kind == "word":
        yield _word(found)
    elif kind == "unspaced":
        yield from _characters(found)
    elif kind == "link":
        yield _link(match["host"], match["path"] or "")
    elif kind == "number":
        yield _number(found)
    elif kind == "symbol":
        yield Part(found, [f"e:{found}"], found if found in "$€£₽₴+%" else "")
    else:
        yield Part(
            found, [PERSONAL + found, f"[{kind}]", f"[{kind}:{found.endswith('bot')}]"], "[@]"
        )


def _word(word: str) -> Part:
    """Its first and last letters stand in for a stemmer, in any language."""
    plain = word if word.isascii() else word.translate(UNACCENTED)
    if len(plain) < 4:
        return Part(word, [f"w:{word}"], plain)
    return Part(word, [f"w:{word}", f"<{plain[:5]}", f"{plain[-3:]}>"], plain[:5])


def _characters(run: str) -> Iterator[Part]:
    """Where no spaces mark the words, each character and each two in a row count as one."""
    for start, character in enumerate(run):
        pair = run[start : start + 2]
        at_edge = start in (0, len(run) - 1)
        yield Part(pair, [f"w:{pair}", f"w:{character}"], character if at_edge else "")


def _number(digits: str) -> Part:
    """Only its length and how round it is, so that no phone number is kept."""
    size, zeros = f"n:{min(len(digits), 12)}", len(digits) - len(digits.rstrip("0"))
    return Part(digits, [size, f"{size}:{min(zeros, 3)}"], size)


def _link(host: str, path: str) -> Part:
    name, _, ending = host.rpartition(".")
    clues = [f"host:{host}", f"tld:{ending}", "[link]"]
    clues += [f"<{word[:5]}" for word in _HOST_WORDS.findall(name)]
    if host in _TELEGRAM_HOSTS and len(path) > 1:
        clues += [
            f"{PERSONAL}@{path.split('/')[1]}",
            f"[telegram:{path.count('/')}:{'bot' in path}]",
        ]
    if path.startswith(("/+", "/joinchat")):
        clues.append("[invite]")
    return Part(host, clues, "[link]")
