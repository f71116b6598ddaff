"""What a handler is given, a command or a tap, and the ways to answer one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.base.clock import MINUTE
from bot.context import GroupContext, Seat
from bot.moderation import badges, screening
from bot.moderation.rights import Obstacle
from bot.reading.message import Message
from bot.store.admins import Admin
from bot.store.message import StoredMessage
from bot.transport.bot_messages import BotMessage, Purpose, View
from bot.views import results, texts
from bot.views.layout import A_WHILE, private_link, say, tell

_MEMBER_ANSWERS = 3  # a minute in a group, of the 20 messages that Telegram allows


class Refusal(Exception):
    """Ends a command or a tap. Its message is the explanation that the person gets."""


class Command(NamedTuple):
    message: Message
    name: str
    argument: str
    admin: Admin  # its sender's rights. A member has none, and reaches only handlers for members

    def as_tap(self, ctx: GroupContext) -> "Tap":
        """A command that does what a button in the group does."""
        return Tap([Seat(ctx, self.admin)], ctx.language, [], ctx.chat_id, None)


class Tap(NamedTuple):
    """An admin's tap on a button, or on a link that opens the private chat."""

    seats: Sequence[Seat]  # the button's group, then any others where they were just found an admin
    language: str  # that of their Telegram app, or English
    arguments: list[str]
    chat_id: int  # where they tapped: in the group, in private, or in the team's chat
    on: BotMessage | None  # the message with the button
    public: bool = False  # anyone can read the chat where they tapped

    @property
    def admin(self) -> Admin:
        return self.seats[0].admin

    @property
    def team_seats(self) -> list[Seat]:
        """Those in the button's group and in the rest of its team."""
        own, *others = self.seats
        team_id = own.ctx.group.team_id
        return [own, *(seat for seat in others if team_id and seat.ctx.group.team_id == team_id)]

    @property
    def private(self) -> bool:
        return self.chat_id > 0

    @property
    def in_group(self) -> bool:
        return self.chat_id == self.seats[0].ctx.chat_id

    @property
    def in_review(self) -> bool:
        """Whether they go through the queue, and did not tap a card that was sent to them."""
        return self.private and not (self.on and self.on.purpose == Purpose.CARD)

    @property
    def number(self) -> int:
        return int(self.arguments[0]) if self.arguments else 0


class Answer(NamedTuple):
    """The answer to a tap."""

    text: str = ""  # seen only by whoever tapped
    alert: bool = False  # it stays until they close it
    view: View | None = None  # replaces the message that was tapped


def refuse_for(ctx: GroupContext, obstacle: Obstacle | None) -> None:
    if obstacle:
        raise Refusal(results.in_words(ctx, obstacle))


def require_owner(ctx: GroupContext, admin: Admin) -> None:
    if not admin.owner:
        raise Refusal(say(ctx, texts.OWNER_ONLY))


def open_privately(ctx: GroupContext, command: Command, label: str) -> None:
    """Answer a command with a button that opens its namesake in the private chat."""
    view = View(say(ctx, texts.OPEN_PRIVATELY), [[private_link(ctx, label, command.name)]])
    tell(ctx, command.message.thread_id, view, A_WHILE)


def clear_away(ctx: GroupContext, command: Command) -> None:
    if ctx.my_rights.can_delete:
        ctx.outbox.delete(ctx.chat_id, [command.message.id])


def may_answer_member(ctx: GroupContext, command: Command) -> bool:
    """Members get an answer to each command once a minute, and only a few between them."""
    first = ctx.allow(f"answer:{command.message.sender_id}:{command.name}", per=MINUTE)
    return first and ctx.allow("answers", per=MINUTE, times=_MEMBER_ANSWERS)


def target(ctx: GroupContext, command: Command) -> StoredMessage:
    """The message that a command points at, by replying to it or to its badge."""
    replied, hint = command.message.reply, say(ctx, texts.NEEDS_TARGET, command=command.name)
    if replied and replied.from_linked_channel:
        raise Refusal(f"{say(ctx, texts.PROTECTED_CHANNEL)} {hint}")
    if replied and replied.sender_id != ctx.me.id:
        return screening.stored_for(ctx, replied)
    if replied and (stored := badges.message_behind(ctx, replied.id)):
        return stored
    raise Refusal(hint)


def tapped_message(ctx: GroupContext, tap: Tap) -> StoredMessage:
    stored = ctx.store.messages.get(ctx.chat_id, tap.number)
    if not stored or not stored.fingerprint:
        raise Refusal(say(ctx, texts.EXPIRED))
    return stored
