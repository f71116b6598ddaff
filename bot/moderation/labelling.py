"""An admin's label, with all that follows from it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.base import metrics
from bot.context import GroupContext
from bot.moderation import badges, campaigns, deleting, penalties, pictures, profiles, senders, talk
from bot.moderation.badges import Announcement
from bot.moderation.campaigns import Campaign
from bot.moderation.effects import discredit, flags_of, revert
from bot.moderation.penalties import Remark
from bot.moderation.scoring import own_label
from bot.reading.profile import PROFILE
from bot.store.admins import Admin
from bot.store.label_records import Effects, LabelRecord
from bot.store.message import Decision, Flag, StoredMessage
from bot.store.messages import Found
from model import Content, Sketches, fingerprint, is_bare_greeting

MAX_LABELS = 10_000  # made in one group's chat: a label every hour for more than a year


class Learned(Enum):
    """What the filter learned, or why it learned nothing."""

    SPAM = auto()
    HAM = auto()
    PROFILE = auto()  # as spam, in place of the message
    EMPTY_PROFILE = auto()
    ONLY_A_GREETING = auto()
    A_REGULARS_WORDS = auto()  # a second label on them teaches
    TOO_MANY_LABELS = auto()
    FROM_AN_ADMIN = auto()  # and nothing at all was done


_TAUGHT = (Learned.SPAM, Learned.PROFILE)


class LabelResult(NamedTuple):
    learned: Learned
    record: LabelRecord | None = None  # None if no label was stored
    remarks: Sequence[Remark] = ()
    campaign: Campaign | None = None
    announcements: Sequence[tuple[GroupContext, Announcement]] = ()  # of the campaign's copies
    elsewhere: int = 0  # its copies in the team's other groups
    cleared: int = 0  # near-copies whose badges came off
    repost: bool = False  # it was deleted while it waited, so its text is to be posted again


def label(
    ctx: GroupContext,
    admin: Admin,
    stored: StoredMessage,
    *,
    spam: bool,
    as_shown: bool,
    provisional: bool = False,
) -> LabelResult:
    """Label a message. `as_shown`: the admin judged it in the group, where they see its edits.

    A `provisional` spam label deletes nothing, and waits for a second one to confirm it.
    """
    records = ctx.store.label_records
    if spam and ctx.admin(stored.sender_id):
        return LabelResult(Learned.FROM_AN_ADMIN)
    previous = records.last(ctx.chat_id, stored_id=stored.id)
    again = previous is not None and previous.spam == spam
    if previous and previous.provisional and spam:
        previous = _confirm(ctx, admin, stored, previous)
    if previous and again and (learned := learned_from(ctx, previous)) != Learned.A_REGULARS_WORDS:
        remarks = deleting.delete_for(ctx, admin, stored) if spam else []
        return LabelResult(learned, previous, remarks)
    if records.count(ctx.chat_id) >= MAX_LABELS:
        return _decide_without_label(ctx, admin, stored, spam=spam)

    effects = Effects(stored.flag, stored.decision)
    if previous:
        effects = Effects(previous.effects.flag, previous.effects.decision)
        revert(ctx, stored, previous)
    if spam and not again and (stored.about_profile or profiles.is_what_to_learn(ctx, stored)):
        profiles.blame(ctx, stored)
    stored = ctx.store.messages.label(stored, Decision.SPAM if spam else Decision.HAM)
    metrics.LABELS.labels(stored.decision).inc()
    stored = pictures.ask_for(ctx, stored)
    badges.withdraw(ctx, [stored])
    if spam:
        result = _label_spam(ctx, admin, stored, effects, again=again, provisional=provisional)
        if provisional and result.record:
            ctx.store.messages.flag([stored], Flag.BAN_LEARNED)
            return result._replace(record=records.make_provisional(result.record))
        return result._replace(remarks=deleting.delete_for(ctx, admin, stored))
    return _label_ham(ctx, admin, stored, effects, as_shown=as_shown)


def catch_up(ctx: GroupContext, spam: StoredMessage) -> Sequence[tuple[GroupContext, Announcement]]:
    """A picture or a profile was read only after its message's label. Find what that leads to."""
    store, record = ctx.store, ctx.store.label_records.last(ctx.chat_id, stored_id=spam.id)
    if not (record and record.spam):
        return []
    if not spam.about_profile and profiles.is_what_to_learn(ctx, spam):
        profiles.blame(ctx, spam)
        (spam,), source = store.messages.reread([spam]), f"message {spam.id}"
        store.filter.unlearn(record.label_id)
        taught = store.filter.learn(
            ctx.chat_id, spam.content, spam=True, source=source, insist=True
        )
        record = store.label_records.point_to(record, taught.id)
    result = LabelResult(learned_from(ctx, record))
    has_more_to_go_by = spam.pictures or spam.about_profile
    for here in (ctx, *ctx.teammates) if has_more_to_go_by and result.learned in _TAUGHT else ():
        result = _spread(here, spam, record, result)
    return result.announcements


