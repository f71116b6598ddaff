"""Tells Telegram which commands to offer to whom, in each language."""

import logging
from functools import partial

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)

from bot.base.clock import Clock
from bot.handlers.help import ADMIN_MENU, MEMBER_MENU, PRIVATE_MENU
from bot.transport.api import REFUSED, persist
from bot.views.language import DEFAULT, NAMES, language

log = logging.getLogger(__name__)

_MENUS = (
    (BotCommandScopeAllChatAdministrators(), ADMIN_MENU),
    (BotCommandScopeAllGroupChats(), MEMBER_MENU),
    (BotCommandScopeAllPrivateChats(), PRIVATE_MENU),
)


async def publish_menus(bot: Bot, clock: Clock) -> None:
    try:
        for code in NAMES:
            for scope, menu in _MENUS:
                commands = [(name, language(code).say(about)) for name, about in menu.items()]
                audience = None if code == DEFAULT else code  # English serves everyone else
                call = partial(bot.set_my_commands, commands, scope, audience)
                await persist(call, "set the command menus", clock)
    except REFUSED as error:
        log.warning("Telegram refused the command menus: %s", error)
