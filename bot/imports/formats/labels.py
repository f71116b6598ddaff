"""The ways that people write "spam" and "not spam"."""

import re
import unicodedata
from functools import lru_cache

# Words that mean the same in any column.
_SPAM = ["spam", "scam", "junk", "спам", "реклама", "垃圾", "垃圾短信", "垃圾信息", "广告"]
_HAM = ["ham", "not spam", "notspam", "non spam", "nonspam", "no spam", "kein spam", "normal"]
_HAM += ["legit", "legitimate", "ok", "не спам", "неспам", "норма"]
_HAM += ["正常", "正常短信", "正常信息", "非垃圾"]
_VERDICTS = dict.fromkeys(_SPAM, True) | dict.fromkeys(_HAM, False)
# Answers to the question that a column's name asks. Excel translates TRUE and FALSE.
_YES = ["true", "t", "истина", "істина", "wahr", "verdadero", "verdadeiro", "vrai", "doğru"]
_YES += ["yes", "y", "да", "так", "ja", "sí", "si", "sim", "oui", "evet", "是"]
_NO = ["false", "f", "ложь", "хибність", "falsch", "falso", "faux", "yanliş", "yanlış"]
_NO += ["no", "n", "нет", "ні", "nein", "não", "non", "hayır", "否"]
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_NUMBERS = {1.0: True, 0.0: False}
_VAGUE = {"ok", "normal", "норма", "正常"}  # a status or a priority says these too
_LONGEST = 20  # no label is longer, so a message is dismissed without a look

EXPECTED = "spam/ham, true/false, yes/no or 1/0"

# These match a column's name as `plain` writes it. Only a whole name makes a column the label,
# because "spam checked" asks another question than "spam".
_SPAM_WORD = "(spam|scam|junk|спам|垃圾)"
_HAM_WORD = "(ham|legit|legitimate|正常)"
_LABEL_WORD = "(labels?|class|verdict|метка|класс|мітка|etiqueta|标签|標籤)"
_NOT = "(not|non|no|isn ?t|не|kein|非)"
_IS = "(is ?|es |это )?"
_SPAM_NAME = re.compile(f"{_IS}({_SPAM_WORD}|{_LABEL_WORD})( {_LABEL_WORD})?")
_HAM_NAME = re.compile(f"{_IS}({_HAM_WORD}|{_NOT} ?{_SPAM_WORD})( {_LABEL_WORD})?")
_HINT_OF_HAM = re.compile(
    rf"\b({_HAM_WORD}|ok|normal|clean|safe|good|approved|allowed|spam ?(free|less)"
    rf"|({_NOT}|never|nicht|without|anti|un)( .*)?{_SPAM_WORD})\b"
)


def plain(name: str) -> str:
    """A label or a column's name without its case and punctuation.

    >>> plain(" Is_Spam? "), plain("GroupText"), plain("!spam")
    ('is spam', 'group text', 'not spam')
    """
    name = re.sub(r"^\s*[!~¬]", "not ", name)
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def is_label_name(name: str) -> bool:
    """Whether a column's name says that it holds labels."""
    return bool(_SPAM_NAME.fullmatch(plain(name))) or means_ham(name)


def means_ham(name: str) -> bool:
    """Whether a yes under this name means ham."""
    return bool(_HAM_NAME.fullmatch(plain(name)))


def is_unclear_name(name: str) -> bool:
    """Whether a yes under this name could mean either spam or ham, as under "spam or ham"."""
    return bool(_HINT_OF_HAM.search(plain(name))) and not means_ham(name)


def is_vague(cell: str) -> bool:
    """Whether a word for ham also answers other questions."""
    return _word(cell) in _VAGUE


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


def parse_number(cell: str) -> float | None:
    """A number with a decimal point or a decimal comma."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


@lru_cache(maxsize=256)
def _parse(cell: str, yes_is_spam: bool) -> bool | None:
    word = _word(cell)
    if word in _VERDICTS:
        return _VERDICTS[word]
    number = parse_number(cell)
    answer = _ANSWERS.get(word) if number is None else _NUMBERS.get(number)
    return None if answer is None else answer == yes_is_spam


def _word(cell: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", cell).casefold()).strip(" .")
