"""Text, its entities and its buttons, as Telegram parses and checks them."""

import html
import re

from .refusal import Refusal, require

_ENTITY_TYPES = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em"], "italic"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **dict.fromkeys(["s", "strike", "del"], "strikethrough"),
    **dict.fromkeys(["span", "tg-spoiler"], "spoiler"),
    **{tag: tag for tag in ["code", "pre", "blockquote"]},
    "a": "text_link",
}
_TOKEN = re.compile(r"<(?P<slash>/?)(?P<tag>[^\s>]*)(?P<attributes>[^>]*)(?P<end>>?)|[^<]+")
_ESCAPE = re.compile(r"&(lt|gt|amp|quot|#\d+|#x[\da-fA-F]+)(;|\b)")
_HREF = re.compile(r"""href=(["'])(.*?)\1""")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z\d_]{1,64}(@[A-Za-z\d_]{3,32})?(?![\w/<>])")


def length(text):
    """In UTF-16 units, like entities' offsets."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def commands(text):
    return [
        {"type": "bot_command", "offset": length(text[: found.start()]), "length": len(found[0])}
        for found in _COMMAND.finditer(text)
    ]


def parse(source, mode):
    """The plain text, trimmed, and its entities."""
    require(not mode or mode.lower() == "html", "unsupported parse_mode")
    text, spans = _parse_html(source) if mode else (source, [])
    lead, text = len(text) - len(text.lstrip()), text.strip()
    entities = []
    for start, end, entity in sorted(spans, key=lambda span: span[0]):
        start, end = (length(text[: max(at - lead, 0)]) for at in (start, end))
        if end > start:
            entities.append({**entity, "offset": start, "length": end - start})
    return text, entities


def _parse_html(source):
    text, spans, opened = "", [], []
    for token in _TOKEN.finditer(source):
        if token["tag"] is None:
            text += _unescape(token[0])
            continue
        tag, at = token["tag"].lower(), f"at byte offset {len(source[: token.start()].encode())}"
        if token["slash"]:
            _expect(opened, f"Unexpected end tag {at}")
            _expect(token["end"], f"Unclosed end tag {at}")
            expected, start, entity = opened.pop()
            mismatch = f'Unmatched end tag {at}, expected "</{expected}>", found "</{tag}>"'
            _expect(tag in (expected, ""), mismatch)
            spans.append((start, len(text), entity))
        else:
            _expect(token["end"] or token["attributes"], f"Unclosed start tag {at}")
            _expect(tag in _ENTITY_TYPES, f'Unsupported start tag "{tag}" {at}')
            _expect(token["end"], f"Unclosed start tag {at}")
            spoiler = tag != "span" or "tg-spoiler" in token["attributes"]
            _expect(spoiler, f'Tag "span" must have class "tg-spoiler" {at}')
            opened.append((tag, len(text), _entity(tag, token["attributes"])))
    if opened:
        _expect(False, f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return text, spans


def _expect(condition, detail):
    require(condition, f"can't parse entities: {detail}")


def _unescape(text):
    return _ESCAPE.sub(lambda found: html.unescape(found[0]), text)


def _entity(tag, attributes):
    href = _HREF.search(attributes)
    return {"type": _ENTITY_TYPES[tag]} | ({"url": _unescape(href[2])} if href else {})


def keyboard(markup):
    """A checked `reply_markup`, or None if it has no buttons."""
    require(isinstance(markup or {}, dict), "can't parse reply keyboard markup JSON object")
    buttons = [button for row in (markup or {}).get("inline_keyboard", []) for button in row]
    require(len(buttons) <= 100, "reply markup is too long")
    for button in buttons:
        _check_button(button)
    return markup if buttons else None


def _check_button(button):
    unparsed = "can't parse inline keyboard button:"
    require(button.get("text"), f'{unparsed} Can\'t find field "text"')
    if url := button.get("url"):
        valid = re.fullmatch(r"(https?|tg)://\S+", url)
        require(valid, f"inline keyboard button URL '{url}' is invalid: Wrong HTTP URL")
    elif data := button.get("callback_data"):
        require(len(data.encode()) <= 64, "BUTTON_DATA_INVALID")
    else:
        raise Refusal(400, f"{unparsed} Text buttons are unallowed in the inline keyboard")
