"""The members whom a message mentions. Spammers mention many, often unseen, to alert them."""

import re
from typing import NamedTuple

import regex

from bot.reading.message import Message, display_name

_HANDLE = re.compile(r"(?<![\w/.])@\w{4,32}", re.ASCII)
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]")


class Mentions(NamedTuple):
    people: int
    hidden: int  # those on text that cannot be seen


def mentions_in(message: Message) -> Mentions:
    raw = message.raw
    text = raw.get("text") or raw.get("caption") or ""
    people: set[object] = set(_HANDLE.findall(text.lower())) if "@" in text else set()
    hidden = 0
    for entity in raw.get("entities") or raw.get("caption_entities") or ():
        user, url = entity.get("user"), entity.get("url", "")
        if user or url.startswith("tg://user"):
            people.add(user["id"] if user else url)
            start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
            shown = text.encode("utf-16-le", "replace")[start:end].decode("utf-16-le", "replace")
            # An honest mention shows the member's name, and some members have a blank one.
            has_blank_name = user and not _VISIBLE.search(display_name(user))
            hidden += not (_VISIBLE.search(shown) or has_blank_name)
    return Mentions(len(people), hidden)
