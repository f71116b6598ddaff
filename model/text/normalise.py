"""Undoing disguises, so that what reads the same is the same. Honest text is left as it is."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from model.text.lookalikes import STYLED, unmix
from model.text.odd_letters import respell

MAX_TEXT = 40_000
"""Characters that are read: Telegram's longest message has 32,768, and its links come on top."""

# The combining marks that belong to no script in particular, unlike Arabic or Indic vowels.
_MARK = (
    "[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20e2\u20e4-\u20f0\ufe20-\ufe2f]"
)
_MARKS = re.compile(f"{_MARK}+")
# Marks are a disguise when four are close together, or one strikes out or underlines a letter.
_OVERLAID = re.compile(f"[\u0332-\u0337](?:.?{_MARK}){{,3}}|{_MARK}(?:.?{_MARK}){{3}}")
# No script stacks this many marks, and NFKC takes quadratic time over a pile of them.
_PILED = regex.compile(r"[\p{M}\p{Grapheme_Extend}]{8,}")
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# U+FDFA and U+FDFB are visible, but are dropped too: NFKC spells them out in up to 18 letters.
_UNSEEN = r"[\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\uFDFA\uFDFB]"
_JOINING = r"[[\p{L}\p{M}]&&[\u0600-\u0dff]]"  # Arabic and Indic spelling needs joiners.
_INVISIBLE = regex.compile(rf"{_UNSEEN}(?<!{_JOINING}[\u200c\u200d]){_UNSEEN}*", regex.V1)
_TYPOGRAPHY = r"[\xad\p{Bidi_Control}]"  # Editors add these, so they are no sign of a disguise.
_HIDDEN = regex.compile(
    rf"(?<=[\p{{Latin}}\p{{Cyrillic}}\p{{Han}}])[{_UNSEEN}--{_TYPOGRAPHY}]++(?=\w)", regex.V1
)
_STYLED = re.compile(
    f"[\U0001d400-\U0001d7cbⒶ-ⓩ\U0001f130-\U0001f149{''.join(map(chr, STYLED))}]{{3,}}"
)

_LETTER = r"[^\W\d_]"
_SIGN, _GAP = r"[^\W_]", r"([ .\-_*·•/|+~][ .\-_*·•/|+~]?)"
_SPACED = re.compile(rf"(?<!{_SIGN}){_SIGN}{_GAP}{_SIGN}(?:\1{_SIGN}){{2,}}(?!{_SIGN})")
_HAN, _BAR = "[一-丧丩-鿿]", "[|丨¦‖│┃]"  # 丨 is a Han character, but is used as a bar.
_CUT = re.compile(f"(?<={_HAN}){_BAR}(?={_HAN})")
# Honest lists part whole words, so only a single character between two bars is a disguise.
_SPLIT = re.compile(f"{_BAR}(?<={_HAN}.){_HAN}{_BAR}{_HAN}")
_ALONE = r"(?<![\w/=.@#-])"  # Not part of a link, a handle or a name in code.
_WITH_DIGITS = re.compile(rf"{_ALONE}(?!\d+[kmкр]?\b)(?:{_LETTER}|[013-7](?!\d\d)){{2,20}}(?!\w)")
_INNER_DIGITS = re.compile("(?<=[a-zа-я])[013-7]{1,2}(?=[a-zа-я])", re.IGNORECASE)
# Names such as log4j or md5sum have digits in one place, and never a lone zero or Cyrillic letters.
_UNLIKE_A_NAME = re.compile(r"\d\D+\d|(?<!\d)0|[а-я]", re.IGNORECASE)
_TOO_MANY_NAMES = 5  # An honest message seldom holds this many different names of that kind.
_HEXADECIMAL = re.compile("[0-9a-fx]+", re.IGNORECASE)
_CYRILLIC = re.compile("[а-я]", re.IGNORECASE)
_DIGITS_AS_LATIN = str.maketrans("0134567", "oieasbt")
_DIGITS_AS_CYRILLIC = str.maketrans("0134567", "оізчсбт")

# Every disguise has a rare character, mixes alphabets, or puts digits or gaps between letters.
# Little honest text does, so most skips the steps below. Four searches are quicker than one.
_RARE = re.compile(
    "[^\0-\xac\xae-\u024f\u0400-\u045f\u0490\u0491\u0620-\u064a\u0671-\u06d3\u2010-\u2027"
    "\u2600-\u27bf\u3001-\u3020\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uff01-\uff20\U0001f300-\U0001faff]"
)
_MIXED = re.compile("[a-zA-Z](?:[Ѐ-џ]|(?<=[Ѐ-џ].))")
_DIGIT, _GAPS = re.compile("[013-7][a-zA-ZЀ-џ]"), re.compile(rf"{_GAP}{_SIGN}\1{_SIGN}\1")


class Normalised(NamedTuple):
    """A text as it reads, how often each disguise was met, and its end past `MAX_TEXT`."""

    text: str
    disguises: dict[str, int]
    skipped: str


