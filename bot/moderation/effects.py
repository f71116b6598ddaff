"""What a label does to a sender's record and to other messages, and how that is put back."""

from collections import defaultdict
from dataclasses import asdict, replace

from bot.context import GroupTurn
from bot.moderation import badges, reposts
from bot.moderation.talk import restore_credit, withdraw_credit
from bot.store.label_records import Effects, Ruling
from bot.store.members import STRANGER, Member
from bot.store.message import Flag, Item


def discredit(turn: GroupTurn, spam: Item, copies: list[Item], effects: Effects) -> Effects:
    """Wipe a spammer's record, and take back what their messages and the copies taught as talk."""
    store = turn.store
    record = store.members.get(turn.chat_id, spam.sender_id)
    store.members.put(turn.chat_id, spam.sender_id, STRANGER)
    others = [copy for copy in copies if copy.sender_id != spam.sender_id]
    credits = withdraw_credit(store, store.items.of_sender(spam) + others)
    return replace(effects, record=asdict(record), credits=credits)


def flags(items: list[Item]) -> list[tuple[int, str]]:
    return [(item.id, item.flag) for item in items]


def revert(turn: GroupTurn, item: Item, ruling: Ruling) -> None:
    """Put back all that a ruling changed around its item, but for what a later one has claimed."""
    effects = ruling.effects
    _restore_flags(turn, effects)
    if effects.record:
        _restore_record(turn, item.sender_id, ruling, Member(**effects.record))
    _restore_credits(turn, ruling)
    turn.store.rulings.amend(ruling, record=None, credits=[], swept=[], settled=[], offered=[])
    turn.outbox.retract(turn.chat_id, f"ruling:{ruling.id}")
    if not ruling.spam:
        reposts.retract(turn, item)


def _restore_flags(turn: GroupTurn, effects: Effects) -> None:
    settled = dict(effects.settled)
    old_flags = settled | dict(effects.swept)
    by_flag: dict[str, list[Item]] = defaultdict(list)
    for copy in turn.store.items.get_all(turn.chat_id, old_flags):
        labelled = copy.erase_at is None
        unjudged_edit = copy.flag == Flag.SUSPECTED and copy.edited_text is not None
        if (
            copy.digest
            and not (labelled or unjudged_edit)
            and (copy.id in settled or not copy.gone)
        ):
            by_flag[old_flags[copy.id]].append(copy)
    for flag, copies in by_flag.items():
        badges.withdraw(turn, turn.store.items.update_all(copies, flag=flag, outcome=""))


def _restore_record(turn: GroupTurn, sender_id: int, ruling: Ruling, record: Member) -> None:
    store = turn.store
    if record == STRANGER:
        return
    if heir := store.rulings.later_against(ruling, sender_id):
        store.rulings.amend(heir, record=asdict(record))
    else:
        trusted_as = store.members.get(turn.chat_id, sender_id).trusted_as or record.trusted_as
        store.members.put(turn.chat_id, sender_id, replace(record, trusted_as=trusted_as))


def _restore_credits(turn: GroupTurn, ruling: Ruling) -> None:
    store, credits = turn.store, {credit.item_id: credit for credit in ruling.effects.credits}
    by_sender: dict[int, list[Item]] = defaultdict(list)
    for item in store.items.get_all(turn.chat_id, credits):
        by_sender[item.sender_id].append(item)
    unchallenged = []
    for sender_id, items in by_sender.items():
        if heir := store.rulings.later_against(ruling, sender_id):
            inherited = [credits[item.id] for item in items]
            store.rulings.amend(heir, credits=heir.effects.credits + inherited)
        else:
            unchallenged += [(item, credits[item.id]) for item in items if not item.flag]
    restore_credit(store, unchallenged)