def learned_from(ctx: GroupContext, record: LabelRecord) -> Learned:
    taught = ctx.store.filter.label(record.label_id)
    if taught and record.spam and PROFILE in taught.content.signals:
        return Learned.EMPTY_PROFILE if taught.everyday else Learned.PROFILE
    if not (taught and taught.everyday):
        return Learned.SPAM if record.spam else Learned.HAM
    return Learned.ONLY_A_GREETING if is_bare_greeting(taught.content) else Learned.A_REGULARS_WORDS


def _label_spam(
    ctx: GroupContext,
    admin: Admin,
    spam: StoredMessage,
    effects: Effects,
    *,
    again: bool,
    provisional: bool,
) -> LabelResult:
    spam_filter, messages = ctx.store.filter, ctx.store.messages
    standing = spam_filter.label_on(ctx.chat_id, spam.content)
    spared = not (standing and standing.spam) and campaigns.is_a_regulars_words(ctx, spam)
    campaign = campaigns.trace(ctx, spam, with_copies=not spared, flood=effects.flag == Flag.FLOOD)
    if provisional:  # it is not yet sure enough to close anyone else's case
        campaign = campaign._replace(removed=[])
    # Before the label, whose weight depends on what the copies have taught as talk.
    effects = discredit(ctx, spam, campaign.copies + campaign.originals, effects)
    source = f"message {spam.id}, again" if again else f"message {spam.id}"
    sender = senders.with_clues(ctx.store, ctx.chat_id, spam.sender_clues)
    taught = spam_filter.learn(
        ctx.chat_id,
        spam.content,
        spam=True,
        source=source,
        everyday=spared,
        insist=not spared,
        sender=sender,
    )
    unbadged = [copy for copy in campaign.copies if copy.flag is not Flag.SUSPECTED]
    announcement = badges.announce(ctx, messages.flag(unbadged, Flag.SUSPECTED))
    firsts = [first for first in campaign.originals if first.flag in (Flag.NONE, Flag.DOUBTFUL)]
    messages.flag(firsts, Flag.COPIED)
    messages.decide(campaign.removed, Decision.SPAM)
    effects = effects._replace(
        reflagged=flags_of(unbadged + firsts),
        deleted=flags_of(campaign.removed),
        offered=[other.id for other in campaign.copies + campaign.others],
    )
    record = ctx.store.label_records.add(spam, admin, taught.id, ctx.now, effects)
    result = LabelResult(learned_from(ctx, record), record, (), campaign, [(ctx, announcement)])
    for mate in ctx.teammates if result.learned in _TAUGHT else ():
        result = _spread(mate, spam, record, result)
    return result._replace(record=ctx.store.label_records.reread(record))


def _confirm(ctx: GroupContext, admin: Admin, spam: StoredMessage, old: LabelRecord) -> LabelRecord:
    """Replace a provisional label with this admin's own, and keep all that it has changed."""
    store, source = ctx.store, f"message {spam.id}"
    store.filter.unlearn(old.label_id)
    sender = senders.with_clues(store, ctx.chat_id, spam.sender_clues)
    taught = store.filter.learn(
        ctx.chat_id, spam.content, spam=True, source=source, insist=True, sender=sender
    )
    store.label_records.remove(old)
    (spam,) = store.messages.dismiss([spam])
    return store.label_records.add(spam, admin, taught.id, ctx.now, old.effects)


