"""What every view is made of: texts in the group's language, lines, buttons and links."""

from typing import Any

from telegram import InlineKeyboardButton

from bot.base.clock import HOUR, MINUTE
from bot.context import Context, GroupContext
from bot.store.admins import Admin
from bot.transport.bot_messages import Purpose, View, placement
from bot.views import texts
from bot.views.language import Html, clip, language, without_markup

Button = InlineKeyboardButton

MOST_LISTED = 90  # in a menu with a button for each, as Telegram takes 100
BRIEFLY = 30  # seconds that a hint stays
A_WHILE = 2 * MINUTE  # for a message that has to be read, or asks for a tap
CONFIRMING = A_WHILE - 10  # for a decision's result, which is to be gone within two minutes
PRIVATE_LIFETIME = 47 * HOUR  # the bot removes its menus and cards while it still can


def say(ctx: GroupContext, text: str, /, **values: object) -> Html:
    return language(ctx.language).say(text, **values)


def who(ctx: GroupContext, admin: Admin) -> Html:
    """An admin's name, unless they are anonymous."""
    return (
        say(ctx, texts.NAME, name=clip(admin.name, 30)) if admin.name else say(ctx, texts.AN_ADMIN)
    )


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def headed(ctx: GroupContext, *parts: str | None) -> str:
    """Lines for the private chat, under the title of the group that they are about."""
    return lines(say(ctx, texts.HEADING, title=ctx.group.title), *parts)


def button(
    ctx: GroupContext, text: str, action: str, /, *arguments: object, **values: object
) -> Button:
    """A button that runs one of `bot.handlers.buttons.BUTTONS`. The `values` fill in its text."""
    data = ":".join(map(str, (action, ctx.chat_id, *arguments)))
    return Button(without_markup(say(ctx, text, **values)), callback_data=data)


def back(ctx: GroupContext, action: str = "settings") -> list[Button]:
    return [button(ctx, texts.BACK, action)]


def link(label: str, url: str) -> Button:
    return Button(without_markup(label), url=url)


def private_link(ctx: GroupContext, text: str, action: str, *arguments: int) -> Button:
    """A link that runs a button in the private chat, if `bot.handlers.private` allows it."""
    payload = "_".join(map(str, (action, ctx.chat_id, *arguments)))
    return link(say(ctx, text), f"https://t.me/{ctx.me.username}?start={payload}")


def tell(
    ctx: GroupContext, topic: int | None, view: View | str, lifetime: float = BRIEFLY, **fields: Any
) -> None:
    """Say something in the group that removes itself."""
    view = View(view) if isinstance(view, str) else view
    ctx.bot_messages.post(ctx.chat_id, view, placement(topic), lifetime=lifetime, **fields)


def tell_admin(ctx: Context, user_id: int, view: View, group_id: int) -> None:
    """Show a menu in the private chat."""
    about: Any = {"purpose": Purpose.PRIVATE, "group_id": group_id}
    ctx.bot_messages.post(user_id, view, {}, lifetime=PRIVATE_LIFETIME, **about)


def help_text(language_code: str, intro: str, menu: dict[str, str]) -> str:
    translate = language(language_code).say
    commands = (f"/{name} – {translate(about)}" for name, about in menu.items())
    return paragraphs(translate(intro), lines(*commands))
