"""/spam and /ham, their buttons, and the confirmation with its offers."""

from bot.context import GroupTurn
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
from bot.moderation import campaigns, deleting, effects, labelling, penalties
from bot.store.admins import Admin
from bot.store.label_records import Ruling
from bot.store.message import Item
from bot.transport.outbox import placement
from bot.views import texts
from bot.views.language import clip
from bot.views.layout import Button, Screen, button


def spam(turn: GroupTurn, command: Command, admin: Admin) -> None:
    _teach_in_group(turn, admin, target(turn, command), command.post.thread_id, spam=True)


def ham(turn: GroupTurn, command: Command, admin: Admin) -> None:
    _teach_in_group(turn, admin, target(turn, command), command.post.thread_id, spam=False)


def spam_button(turn: GroupTurn, tap: Tap) -> Answer:
    return _decide_by_tap(turn, tap, spam=True)


def ham_button(turn: GroupTurn, tap: Tap) -> Answer:
    return _decide_by_tap(turn, tap, spam=False)


def insist_button(turn: GroupTurn, tap: Tap) -> Answer:
    _, item = tapped_ruling(turn, tap)
    return _teach_by_tap(turn, tap, item, spam=True)


def sweep_button(turn: GroupTurn, tap: Tap) -> Answer:
    ruling, item = tapped_ruling(turn, tap)
    if obstacle := deleting.against_deleting(turn, tap.admin):
        raise Refusal(turn.say(obstacle))
    copies = {copy.id for copy in campaigns.look_alikes(turn, item)}
    removed = campaigns.remove_all(turn, tap.admin, _sweepable(turn, ruling), spam=copies)
    settled = ruling.effects.settled + effects.flags(removed)
    turn.store.rulings.amend(ruling, settled=settled, offered=[])
    return _offer_taken(turn, tap, turn.say(texts.REMOVED_COUNT, count=len(removed)))


def ban_button(turn: GroupTurn, tap: Tap) -> Answer:
    ruling, item = tapped_ruling(turn, tap)
    if obstacle := deleting.against_restricting(turn, tap.admin, "ban", item.sender_id):
        raise Refusal(turn.say(obstacle))
    penalties.impose(turn, item, "ban")
    turn.store.rulings.amend(ruling, banned=True)
    return _offer_taken(turn, tap, turn.say(texts.BANNED))


def tapped_ruling(turn: GroupTurn, tap: Tap) -> tuple[Ruling, Item]:
    """The label that a confirmation's button is about, unless a later one has replaced it."""
    rulings = turn.store.rulings
    ruling = rulings.last(turn.chat_id, id=tap.number)
    if ruling and ruling == rulings.last(turn.chat_id, item_id=ruling.item_id):
        item = turn.store.items.get(turn.chat_id, ruling.item_id)
        if item:
            return ruling, item
    raise Refusal(turn.say(texts.EXPIRED))


def _teach(
    turn: GroupTurn, admin: Admin, item: Item, *, spam: bool, as_shown: bool
) -> labelling.Lesson:
    if spam and turn.admin(item.sender_id):
        raise Refusal(turn.say(texts.PROTECTED_ADMIN))
    return labelling.teach(turn, admin, item, spam=spam, as_shown=as_shown)


def _teach_in_group(
    turn: GroupTurn, admin: Admin, item: Item, thread_id: int | None, *, spam: bool
) -> None:
    lesson = _teach(turn, admin, item, spam=spam, as_shown=True)
    thread_id = None if item.names_a_topic else thread_id  # which may be deleted now
    if not (ruling := lesson.ruling):
        tell(turn, thread_id, Screen(lesson.text))
        return
    confirmation = Screen(lesson.text, _offers(turn, ruling, item, named=False))
    sweeps = bool(ruling.effects.offered)
    turn.outbox.post(
        turn.chat_id,
        confirmation,
        placement(thread_id=thread_id),
        key=f"ruling:{ruling.id}",
        lifetime=A_WHILE if sweeps or labelling.can_insist(turn, ruling) else BRIEFLY,
        urgent=sweeps,  # ahead of the badges on the near-copies
    )


def _decide_by_tap(turn: GroupTurn, tap: Tap, *, spam: bool) -> Answer:
    item = tapped_item(turn, tap)
    if tap.private and not item.flag:
        return review.already_decided(turn, tap)
    return _teach_by_tap(turn, tap, item, spam=spam)


def _teach_by_tap(turn: GroupTurn, tap: Tap, item: Item, *, spam: bool) -> Answer:
    if not tap.private:
        _teach_in_group(turn, tap.admin, item, item.thread_id, spam=spam)
        return Answer()
    lesson = _teach(turn, tap.admin, item, spam=spam, as_shown=False)
    offers = _offers(turn, lesson.ruling, item, named=True) if lesson.ruling else []
    return review.next_card(turn, tap, Screen(lesson.text, offers), about=item)


def _sweepable(turn: GroupTurn, ruling: Ruling) -> list[Item]:
    offered = turn.store.items.get_all(turn.chat_id, ruling.effects.offered)
    return campaigns.fair_game(turn, offered)


def _offers(turn: GroupTurn, ruling: Ruling, item: Item, *, named: bool) -> list[list[Button]]:
    """What can still follow a label. Under the next card, each button is `named` for its sender."""

    def offer(text: str, action: str, **values: int) -> Button:
        label = turn.say(text, **values)
        if named:
            label = turn.say(texts.CONCERNING, name=clip(item.sender_name, 16), action=label)
        return button(label, action, turn.chat_id, ruling.id)

    sweep, ban, undo = [], [], [offer(texts.UNDO, "undo")]
    if (others := _sweepable(turn, ruling)) and not deleting.against_deleting(turn, None):
        sweep.append(offer(texts.REMOVE_OTHERS, "sweep", count=len(others)))
    bannable = not deleting.against_restricting(turn, None, "ban", item.sender_id)
    if ruling.spam and bannable and item.penalty != "ban":
        ban.append(offer(texts.BAN_SENDER, "ban"))
    insist = [offer(texts.LEARN_ANYWAY, "insist")] if labelling.can_insist(turn, ruling) else []
    return [insist, sweep, ban, undo] if named else [insist, sweep, ban + undo]


def _offer_taken(turn: GroupTurn, tap: Tap, text: str) -> Answer:
    ruling, item = tapped_ruling(turn, tap)
    offers = _offers(turn, ruling, item, named=tap.private)
    if tap.private:  # the card on show may be one of those just deleted
        return review.next_card(turn, tap, Screen(text, offers), about=item)
    if tap.notice:
        turn.outbox.revise_buttons(tap.notice, offers)
    return Answer(text)
