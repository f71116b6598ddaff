"""The clues that each kind of term gives: a word, a link, a handle, a number or a symbol."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from operator import add

from model.text.memo import Memo
from model.text.normalise import fold
from model.text.tokenizer import PUNCTUATION, terms
from model.text.variants import NUMBER, SYMBOL

PERSONAL = "@"  # Starts every clue that could name a person. The starter keeps none of these.
LINK, HANDLE = "[link]", "[handle]"  # The stems of all links, and of all handles and mailboxes.

_LINK_START = re.compile(r"^(?:https?://)?(?:www\.)?")
_HOST_WORDS = re.compile("[a-z]{3,}")
# Parameters that say how a link was shared, and not what it leads to.
_TRACKING = re.compile(
    r"(?:utm_\w+|\w*clid|igsh\w*|share_\w+|is_from\w*|sender_device|feature|mibextid|si|single|_[rt])"
    r"(?:=|$)"
)
# These only set up the player on a few sites. Elsewhere they can name the page, so they are kept.
_PLAYER = re.compile(r"(?:t|s|pp|app|start|list|index|ab_channel)=")
_PLAYER_PAGES = ("youtube.com/watch", "youtube.com/shorts/", "youtu.be/", "x.com/", "twitter.com/")
# The parts of a link that credit whoever shared it with each sign-up.
_REFERRAL = re.compile(
    r"[?&#](?:r|i|u|rid|uid|user_?id|start(?:app)?|(?:partner|promo|sponsor|share)_?(?:id|code)?"
    r"|ref(?!_src|resh|erence|s?=(?:\w+\.|master|main))\w*|invit\w+|aff\w*)[=\d]"
    r"|/(?:ref|refer|referral|aff|invited|register|signup|sign-up)\b"
)
_SHORTENERS = {
    "bit.ly", "tinyurl.com", "goo.gl", "cutt.ly", "is.gd", "ow.ly", "rb.gy", "shorturl.at",
    "clck.ru", "vk.cc", "t.ly", "tiny.cc", "s.id", "t.cn", "rebrand.ly", "linktr.ee",
}  # fmt: skip
_TELEGRAM_HOSTS = {"t.me", "telegram.me"}
# Letters that keyboards, or neighbouring languages, use for one another.
_SPELLINGS = str.maketrans("ıіыєэґيكى", "iииеегیکی", "\u200c\u200dـ")

UNACCENTED: Memo[int, str] = Memo(
    lambda code: fold(unicodedata.normalize("NFD", chr(code))).translate(_SPELLINGS)
)

TermClues = tuple[str, list[str], str, str, str]
"""A term's name as shown to people, its clues (first the one for the whole term), the stem by which
it pairs with its neighbours, its script, and its share of the variant key (see variants.py)."""


@lru_cache(maxsize=4096)
def script(letter: str) -> str:
    """The first word of a letter's Unicode name, such as LATIN, CYRILLIC or CJK."""
    return unicodedata.name(letter, "").partition(" ")[0]


def _word(word: str) -> TermClues:
    """A word's first and last letters stand in for a stemmer, which works in any language."""
    bare = word if word.isascii() else word.translate(UNACCENTED)
    stem = bare[:5]
    clues = [word, f"<{stem}", f"{bare[-3:]}>"] if len(bare) > 3 else [word]
    return word, clues, stem, script(word[0]), bare


def _unspaced(run: str) -> TermClues:
    """Where no spaces mark the words, each character is a clue, and so is each two in a row."""
    return run, [*map(add, run, run[1:]), *run], run[-1], script(run[0]), run


def _number(digits: str) -> TermClues:
    """Only a number's length and its trailing zeros are clues, so no phone number is one."""
    size, zeros = f"n:{min(len(digits), 12)}", len(digits) - len(digits.rstrip("0"))
    return digits, [size, f"{size}:{min(zeros, 3)}"], size, "", NUMBER + digits


def _symbol(symbol: str) -> TermClues:
    key = "" if symbol in "+%#?!" else SYMBOL + symbol
    return symbol, [f"e:{symbol}"], symbol if symbol in "$€£₽₴+%" else "", "", key


def _handle(handle: str) -> TermClues:
    kind = "mailbox" if handle[0] != "@" else "bot" if handle.endswith("bot") else "person"
    return handle, [PERSONAL + handle, HANDLE, f"[{kind}]"], HANDLE, "", handle


def _link(link: str) -> TermClues:
    link = _LINK_START.sub("", link)
    host, *path = link.split("/")
    host = host.partition("?")[0]
    name, _, ending = host.rpartition(".")
    clues = [f"host:{host}", f"tld:{ending}", LINK]
    clues += [f"<{word[:5]}" for word in _HOST_WORDS.findall(name)]
    if _REFERRAL.search(link, len(host)):
        clues.append("link:referral")
    if host in _SHORTENERS:
        clues.append("link:short")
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
    address, mark, fragment = link.rstrip(f"{PUNCTUATION}!?").removeprefix("m.").partition("#")
    page, _, query = address.partition("?")
    kept = sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    if page.startswith(_PLAYER_PAGES):
        kept = [pair for pair in kept if not _PLAYER.match(pair)]
    return f"{page.rstrip('/')}?{'&'.join(kept)}".removesuffix("?") + mark + fragment


CLUES_OF = {
    "handle": _handle,
    "link": _link,
    "unspaced": _unspaced,
    "word": _word,
    "number": _number,
    "symbol": _symbol,
}


def named_terms(token: str) -> Iterator[tuple[str, list[str]]]:
    """The name and clues of each term in a token. Unspaced text is named by twos of characters."""
    for kind, term in terms(fold(token)):
        if kind == "unspaced":
            twos = (term[start : start + 2] for start in range(len(term)))
            yield from ((two, [two, two[0]]) for two in twos)
        else:
            yield CLUES_OF[kind](term)[:2]
