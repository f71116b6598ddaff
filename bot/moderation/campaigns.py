"""Finds the other messages of a spam campaign, sparing regulars and whoever was copied."""

from collections import defaultdict
from dataclasses import dataclass

from bot.base.clock import DAY
from bot.context import GroupTurn
from bot.moderation import badges, deleting
from bot.moderation.talk import withdraw_credit
from bot.store.admins import Admin
from bot.store.message import QUIET_FLAGS, Item
from model import Sketches

MOST_AT_ONCE = 3000  # messages that one command or tap goes through, so that no other group waits
_TALK_COMPARED = 10  # of a sender's latest messages, of which one must differ from the wave


@dataclass(frozen=True)
class Campaign:
    copies: list[Item]  # undecided near-copies
    removed: list[Item]  # those that are deleted already, and wait in /review
    originals: list[
        Item
    ]  # those of its first writer, who may be a newcomer whom the spammer copied
    others: list[Item]  # the sender's other undecided messages


def look_alikes(turn: GroupTurn, item: Item) -> list[Item]:
    """The day's near-copies of an item, oldest first."""
    return item.copies_among(_recent(turn))


def trace(turn: GroupTurn, spam: Item, *, with_copies: bool) -> Campaign:
    recent = _recent(turn)
    alike = spam.copies_among(recent) if with_copies else []
    writer = _first_writer(spam, alike)
    originals = [item for item in alike if item.sender_id == writer and not _condemned(item)]
    copies = [item for item in alike if item.sender_id != writer or _condemned(item)]
    taken = {spam.id, *(item.id for item in copies)}
    others = [item for item in recent if item.sender_id == spam.sender_id and item.id not in taken]
    return Campaign(
        copies=fair_game(turn, copies),
        removed=[item for item in copies if item.gone and item.flag],
        originals=fair_game(turn, originals),
        others=fair_game(turn, others),
    )


def is_a_regulars_words(turn: GroupTurn, spam: Item) -> bool:
    """Whether a regular other than its sender wrote exactly this, and nobody challenged them."""
    writers = {
        item.sender_id
        for item in turn.store.items.repeats(spam)
        if item.flag in ("", *QUIET_FLAGS) and not (item.gone or _condemned(item))
    }
    if imported := turn.store.members.imported_author(turn.chat_id, spam.digest):
        writers.add(imported)
    return any(_has_standing(turn, writer) for writer in writers - {spam.sender_id})


def sweepable_in_wave(turn: GroupTurn, wave: list[Item]) -> list[Item]:
    """A wave's items, less the regulars', and less each that a member sent before its copies."""
    talk: dict[int, list[Item]] = defaultdict(list)
    for item in turn.store.items.said_by(turn.chat_id, {item.sender_id for item in wave}):
        if not (item.gone or item.outcome == "spam") and item.sketch.stems:
            talk[item.sender_id].append(item)
    sketches = Sketches([item.sketch for item in wave])
    followers: set[int] = set()

    def follows_a_copy(item: Item) -> bool:
        """One search answers for all the later copies too, so a large wave needs few."""
        if item.id not in followers:
            copies = [wave[index].id for index in sketches.copies_of(item.sketch)]
            followers.update(copy for copy in copies if copy > item.id)
            return bool(copies) and copies[0] < item.id
        return True

    def talks_here(item: Item) -> bool:
        said = talk[item.sender_id][-_TALK_COMPARED:]
        return len(item.copies_among(said)) < len(said)

    return [
        item
        for item in fair_game(turn, wave)
        if not talk[item.sender_id] or follows_a_copy(item) or not talks_here(item)
    ]


def fair_game(turn: GroupTurn, items: list[Item]) -> list[Item]:
    """The undecided items that a sweep may touch."""
    return [
        item
        for item in items
        if not (item.gone or item.outcome or item.regular or _has_standing(turn, item.sender_id))
    ]


def remove_all(turn: GroupTurn, admin: Admin, items: list[Item], spam: set[int]) -> list[Item]:
    """Delete what may be deleted, teaching nothing. Those in `spam` count as spam in /report."""
    deletable = deleting.deletable(turn, admin, items)
    withdraw_credit(turn.store, deletable)
    deleting.delete(turn, deletable)
    turn.store.items.update_all([i for i in deletable if i.id in spam], flag="", outcome="spam")
    turn.store.items.update_all([i for i in deletable if i.id not in spam], flag="")
    badges.withdraw(turn, deletable)
    return deletable


def _recent(turn: GroupTurn) -> list[Item]:
    return turn.store.items.recent(turn.chat_id, turn.now - DAY, MOST_AT_ONCE)


def _has_standing(turn: GroupTurn, sender_id: int) -> bool:
    member = turn.store.members.get(turn.chat_id, sender_id)
    return member.regular or turn.admin(sender_id) is not None


def _condemned(item: Item) -> bool:
    """Whether an admin called it spam, or the bot did and no admin disagreed."""
    return item.outcome == "spam" or (item.badged and item.outcome != "ham")


def _first_writer(spam: Item, alike: list[Item]) -> int | None:
    """Whoever else wrote it first, unless that message was taken for spam too."""
    earlier = [item for item in alike if item.id < spam.id]
    if spam.message_id is None or not spam.checked:  # its id says nothing of when it was sent
        earlier = [item for item in earlier if item.sent_at <= spam.sent_at]
    if not earlier or earlier[0].sender_id == spam.sender_id or _condemned(earlier[0]):
        return None
    return earlier[0].sender_id
