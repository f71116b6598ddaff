"""The clues within one token: a run of text between spaces."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

import regex

PERSONAL = "@"
"""Starts every clue that could name a person. The starter keeps none of these."""

Part = tuple[str, list[str]]
"""A name that a person recognises, and its clues. The first clue is the part as a whole."""

_GRAM = 4
_MOST_STAND_INS = 20_000  # More characters than all living languages use.
_PARTS = regex.compile(
    r"""(?P<mailbox>(?<![\w.+-])[\w.+-]{1,64}+@[\w-]{1,63}+\.[\w.-]+)
      | (?P<mention>@\w{3,})
      | (?P<link>(?:https?://|(?<![\w.-]))(?:www\.)?
            (?P<host>(?:[a-z0-9-]{1,63}+\.){1,6}[a-z]{2,12})\b(?P<path>/[!-~]*)?)
      | (?P<han>\p{Han}+)
      | (?P<word>[[\p{L}\p{M}]--\p{Han}]+)
      | (?P<number>\d+)
      | (?P<symbol>[\p{So}\p{Sc}])""",
    regex.VERBOSE | regex.V1,
)
# Most tokens are one word and some punctuation. There are no Han characters below U+2E80.
_ALPHABETIC = re.compile("[^\u2e80-\U0010ffff]+")
_PUNCTUATION = ".,!?:;()\"'«»"
_TELEGRAM_HOSTS = {"t.me", "telegram.me"}


def parts(folded: str) -> list[Part]:
    """Split a folded token into words, links, numbers and the like.

    >>> parts("cash:$500")
    [('cash', ['w:cash', '<cas', 'cash', 'ash>']), ('$', ['e:$']), ('500', ['n:3'])]
    """
    bare = folded.strip(_PUNCTUATION)
    if bare.isalpha() and _ALPHABETIC.fullmatch(bare):
        return [_word(bare)]
    return [part for match in _PARTS.finditer(folded) for part in _parts(match)]


def _parts(match: regex.Match[str]) -> Iterator[Part]:
    found, kind = match[0], match.lastgroup
    if kind == "word":
        yield _word(found)
    elif kind == "han":
        for start, character in enumerate(found):
            pair = found[start : start + 2]
            yield pair, [f"w:{pair}", f"w:{character}"]
    elif kind == "link":
        yield _link(match["host"], match["path"] or "")
    elif kind == "number":
        yield found, [f"n:{min(len(found), 12)}"]
    elif kind == "symbol":
        yield found, [f"e:{found}"]
    else:
        yield found, [PERSONAL + found, f"[{kind}]"]


def _word(word: str) -> Part:
    edged = f"<{word}>"
    clues = ["w:" + word]
    for end in range(_GRAM, len(edged) + 1):
        clues.append(edged[end - _GRAM : end])
    return word, clues


def _link(host: str, path: str) -> Part:
    clues = [f"host:{host}", f"tld:{host.rpartition('.')[2]}", "[link]"]
    if host in _TELEGRAM_HOSTS and len(path) > 1:
        clues.append(f"{PERSONAL}@{path.split('/')[1]}")
    if path.startswith(("/+", "/joinchat")):
        clues.append("[invite]")
    return host, clues


def outline(token: str) -> str:
    """Replace each character by one that stands for its script and category.

    >>> outline("Ann42") == outline("Bob17") != outline("Аня17")
    True
    """
    return token.translate(_STAND_INS)


def shape(token: str) -> list[str]:
    """Describe the runs of character classes in a token or its outline, and the steps between.

    >>> shape("Hi")
    ['run:LATINLu1', 'run:LATINLl1', 'step: >LATINLu', 'step:LATINLu>LATINLl', 'step:LATINLl> ']
    """
    runs = [(_character_class(first), len(list(run))) for first, run in groupby(outline(token))]
    kinds = [" ", *[kind for kind, _ in runs], " "]
    return [
        *[f"run:{kind}{length.bit_length()}" for kind, length in runs],
        *[f"step:{first}>{second}" for first, second in pairwise(kinds)],
    ]


@lru_cache(maxsize=1024)
def _character_class(character: str) -> str:
    category = unicodedata.category(character)
    script = unicodedata.name(character, "").partition(" ")[0] if category[0] == "L" else ""
    return script + category


class _StandIns(dict[int, int]):
    """A table for `str.translate` that maps a character to the first one met of its class."""

    def __init__(self) -> None:
        self._first: dict[str, int] = {}

    def __missing__(self, code: int) -> int:
        if len(self) > _MOST_STAND_INS:
            self.clear()
        self[code] = first = self._first.setdefault(_character_class(chr(code)), code)
        return first


_STAND_INS = _StandIns()
