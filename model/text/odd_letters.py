"""Words spelled with whatever looks like each letter, as fancy-text generators write them."""

import unicodedata

import regex

from model.text.lookalikes import AS_LATIN
from model.text.memo import Memo

_SIGNS = "£€¢¥§®©†"
_WORD = regex.compile(rf"[\p{{Latin}}\p{{Greek}}{_SIGNS}]{{2,}}")
_ODD = rf"[[\p{{Latin}}\p{{Greek}}{_SIGNS}]--[a-zA-Z]]"
_THREE_IN_A_ROW = regex.compile(rf"{_ODD}{{3}}", regex.V1)
_ACCENTED = regex.compile(r"[\p{Latin}--[a-zA-Z]]", regex.V1)  # Formulas have Greek, but none.
_GREEK = regex.compile(r"\p{Greek}+")
# No language puts these among Latin letters, or changes to capitals within an accented word.
_OUT_OF_PLACE = regex.compile(
    rf"[\p{{Greek}}{_SIGNS}].*\p{{L}}|\p{{L}}.*\p{{Greek}}|\p{{Ll}}\p{{Lu}}"
)
_MOST_HONEST = 4  # Different letters in a word without a plain one, as in Polish "żółć".
# The letters that neither Unicode's names nor its confusables tell.
_SHAPES = str.maketrans(f"{_SIGNS}ßðÐþÞŋŊΔΛδΞΣΠπΘθΩΦΨ", "eecysrctbddppnnaadeennoooow")
_NAMED_AFTER = regex.compile(r"LATIN \w+ LETTER (?:\w+ )?(\w)(?: WITH .*)?")


def respell(text: str) -> tuple[str, int]:
    """Once a word is clearly written in odd letters, read all words as plain ones, and count them.

    >>> respell("ƒŔ££ ĆØΐŇŞ for ¥ØỮ")
    ('free coins for you', 3)
    """
    if not _THREE_IN_A_ROW.search(text) or not any(map(_is_odd, _WORD.findall(text))):
        return text, 0
    words = (word for word in _WORD.findall(text) if not (word.isascii() or _GREEK.fullmatch(word)))
    plain = {word: word.translate(_PLAIN) for word in words}
    return _WORD.sub(lambda word: plain.get(word[0], word[0]), text), len(plain)


def _is_odd(word: str) -> bool:
    if not (_THREE_IN_A_ROW.search(word) and _ACCENTED.search(word)):
        return False
    unplain = sum(not letter.isascii() for letter in word)
    if unplain == len(word) and len(set(word.lower())) > _MOST_HONEST:
        return True
    return 2 * unplain > len(word) and bool(_OUT_OF_PLACE.search(word[:100]))


def _plain(code: int) -> str:
    bare = unicodedata.normalize("NFD", chr(code))[0].translate(_SHAPES)
    named = _NAMED_AFTER.fullmatch(unicodedata.name(bare, ""))
    return (named[1] if named else bare.translate(AS_LATIN)).lower()


_PLAIN = Memo(_plain)
