"""An admin's label, with all that follows from it."""

from dataclasses import dataclass, replace

from bot.context import GroupTurn
from bot.moderation import badges, campaigns, deleting, penalties, reposts
from bot.moderation.effects import discredit, flags, revert
from bot.moderation.talk import withdraw_credit
from bot.store.admins import Admin
from bot.store.label_records import Effects, Ruling
from bot.store.message import Flag, Item
from bot.views import texts
from bot.views.layout import lines
from model import Label, is_bare_greeting

MAX_LABELS = 10_000  # made in one group's chat: a label every hour for more than a year


@dataclass(frozen=True)
class Lesson:
    text: str  # what to tell the admin
    ruling: Ruling | None = None  # None if no label was stored


def teach(turn: GroupTurn, admin: Admin, item: Item, *, spam: bool, as_shown: bool) -> Lesson:
    """Label an item. `as_shown`: the admin judged it in the group, where they see its edits."""
    rulings = turn.store.rulings
    previous = rulings.last(turn.chat_id, item_id=item.id)
    if previous and previous.spam == spam and not can_insist(turn, previous):
        learned = _learned(turn, turn.store.filter.label(previous.label_id))
        return Lesson(lines(learned, _delete(turn, admin, item) if spam else None), previous)
    if rulings.count(turn.chat_id) >= MAX_LABELS:
        return Lesson(_decide_without_label(turn, admin, item, spam=spam))

    before = Effects(flag=item.flag, outcome=item.outcome)
    if previous:
        before = Effects(flag=previous.effects.flag, outcome=previous.effects.outcome)
        revert(turn, item, previous)
    outcome = "spam" if spam else "ham"
    decided = turn.store.items.update(item, flag="", outcome=outcome, erase_at=None)
    badges.withdraw(turn, [decided])
    if spam:
        again = previous is not None and previous.spam
        label, effects, text = _condemn(turn, admin, decided, before, again=again)
    else:
        label, effects, text = _acquit(turn, admin, decided, before, as_shown=as_shown)
    ruling = Ruling(
        id=0,
        chat_id=turn.chat_id,
        item_id=item.id,
        admin_id=admin.id,
        admin_name=admin.name,
        spam=spam,
        label_id=label.id,
        at=turn.now,
        effects=effects,
    )
    return Lesson(lines(_learned(turn, label), text), rulings.add(ruling))


def can_insist(turn: GroupTurn, ruling: Ruling) -> bool:
    """Whether a label taught nothing only because a regular wrote the same. A second one will."""
    label = turn.store.filter.label(ruling.label_id)
    return label is not None and label.everyday and not is_bare_greeting(label.content)


def _learned(turn: GroupTurn, label: Label | None) -> str | None:
    if label is None:
        return None
    if label.everyday:
        greeting = is_bare_greeting(label.content)
        return turn.say(texts.ONLY_A_GREETING if greeting else texts.A_REGULARS_WORDS)
    return turn.say(texts.LEARNED_SPAM if label.spam else texts.LEARNED_HAM)


def _decide_without_label(turn: GroupTurn, admin: Admin, item: Item, *, spam: bool) -> str:
    """At the limit of labels, the message itself is still dealt with."""
    if item.erase_at is not None:  # or it has an earlier label, which stands
        withdraw_credit(turn.store, [item] if spam else [])
        decided = turn.store.items.update(item, flag="", outcome="spam" if spam else "ham")
        badges.withdraw(turn, [decided])
    done = _delete(turn, admin, item) if spam else _release(turn, admin, item, item.flag)
    return lines(turn.say(texts.TOO_MANY_LABELS, count=MAX_LABELS), done)


def _condemn(
    turn: GroupTurn, admin: Admin, item: Item, before: Effects, *, again: bool
) -> tuple[Label, Effects, str]:
    items = turn.store.items
    standing = turn.store.filter.label_on(turn.chat_id, item.content)
    spared = not (standing and standing.spam) and campaigns.is_a_regulars_words(turn, item)
    campaign = campaigns.trace(turn, item, with_copies=not spared)
    # Before the label, whose weight depends on what the copies have taught as talk.
    effects = discredit(turn, item, campaign.copies + campaign.originals, before)
    source = f"item:{item.id}:again" if again else f"item:{item.id}"
    label = turn.store.filter.learn(
        turn.chat_id, item.content, spam=True, source=source, everyday=spared, insist=not spared
    )
    obstacle = _delete(turn, admin, item)
    unbadged = [copy for copy in campaign.copies if copy.flag != Flag.SUSPECTED]
    badges.announce(turn, items.update_all(unbadged, flag=Flag.SUSPECTED))
    unflagged = [first for first in campaign.originals if first.flag in ("", Flag.DOUBTFUL)]
    items.update_all(unflagged, flag=Flag.COPIED)
    items.update_all(campaign.removed, flag="", outcome="spam")
    effects = replace(
        effects,
        swept=flags(unbadged + unflagged),
        settled=flags(campaign.removed),
        offered=[other.id for other in campaign.copies + campaign.others],
    )
    text = lines(
        obstacle,
        _count(turn, texts.COPIES_FOUND, campaign.copies),
        turn.say(texts.FIRST_WRITER_WAITS) if campaign.originals else None,
        _count(turn, texts.COPIES_SETTLED, campaign.removed),
        _count(turn, texts.SENDER_HAS_MORE, campaign.others),
    )
    return label, effects, text


def _acquit(
    turn: GroupTurn, admin: Admin, item: Item, before: Effects, *, as_shown: bool
) -> tuple[Label, Effects, str]:
    # A spammer who edits a badged scam into a greeting must not get the scam learned as ham.
    content = item.content
    if as_shown and item.edited_text is not None:
        content = replace(content, text=item.edited_text)
    label = turn.store.filter.learn(turn.chat_id, content, spam=False, source=f"item:{item.id}")
    # That a first writer is honest says nothing good of those who copied them.
    speaks_for_copies = content == item.content and before.flag != Flag.COPIED
    copies = campaigns.look_alikes(turn, item) if speaks_for_copies else []
    acquitted = [copy for copy in copies if copy.flag == Flag.SUSPECTED and not copy.gone]
    badges.withdraw(turn, turn.store.items.update_all(acquitted, flag="", outcome="ham"))
    text = lines(
        _release(turn, admin, item, before.flag), _count(turn, texts.COPIES_ACQUITTED, acquitted)
    )
    return label, replace(before, swept=flags(acquitted)), text


def _release(turn: GroupTurn, admin: Admin, item: Item, flag: str) -> str | None:
    """Make good what was done to an honest message's sender."""
    if flag == Flag.REMOVED:
        reposts.post(turn, item)
    return penalties.lift(turn, admin, item)


def _count(turn: GroupTurn, text: str, items: list[Item]) -> str | None:
    return turn.say(text, count=len(items)) if items else None


def _delete(turn: GroupTurn, admin: Admin, item: Item) -> str | None:
    """Delete an item for an admin, or say why not."""
    if not item.gone and (obstacle := deleting.against_deleting(turn, admin, item)):
        return deleting.explain(turn, obstacle)
    deleting.delete(turn, [item])
    return None
