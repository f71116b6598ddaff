"""Undoing disguises, so that what reads the same is the same."""

import re
import unicodedata

import regex

# A whole Telegram message, and room for the links and buttons that are appended to it.
_HEAD, _TAIL = 4096, 1024

_UNSEEN = regex.compile(
    r"[\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\uFDFA\uFDFB]+"  # The last two expand 18-fold.
)
# No script stacks this many marks, and NFKC takes quadratic time over a pile of them.
_PILED_MARKS = regex.compile(r"[\p{M}\p{Grapheme_Extend}]{8,}")
_LONGEST_SAFE_PILE = 256

_LATIN, _CYRILLIC = "aeopcyxkmthbi", "аеорсухкмтнві"
_GREEK, _GREEK_AS_LATIN = "αεορκτιυχ", "aeopktiyx"
_TO_LATIN = str.maketrans(_CYRILLIC + _GREEK, _LATIN + _GREEK_AS_LATIN)
_TO_CYRILLIC = str.maketrans(_LATIN, _CYRILLIC)
_MIXED = re.compile("[a-z][α-ωа-яі]|[α-ωа-яі][a-z]|[α-ω][а-я]|[а-я][α-ω]")
_CYRILLIC_LETTER = re.compile("[а-яёіїєґ]")


def excerpt(text: str) -> tuple[str, str]:
    """Split a text into what is read, in plain letters, and the middle of an overlong one.

    >>> excerpt("𝐅𝐫\\u200b𝐞𝐞")
    ('Free', '')
    """
    if not text.isascii():
        text = _UNSEEN.sub("", text)
    skipped = text[_HEAD:-_TAIL]
    if skipped:
        text = f"{text[:_HEAD]} {text[-_TAIL:]}"
    if len(text) > _LONGEST_SAFE_PILE:
        text = _PILED_MARKS.sub("", text)
    return unicodedata.normalize("NFKC", text), skipped


def fold(token: str) -> str:
    """Fold case, and put a token that mixes alphabets into one.

    >>> fold("Bitсоin")  # With two Cyrillic letters.
    'bitcoin'
    """
    token = token.casefold()
    if token.isascii() or not _MIXED.search(token):
        return token
    latin = skeleton(token)
    return latin.translate(_TO_CYRILLIC) if _CYRILLIC_LETTER.search(latin) else latin


def skeleton(folded: str) -> str:
    """Write every look-alike letter in Latin. For comparing, not for reading."""
    return folded.translate(_TO_LATIN)