def _spread(
    ctx: GroupContext, spam: StoredMessage, record: LabelRecord, result: LabelResult
) -> LabelResult:
    """Badge the copies in one group of a team, and add them to what one tap can delete."""
    if not (copies := campaigns.in_teammate(ctx, spam)):
        return result
    unbadged = [copy for copy in copies if copy.flag is not Flag.SUSPECTED]
    ctx.store.label_records.extend(
        record,
        talk=talk.take_back(ctx.store, copies),
        reflagged=flags_of(unbadged),
        offered=[copy.id for copy in copies],
        groups=[ctx.chat_id],
    )
    announcement = badges.announce(ctx, ctx.store.messages.flag(unbadged, Flag.SUSPECTED))
    announcements = [*result.announcements, (ctx, announcement)]
    return result._replace(announcements=announcements, elsewhere=result.elsewhere + len(copies))


def _label_ham(
    ctx: GroupContext, admin: Admin, ham: StoredMessage, effects: Effects, *, as_shown: bool
) -> LabelResult:
    # A spammer who edits a badged scam into a greeting must not get the scam learned as ham.
    content = ham.content
    if as_shown and ham.edited_text is not None and not ham.about_profile:
        content = replace(content, text=ham.edited_text)
        if fingerprint(content) != ham.edited_fingerprint:  # its picture was replaced too
            content = Content(ham.edited_text)
    sender = senders.with_clues(ctx.store, ctx.chat_id, ham.sender_clues)
    source = f"message {ham.id}"
    taught = ctx.store.filter.learn(ctx.chat_id, content, spam=False, source=source, sender=sender)
    # That a first writer is honest says nothing good of those who copied them.
    speaks_for_copies = content == ham.content and effects.flag != Flag.COPIED
    groups = [ctx, *ctx.teammates] if speaks_for_copies else []
    cleared = [copy for here in groups for copy in _clear_copies(here, ham)]
    effects = effects._replace(reflagged=flags_of(cleared), groups=[it.chat_id for it in groups])
    record = ctx.store.label_records.add(ham, admin, taught.id, ctx.now, effects)
    remarks, removed = penalties.lift(ctx, admin, ham), ham.deleted and effects.flag != Flag.NONE
    return LabelResult(Learned.HAM, record, remarks, cleared=len(cleared), repost=removed)


def _clear_copies(ctx: GroupContext, ham: StoredMessage) -> Found:
    """Take the badges off its near-copies, unless this is another group with a label of its own."""
    copies = ham.copies_among(campaigns.last_day(ctx))
    badged = [copy for copy in copies if copy.flag is Flag.SUSPECTED and not copy.deleted]
    # To share its picture clears no other caption.
    words = Sketches([copy.sketch._replace(media=()) for copy in badged])
    alike = set(words.copies_of(ham.sketch))
    cleared = [
        it for n, it in enumerate(badged) if n in alike or it.content.text in ham.content.text
    ]
    if cleared and ctx.chat_id != ham.chat_id and own_label(ctx.store, ctx.chat_id, ham.content):
        return []
    badges.withdraw(ctx, ctx.store.messages.decide(cleared, Decision.HAM))
    return cleared


def _decide_without_label(
    ctx: GroupContext, admin: Admin, stored: StoredMessage, *, spam: bool
) -> LabelResult:
    """At the limit of labels, the message itself is still dealt with."""
    if not stored.has_label:
        decision = Decision.SPAM if spam else Decision.HAM
        badges.withdraw(ctx, ctx.store.messages.decide([stored], decision))
    if spam:
        talk.take_back(ctx.store, [stored])
        return LabelResult(Learned.TOO_MANY_LABELS, None, deleting.delete_for(ctx, admin, stored))
    remarks = penalties.lift(ctx, admin, stored)
    removed = stored.deleted and stored.flag is not Flag.NONE
    return LabelResult(Learned.TOO_MANY_LABELS, None, remarks, repost=removed)
