"""Learns a group's ordinary talk from the unchallenged messages of members with a record."""

from collections import defaultdict

from bot.base.clock import MINUTE, day_of
from bot.store import Store
from bot.store.label_records import Talk
from bot.store.message import StoredMessage
from bot.store.messages import Found
from model import Example

LEARN_AFTER = 10 * MINUTE  # time for someone to object, well inside a group's first hour
DAILY_CAP = 20  # a sender's observations, so that no one account shapes the group's model
_COMPARED = 10  # of a sender's latest messages, from which a new one must differ


def learn_from(store: Store, messages: Found) -> None:
    """These have stood unchallenged for long enough."""
    to_observe: dict[int, Found] = defaultdict(list)
    for stored in messages:
        if _add_to_record(store, stored):
            to_observe[stored.chat_id].append(stored)
        else:
            store.messages.set_talk(stored)
    for chat_id, talk in to_observe.items():
        examples = [Example(stored.as_sent, at=stored.seen_at) for stored in talk]
        for stored, observation in zip(
            talk, store.filter.observe_all(chat_id, examples), strict=True
        ):
            store.messages.set_talk(stored, observation=observation)


def take_back(store: Store, messages: Found) -> list[Talk]:
    """Take back what these messages taught as ordinary talk, or were about to."""
    taught = [stored for stored in messages if stored.observation or stored.learn_at]
    for stored in taught:
        store.messages.set_talk(stored)
    store.filter.unobserve(*(stored.observation for stored in taught if stored.observation))
    return [Talk(stored.id, stored.learn_at, stored.observation) for stored in taught]


def give_back(store: Store, taken: list[tuple[StoredMessage, Talk]]) -> None:
    store.filter.reobserve(*(talk.observation for _, talk in taken if talk.observation))
    for stored, talk in taken:
        learn_at = None if stored.deleted else talk.learn_at
        store.messages.set_talk(stored, learn_at=learn_at, observation=talk.observation)


def _add_to_record(store: Store, stored: StoredMessage) -> bool:
    """Add to the sender's record. Returns whether the message is to be observed."""
    if not stored.sketch.stems or store.messages.is_a_repeat(stored):  # small talk has no stems
        return False
    member = store.members.get(stored.chat_id, stored.sender_id)
    earlier = [] if member.has_record else store.messages.earlier_of_sender(stored, _COMPARED)
    if earlier and stored.copies_among(earlier):  # saying the same again earns no record
        return False
    longer = member.with_message_on(day_of(stored.sent_at))
    store.members.put(stored.chat_id, stored.sender_id, longer)
    return member.has_record and longer.last_day_messages <= DAILY_CAP
