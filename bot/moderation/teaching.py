"""An admin's label, with all that follows from it, and how it is taken back."""

from dataclasses import dataclass, replace

from bot.moderation import badges, campaigns, sanctions
from bot.moderation.effects import discredit, flags, revert
from bot.screen import Screen, lines
from bot.store.admins import Admin
from bot.store.items import KEEP_TEXT, Flag, Item
from bot.store.rulings import Effects, Ruling
from bot.transport.outbox import DELETE_WINDOW, placement
from bot.turn import GroupTurn
from bot.wording import texts

MAX_LABELS = 10_000  # made in one group's chat: a label every hour for more than a year
_REPOST_PIECE = 1900  # characters, of up to two UTF-16 units each, in a message of 4,096
_REPOST_PIECES = 3


@dataclass(frozen=True)
class Lesson:
    text: str  # what to tell the admin
    ruling: Ruling | None = None  # None if the label was refused


def teach(turn: GroupTurn, admin: Admin, item: Item, *, spam: bool, as_shown: bool) -> Lesson:
    """Label an item. `as_shown`: the admin judged it in the group, where they see its edits."""
    rulings = turn.store.rulings
    if spam and turn.admin(item.sender_id):
        return Lesson(turn.say(texts.PROTECTED_ADMIN))
    previous = rulings.last(turn.chat_id, item_id=item.id)
    if previous and previous.spam == spam:
        learned = turn.say(texts.LEARNED_SPAM if spam else texts.LEARNED_HAM)
        return Lesson(lines(learned, _delete(turn, admin, item) if spam else None), previous)
    if rulings.count(turn.chat_id) >= MAX_LABELS:
        return Lesson(turn.say(texts.TOO_MANY_LABELS, count=MAX_LABELS))

    before = Effects(item.flag, item.outcome)
    if previous:
        before = Effects(previous.effects.flag, previous.effects.outcome)
        _take_back_effects(turn, item, previous)
    outcome = "spam" if spam else "ham"
    decided = turn.store.items.update(item, flag="", outcome=outcome, erase_at=None)
    badges.withdraw(turn, decided)
    if spam:
        label_id, effects, text = _condemn(turn, admin, decided, before)
    else:
        label_id, effects, text = _acquit(turn, admin, decided, before, as_shown=as_shown)
    ruling = Ruling(
        0, turn.chat_id, item.id, admin.id, admin.name, spam, label_id, turn.now, effects
    )
    return Lesson(text, rulings.add(ruling))


def undo(turn: GroupTurn, admin: Admin, ruling: Ruling) -> str:
    """Take a label back, and say what that could and could not put right."""
    store = turn.store
    store.filter.unlearn(ruling.label_id)
    item = store.items.get(turn.chat_id, ruling.item_id)
    assert item, "an item is kept for as long as it has a label"
    _take_back_effects(turn, item, ruling)
    store.rulings.remove(ruling)
    lifted = None
    if ruling.effects.banned:
        item, lifted = sanctions.lift(turn, admin, item)
    _reopen(turn, item, ruling)
    lost = turn.say(texts.STAYS_DELETED) if ruling.spam and item.gone else None
    return lines(turn.say(texts.UNDONE), lifted, lost)


