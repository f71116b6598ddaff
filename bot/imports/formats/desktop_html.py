"""Reads Telegram Desktop's default export: web pages, with senders' names but no ids."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bot.imports.formats.desktop import exported_photo
from bot.imports.formats.rows import FileError, Hints, Origin, ParsedFile, Row, quoted
from bot.imports.formats.text_file import TextFile
from model import Content

_PAGE = re.compile(r"messages(\d*)\.html")
_LARGEST_PAGE = 50 * 2**20  # one has a thousand messages, and about a megabyte
_TIMES = "%d.%m.%Y %H:%M:%S UTC%z", "%d.%m.%Y %H:%M:%S"


def pages_in(folder: Path) -> list[Path]:
    numbered = ((match, path) for path in folder.iterdir() if (match := _PAGE.fullmatch(path.name)))
    return [path for _, path in sorted(numbered, key=lambda pair: int(pair[0][1] or 1))]


def is_page(start: str) -> bool:
    return start.lstrip().startswith("<") and 'class="page_body chat_page"' in start


def read_pages(pages: list[Path], hints: Hints) -> ParsedFile:
    if hints.spam is not None:
        raise FileError("a Telegram Desktop export is ordinary talk, so it takes no --label.")
    title = _words(_parse(pages[0], hints).css_first(".page_header .text"))
    form = f"a Telegram Desktop export of {quoted(title)} in HTML, pages: {len(pages)}"
    return ParsedFile(form, _rows(pages, hints))


def _parse(page: Path, hints: Hints) -> LexborHTMLParser:
    if page.stat().st_size > _LARGEST_PAGE:
        raise FileError(f"{page.name} is larger than {_LARGEST_PAGE // 2**20} MB, as no page is.")
    return LexborHTMLParser("".join(TextFile(page, hints.encoding).pieces(whole_lines=False)))


def _rows(pages: list[Path], hints: Hints) -> Iterator[Row]:
    """A message with no name continues its sender's run. A forward has a second name, within."""
    name, at, senders = "", 0.0, {}
    for page in pages:
        for message in _parse(page, hints).css(".message.default"):
            name = _name(message.css_first(".message > .body > .from_name")) or name
            at = _time(_attribute(message, ".date", "title")) or at
            senders[message.id] = name
            answered = _attribute(message, ".reply_to a", "href").partition("#go_to_")[2]
            content = Content(_text(message.css_first(".body > .text")))
            if not hints.origins:
                yield Row(content, None, at or None)
                continue
            origin = Origin(name, at, senders.get(answered, name) != name, name)
            photo = exported_photo(page.parent, _attribute(message, ".photo_wrap", "href"))
            yield Row(content, None, at or None, origin=origin, picture=photo)


def _text(node: LexborNode | None) -> str:
    """Its words, followed by the addresses that its links hide behind other words."""
    links = (
        [(link.attributes.get("href") or "", link.text()) for link in node.css("a")] if node else []
    )
    hidden = [url for url, shown in links if "://" in url and shown.lstrip("@") not in url]
    for line_break in node.css("br") if node else ():
        line_break.replace_with("\n")
    return "\n".join([_words(node), *hidden]).strip()


def _words(node: LexborNode | None) -> str:
    return node.text().strip() if node else ""


def _name(node: LexborNode | None) -> str:
    return node.text(deep=False).strip() if node else ""


def _attribute(message: LexborNode, selector: str, name: str) -> str:
    node = message.css_first(selector)
    return (node.attributes.get(name) if node else "") or ""


def _time(title: str) -> float | None:
    for form in _TIMES:
        with suppress(ValueError):
            moment = datetime.strptime(title, form)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
