"""Counting words as people write them, so that `SpamFilter.word` can be asked about any.

A plain word is a clue, and so has counts. `731`, `e-mail` or a link's full address is not: it is
scored by its terms. Such a word is counted under an id of its own, which no score uses.
"""

from collections.abc import Iterable, Iterator

from model.text.memo import Memo
from model.text.normalise import fold, normalise
from model.text.terms import CLUES_OF
from model.text.tokenizer import ALPHANUMERIC, COMPOUND, UNSPACED, is_one_word, terms
from model.text.tokens import Token, ids_of

_LONGEST_RUN = 4  # Characters of an unspaced script. Nearly every Chinese word is this short.
_PUNCTUATION = ".,:;!?…()[]\"'«»“”。、"


def word_ids(tokens: Iterable[Token]) -> list[int]:
    """The ids of a message's words that are not clues."""
    return sorted({word for token in tokens for word in _WORD_IDS[token.text]})


def _ids_in(token: str) -> tuple[int, ...]:
    if is_one_word(token) or is_one_word(spelling := _spelling(token)):
        return ()
    return tuple(ids_of([f"word:{word}" for word in _words(spelling)]))


_WORD_IDS = Memo(_ids_in)


def lookup_ids(word: str) -> list[int]:
    """The ids that each message with this word has. There are none if the text is not one word."""
    text = normalise(word).text.strip()
    spelling = _spelling(text)
    found = terms(spelling)
    if not found or len(text.split()) > 1:
        return []
    kind, term = found[0]
    name, clues, _, _, destination = CLUES_OF[kind](term)
    if kind == "link" and len(found) == 1:
        names = clues[:1] if destination == name else [f"word:{destination}"]
    elif name == spelling and kind != "number" and (kind != "unspaced" or len(name) < 3):
        names = clues[:1]
    elif not UNSPACED.search(spelling):
        names = [f"word:{spelling}"]
    else:
        names = [f"word:{run}" for run in _runs(spelling, min(len(spelling), _LONGEST_RUN))]
    return ids_of(names).tolist()


def _spelling(token: str) -> str:
    folded = fold(token).replace("’", "'")
    return folded.strip(_PUNCTUATION) or folded


def _words(spelling: str) -> Iterator[str]:
    """A token's words that are not clues. In an unspaced script, any short run may be a word."""
    if unspaced := UNSPACED.findall(spelling):
        yield from set(_runs(spelling, 2)).difference(*(_runs(run, 2) for run in unspaced))
        for length in range(3, _LONGEST_RUN + 1):
            yield from _runs(spelling, length)
    if spelling.isalpha():
        return
    found = terms(spelling)
    yield from (term for kind, term in found if kind == "number")
    if destinations := [CLUES_OF[kind](term)[-1] for kind, term in found if kind == "link"]:
        yield from destinations
    else:
        compounds = COMPOUND.findall(spelling) + ALPHANUMERIC.findall(spelling)
        yield from (word for word in compounds if not word.isalpha())
        if not unspaced:
            yield spelling


def _runs(text: str, length: int) -> list[str]:
    return [text[start : start + length] for start in range(len(text) - length + 1)]


def words_in(text: str) -> set[str]:
    """A text's words, handles and links, spelled as `lookup_ids` takes them."""
    found: set[str] = set()
    for spelling in map(_spelling, normalise(text).text.split()):
        parts = terms(spelling)
        addresses = [CLUES_OF[kind](term)[-1] for kind, term in parts if kind in ("link", "handle")]
        found.update(addresses or COMPOUND.findall(spelling))
        found.update(two for kind, term in parts if kind == "unspaced" for two in _runs(term, 2))
    return found
