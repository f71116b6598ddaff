"""Finds each button's handler: the action "spam" runs `spam_button`, beside a command's handler.

Every button is for admins, and works only on a message that the bot put it on. Buttons outlive a
release, so renaming a handler makes those that are already in chats expire.
"""

from collections.abc import Callable

from bot.context import GroupContext
from bot.handlers.commands import COMMANDS
from bot.handlers.requests import Answer, Tap

BUTTONS: dict[str, Callable[[GroupContext, Tap], Answer]] = {
    name.removesuffix("_button"): handler
    for command in COMMANDS.values()
    for name, handler in command.for_admins.__globals__.items()
    if name.endswith("_button")
}
