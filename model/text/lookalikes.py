"""Letters that pass for those of another alphabet."""

import re
import unicodedata
from string import ascii_letters

import regex
from confusable_homoglyphs.confusables import confusables_data

_STYLE = re.compile(r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE \w+ LATIN CAPITAL LETTER) (\w)")
STYLED = {
    code: found[1]
    for block in (0x260, 0x1D00, 0xA730, 0x1F150)
    for code in range(block, block + 128)
    if (found := _STYLE.fullmatch(unicodedata.name(chr(code), "")))
} | dict(zip(map(ord, "ᴦᴧᴨᴩɜ"), "ГЛПPЗ", strict=True))
"""The styled letters that NFKC does not know, for `str.translate`."""

# Unicode's confusables, and the letters that pass for one another only within a word.
AS_LATIN = {
    ord(twin): ord("I" if letter == "l" and twin.isupper() else letter)
    for letter in ascii_letters
    for entry in confusables_data[letter]
    if len(twin := entry["c"]) == 1 and twin.isalpha() and not twin.isascii()
} | str.maketrans("вкмнптβεηκμτχω", "bkmhntbenkutxw")
_AS_TWINS = str.maketrans("ABCEHIKMOPTXYaceiopxyï", "АВСЕНІКМОРТХУасеіорхуї")
_FROM_LATIN = _AS_TWINS | str.maketrans("Ubhkmnrtuë", "Иьнктпгтиё")
_AS_CYRILLIC = {
    code: _FROM_LATIN[latin]
    for code, latin in AS_LATIN.items()
    if latin in _FROM_LATIN and code not in range(0x400, 0x460)
} | (_FROM_LATIN | str.maketrans("ΓΔΛΠΦδλπφ", "ГДЛПФблпф"))

_ALPHABETS = r"\p{Greek}\p{Armenian}\p{Cherokee}\p{Coptic}\p{Lisu}ɑɡ"
_SEAM = regex.compile(  # Two letters of different alphabets, side by side.
    rf"[a-zA-Z][\p{{Cyrillic}}{_ALPHABETS}]|[\p{{Cyrillic}}{_ALPHABETS}][a-zA-Z]"
    rf"|\p{{Cyrillic}}[{_ALPHABETS}]|[{_ALPHABETS}]\p{{Cyrillic}}"
)
_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC = re.compile("[Ѐ-џҐґ]+")
_ONLY_CYRILLIC = re.compile("[бгджзийлфцчшщъыьэюяєБГДЖЗИЙЛПФЦЧШЩЫЭЮЯ]")
_ONLY_LATIN = re.compile("[dfgjlqsvwzDFGJLNQRSVWZ]")
# A Latin name with a Russian ending, as in "PDFку", mixes alphabets honestly.
_DECLINED = re.compile(f"(?=.*{_ONLY_LATIN.pattern})[a-zA-Z]{{3,}}[а-я]{{1,3}}")
_HONEST = str.maketrans("iI", "іІ")  # Ukrainians type a Latin i on keyboards that lack theirs.


def unmix(text: str) -> tuple[str, int]:
    """Put each word that mixes alphabets into one, and count the words that were disguised.

    >>> unmix("Frее bitсоin")  # With four Cyrillic letters.
    ('Free bitcoin', 2)
    """
    if text.isascii() or not _SEAM.search(text):
        return text, 0
    native = len(_ONLY_CYRILLIC.findall(text))
    cyrillic = native > len(_ONLY_LATIN.findall(text))
    words = {word for word in _WORD.findall(text) if not (native and _DECLINED.fullmatch(word))}
    fixed = {word: _unmixed(word, cyrillic) for word in words if word[2:] and _SEAM.search(word)}
    disguised = sum(new not in (word, word.translate(_HONEST)) for word, new in fixed.items())
    if disguised > 1:  # In a disguised text, other words may have had every letter replaced.
        fixed |= {word: _in_main_alphabet(word, cyrillic) for word in words - fixed.keys()}
    return _WORD.sub(lambda word: fixed.get(word[0], word[0]), text), disguised


def _unmixed(word: str, cyrillic: bool) -> str:
    """Spell a mixed word in the message's alphabet if its letters allow, or else in the other."""
    as_latin = word.translate(AS_LATIN)
    as_cyrillic = word.translate(_AS_CYRILLIC)
    if _CYRILLIC.fullmatch(as_cyrillic) and (cyrillic or not as_latin.isascii()):
        return as_cyrillic
    return word if _SEAM.search(as_latin) else as_latin


def _in_main_alphabet(word: str, cyrillic: bool) -> str:
    twin = word.translate(_AS_TWINS if cyrillic else AS_LATIN)
    return twin if (_CYRILLIC.fullmatch(twin) if cyrillic else twin.isascii()) else word
