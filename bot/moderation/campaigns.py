"""Finds the other messages of a spam campaign, sparing regulars and whoever was copied."""

import re
from dataclasses import dataclass

from bot.clock import DAY
from bot.moderation import badges, sanctions
from bot.moderation.observing import withdraw_credit
from bot.store.admins import Admin
from bot.store.item import Item
from bot.turn import GroupTurn
from model import DOUBT, is_substantial, near_copies

_SEARCHED = 2000  # of a day's latest messages; more would keep an admin waiting
_BAIT = re.compile(r"://|@\w|\w\.[a-z]{2,}/")  # a link or a handle, without which few scams work


@dataclass(frozen=True)
class Campaign:
    copies: list[Item]  # undecided near-copies
    removed: list[Item]  # those that are deleted already, and wait in /review
    others: list[Item]  # the sender's other undecided messages
    everyday: bool  # a member said exactly this first


def look_alikes(turn: GroupTurn, item: Item) -> list[Item]:
    """The day's near-copies of an item, oldest first."""
    return _look_alikes(item, _recent(turn))


def trace(turn: GroupTurn, spam: Item) -> Campaign:
    recent = _recent(turn)
    alike = _look_alikes(spam, recent)
    earlier = [item for item in alike if item.id < spam.id and item.sender_id != spam.sender_id]
    if spam.message_id is None or not spam.checked:  # its id says nothing of when it was sent
        earlier = [item for item in earlier if item.sent_at <= spam.sent_at]
    original = earlier[0] if earlier and _is_original(turn, spam, earlier, recent) else None
    everyday = original is not None and original.digest == spam.digest
    copies = [] if everyday else [item for item in alike if item is not original]
    taken = {spam.id, *(item.id for item in copies)}
    others = [item for item in recent if item.sender_id == spam.sender_id and item.id not in taken]
    removed = [item for item in copies if item.gone and item.flag]
    return Campaign(fair_game(turn, copies), removed, fair_game(turn, others), everyday)


def sweepable_in_wave(turn: GroupTurn, wave: list[Item]) -> list[Item]:
    """A wave's items, less the regulars', and less each that a member sent before its copies."""
    recent = _recent(turn)
    return [
        item
        for item in fair_game(turn, wave)
        if not _talks_here(item, recent) or _follows_a_copy(item, wave)
    ]


def fair_game(turn: GroupTurn, items: list[Item]) -> list[Item]:
    """The undecided items that a sweep may touch."""
    return [item for item in items if not (item.gone or item.outcome or _established(turn, item))]


def remove_all(turn: GroupTurn, admin: Admin, items: list[Item], spam: set[int]) -> list[Item]:
    """Delete what may be deleted, teaching nothing. Those in `spam` count as spam in /report."""
    deletable = [item for item in items if not sanctions.against_deleting(turn, admin, item)]
    withdraw_credit(turn.store, deletable)
    for item in deletable:
        outcome = "spam" if item.id in spam else item.outcome
        gone = sanctions.delete(turn, item)
        badges.withdraw(turn, turn.store.items.update(gone, flag="", outcome=outcome))
    return deletable


def _recent(turn: GroupTurn) -> list[Item]:
    return turn.store.items.recent(turn.chat_id, turn.now - DAY, _SEARCHED)


def _look_alikes(item: Item, recent: list[Item]) -> list[Item]:
    others = [other for other in recent if other.id != item.id]
    return [others[index] for index in near_copies(item.content, [o.content for o in others])]


def _established(turn: GroupTurn, item: Item) -> bool:
    member = turn.store.members.get(turn.chat_id, item.sender_id)
    return item.regular or member.regular or turn.admin(item.sender_id) is not None


def _talks_here(item: Item, recent: list[Item]) -> bool:
    """Whether its sender has said something else here, of substance, that nobody doubted."""
    talk = [
        other.content
        for other in recent
        if other.sender_id == item.sender_id
        and other.id != item.id
        and not (other.flag or other.gone or other.outcome == "spam")
        and is_substantial(other.text)
    ]
    return bool(talk) and len(near_copies(item.content, talk)) < len(talk)


def _follows_a_copy(item: Item, wave: list[Item]) -> bool:
    earlier = [other.content for other in wave if other.id < item.id]
    return bool(near_copies(item.content, earlier))


def _is_original(turn: GroupTurn, spam: Item, earlier: list[Item], recent: list[Item]) -> bool:
    """Whether the first of the earlier look-alikes is a member's own, not the campaign's start."""
    first = earlier[0]
    if first.outcome == "spam" or (first.badged and first.outcome != "ham"):
        return False
    has_spoken = turn.store.members.get(turn.chat_id, first.sender_id).messages > 1
    if has_spoken or _established(turn, first) or _talks_here(first, recent):
        return True
    harmless = first.probability < DOUBT and not first.media and not _BAIT.search(first.text)
    return harmless and (len(earlier) == 1 or bool(_BAIT.search(spam.text)))