@lru_cache(maxsize=8)  # The same text is scored, hashed and sketched in turn.
def normalise(text: str) -> Normalised:
    """Take off styled and look-alike letters, invisible characters, marks, spacing and digits.

    >>> normalise("𝐅𝐫𝐞𝐞 m0n3y h e r e")[:2]
    ('Free money here', {'styled': 1, 'spaced': 1, 'digits': 2})
    """
    disguises = {}
    text, skipped = text[:MAX_TEXT], text[MAX_TEXT:].encode(errors="ignore").decode()
    unusual = not text.isascii() and (_RARE.search(text) or _MIXED.search(text))
    suspect = unusual or _DIGIT.search(text) or _GAPS.search(text)
    if suspect and not text.isascii():
        text, disguises["invisible"] = _reveal(text)
        text, disguises["marks"] = _unmark(text)
        disguises["styled"] = len(_STYLED.findall(text))
        if disguises["styled"]:  # NFKC undoes the rest, but not small capitals or boxed letters.
            text = text.translate(STYLED)
    text = _compose(text)
    if not text.isascii():
        text, disguises["odd"] = respell(text)
        text, disguises["split"] = _rejoin(text)
    if suspect:
        text, disguises["spaced"] = _close_up(text)
        text, disguises["lookalikes"] = unmix(text)
        text, disguises["digits"] = _spell_out(text)
    return Normalised(text, {name: met for name, met in disguises.items() if met}, skipped)


def fold(text: str) -> str:
    """Drop case, and the marks that do not make a letter of their own."""
    return text.lower() if text.isascii() else _MARKS.sub("", text.casefold())


def _compose(text: str) -> str:
    """Apply NFKC. It spells some signs out, so they are dropped if the text would get too long."""
    composed = unicodedata.normalize("NFKC", text)
    if len(composed) <= MAX_TEXT:
        return composed
    swelling = {ord(sign): None for sign in set(text) if unicodedata.normalize("NFKC", sign)[1:]}
    return unicodedata.normalize("NFKC", text.translate(swelling))


def _reveal(text: str) -> tuple[str, int]:
    text = text.encode(errors="ignore").decode()  # Drop lone surrogates, as storing a text does.
    if " " not in text:  # Then blank fillers stand for the spaces.
        text = _BLANKS.sub(" ", text)
    visible, removed = _INVISIBLE.subn("", text)
    return visible, len(_HIDDEN.findall(text)) if removed else 0


def _unmark(text: str) -> tuple[str, int]:
    """Accents are a disguise only when they sit on letter after letter, or in piles."""
    overlaid = len(_OVERLAID.findall(text))
    return _PILED.sub("", _MARKS.sub("", text) if overlaid else text), overlaid


def _close_up(text: str) -> tuple[str, int]:
    """Once four letters are set apart, join whatever else is set apart in the same way."""
    found = next((run for run in _SPACED.finditer(text) if _spells_a_word(run[0])), None)
    if not found:
        return text, 0
    gap, one = found[1], r"\S" if " " in found[1] else _SIGN
    runs = rf"(?<!{one}){one}(?:{re.escape(gap)}{one})+(?!{one})"
    closed = re.sub(runs, lambda run: run[0][:: len(gap) + 1], text)
    return closed, round((len(text) - len(closed)) / len(gap) / 4)  # About the number of words.


def _rejoin(text: str) -> tuple[str, int]:
    """Once bars cut a Han word apart, take out all that stand between characters."""
    if not _SPLIT.search(text):
        return text, 0
    joined, cuts = _CUT.subn("", text)
    return joined, (cuts + 1) // 2  # About the number of words.


def _spells_a_word(run: str) -> bool:
    """A digit counts as half a letter, so that sums and version numbers are not joined up."""
    letters = sum(map(str.isalpha, run))
    return letters > 0 and letters + sum(map(str.isdigit, run)) / 2 >= 4


def _spell_out(text: str) -> tuple[str, int]:
    """Read digits as letters if they twice stand inside words, unless those words may be names."""
    if not _INNER_DIGITS.search(text):
        return text, 0
    words = [word for word in _WITH_DIGITS.findall(text) if not _HEXADECIMAL.fullmatch(word)]
    words = [word for word in words if len(word) > 3 and _INNER_DIGITS.search(word)]
    inner = len(_INNER_DIGITS.findall(" ".join(words)))
    only_names = len(set(words)) < _TOO_MANY_NAMES and not any(map(_UNLIKE_A_NAME.search, words))
    return (text, 0) if inner < 2 or only_names else (_WITH_DIGITS.sub(_as_letters, text), inner)


def _as_letters(word: re.Match[str]) -> str:
    return word[0].translate(_DIGITS_AS_CYRILLIC if _CYRILLIC.search(word[0]) else _DIGITS_AS_LATIN)
