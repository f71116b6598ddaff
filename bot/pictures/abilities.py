"""Which text can be read on this host. Finding that out loads none of the large libraries."""

import os
from importlib.util import find_spec
from pathlib import Path

_CYRILLIC = ("rus", "ukr")  # Tesseract's names for the languages, of which any one will do
# Where Debian and Ubuntu, Fedora, Arch and Alpine, and Homebrew put Tesseract's languages.
_FOLDERS = (
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tesseract-ocr/4.00/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/share/tessdata",
    "/opt/homebrew/share/tessdata",
)


def can_read_text() -> bool:
    """Latin letters and Chinese, that is."""
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def cyrillic_languages() -> tuple[str, str] | None:
    """The folder with Tesseract's Cyrillic languages, and their names, if they can be used."""
    named = os.environ.get("TESSDATA_PREFIX")
    for folder in ([named] if named else _FOLDERS) if find_spec("tesserocr") else ():
        if found := [name for name in _CYRILLIC if Path(folder, f"{name}.traineddata").is_file()]:
            return folder, "+".join(found)
    return None


def what_is_missing() -> tuple[str, str] | None:
    """What cannot be read here, and how to put that right."""
    if not can_read_text():
        fix = "In spambadge's clone, run: pip install '.[pictures]'"
        return "Text in pictures is not read, only QR codes and copies of labelled pictures.", fix
    if not cyrillic_languages():
        fix = "Run `sudo apt install tesseract-ocr-rus`, or set TESSDATA_PREFIX to its folder."
        return "Latin letters and Chinese are read in pictures, but not Cyrillic.", fix
    return None
