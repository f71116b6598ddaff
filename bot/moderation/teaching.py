"""An admin's label, with all that follows from it."""

from dataclasses import dataclass, replace

from bot.moderation import badges, campaigns, reposts, sanctions
from bot.moderation.effects import discredit, flags, revert
from bot.screen import lines
from bot.store.admins import Admin
from bot.store.item import Flag, Item
from bot.store.rulings import Effects, Ruling
from bot.turn import GroupTurn
from bot.wording import texts

MAX_LABELS = 10_000  # made in one group's chat: a label every hour for more than a year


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

    before = Effects(flag=item.flag, outcome=item.outcome)
    if previous:
        before = Effects(flag=previous.effects.flag, outcome=previous.effects.outcome)
        revert(turn, item, previous)
    outcome = "spam" if spam else "ham"
    decided = turn.store.items.update(item, flag="", outcome=outcome, erase_at=None)
    badges.withdraw(turn, decided)
    if spam:
        label_id, effects, text = _condemn(turn, admin, decided, before)
    else:
        label_id, effects, text = _acquit(turn, admin, decided, before, as_shown=as_shown)
    ruling = Ruling(
        id=0,
        chat_id=turn.chat_id,
        item_id=item.id,
        admin_id=admin.id,
        admin_name=admin.name,
        spam=spam,
        label_id=label_id,
        at=turn.now,
        effects=effects,
    )
    return Lesson(text, rulings.add(ruling))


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
    acquitted = [copy for copy in copies if copy.flag == Flag.SUSPECTED and not copy.gone]
    for copy in acquitted:
        badges.withdraw(turn, turn.store.items.update(copy, flag="", outcome="ham"))
    lifted = sanctions.lift(turn, admin, item)
    if before.flag == Flag.REMOVED:
        reposts.post(turn, item)
    effects = replace(before, swept=flags(acquitted))
    text = lines(
        turn.say(texts.LEARNED_HAM), lifted, _count(turn, texts.COPIES_ACQUITTED, acquitted)
    )
    return label.id, effects, text


def _count(turn: GroupTurn, text: str, items: list[Item]) -> str | None:
    return turn.say(text, count=len(items)) if items else None


def _delete(turn: GroupTurn, admin: Admin, item: Item) -> str | None:
    """Delete an item for an admin, or say why not."""
    if not item.gone and (obstacle := sanctions.against_deleting(turn, admin, item)):
        return sanctions.explain(turn, obstacle)
    sanctions.delete(turn, item)
    return None
