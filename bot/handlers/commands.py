"""Every command, declared once. /help and Telegram's command menus follow from this table."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from telegram import Bot, BotCommandScope

from bot.base.clock import Clock
from bot.context import GroupContext
from bot.handlers import forget, label, remove, report, review, settings, team, trust, undo, why
from bot.handlers.requests import Command, may_answer_member
from bot.transport.api import REFUSED, persist
from bot.views import texts
from bot.views.language import DEFAULT, NAMES, language
from bot.views.layout import A_WHILE, help_text, tell

log = logging.getLogger(__name__)


class Declaration(NamedTuple):
    about: str
    for_admins: Callable[[GroupContext, Command], None]
    for_members: Callable[[GroupContext, Command], None] | None = None
    about_for_members: str | None = None  # if it does something else for them
    private: bool = False  # in the private chat, it does what the button of its name does
    in_team_chat: bool = False  # it works there too, where it is for every member


def _help(ctx: GroupContext, command: Command) -> None:
    admin = ctx.admin(command.admin.id)
    if admin or may_answer_member(ctx, command):
        text = help_text(ctx.language, texts.HELP, ADMIN_MENU if admin else MEMBER_MENU)
        tell(ctx, command.message.thread_id, text, A_WHILE)


COMMANDS = {
    "spam": Declaration(texts.ABOUT_SPAM, label.spam, review.report_spam, texts.ABOUT_MEMBER_SPAM),
    "ham": Declaration(texts.ABOUT_HAM, label.ham),
    "remove": Declaration(texts.ABOUT_REMOVE, remove.remove),
    "why": Declaration(texts.ABOUT_WHY, why.why),
    "undo": Declaration(texts.ABOUT_UNDO, undo.undo),
    "trust": Declaration(texts.ABOUT_TRUST, trust.trust),
    "review": Declaration(texts.ABOUT_REVIEW, review.review, private=True),
    "settings": Declaration(texts.ABOUT_SETTINGS, settings.settings, private=True),
    "report": Declaration(texts.ABOUT_REPORT, report.report, report.member_report, private=True),
    "team": Declaration(texts.ABOUT_TEAM, team.team, in_team_chat=True),
    "forget": Declaration(texts.ABOUT_FORGET, forget.forget),
    "help": Declaration(texts.ABOUT_HELP, _help, _help, private=True, in_team_chat=True),
}

ADMIN_MENU = {name: it.about for name, it in COMMANDS.items()}
MEMBER_MENU = {n: it.about_for_members or it.about for n, it in COMMANDS.items() if it.for_members}
PRIVATE_MENU = {name: it.about for name, it in COMMANDS.items() if it.private}
_MENUS = {
    BotCommandScope.ALL_CHAT_ADMINISTRATORS: ADMIN_MENU,
    BotCommandScope.ALL_GROUP_CHATS: MEMBER_MENU,
    BotCommandScope.ALL_PRIVATE_CHATS: PRIVATE_MENU,
}


async def publish_menus(bot: Bot, clock: Clock) -> None:
    """Tell Telegram which commands to offer to whom, in each language."""
    try:
        for code in NAMES:
            for scope, menu in _MENUS.items():
                commands = [(name, language(code).say(about)) for name, about in menu.items()]
                audience = None if code == DEFAULT else code  # English serves everyone else
                call = partial(bot.set_my_commands, commands, BotCommandScope(scope), audience)
                await persist(call, "set the command menus", clock)
    except REFUSED as error:
        log.warning("Telegram refused the command menus: %s", error)
