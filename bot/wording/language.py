"""Turns a text into a message in one language, keeping what people wrote as mere text."""

import gettext
import html
import re
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
NAMES = {"en": "English", "ru": "Русский", "es": "Español", "zh": "中文"}


class Html(str):
    """Markup that is safe to send as it is."""


class Language:
    def __init__(self, code: str) -> None:
        self._catalogue = gettext.translation("spambadge", LOCALES, [code], fallback=True)

    def say(self, text: str, /, **values: object) -> Html:
        """The text translated, with its values filled in and escaped."""
        filled = {name: _escape(value) for name, value in values.items()}
        return Html(self._catalogue.gettext(text).format_map(filled))


def _escape(value: object) -> str:
    if isinstance(value, Html):
        return value
    return f"{value:,}" if isinstance(value, int) else html.escape(str(value), quote=False)


@cache
def language(code: str) -> Language:
    return Language(code)


def supported(code: str | None) -> str:
    """The language that serves a user's `language_code`, such as "zh-hans"."""
    base = (code or "").partition("-")[0].lower()
    return base if base in NAMES else "en"


def plain(markup: str) -> str:
    """A message without its markup, for buttons, pop-ups and the terminal."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def clip(text: str, limit: int) -> str:
    """Shorten a text to a limit in UTF-16 units, the stricter way that Telegram may count."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def percent(probability: float) -> str:
    """A probability that never claims certainty."""
    return f"{min(max(probability, 0.01), 0.99):.0%}"
