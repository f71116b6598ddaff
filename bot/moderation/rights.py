"""What stands in the way of deleting, muting or banning. The bot lends nobody its own rights."""

from enum import Enum, auto

from bot.base.clock import DAY, MINUTE
from bot.context import GroupContext
from bot.store.admins import Admin
from bot.store.message import Penalty, StoredMessage
from bot.transport.outbox import DELETE_WINDOW

_MARGIN = MINUTE  # a deletion may wait a little in the outbox
_JUST_OPENED = 10  # seconds: in an older topic, someone's message may still be on its way here


class Obstacle(Enum):
    BOT_CANNOT_DELETE = auto()
    BOT_CANNOT_RESTRICT = auto()
    BASIC_GROUP = auto()  # where Telegram has no mutes, and bans no channels
    ADMIN_CANNOT_DELETE = auto()
    ADMIN_CANNOT_RESTRICT = auto()
    SENDER_IS_ADMIN = auto()
    TOO_OLD = auto()
    TOPIC_TITLE = auto()  # which goes only with the topic, and all that is in it
    GROUP_TITLE = auto()


BOTS_OWN = (Obstacle.BOT_CANNOT_DELETE, Obstacle.BOT_CANNOT_RESTRICT, Obstacle.BASIC_GROUP)


def why_cannot_delete(
    ctx: GroupContext, admin: Admin | None, stored: StoredMessage | None = None
) -> Obstacle | None:
    """Why the bot may not delete for this admin or, without one, on its own."""
    if admin and not admin.can_delete:
        return Obstacle.ADMIN_CANNOT_DELETE
    if not ctx.my_rights.can_delete:
        return Obstacle.BOT_CANNOT_DELETE
    if stored and stored.opens_a_topic and not admin and stored.sent_at < ctx.now - _JUST_OPENED:
        return Obstacle.TOPIC_TITLE
    return undeletable(ctx, [stored]).get(stored.id) if stored else None


def undeletable(ctx: GroupContext, messages: list[StoredMessage]) -> dict[int, Obstacle]:
    """The messages that no right lets the bot delete, by id."""
    any_topics = any(stored.opens_a_topic for stored in messages)
    own_topics = ctx.store.messages.one_writer_topics(ctx.chat_id) if any_topics else set()
    obstacles = {}
    for stored in messages:
        shared_topic = stored.opens_a_topic and stored.thread_id not in own_topics
        if stored.message_id is None or stored.sent_at + DELETE_WINDOW < ctx.now + _MARGIN:
            obstacles[stored.id] = Obstacle.TOO_OLD
        elif shared_topic or stored.is_of_kind("forum_topic_edited"):
            obstacles[stored.id] = Obstacle.TOPIC_TITLE
        elif stored.is_of_kind("new_chat_title"):
            obstacles[stored.id] = Obstacle.GROUP_TITLE
    return obstacles


def why_cannot_restrict(
    ctx: GroupContext, admin: Admin | None, penalty: Penalty, sender_id: int = 0
) -> Obstacle | None:
    """Why the bot may not impose or lift a penalty for this admin or, without one, on its own."""
    if admin and not admin.can_restrict:
        return Obstacle.ADMIN_CANNOT_RESTRICT
    if ctx.admin(sender_id):
        return Obstacle.SENDER_IS_ADMIN
    if not ctx.my_rights.can_restrict:
        return Obstacle.BOT_CANNOT_RESTRICT
    if not ctx.group.supergroup and (penalty is Penalty.MUTE or sender_id < 0):
        return Obstacle.BASIC_GROUP
    return None


def is_worth_saying(ctx: GroupContext, obstacle: Obstacle) -> bool:
    """What the bot itself lacks is said once a day, or again once its rights have changed."""
    return obstacle not in BOTS_OWN or ctx.allow(obstacle.name, per=DAY)
