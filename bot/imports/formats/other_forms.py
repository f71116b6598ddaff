"""Refuses text files whose lines are markup or code, which must not be learned as messages."""

import re

from bot.imports.formats.rows import FileError

_SUFFIXES = {".sql", ".xml", ".html", ".htm", ".rtf", ".yaml", ".yml", ".toml"}

_WEB_PAGE = re.compile(r"<!doctype html|<html", re.IGNORECASE)
# Markup starts with a declaration, a comment, or a tag that has the first line to itself.
_MARKUP_START = re.compile(
    r"<\?xml|<!(--|doctype)|<[a-z][\w:.-]*( [^<>=]*=[^<>]*)?>$", re.IGNORECASE
)
_MARKUP_LINE = re.compile(r"</?[a-z][^<>]*>(.*(</[\w:.-]+>|/>|<br>))?$", re.IGNORECASE)
_JSON_LINE = re.compile(r"""[\[\]{},;]+$|([\w. ]+= *)?\[?\{ *["']?\w+["']? *:|["']\w+["'] *:""")
_SQL_START = re.compile(
    r"--|#|/\*|use \[|(pragma|begin|start|set|use|drop|create|lock|delete)\b.*;$", re.IGNORECASE
)
_SQL_STATEMENT = re.compile(
    r"create table (if not exists )?\S+( ?\((.*[,;])?)?$|copy .* from stdin;"
    r"|insert into \S+ ?\(.*\)$"
    r"|(insert|replace) (or \w+ |ignore )?(into )?[^\s(]+ ?(\(.*\) ?)?values ?(\(|$)",
    re.IGNORECASE,
)


def refuse_other_forms(start: str, suffix: str) -> None:
    """Raise an error that names the form, if the file's start or suffix shows one of these."""
    if _WEB_PAGE.match(start):
        raise FileError("this is a web page, but no chat that Telegram Desktop has exported.")
    if form := _form(start) or (suffix in _SUFFIXES and suffix[1:].upper()):
        raise FileError(
            f"this is {form}, which is not read. "
            "Save its messages as CSV, as JSON, or as plain text with a message a line."
        )


def _form(start: str) -> str | None:
    """The form that the first line or most lines show. Any other line may just quote code."""
    lines = [line.strip() for line in start.split("\n") if line.strip()] or [""]
    if start.startswith(r"{\rtf"):
        return "RTF"
    if _MARKUP_START.match(lines[0]) or _most_match(_MARKUP_LINE, lines):
        return "XML or HTML"
    if _most_match(_JSON_LINE, lines):
        return "broken JSON"
    statements = [bool(_SQL_STATEMENT.match(line)) for line in lines]
    if statements[0] or (_SQL_START.match(lines[0]) and any(statements)):
        return "an SQL dump"
    return None


def _most_match(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return 2 * sum(bool(pattern.match(line)) for line in lines) > len(lines)
