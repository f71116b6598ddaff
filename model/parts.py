"""The words, links, numbers and symbols within one token, and their clues."""

import re
import unicodedata
from collections.abc import Callable
from itertools import islice
from operator import add

import regex

from model.normalise import fold
from model.shapes import Translation, script

PERSONAL = "@"
"""Starts every clue that could name a person. The starter keeps none of these."""

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_PARTS = regex.compile(
    rf"""(?P<handle>(?<![a-z0-9_.+-])[a-z0-9_.+-]{{1,64}}+@[a-z0-9-]{{1,63}}+\.[a-z0-9.-]+
          | @[a-z0-9_]{{3,}})
      | (?P<link>(?:https?://|(?<![a-z0-9_.-]))
            (?:[a-z0-9-]{{1,63}}+\.){{1,6}}[a-z]{{2,12}}(?![a-z0-9_(])(?:/[!-~]*)?)
      | (?P<unspaced>[{UNSPACED}]+)
      | (?P<word>[[\p{{L}}\p{{M}}\u200c\u200d]--[{UNSPACED}]]+)
      | (?P<number>\d+)
      | (?P<symbol>[\p{{So}}\p{{Sc}}+%#?!])""",
    regex.VERBOSE | regex.V1,
)
_PUNCTUATION = ".,:;()\"'«»"
_FIRST_UNSPACED = "\u0e00"
_MOST_PARTS = 600  # In one token. A whole message of Chinese has about this many clauses.
_LINK_START = re.compile(r"^(?:https?://)?(?:www\.)?")
_HOST_WORDS = re.compile("[a-z]{3,}")
_TELEGRAM_HOSTS = {"t.me", "telegram.me"}
# Letters that keyboards, or neighbouring languages, use for one another.
_SPELLINGS = str.maketrans("ıіыєэґيكى", "iииеегیکی", "\u200c\u200dـ")


Part = tuple[str, list[str], str, str]
"""A name that a person recognises, its clues (the whole first), its stem, and its script."""

LINK, HANDLE = "[link]", "[handle]"
"""The stems of all links, and of all handles and mailboxes."""


def parts(folded: str) -> list[Part]:
    """Split a case-folded token.

    >>> [clues for _, clues, _, _ in parts("earned:$500")]
    [['earned', '<earne', 'ned>'], ['e:$'], ['n:3', 'n:3:2']]
    """
    bare = folded.strip(_PUNCTUATION)
    if bare.isalpha() and (bare.isascii() or max(bare) < _FIRST_UNSPACED):
        return [_word(bare)]
    matches = islice(_PARTS.finditer(folded), _MOST_PARTS)
    return [_READERS[match.lastgroup](match[0]) for match in matches]


def _plain_letter(letter: str) -> str:
    return fold(unicodedata.normalize("NFD", letter)).translate(_SPELLINGS)


UNACCENTED = Translation(_plain_letter)
"""For `str.translate`: leaves out what writers often do, such as accents."""


def _word(word: str) -> Part:
    """Its first and last letters stand in for a stemmer, in any language."""
    plain = word if word.isascii() else word.translate(UNACCENTED)
    stem = plain[:5]
    clues = [word, f"<{stem}", f"{plain[-3:]}>"] if len(plain) > 3 else [word]
    return word, clues, stem, script(word[0])


def _characters(run: str) -> Part:
    """Where no spaces mark the words, each two characters in a row count as one, and each alone."""
    return run, [*map(add, run, run[1:]), *run], run[-1], script(run[0])


def _number(digits: str) -> Part:
    """Only its length and how round it is, so that no phone number is kept."""
    size, zeros = f"n:{min(len(digits), 12)}", len(digits) - len(digits.rstrip("0"))
    return digits, [size, f"{size}:{min(zeros, 3)}"], size, ""


def _symbol(symbol: str) -> Part:
    return symbol, [f"e:{symbol}"], symbol if symbol in "$€£₽₴+%" else "", ""


def _handle(handle: str) -> Part:
    kind = "mailbox" if handle[0] != "@" else "bot" if handle.endswith("bot") else "person"
    return handle, [PERSONAL + handle, HANDLE, f"[{kind}]"], HANDLE, ""


def _link(link: str) -> Part:
    host, *path = _LINK_START.sub("", link).split("/")
    name, _, ending = host.rpartition(".")
    clues = [f"host:{host}", f"tld:{ending}", LINK]
    clues += [f"<{word[:5]}" for word in _HOST_WORDS.findall(name)]
    if host in _TELEGRAM_HOSTS and any(path):
        invite = path[0].startswith(("+", "joinchat"))
        target = "invite" if invite else "bot" if "bot" in path[0] else len(path)
        clues += [f"{PERSONAL}@{path[0]}", f"telegram:{target}"]
    return host, clues, LINK, ""


_READERS: dict[str | None, Callable[[str], Part]] = {
    "handle": _handle,
    "link": _link,
    "unspaced": _characters,
    "word": _word,
    "number": _number,
    "symbol": _symbol,
}
