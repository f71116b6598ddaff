"""Finds the other messages of a spam campaign, sparing regulars and whoever was copied."""

from collections import defaultdict
from typing import NamedTuple

from bot.base.clock import DAY
from bot.context import GroupContext
from bot.moderation.scoring import own_label
from bot.store.message import Decision, StoredMessage
from bot.store.messages import Found
from model import Sketches

MOST_AT_ONCE = 3000  # messages that one command or tap goes through, so that no other group waits
_TALK_COMPARED = 10  # of a sender's latest messages, of which one must differ from the wave


class Campaign(NamedTuple):
    copies: Found  # undecided near-copies
    removed: Found  # those that the bot has deleted already, and that wait in /review
    originals: Found  # those of its first writer, who may be a newcomer whom the spammer copied
    others: Found  # the sender's other undecided messages


def trace(ctx: GroupContext, spam: StoredMessage, *, with_copies: bool, flood: bool) -> Campaign:
    """A short text has no near-copies, but if it stands for a `flood`, its repeats count."""
    day = last_day(ctx)
    alike = (copies_of(spam, day) if flood else spam.copies_among(day)) if with_copies else []
    writer = None if spam.about_profile else _first_writer(spam, alike)
    originals = [each for each in alike if each.sender_id == writer and not each.taken_for_spam]
    copies = [each for each in alike if each.sender_id != writer or each.taken_for_spam]
    taken = {spam.id, *(copy.id for copy in copies)}
    others = [each for each in day if each.sender_id == spam.sender_id and each.id not in taken]
    return Campaign(
        copies=sweepable(ctx, copies),
        removed=[copy for copy in copies if copy.deleted and copy.flag and not copy.has_label],
        originals=sweepable(ctx, originals),
        others=sweepable(ctx, others),
    )


def copies_of(stored: StoredMessage, others: Found) -> Found:
    """Its near-copies among other messages, and its repeats, which even a short text can have."""
    if not others:
        return []
    near, own = {copy.id for copy in stored.copies_among(others)}, stored.content_fingerprint
    repeats = {it.id for it in others if it.content_fingerprint == own and it.id != stored.id}
    return [other for other in others if other.id in near or other.id in repeats]


def in_teammate(ctx: GroupContext, spam: StoredMessage) -> Found:
    """Another group's spam has these copies here, unless this group's own label says otherwise."""
    copies = sweepable(ctx, copies_of(spam, last_day(ctx)))
    is_honest_here = copies and own_label(ctx.store, ctx.chat_id, spam.content) is False
    return [] if is_honest_here else copies


def is_a_regulars_words(ctx: GroupContext, spam: StoredMessage) -> bool:
    """Whether a regular other than its sender wrote exactly this, and nobody challenged them."""
    if spam.about_profile:
        return False
    writers = {
        stored.sender_id
        for stored in ctx.store.messages.repeats(spam)
        if not (stored.flag.accuses or stored.deleted or stored.taken_for_spam)
    }
    if imported := ctx.store.members.imported_author(ctx.chat_id, spam.fingerprint):
        writers.add(imported)
    return any(has_standing(ctx, writer) for writer in writers - {spam.sender_id})


def sweepable(ctx: GroupContext, messages: Found) -> Found:
    """Those that are undecided and still there, and come from neither a regular nor an admin."""
    undecided = (each for each in messages if not (each.deleted or each.decision or each.regular))
    return [stored for stored in undecided if not has_standing(ctx, stored.sender_id)]


def sweepable_in_wave(ctx: GroupContext, wave: Found) -> Found:
    """A wave also spares a message that came before its copies, if its sender talks here."""
    talk: dict[int, Found] = defaultdict(list)
    for stored in ctx.store.messages.unflagged_of(ctx.chat_id, {each.sender_id for each in wave}):
        if not (stored.deleted or stored.decision is Decision.SPAM) and stored.sketch.stems:
            talk[stored.sender_id].append(stored)
    sketches = Sketches([stored.sketch for stored in wave])
    followers: set[int] = set()

    def follows_a_copy(stored: StoredMessage) -> bool:
        """One search answers for all the later copies too, so a large wave needs few."""
        if stored.id in followers:
            return True
        copies = [wave[index].id for index in sketches.copies_of(stored.sketch)]
        followers.update(copy for copy in copies if copy > stored.id)
        return bool(copies) and copies[0] < stored.id

    def is_spared(stored: StoredMessage) -> bool:
        said = talk[stored.sender_id][-_TALK_COMPARED:]
        if not said or follows_a_copy(stored):
            return False
        return len(stored.copies_among(said)) < len(said)

    return [stored for stored in sweepable(ctx, wave) if not is_spared(stored)]


def last_day(ctx: GroupContext) -> Found:
    return ctx.store.messages.recent(ctx.chat_id, ctx.now - DAY, MOST_AT_ONCE)


def has_standing(ctx: GroupContext, sender_id: int) -> bool:
    return ctx.store.members.get(ctx.chat_id, sender_id).regular or ctx.admin(sender_id) is not None


def _first_writer(spam: StoredMessage, alike: Found) -> int | None:
    """Whoever else wrote it first, unless that message was taken for spam too."""
    earlier = [stored for stored in alike if stored.id < spam.id]
    if spam.message_id is None or not spam.checked:  # it was stored late, so its id tells nothing
        earlier = [stored for stored in earlier if stored.sent_at <= spam.sent_at]
    if not earlier or earlier[0].sender_id == spam.sender_id or earlier[0].taken_for_spam:
        return None
    return earlier[0].sender_id
