"""What a handler is given, a command or a tap, and the ways to answer one."""

from dataclasses import dataclass

from bot.base.clock import MINUTE
from bot.context import GroupTurn
from bot.moderation import badges, screening
from bot.reading.message import Post
from bot.store.admins import Admin
from bot.store.message import Item
from bot.transport.outbox import Notice, placement
from bot.views import texts
from bot.views.layout import Screen, link

BRIEFLY = 30  # seconds that a confirmation or a hint stays
A_WHILE = 2 * MINUTE  # for a message that has to be read, or asks for a tap
_MEMBER_ANSWERS = 3  # a minute in a group, of the 20 messages that Telegram allows


class Refusal(Exception):
    """Ends a command or a tap with an explanation."""


@dataclass(frozen=True)
class Command:
    post: Post
    name: str
    argument: str


@dataclass(frozen=True)
class Tap:
    """An admin's tap on a button, or on a link that opens the private chat."""

    admin: Admin
    language: str  # that of their Telegram app, or English
    arguments: list[str]
    private: bool
    notice: Notice | None = None  # the message with the button

    @property
    def number(self) -> int:
        return int(self.arguments[0]) if self.arguments else 0


@dataclass(frozen=True)
class Answer:
    text: str = ""  # seen only by whoever tapped
    alert: bool = False  # it stays until they close it
    screen: Screen | None = None  # replaces the private message that was tapped


def tell(
    turn: GroupTurn, thread_id: int | None, screen: Screen, lifetime: float = BRIEFLY, key: str = ""
) -> None:
    """Say something in the group that removes itself."""
    where = placement(thread_id=thread_id)
    turn.outbox.post(turn.chat_id, screen, where, lifetime=lifetime, key=key)


def open_privately(turn: GroupTurn, command: Command, label: str) -> None:
    """Answer a command with a button that opens its namesake in the private chat."""
    opener = link(turn.say(label), turn.deep_link(command.name))
    tell(turn, command.post.thread_id, Screen(turn.say(texts.OPEN_PRIVATELY), [[opener]]), A_WHILE)


def may_answer_member(turn: GroupTurn, command: Command) -> bool:
    """Members get an answer to each command once a minute, and only a few between them."""
    allow, chat_id = turn.store.throttles.allow, turn.chat_id
    own = f"answer:{command.post.sender_id}:{command.name}"
    return allow(chat_id, own, turn.now, per=MINUTE) and allow(
        chat_id, "answers", turn.now, per=MINUTE, times=_MEMBER_ANSWERS
    )


def target(turn: GroupTurn, command: Command) -> Item:
    """The item that a command points at, by replying to it or to its badge."""
    replied = command.post.reply
    if replied and replied.from_linked_channel:
        hint = turn.say(texts.NEEDS_TARGET, command=command.name)
        raise Refusal(f"{turn.say(texts.PROTECTED_CHANNEL)} {hint}")
    if replied and replied.sender_id != turn.me.id:
        return screening.item_for(turn, replied)
    if replied and (item := badges.item_behind(turn, replied.id)):
        return item
    raise Refusal(turn.say(texts.NEEDS_TARGET, command=command.name))


def tapped_item(turn: GroupTurn, tap: Tap) -> Item:
    item = turn.store.items.get(turn.chat_id, tap.number)
    if not item or not item.digest:
        raise Refusal(turn.say(texts.EXPIRED))
    return item


def require_owner(turn: GroupTurn, admin: Admin) -> None:
    if not admin.owner:
        raise Refusal(turn.say(texts.OWNER_ONLY))
