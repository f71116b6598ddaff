"""Badges, and the one summary that replaces them during a raid."""

from bot.clock import HOUR, MINUTE
from bot.moderation import cards
from bot.screen import Screen, button
from bot.store.item import Flag, Item
from bot.transport.outbox import placement
from bot.turn import GroupTurn
from bot.wording import texts

_BEFORE_A_WAVE = 5  # badges in a minute
_RECOUNT_AFTER = 12  # seconds between a summary's edits, which Telegram rations like sends
_STALE = 30 * MINUTE  # outlasts a restart; by then the talk has moved on, and /review suffices


def announce(turn: GroupTurn, item: Item) -> Item:
    """Make a suspect known: to the admins who asked, and to the group unless they suffice."""
    reached = cards.notify(turn, item)
    return item if reached and turn.group.announce == "admins" else give(turn, item)


def give(turn: GroupTurn, item: Item) -> Item:
    """Give an item its one badge, or its place in a wave."""
    if item.announced_at or item.message_id is None:
        return item
    latest = turn.store.items.announced(turn.chat_id, turn.now - MINUTE, _BEFORE_A_WAVE)
    item = turn.store.items.update(item, announced_at=turn.now)
    if len(latest) == _BEFORE_A_WAVE:
        return _join_wave(turn, item, latest)
    badge = _badge(turn, item, cards.headline(turn, item))
    _post(turn, item, badge, f"badge:{item.id}", reply_to=item.message_id)
    return item


def give_instead_of_card(turn: GroupTurn, item_id: int) -> None:
    """Badge in the group after all, if a card found no admin to tell."""
    item = turn.store.items.get(turn.chat_id, item_id)
    if item and item.flag == Flag.SUSPECTED and not turn.store.subscribers.of(turn.chat_id):
        give(turn, item)


def mark_edited(turn: GroupTurn, item: Item) -> None:
    if notice := turn.outbox.notice(turn.chat_id, key=f"badge:{item.id}"):
        turn.outbox.revise(notice, _badge(turn, item, turn.say(texts.BADGE_EDITED)))


def withdraw(turn: GroupTurn, item: Item) -> None:
    """Remove a decided item's badge, or its wave's summary if it was the last in it."""
    turn.outbox.retract(turn.chat_id, f"badge:{item.id}")
    if item.wave and not turn.store.items.in_wave(turn.chat_id, item.wave, limit=1):
        turn.outbox.retract(turn.chat_id, f"wave:{item.wave}")


def item_behind(turn: GroupTurn, message_id: int) -> Item | None:
    """The item that one of the bot's messages is the badge of."""
    notice = turn.outbox.notice(turn.chat_id, message_id=message_id)
    kind, _, item_id = notice.key.partition(":") if notice else ("", "", "")
    return turn.store.items.get(turn.chat_id, int(item_id)) if kind == "badge" else None


def _post(turn: GroupTurn, item: Item, screen: Screen, key: str, reply_to: int | None) -> None:
    turn.outbox.post(
        turn.chat_id,
        screen,
        placement(thread_id=item.thread_id, reply_to=reply_to),
        key=key,
        lifetime=int(turn.group.badge_hours) * HOUR,
        within=_STALE,
        urgent=item.badged,  # what a sweep found follows the admin's confirmation
    )


def _badge(turn: GroupTurn, item: Item, text: str) -> Screen:
    return Screen(text, [cards.label_buttons(turn, item)])


def _join_wave(turn: GroupTurn, item: Item, latest: list[Item]) -> Item:
    items, last = turn.store.items, latest[0]
    if last.wave and (notice := turn.outbox.notice(turn.chat_id, key=f"wave:{last.wave}")):
        size = last.wave_size + 1
        turn.outbox.revise(notice, _summary(turn, last.wave, size), delay=_RECOUNT_AFTER)
        return items.update(item, wave=last.wave, wave_size=size)
    replaced = [other for other in latest if other.flag and not other.wave]
    for other in replaced:
        withdraw(turn, other)
        items.update(other, wave=item.id)
    size = len(replaced) + 1
    _post(turn, item, _summary(turn, item.id, size), f"wave:{item.id}", reply_to=None)
    return items.update(item, wave=item.id, wave_size=size)


def _summary(turn: GroupTurn, wave: int, size: int) -> Screen:
    clear = button(turn.say(texts.CLEAR_WAVE), "wave", turn.chat_id, wave)
    return Screen(turn.say(texts.WAVE, count=size), [[clear]])
