"""The ways that people write "spam" and "not spam"."""

import re
import unicodedata
from functools import lru_cache

# Words that mean the same in any column.
_VERDICTS = {
    **dict.fromkeys(["spam", "scam", "junk", "спам", "垃圾"], True),
    **dict.fromkeys(["ham", "not spam", "non spam", "nonspam", "no spam", "normal"], False),
    **dict.fromkeys(["legit", "legitimate", "ok", "не спам", "正常"], False),
}
# Answers to the question that a column's name asks. Excel translates TRUE and FALSE.
_ANSWERS = {
    **dict.fromkeys(["true", "yes", "y", "да", "истина", "wahr", "verdadero", "vrai", "是"], True),
    **dict.fromkeys(["false", "no", "n", "нет", "ложь", "falsch", "falso", "faux", "否"], False),
}
_NUMBERS = {1.0: True, 0.0: False}
_LONGEST = 20  # no label is longer, so a message is dismissed without a look

EXPECTED = "spam/ham, true/false, yes/no or 1/0"


def plain(name: str) -> str:
    """A label or a column's name without its case and punctuation.

    >>> plain(" Is_Spam? "), plain("GroupText")
    ('is spam', 'group text')
    """
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def is_verdict(cell: str) -> bool:
    """Whether a cell is a label whatever its column is called."""
    return len(cell) <= _LONGEST and _word(cell) in _VERDICTS


def parse_label(cell: str, *, yes_is_spam: bool = True) -> bool | None:
    """True for spam, False for ham, None for what is no label.

    >>> [parse_label(cell) for cell in ("SPAM", "Not spam", "1.0", "no", "2")]
    [True, False, True, False, None]
    """
    cell = cell.strip()
    return _parse(cell, yes_is_spam) if len(cell) <= _LONGEST else None


@lru_cache(maxsize=256)
def _parse(cell: str, yes_is_spam: bool) -> bool | None:
    word = _word(cell)
    if word in _VERDICTS:
        return _VERDICTS[word]
    try:
        answer = _NUMBERS.get(float(cell))
    except ValueError:
        answer = _ANSWERS.get(word)
    return None if answer is None else answer == yes_is_spam


def _word(cell: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", cell).casefold()).strip(" .")
