"""Ways of hiding a scam from a filter, for measuring how many it still catches."""

import re
from string import ascii_letters

_LATIN, _CYRILLIC = "aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ"
_SWAPPED = str.maketrans(_LATIN + _CYRILLIC, _CYRILLIC + _LATIN)
_GREEK = str.maketrans("aoiAEOTаоАЕОТ", "αοιΑΕΟΤαοΑΕΟΤ")
_BOLD = {ord(letter): 0x1D400 + (place + 26) % 52 for place, letter in enumerate(ascii_letters)}
_DIGITS = str.maketrans("oeiasозчб", "031450346")
_LETTER = re.compile(r"[^\W\d_]")
_ADDRESS = re.compile(r"://|@|\w\.\w")


def _in_words(change):
    """Change each word, but leave links and handles working."""
    return lambda text: re.sub(
        r"\S+", lambda word: word[0] if _ADDRESS.search(word[0]) else change(word[0]), text
    )


DISGUISES = {
    "Latin and Cyrillic look-alikes": _in_words(lambda word: word.translate(_SWAPPED)),
    "Greek look-alikes": _in_words(lambda word: word.translate(_GREEK)),
    "styled alphabet": _in_words(lambda word: word.translate(_BOLD)),
    "invisible characters": _in_words("\u200b".join),
    "filler characters": lambda text: text.replace(" ", "\u3164"),
    "struck through": _in_words(lambda word: _LETTER.sub("\\g<0>\u0336", word)),
    "accents": _in_words(lambda word: _LETTER.sub("\\g<0>\u0301", word)),
    "spaced letters": _in_words(lambda word: " ".join(word) + " "),
    "spaced letters, no gap between words": _in_words(" ".join),
    "dotted letters": _in_words(lambda word: re.sub(r"(?<=\w)(?=\w)", ".", word)),
    "digits for letters": _in_words(lambda word: word.translate(_DIGITS)),
}


def pad(text, talk, chance, words=30):
    """Put that many words of whole ordinary messages before the text, after it, or around it."""
    padding = []
    while len(padding) < words:
        padding += chance.choice(talk).split()
    before = chance.choice((0, words // 2, words))
    return " ".join([*padding[:before], text, *padding[before:words]])
