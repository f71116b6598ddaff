"""The words, links, numbers and symbols within one token, and their clues."""

import re
import unicodedata
from collections.abc import Callable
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
            (?:[a-z0-9-]{{1,63}}+\.){{1,6}}[a-z]{{2,12}}(?![a-z0-9_(])(?:(?:/|\?(?=[a-z]))[!-~]*)?)
      | (?P<unspaced>[{UNSPACED}]+)
      | (?P<word>[[\p{{L}}\p{{M}}\u200c\u200d]--[{UNSPACED}]]+)
      | (?P<number>\d+)
      | (?P<symbol>[\p{{So}}\p{{Sc}}+%#?!])""",
    regex.VERBOSE | regex.V1,
)
_PUNCTUATION = ".,:;()\"'«»"
_FIRST_UNSPACED = "\u0e00"
_LINK_START = re.compile(r"^(?:https?://)?(?:www\.)?")
_HOST_WORDS = re.compile("[a-z]{3,}")
_ADDRESS = re.compile(r"(?:m\.)?([^?#]*)\??([^#]*)(.*)")
# Parameters that say how a link was shared, and not what it leads to.
_TRACKING = re.compile(
    r"(?:utm_\w+|\w*clid|igsh\w*|share_\w+|is_from\w*|sender_device|feature|mibextid|si|single|_[rt])"
    r"(?:=|$)"
)
# Elsewhere these can name the page, as "t" names a forum's topic.
_PLAYER = re.compile(r"(?:t|s|pp|app|start|list|index|ab_channel)=")
_PLAYER_PAGES = ("youtube.com/watch", "youtube.com/shorts/", "youtu.be/", "x.com/", "twitter.com/")
_TELEGRAM_HOSTS = {"t.me", "telegram.me"}
# Letters that keyboards, or neighbouring languages, use for one another.
_SPELLINGS = str.maketrans("ıіыєэґيكى", "iииеегیکی", "\u200c\u200dـ")


Part = tuple[str, list[str], str, str, str]
"""A name that a person recognises, its clues (the whole first), its stem, its script, and its gist.

The gist is its share of `model.gist`: all of a word or a handle, where a link leads, a number after
`NUMBER`, an emoji or a currency sign after `SYMBOL`, and nothing of punctuation.
"""

NUMBER, SYMBOL = "\0", "\1"

LINK, HANDLE = "[link]", "[handle]"
"""The stems of all links, and of all handles and mailboxes."""


def parts(folded: str) -> list[Part]:
    """Split a case-folded token.

    >>> [clues for _, clues, *_ in parts("earned:$500")]
    [['earned', '<earne', 'ned>'], ['e:$'], ['n:3', 'n:3:2']]
    """
    bare = folded.strip(_PUNCTUATION)
    if bare.isalpha() and (bare.isascii() or max(bare) < _FIRST_UNSPACED):
        return [_word(bare)]
    return [_READERS[match.lastgroup](match[0]) for match in _PARTS.finditer(folded)]


def _plain_letter(letter: str) -> str:
    return fold(unicodedata.normalize("NFD", letter)).translate(_SPELLINGS)


UNACCENTED = Translation(_plain_letter)
"""For `str.translate`: leaves out what writers often do, such as accents."""


def _word(word: str) -> Part:
    """Its first and last letters stand in for a stemmer, in any language."""
    plain = word if word.isascii() else word.translate(UNACCENTED)
    stem = plain[:5]
    clues = [word, f"<{stem}", f"{plain[-3:]}>"] if len(plain) > 3 else [word]
    return word, clues, stem, script(word[0]), plain


def _characters(run: str) -> Part:
    """Where no spaces mark the words, each two characters in a row count as one, and each alone."""
    return run, [*map(add, run, run[1:]), *run], run[-1], script(run[0]), run


def _number(digits: str) -> Part:
    """Only its length and how round it is, so that no phone number is kept."""
    size, zeros = f"n:{min(len(digits), 12)}", len(digits) - len(digits.rstrip("0"))
    return digits, [size, f"{size}:{min(zeros, 3)}"], size, "", NUMBER + digits


def _symbol(symbol: str) -> Part:
    gist = "" if symbol in "+%#?!" else SYMBOL + symbol
    return symbol, [f"e:{symbol}"], symbol if symbol in "$€£₽₴+%" else "", "", gist


def _handle(handle: str) -> Part:
    kind = "mailbox" if handle[0] != "@" else "bot" if handle.endswith("bot") else "person"
    return handle, [PERSONAL + handle, HANDLE, f"[{kind}]"], HANDLE, "", handle


def _link(link: str) -> Part:
    link = _LINK_START.sub("", link)
    host, *path = link.split("/")
    host = host.partition("?")[0]
    name, _, ending = host.rpartition(".")
    clues = [f"host:{host}", f"tld:{ending}", LINK]
    clues += [f"<{word[:5]}" for word in _HOST_WORDS.findall(name)]
    if host in _TELEGRAM_HOSTS and any(path):
        invite = path[0].startswith(("+", "joinchat"))
        target = "invite" if invite else "bot" if "bot" in path[0] else len(path)
        clues += [f"{PERSONAL}@{path[0]}", f"telegram:{target}"]
    return host, clues, LINK, "", _destination(link)


def _destination(link: str) -> str:
    """A link without what may differ between two links to the same page.

    >>> _destination("m.tube.example/watch/?v=abc&feature=share!")
    'tube.example/watch?v=abc'
    """
    found = _ADDRESS.match(link.rstrip(f"{_PUNCTUATION}!?"))
    assert found, "every part of the pattern is optional"
    page, query, route = found.groups("")
    kept = sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    if page.startswith(_PLAYER_PAGES):
        kept = [pair for pair in kept if not _PLAYER.match(pair)]
    return f"{page.rstrip('/')}?{'&'.join(kept)}".removesuffix("?") + route


_READERS: dict[str | None, Callable[[str], Part]] = {
    "handle": _handle,
    "link": _link,
    "unspaced": _characters,
    "word": _word,
    "number": _number,
    "symbol": _symbol,
}
