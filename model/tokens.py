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
# Below this code point there are no Han characters, so letters alone make one word.
_ALPHABETIC = re.compile("[^\u2e80-\U0010ffff]+")
_TELEGRAM_HOSTS = {"t.me", "telegram.me"}


def parts(folded: str) -> list[Part]:
    """Split a folded token into words, links, numbers and the like.

    >>> parts("cash:$500")
    [('cash', ['w:cash', '<cas', 'cash', 'ash>']), ('$', ['e:$']), ('500', ['n:3'])]
    """
    if folded.isalpha() and _ALPHABETIC.fullmatch(folded):
        return [_word(folded)]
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
    return word, [f"w:{word}", *[edged[at : at + _GRAM] for at in range(len(edged) - _GRAM + 1)]]


def _link(host: str, path: str) -> Part:
    clues = [f"host:{host}", f"tld:{host.rpartition('.')[2]}", "[link]"]
    if host in _TELEGRAM_HOSTS and len(path) > 1:
        clues.append(f"{PERSONAL}@{path.split('/')[1]}")
    if path.startswith(("/+", "/joinchat")):
        clues.append("[invite]")
    return host, clues


def shape(token: str) -> list[str]:
    """Describe a token's runs of character classes, and the steps between them.

    >>> shape("Hi")
    ['run:LATINLu1', 'run:LATINLl1', 'step: >LATINLu', 'step:LATINLu>LATINLl', 'step:LATINLl> ']
    """
    runs = [(kind, len(list(run))) for kind, run in groupby(map(_character_class, token))]
    kinds = [" ", *[kind for kind, _ in runs], " "]
    return [
        *[f"run:{kind}{length.bit_length()}" for kind, length in runs],
        *[f"step:{first}>{second}" for first, second in pairwise(kinds)],
    ]


@lru_cache(maxsize=8192)
def _character_class(character: str) -> str:
    category = unicodedata.category(character)
    script = unicodedata.name(character, "").partition(" ")[0] if category[0] == "L" else ""
    return script + category
