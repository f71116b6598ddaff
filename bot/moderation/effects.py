"""What a label does to a sender's record and to other messages, and how that is put back."""

from collections import defaultdict

from bot.context import GroupContext
from bot.moderation import badges, talk
from bot.store.label_records import Effects, LabelRecord
from bot.store.members import Member
from bot.store.message import Flag, StoredMessage
from bot.store.messages import Found
from bot.transport.bot_messages import Purpose


def discredit(ctx: GroupContext, spam: StoredMessage, copies: Found, effects: Effects) -> Effects:
    """Wipe a spammer's record, and take back what their messages and the copies taught as talk."""
    store = ctx.store
    member = store.members.get(ctx.chat_id, spam.sender_id)
    store.members.put(ctx.chat_id, spam.sender_id, member.wiped)
    others = [copy for copy in copies if copy.sender_id != spam.sender_id]
    taken = talk.take_back(store, store.messages.of_sender(spam) + others)
    return effects._replace(record=member._asdict(), talk=taken)


def flags_of(messages: Found) -> list[tuple[int, str]]:
    return [(stored.id, stored.flag) for stored in messages]


def touched(ctx: GroupContext, label: LabelRecord) -> list[GroupContext]:
    """Its own group, and any others in which a label changed something."""
    others = {*label.effects.groups, *label.effects.banned_in} - {ctx.chat_id}
    return [ctx, *filter(None, map(ctx.within_current, sorted(others)))]


def revert(ctx: GroupContext, stored: StoredMessage, label: LabelRecord) -> None:
    """Put back all that a label changed around its message.

    If a later spam label stands against the same sender, that one inherits what was taken from
    them, and gives it back only when it is undone in its turn.
    """
    for here in touched(ctx, label):
        _restore_flags(here, label.effects)
    _restore_record(ctx, stored.sender_id, label)
    for here in touched(ctx, label):
        _restore_talk(here, label)
    ctx.store.label_records.amend(label, record=None, talk=[], reflagged=[], deleted=[], offered=[])
    ctx.bot_messages.retract(ctx.chat_id, Purpose.CONFIRMATION, label.id)
    if not label.spam:
        ctx.bot_messages.retract(ctx.chat_id, Purpose.REPOST, stored.id)


def withdraw_from(ctx: GroupContext, label: LabelRecord) -> None:
    """Put back what another group's label changed in this one. What an admin deleted stays so."""
    effects = label.effects
    _restore_flags(ctx, effects._replace(deleted=[]))
    _restore_talk(ctx, label)
    ids = [*dict(effects.reflagged), *(each.stored_id for each in effects.talk), *effects.offered]
    here = {stored.id for stored in ctx.store.messages.get_all(ctx.chat_id, ids)}
    ctx.store.label_records.amend(
        label,
        reflagged=[each for each in effects.reflagged if each[0] not in here],
        talk=[each for each in effects.talk if each.stored_id not in here],
        offered=[each for each in effects.offered if each not in here],
    )


def _restore_flags(ctx: GroupContext, effects: Effects) -> None:
    """Only on messages to which nothing has happened since: no label, edit or other deletion.

    What was swept stays so, as it is still deleted and may still be a bystander's.
    """
    deleted = dict(effects.deleted)
    old_flags = deleted | dict(effects.reflagged)
    by_flag: dict[str, Found] = defaultdict(list)
    for copy in ctx.store.messages.get_all(ctx.chat_id, old_flags):
        edited = copy.flag is Flag.SUSPECTED and copy.edited_text is not None
        deleted_since = copy.deleted and copy.id not in deleted
        if copy.fingerprint and not (copy.has_label or edited or deleted_since):
            by_flag[copy.flag if copy.flag is Flag.SWEPT else old_flags[copy.id]].append(copy)
    for flag, copies in by_flag.items():
        badges.withdraw(ctx, ctx.store.messages.reopen(copies, Flag(flag)))


def _restore_record(ctx: GroupContext, sender_id: int, label: LabelRecord) -> None:
    store, member = ctx.store, Member(**label.effects.record or {})
    if member == member.wiped:
        return
    if heir := store.label_records.later_against(label, sender_id):
        store.label_records.amend(heir, record=label.effects.record)
    else:
        trusted_as = store.members.get(ctx.chat_id, sender_id).trusted_as or member.trusted_as
        store.members.put(ctx.chat_id, sender_id, member._replace(trusted_as=trusted_as))


def _restore_talk(ctx: GroupContext, label: LabelRecord) -> None:
    store, taken = ctx.store, {each.stored_id: each for each in label.effects.talk}
    by_sender: dict[int, Found] = defaultdict(list)
    for stored in store.messages.get_all(ctx.chat_id, taken):
        by_sender[stored.sender_id].append(stored)
    unchallenged = []
    for sender_id, messages in by_sender.items():
        if heir := store.label_records.later_against(label, sender_id):
            inherited = [taken[stored.id] for stored in messages]
            store.label_records.amend(heir, talk=[*heir.effects.talk, *inherited])
        else:
            unchallenged += [(stored, taken[stored.id]) for stored in messages if not stored.flag]
    talk.give_back(store, unchallenged)
