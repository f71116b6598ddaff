"""/review: what waits for an admin, one card at a time, and members' reports that feed it."""

from dataclasses import replace

from bot.base.clock import HOUR
from bot.context import GroupTurn
from bot.handlers.requests import (
    Answer,
    Command,
    Tap,
    may_answer_member,
    open_privately,
    target,
    tell,
)
from bot.moderation import cards
from bot.moderation.talk import withdraw_credit
from bot.store.admins import Admin
from bot.store.message import QUIET_FLAGS, Flag, Item
from bot.views import texts
from bot.views.language import Html
from bot.views.layout import Button, Screen, button, lines, paragraphs

_REPORTS_AN_HOUR = 5  # from one member; more is noise, or an attempt to bury the queue
_RANKS = {flag.value: rank for rank, flag in enumerate(Flag)}
_NOTHING_DONE = Screen("")


def review(turn: GroupTurn, command: Command, admin: Admin) -> None:
    open_privately(turn, command, texts.OPEN_REVIEW)


def report_to_admins(turn: GroupTurn, command: Command) -> None:
    """A member's /spam. It only asks the admins to look: it never trains."""
    store, reporter = turn.store, f"reports:{command.post.sender_id}"
    item = target(turn, command)
    if not store.throttles.allow(
        turn.chat_id, reporter, turn.now, per=HOUR, times=_REPORTS_AN_HOUR
    ):
        return
    if item.outcome or turn.admin(item.sender_id):
        return
    if item.flag in ("", *QUIET_FLAGS):
        withdraw_credit(store, [item])
        cards.notify(turn, store.items.update(item, flag=Flag.REPORTED))
    if may_answer_member(turn, command):
        tell(turn, command.post.thread_id, Screen(turn.say(texts.REPORTED)))


def review_button(turn: GroupTurn, tap: Tap) -> Answer:
    return next_card(turn, tap)


def skip_button(turn: GroupTurn, tap: Tap) -> Answer:
    return next_card(turn, tap, about=turn.store.items.get(turn.chat_id, tap.number))


def already_decided(turn: GroupTurn, tap: Tap) -> Answer:
    return replace(next_card(turn, tap), text=turn.say(texts.ALREADY_DECIDED), alert=True)


def subscribe_button(turn: GroupTurn, tap: Tap) -> Answer:
    subscribers = turn.store.subscribers
    (subscribers.add if tap.number else subscribers.remove)(turn.chat_id, tap.admin.id)
    done = turn.say(texts.SUBSCRIBED if tap.number else texts.UNSUBSCRIBED)
    return next_card(turn, tap, Screen(done))


def subscription(turn: GroupTurn, admin: Admin) -> Button:
    subscribed = admin.id in turn.store.subscribers.of(turn.chat_id)
    label = turn.say(texts.UNSUBSCRIBE if subscribed else texts.SUBSCRIBE)
    return button(label, "cards", turn.chat_id, int(not subscribed))


def next_card(
    turn: GroupTurn, tap: Tap, done: Screen = _NOTHING_DONE, about: Item | None = None
) -> Answer:
    """The first card, or the one after that `about` an item. What was just done to it follows."""
    waiting = turn.store.items.flagged(turn.chat_id)
    ahead = [item for item in waiting if not (about and about.flag) or _place(item) > _place(about)]
    if ahead:
        card = cards.card(turn, min(ahead, key=_place))
        text, rows = lines(card.text, turn.say(texts.CARD_WAITING, count=len(waiting))), card.rows
    elif waiting:
        text = lines(cards.heading(turn), turn.say(texts.END_OF_REVIEW, count=len(waiting)))
        rows = [[button(turn.say(texts.START_OVER), "review", turn.chat_id)]]
    else:
        text, rows = lines(cards.heading(turn), turn.say(texts.NOTHING_TO_REVIEW)), []
    if ahead and about and done.text:  # it must not be taken for news of the new card
        result = turn.say(texts.PREVIOUS_CARD, name=about.sender_name, result=Html(done.text))
        done = Screen(result, done.rows)
    subscribe = [] if any(done.rows) and ahead else [subscription(turn, tap.admin)]
    return Answer(screen=Screen(paragraphs(text, done.text), [*rows, *done.rows, subscribe]))


def _place(item: Item) -> tuple[int, float, int]:
    return _RANKS[item.flag], -item.probability, item.id
