"""Turns a text into a message in one language, keeping what people wrote as mere text."""

import gettext
import html
import re
from functools import cache
from pathlib import Path

from bot.base.clock import DAY, HOUR, MINUTE
from bot.views import texts

LOCALES = Path(__file__).parent / "locales"
DEFAULT = "en"
NAMES = {"en": "English", "ru": "Русский", "es": "Español", "zh": "中文"}


class Html(str):
    """Markup that is safe to send as it is."""


class Language:
    def __init__(self, code: str) -> None:
        self._catalogue = gettext.translation("spambadge", LOCALES, [code], fallback=True)
        marks = {",": texts.THOUSANDS_SEPARATOR, ".": texts.DECIMAL_MARK}
        self._marks = str.maketrans({english: self.say(text) for english, text in marks.items()})

    def say(self, text: str, /, **values: object) -> Html:
        """The text translated, with its values filled in and escaped."""
        filled = {name: self._write(value) for name, value in values.items()}
        return Html(self._catalogue.gettext(text).format_map(filled))

    def number(self, value: float, form: str = ",") -> str:
        """A number in one of `format`'s forms, with this language's marks."""
        return format(value, form).translate(self._marks)

    def ago(self, seconds: float) -> Html:
        units = ((DAY, texts.DAYS_AGO), (HOUR, texts.HOURS_AGO), (MINUTE, texts.MINUTES_AGO))
        for unit, text in units:
            if seconds >= unit:
                return self.say(text, count=int(seconds // unit))
        return self.say(texts.JUST_NOW)

    def _write(self, value: object) -> str:
        if isinstance(value, int):
            return self.number(value)
        return value if isinstance(value, Html) else html.escape(str(value), quote=False)


@cache
def language(code: str) -> Language:
    return Language(code)


def supported(code: str | None, otherwise: str = DEFAULT) -> str:
    """The language that serves a user's `language_code`, such as "zh-hans"."""
    base = (code or "").partition("-")[0].lower()
    return base if base in NAMES else otherwise


def without_markup(markup: str) -> str:
    """A message as bare text, for buttons, pop-ups and the terminal."""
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
