"""Deleting, and the rights for it and for a penalty: the bot's own, and those of whoever asks."""

from bot.base.clock import DAY, MINUTE
from bot.context import GroupTurn
from bot.store.admins import Admin
from bot.store.message import Item
from bot.transport.outbox import DELETE_WINDOW
from bot.views import texts

OWN_LACKS = (texts.CANNOT_DELETE, texts.CANNOT_RESTRICT, texts.CANNOT_MUTE)

_MARGIN = MINUTE  # a deletion may wait a little in the outbox
_JUST_OPENED = 10  # seconds: in an older topic, someone's message may still be on its way here


def against_deleting(turn: GroupTurn, admin: Admin | None, item: Item | None = None) -> str | None:
    """The text that says why the bot may not delete for this admin, or on its own."""
    if admin and not admin.can_delete:
        return texts.YOU_CANNOT_DELETE
    if not turn.my_rights.can_delete:
        return texts.CANNOT_DELETE
    if item and item.names_a_topic and not admin and item.sent_at < turn.now - _JUST_OPENED:
        return texts.TOPIC_STAYS
    return _undeletable(turn, [item]).get(item.id) if item else None


def deletable(turn: GroupTurn, admin: Admin, items: list[Item]) -> list[Item]:
    obstacles = _undeletable(turn, items)
    return [] if against_deleting(turn, admin) else [i for i in items if i.id not in obstacles]


def _undeletable(turn: GroupTurn, items: list[Item]) -> dict[int, str]:
    """The reasons, by item. A topic's title goes only with the topic and all that is in it."""
    titles = any(item.names_a_topic for item in items)
    own_topics = turn.store.items.one_writer_topics(turn.chat_id) if titles else set()
    obstacles = {}
    for item in items:
        if item.message_id is None or item.sent_at + DELETE_WINDOW < turn.now + _MARGIN:
            obstacles[item.id] = texts.TOO_OLD
        elif item.is_of_kind("forum_topic_edited") or (
            item.names_a_topic and item.thread_id not in own_topics
        ):
            obstacles[item.id] = texts.TOPIC_STAYS
        elif item.is_of_kind("new_chat_title"):
            obstacles[item.id] = texts.TITLE_STAYS
    return obstacles


def against_restricting(
    turn: GroupTurn, admin: Admin | None, penalty: str, sender_id: int = 0
) -> str | None:
    """The text that says why the bot may not impose or lift a "mute" or a "ban"."""
    if admin and not admin.can_restrict:
        return texts.YOU_CANNOT_RESTRICT
    if turn.admin(sender_id):
        return texts.CANNOT_BAN_ADMIN
    if not turn.my_rights.can_restrict:
        return texts.CANNOT_RESTRICT
    if not turn.group.supergroup and (penalty == "mute" or sender_id < 0):
        return texts.CANNOT_MUTE
    return None


def explain(turn: GroupTurn, obstacle: str) -> str | None:
    """An obstacle in words. What the bot itself lacks is said once a day, or once it changes."""
    if obstacle in OWN_LACKS:
        key = f"explained:{OWN_LACKS.index(obstacle)}"
        if not turn.store.throttles.allow(turn.chat_id, key, turn.now, per=DAY):
            return None
    return turn.say(obstacle)


def delete(turn: GroupTurn, items: list[Item]) -> list[Item]:
    for item in items:
        if item.names_a_topic and not item.gone:
            turn.outbox.act(turn.chat_id, "deleteForumTopic", message_thread_id=item.thread_id)
        elif not item.gone:
            turn.outbox.delete(turn.chat_id, turn.store.items.message_ids(item))
    # Nobody can judge an edited version now, and a label must not keep it.
    turn.store.items.update_all([item for item in items if item.edited_text], edited_text="")
    return turn.store.items.update_all(items, gone=True)
