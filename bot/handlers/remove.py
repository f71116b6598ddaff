"""Deleting without teaching: /remove, a card's button, and clearing a wave."""

from bot.context import GroupTurn
from bot.handlers import review
from bot.handlers.requests import Answer, Command, Refusal, Tap, tapped_item, target, tell
from bot.moderation import campaigns, deleting
from bot.store.admins import Admin
from bot.store.message import Item
from bot.views import texts
from bot.views.layout import Screen, lines


def remove(turn: GroupTurn, command: Command, admin: Admin) -> None:
    item = target(turn, command)
    tell(turn, None if item.names_a_topic else command.post.thread_id, _remove(turn, admin, item))


def remove_button(turn: GroupTurn, tap: Tap) -> Answer:
    item = tapped_item(turn, tap)
    if not item.flag:
        return review.already_decided(turn, tap)
    return review.next_card(turn, tap, _remove(turn, tap.admin, item), about=item)


def wave_button(turn: GroupTurn, tap: Tap) -> Answer:
    if obstacle := deleting.against_deleting(turn, tap.admin):
        raise Refusal(turn.say(obstacle))
    wave = turn.store.items.in_wave(turn.chat_id, tap.number, campaigns.MOST_AT_ONCE)
    items = campaigns.sweepable_in_wave(turn, wave)
    count = len(campaigns.remove_all(turn, tap.admin, items, spam={item.id for item in items}))
    if count and len(wave) == campaigns.MOST_AT_ONCE:
        return Answer(turn.say(texts.WAVE_HAS_MORE, count=count), alert=True)
    turn.outbox.retract(turn.chat_id, f"wave:{tap.number}")
    spared = turn.say(texts.SPARED_COUNT, count=len(wave) - count) if count < len(wave) else None
    return Answer(lines(turn.say(texts.REMOVED_COUNT, count=count), spared), alert=bool(spared))


def _remove(turn: GroupTurn, admin: Admin, item: Item) -> Screen:
    if turn.admin(item.sender_id):
        raise Refusal(turn.say(texts.PROTECTED_ADMIN))
    if obstacle := deleting.against_deleting(turn, admin, item):
        raise Refusal(turn.say(obstacle))
    campaigns.remove_all(turn, admin, [item], spam=set())
    return Screen(turn.say(texts.DELETED))
