"""What a table's cells and headings mean, by the lists in words.toml."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

VERDICTS = {"spam", "ham"}  # these mark a column as the labels, whatever its heading
ANSWERS = {"yes", "no", "1", "0"}  # these are labels only under a heading that asks about spam
LABELS = VERDICTS | ANSWERS | {"ok"}

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_MEANINGS: dict[str, str] = {word: key for key, words in _LISTS["cells"].items() for word in words}
_PARTS = {key: f"({'|'.join(words)})" for key, words in _LISTS["parts"].items()}
_HEADINGS = {key: "|".join(forms).format_map(_PARTS) for key, forms in _LISTS["headings"].items()}


def meaning(cell: str) -> str:
    """One of LABELS, "number" for any other number, or "" for any other cell."""
    with suppress(ValueError):
        return {1.0: "1", 0.0: "0"}.get(float(cell.replace(",", ".")), "number")
    return _MEANINGS.get(re.sub(r"[\s_-]+", " ", normalize("NFKC", cell).lower()).strip(" ."), "")


def share(cells: list[str], meanings: set[str]) -> float:
    return sum(meaning(cell) in meanings for cell in cells) / max(len(cells), 1)


def is_spam(cell: str, heading: str) -> bool | None:
    """The label that a cell gives under this heading, or None if it gives none."""
    if (word := meaning(cell)) in ANSWERS:
        return (word in ("yes", "1")) != is_heading(heading, "ham")
    return word == "spam" if word in LABELS else None


def is_heading(cell: str, *kinds: str) -> bool:
    """Whether a cell is a heading of one of these kinds, or of any known kind if none is given."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", normalize("NFKC", cell))  # as in isSpam
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"^\s*[!~¬]", "not ", spaced).lower()))
    return any(re.fullmatch(_HEADINGS[k], words) for k in kinds or ("spam", "ham", "text", "other"))
