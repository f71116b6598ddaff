"""Learns a group's ordinary talk from the unchallenged messages of members with a record."""

from collections.abc import Iterable

from bot.base.clock import MINUTE, day_of
from bot.store import Store
from bot.store.label_records import Credit
from bot.store.message import Item

RIPENING = 10 * MINUTE  # time for someone to object, well inside a group's first hour
DAILY_CAP = 20  # a sender's observations, so that no one account shapes the group's model
_COMPARED = 10  # of a sender's latest messages, from which a new one must differ


def ripen(store: Store, now: float, limit: int) -> bool:
    """Credit some messages that have stood long enough. True while there may be more."""
    due = store.items.ripe(now, limit)
    if due:
        with store.transaction():
            for item in due:
                store.items.set_credit(item, ripe_at=None, observation=_credit(store, item))
    return len(due) == limit


def _credit(store: Store, item: Item) -> int | None:
    """Add to the sender's record, and observe the message if they had one already."""
    if not item.sketch.stems or store.items.said_before(item):  # small talk has no stems
        return None
    member = store.members.get(item.chat_id, item.sender_id)
    if not member.has_record and _repeats_itself(store, item):
        return None
    credited = member.credited(day_of(item.sent_at))
    store.members.put(item.chat_id, item.sender_id, credited)
    if member.has_record and credited.last_day_messages <= DAILY_CAP:
        return store.filter.observe(item.chat_id, item.content, at=item.seen_at)
    return None


def _repeats_itself(store: Store, item: Item) -> bool:
    earlier = [other for other in store.items.of_sender(item, _COMPARED) if other.id < item.id]
    return bool(earlier and item.copies_among(earlier))


def withdraw_credit(store: Store, items: Iterable[Item]) -> list[Credit]:
    """Take back what these items taught as ordinary talk, or were about to."""
    credited = [item for item in items if item.observation or item.ripe_at]
    for item in credited:
        store.items.set_credit(item, ripe_at=None, observation=None)
    store.filter.unobserve(*(item.observation for item in credited if item.observation))
    return [Credit(item.id, item.ripe_at, item.observation) for item in credited]


def restore_credit(store: Store, credits: list[tuple[Item, Credit]]) -> None:
    store.filter.reobserve(*(credit.observation for _, credit in credits if credit.observation))
    for item, credit in credits:
        ripe_at = None if item.gone else credit.ripe_at
        store.items.set_credit(item, ripe_at=ripe_at, observation=credit.observation)