def _condemn(
    turn: GroupTurn, admin: Admin, item: Item, before: Effects
) -> tuple[int, Effects, str]:
    campaign = campaigns.trace(turn, item)
    # Before the label, or the sender's own observed copies would make the text everyday talk.
    effects = discredit(turn, item, campaign.copies, before)
    label = turn.store.filter.learn(
        turn.chat_id, item.content, spam=True, source=f"item:{item.id}", everyday=campaign.everyday
    )
    obstacle = _delete(turn, admin, item)
    unbadged = [copy for copy in campaign.copies if copy.flag != Flag.SUSPECTED]
    for copy in unbadged:
        badges.announce(turn, turn.store.items.update(copy, flag=Flag.SUSPECTED))
    for copy in campaign.removed:
        turn.store.items.update(copy, flag="", outcome="spam")
    effects = replace(
        effects,
        swept=flags(unbadged),
        settled=flags(campaign.removed),
        offered=[other.id for other in campaign.copies + campaign.others],
    )
    text = lines(
        turn.say(texts.LEARNED_SPAM),
        turn.say(texts.EVERYDAY) if campaign.everyday else None,
        obstacle,
        _count(turn, texts.COPIES_FOUND, campaign.copies),
        _count(turn, texts.COPIES_SETTLED, campaign.removed),
        _count(turn, texts.SENDER_HAS_MORE, campaign.others),
    )
    return label.id, effects, text


def _acquit(
    turn: GroupTurn, admin: Admin, item: Item, before: Effects, *, as_shown: bool
) -> tuple[int, Effects, str]:
    # A spammer who edits a badged scam into a greeting must not get the scam learned as ham.
    content = item.content
    if as_shown and item.edited_text is not None:
        content = replace(content, text=item.edited_text)
    label = turn.store.filter.learn(turn.chat_id, content, spam=False, source=f"item:{item.id}")
    copies = campaigns.look_alikes(turn, item) if content == item.content else []
    cleared = [copy for copy in copies if copy.flag == Flag.SUSPECTED and not copy.gone]
    for copy in cleared:
        badges.withdraw(turn, turn.store.items.update(copy, flag="", outcome="ham"))
    _, lifted = sanctions.lift(turn, admin, item)
    if before.flag == Flag.REMOVED:
        _repost(turn, item)
    effects = replace(before, swept=flags(cleared))
    text = lines(turn.say(texts.LEARNED_HAM), lifted, _count(turn, texts.COPIES_CLEARED, cleared))
    return label.id, effects, text


def _count(turn: GroupTurn, text: str, items: list[Item]) -> str | None:
    return turn.say(text, count=len(items)) if items else None


def _delete(turn: GroupTurn, admin: Admin, item: Item) -> str | None:
    """Delete an item for an admin, or say why not."""
    if not item.gone and (obstacle := sanctions.against_deleting(turn, admin, item)):
        return sanctions.explain(turn, obstacle)
    sanctions.delete(turn, item)
    return None


def _take_back_effects(turn: GroupTurn, item: Item, ruling: Ruling) -> None:
    revert(turn, item, ruling)
    turn.outbox.retract(turn.chat_id, f"ruling:{ruling.id}")
    if not ruling.spam:
        turn.outbox.retract(turn.chat_id, f"repost:{item.id}")


def _reopen(turn: GroupTurn, item: Item, undone: Ruling) -> None:
    """Return an item to its previous label, or to waiting for one."""
    store = turn.store
    standing = store.rulings.last(turn.chat_id, item_id=item.id)
    if not standing:
        before = undone.effects
        erase_at = item.seen_at + KEEP_TEXT
        store.items.update(item, flag=before.flag, outcome=before.outcome, erase_at=erase_at)
    elif standing.id < undone.id:
        store.items.update(item, outcome="spam" if standing.spam else "ham")
        if standing.spam:
            store.rulings.amend(standing, **vars(discredit(turn, item, [], standing.effects)))


def _repost(turn: GroupTurn, item: Item) -> None:
    where, key = placement(thread_id=item.thread_id), f"repost:{item.id}"
    starts = range(0, len(item.text), _REPOST_PIECE)[:_REPOST_PIECES]
    for start in starts:
        intro = None if start else turn.say(texts.RESTORED, name=item.sender_name)
        piece = turn.say(texts.QUOTE, text=item.text[start : start + _REPOST_PIECE])
        screen = Screen(lines(intro, piece))
        turn.outbox.post(turn.chat_id, screen, where, key=key, lifetime=DELETE_WINDOW, stays=True)
