"""Badges, and the one summary that replaces them during a raid."""

from bot.base.clock import HOUR, MINUTE
from bot.context import GroupTurn
from bot.moderation import cards
from bot.store.message import Flag, Item
from bot.transport.outbox import placement
from bot.views import texts
from bot.views.layout import Screen, button

_BEFORE_A_WAVE = 5  # badges in a minute
_RECOUNT_AFTER = 12  # seconds between a summary's edits, which Telegram rations like sends
_STALE = 30 * MINUTE  # outlasts a restart; by then the talk has moved on, and /review suffices


def announce(turn: GroupTurn, items: list[Item]) -> None:
    """Make a campaign known: to the admins who asked, and to the group unless they suffice."""
    if items and not (cards.notify(turn, items[0]) and turn.group.announce == "admins"):
        give(turn, items)


def give(turn: GroupTurn, items: list[Item]) -> None:
    """Give each item its one badge, or its place in a wave."""
    items = [item for item in items if not item.announced_at and item.message_id is not None]
    latest = turn.store.items.announced(turn.chat_id, turn.now - MINUTE, turn.now, _BEFORE_A_WAVE)
    if items and len(latest) + len(items) > _BEFORE_A_WAVE:
        _join_wave(turn, items, latest)
        return
    for item in turn.store.items.update_all(items, announced_at=turn.now):
        badge = _badge(turn, item, cards.headline(turn, item))
        _post(turn, item, badge, f"badge:{item.id}", reply_to=item.message_id)


def give_instead_of_card(turn: GroupTurn, item_id: int) -> None:
    """Badge in the group after all, if a card found no admin to tell."""
    item = turn.store.items.get(turn.chat_id, item_id)
    if item and item.flag == Flag.SUSPECTED and not turn.store.subscribers.of(turn.chat_id):
        give(turn, [item])


def mark_edited(turn: GroupTurn, item: Item) -> None:
    if notice := turn.outbox.notice(turn.chat_id, key=f"badge:{item.id}"):
        turn.outbox.revise(notice, _badge(turn, item, turn.say(texts.BADGE_EDITED)))


def withdraw(turn: GroupTurn, items: list[Item]) -> None:
    """Remove decided items' badges, and the summary of any wave that is left empty."""
    for item in items:
        turn.outbox.retract(turn.chat_id, f"badge:{item.id}")
    for wave in {item.wave for item in items if item.wave}:
        if not turn.store.items.in_wave(turn.chat_id, wave, limit=1):
            turn.outbox.retract(turn.chat_id, f"wave:{wave}")


def item_behind(turn: GroupTurn, message_id: int) -> Item | None:
    """The item that one of the bot's messages is the badge of."""
    notice = turn.outbox.notice(turn.chat_id, message_id=message_id)
    kind, _, item_id = notice.key.partition(":") if notice else ("", "", "")
    return turn.store.items.get(turn.chat_id, int(item_id)) if kind == "badge" else None


def _post(turn: GroupTurn, item: Item, screen: Screen, key: str, reply_to: int | None) -> None:
    turn.outbox.post(
        turn.chat_id,
        screen,
        placement(thread_id=item.thread_id if reply_to else item.lasting_topic, reply_to=reply_to),
        key=key,
        lifetime=int(turn.group.badge_hours) * HOUR,
        within=_STALE,
        urgent=item.badged,  # what a sweep found follows the admin's confirmation
    )


def _badge(turn: GroupTurn, item: Item, text: str) -> Screen:
    return Screen(text, [cards.label_buttons(turn, item)])


def _join_wave(turn: GroupTurn, new: list[Item], latest: list[Item]) -> None:
    items, wave = turn.store.items, latest[0].wave if latest else None
    if wave and (notice := turn.outbox.notice(turn.chat_id, key=f"wave:{wave}")):
        size = latest[0].wave_size + len(new)
        turn.outbox.revise(notice, _summary(turn, wave, size), delay=_RECOUNT_AFTER)
    else:
        replaced = [other for other in latest if other.flag and not other.wave]
        wave, size = new[0].id, len(replaced) + len(new)
        withdraw(turn, replaced)
        items.update_all(replaced, wave=wave)
        _post(turn, new[0], _summary(turn, wave, size), f"wave:{wave}", reply_to=None)
    items.update_all(new, announced_at=turn.now, wave=wave, wave_size=size)


def _summary(turn: GroupTurn, wave: int, size: int) -> Screen:
    clear = button(turn.say(texts.CLEAR_WAVE), "wave", turn.chat_id, wave)
    return Screen(turn.say(texts.WAVE, count=size), [[clear]])
