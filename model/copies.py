"""Finding the other messages of one spam run."""

import re
from collections.abc import Iterable

from model.everyday import is_substantial
from model.normalise import fold, normalise
from model.values import Content, as_content

_COMPARED = 400  # Characters. A copy shows in its opening, and the search stays quick.
_OVERLAP = 0.6  # Of all the stems in two texts: one word in four may differ.

_VARIABLE = re.compile(r"https?://\S+|t\.me/\S+|@\w+")
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"
_LETTER = rf"[^\W\d{_UNSPACED}]"
# Two characters of a script without spaces, or the first five letters of a word.
_STEMS = re.compile(rf"(?=([{_UNSPACED}]{{2}})).|({_LETTER}{{1,5}}){_LETTER}*")


def near_copies(content: str | Content, others: Iterable[str | Content]) -> list[int]:
    """The indexes of those that share its media, or nearly all its words.

    Links, handles and sums may differ. Greetings and short texts have no copies.
    """
    content = as_content(content)
    media = set(content.media)
    stems = _stems(content.text) if is_substantial(content.text) else set()
    return [
        index
        for index, other in enumerate(map(as_content, others))
        if not media.isdisjoint(other.media) or (stems and _is_copy(stems, other.text))
    ]


def _is_copy(stems: set[tuple[str, str]], text: str) -> bool:
    other = _stems(text)
    return len(stems & other) >= _OVERLAP * len(stems | other) and is_substantial(text)


def _stems(text: str) -> set[tuple[str, str]]:
    plain = fold(normalise(text[: 4 * _COMPARED]).text[:_COMPARED])
    return set(_STEMS.findall(_VARIABLE.sub("", plain)))
