"""/spam and /ham, their buttons, and the confirmation with its offers."""

from bot.handlers import review
from bot.handlers.requests import (
    A_WHILE,
    BRIEFLY,
    Answer,
    Command,
    Refusal,
    Tap,
    tapped_item,
    target,
    tell,
)
from bot.moderation import campaigns, sanctions, teaching
from bot.screen import Button, Screen, button
from bot.store.admins import Admin
from bot.store.items import Item
from bot.store.rulings import Ruling
from bot.turn import GroupTurn
from bot.wording import texts


def spam(turn: GroupTurn, command: Command, admin: Admin) -> None:
    _teach_in_group(turn, admin, target(turn, command), command.post.thread_id, spam=True)


def ham(turn: GroupTurn, command: Command, admin: Admin) -> None:
    _teach_in_group(turn, admin, target(turn, command), command.post.thread_id, spam=False)


def spam_button(turn: GroupTurn, tap: Tap) -> Answer:
    return _teach_by_tap(turn, tap, spam=True)


def ham_button(turn: GroupTurn, tap: Tap) -> Answer:
    return _teach_by_tap(turn, tap, spam=False)


def sweep_button(turn: GroupTurn, tap: Tap) -> Answer:
    ruling, item = tapped_ruling(turn, tap)
    if obstacle := sanctions.against_deleting(turn, tap.admin):
        raise Refusal(turn.say(obstacle))
    offered = (turn.store.items.get(turn.chat_id, other) for other in ruling.effects.offered)
    items = [other for other in offered if other and not other.gone and not other.outcome]
    copies = {copy.id for copy in campaigns.look_alikes(turn, item)}
    count = campaigns.remove_all(turn, tap.admin, items, spam=copies)
    return _offer_taken(turn, tap, "sweep", turn.say(texts.REMOVED_COUNT, count=count))


def ban_button(turn: GroupTurn, tap: Tap) -> Answer:
    ruling, item = tapped_ruling(turn, tap)
    if obstacle := sanctions.against_restricting(turn, tap.admin, "ban", item.sender_id):
        raise Refusal(turn.say(obstacle))
    sanctions.impose(turn, item, "ban")
    turn.store.rulings.amend(ruling, banned=True)
    return _offer_taken(turn, tap, "ban", turn.say(texts.BANNED))


def tapped_ruling(turn: GroupTurn, tap: Tap) -> tuple[Ruling, Item]:
    """The label that a confirmation's button is about, unless a later one has replaced it."""
    rulings = turn.store.rulings
    ruling = rulings.last(turn.chat_id, id=tap.number)
    if ruling and ruling == rulings.last(turn.chat_id, item_id=ruling.item_id):
        item = turn.store.items.get(turn.chat_id, ruling.item_id)
        if item:
            return ruling, item
    raise Refusal(turn.say(texts.EXPIRED))


def _teach_in_group(
    turn: GroupTurn, admin: Admin, item: Item, thread_id: int | None, *, spam: bool
) -> None:
    lesson = teaching.teach(turn, admin, item, spam=spam, as_shown=True)
    if not (ruling := lesson.ruling):
        raise Refusal(lesson.text)
    lifetime = A_WHILE if ruling.effects.offered else BRIEFLY
    confirmation = Screen(lesson.text, _offers(turn, ruling, item))
    tell(turn, thread_id, confirmation, lifetime, key=f"ruling:{ruling.id}")


def _teach_by_tap(turn: GroupTurn, tap: Tap, *, spam: bool) -> Answer:
    item = tapped_item(turn, tap)
    if not tap.private:
        _teach_in_group(turn, tap.admin, item, item.thread_id, spam=spam)
        return Answer()
    if not item.flag:
        return review.next_card(turn, tap, Screen(turn.say(texts.ALREADY_DECIDED)))
    lesson = teaching.teach(turn, tap.admin, item, spam=spam, as_shown=False)
    if not lesson.ruling:
        raise Refusal(lesson.text)
    done = Screen(lesson.text, _offers(turn, lesson.ruling, item))
    return review.next_card(turn, tap, done, after=item)


def _offers(turn: GroupTurn, ruling: Ruling, item: Item) -> list[list[Button]]:
    def offer(text: str, action: str, **values: int) -> Button:
        return button(turn.say(text, **values), action, turn.chat_id, ruling.id)

    sweep, last = [], [offer(texts.UNDO, "undo")]
    if ruling.effects.offered and not sanctions.against_deleting(turn, None):
        sweep.append(offer(texts.REMOVE_OTHERS, "sweep", count=len(ruling.effects.offered)))
    bannable = not sanctions.against_restricting(turn, None, "ban", item.sender_id)
    if ruling.spam and bannable and item.penalty != "ban":
        last.insert(0, offer(texts.BAN_SENDER, "ban"))
    return [sweep, last]


def _offer_taken(turn: GroupTurn, tap: Tap, action: str, text: str) -> Answer:
    if tap.notice:
        rows = [
            [each for each in row if not str(each.callback_data).startswith(f"{action}:")]
            for row in tap.notice.rows
        ]
        turn.outbox.revise_buttons(tap.notice, rows)
    return Answer(text)
