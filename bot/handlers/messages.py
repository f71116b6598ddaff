"""A message in a group: it is scored, and then obeyed if it is a command."""

from dataclasses import replace

from bot.context import GroupTurn, Turn
from bot.handlers import membership
from bot.handlers.requests import Command, Refusal, may_answer_member, tell
from bot.handlers.routes import ADMIN_COMMANDS, MEMBER_COMMANDS
from bot.moderation import screening
from bot.reading.content import readings
from bot.reading.message import Post
from bot.transport.api import Json
from bot.views import texts
from bot.views.layout import Screen
from model import Content

_LEFT_IN_PLACE = ("report",)  # its answer stays, and would look odd without it


def on_message(turn: Turn, message: Json, *, edited: bool) -> None:
    if membership.migrate(turn, message):
        return
    post = Post.parse(message)
    contents = readings(post)
    if not contents or not (here := membership.enter(turn, message["chat"])):
        return
    if post.from_linked_channel:
        turn.store.groups.update(here.chat_id, last_seen=turn.now)
        return
    typed = post.command(turn.me.username or "")
    command = Command(post, *typed) if typed and typed[0] in ADMIN_COMMANDS else None
    item = None if command and _bare(command, contents) else screening.screen(here, post, contents)
    if command and not edited and not (item and item.badged):
        _obey(here, command)


def _bare(command: Command, contents: list[Content]) -> bool:
    """Whether there is nothing to score but the command's name."""
    said = [content.text for content in contents]
    return not command.argument and said == [command.post.raw["text"]]


def _obey(turn: GroupTurn, command: Command) -> None:
    turn.check_admins()
    admin = turn.admin(command.post.sender_id)
    if admin and not command.post.anonymous_admin:  # the linked channel is listed without its title
        admin = replace(admin, name=command.post.sender_name)
    try:
        if admin:
            if turn.my_rights.can_delete and command.name not in _LEFT_IN_PLACE:
                turn.outbox.delete(turn.chat_id, [command.post.id])
            ADMIN_COMMANDS[command.name](turn, command, admin)
        elif command.name in MEMBER_COMMANDS:
            MEMBER_COMMANDS[command.name](turn, command)
        else:
            raise Refusal(turn.say(texts.ADMINS_ONLY))
    except Refusal as refusal:
        if admin or may_answer_member(turn, command):
            tell(turn, command.post.thread_id, Screen(str(refusal)))
