"""A profile as content for the filter, and without what any owner of a channel puts into one."""

import re
from collections.abc import Callable

from model import Content, addresses

PROFILE = "kind:profile"

_POINTERS = re.compile(
    r"(?:\b(?:join|see|check out|follow|subscribe to|on|in) )?"
    r"\bmy (?:tg |telegram )?(?:channel|blog)"
    r"|\bsubscribe\b|\b(?:мой|моём|моем|мій|моєму) (?:тг.?|телеграм.?)?(?:канал|блог)\w*"
    r"|\bп[оі]дпи(?:сыв|ш|су)\w+|\b(?:mi|meu) canal\b|我的(?:频道|頻道|博客)|[→➡👉👇⬇]\ufe0f?",
    re.IGNORECASE,
)


def profile_content(text: str) -> Content:
    return Content(text, signals=(PROFILE,))


def without_pointers(text: str, is_known_spam: Callable[[str], bool]) -> str:
    """In a message, "see my channel" and a link are signs of spam. In a bio they are usual.

    >>> without_pointers("I draw birds. Join my channel 👉 t.me/finches", lambda address: False)
    'I draw birds.'
    """
    kept = []
    for word in _POINTERS.sub(" ", text).split():
        for address in addresses(word):
            if not is_known_spam(address):
                word = re.sub(re.escape(address), "", word, flags=re.IGNORECASE)
        kept.append(word)
    return " ".join(filter(None, kept))
