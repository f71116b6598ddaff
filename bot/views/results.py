"""Tells an admin what their label or their undo did, and what stood in the way."""

from bot.context import GroupContext
from bot.moderation import labelling, rights, sweeps
from bot.moderation.labelling import LabelResult, Learned
from bot.moderation.penalties import Release, Remark
from bot.moderation.rights import Obstacle
from bot.moderation.sweeps import Swept
from bot.moderation.undoing import UndoResult
from bot.store.label_records import LabelRecord
from bot.store.message import Penalty, StoredMessage
from bot.transport.bot_messages import Rows
from bot.views import cards, texts
from bot.views.language import Html, clip, language
from bot.views.layout import Button, button, lines, say
from model import MAX_TEXT, addresses

_TEXTS: dict[Remark | Learned, str] = {
    Learned.SPAM: texts.LEARNED_SPAM,
    Learned.HAM: texts.LEARNED_HAM,
    Learned.PROFILE: texts.LEARNED_PROFILE,
    Learned.EMPTY_PROFILE: texts.EMPTY_PROFILE,
    Learned.ONLY_A_GREETING: texts.ONLY_A_GREETING,
    Learned.A_REGULARS_WORDS: texts.A_REGULARS_WORDS,
    Learned.TOO_MANY_LABELS: texts.TOO_MANY_LABELS,
    Learned.FROM_AN_ADMIN: texts.PROTECTED_ADMIN,
    Obstacle.BOT_CANNOT_DELETE: texts.CANNOT_DELETE,
    Obstacle.BOT_CANNOT_RESTRICT: texts.CANNOT_RESTRICT,
    Obstacle.BASIC_GROUP: texts.CANNOT_MUTE,
    Obstacle.ADMIN_CANNOT_DELETE: texts.YOU_CANNOT_DELETE,
    Obstacle.ADMIN_CANNOT_RESTRICT: texts.YOU_CANNOT_RESTRICT,
    Obstacle.SENDER_IS_ADMIN: texts.CANNOT_BAN_ADMIN,
    Obstacle.TOO_OLD: texts.TOO_OLD,
    Obstacle.TOPIC_TITLE: texts.TOPIC_STAYS,
    Obstacle.GROUP_TITLE: texts.TITLE_STAYS,
    Release.CAN_WRITE: texts.PENALTY_LIFTED,
    Release.MUST_REJOIN: texts.MUST_REJOIN,
    Release.BANNED_FOR_ANOTHER: texts.STAYS_BANNED,
    Release.HELD_BY_OTHERS: texts.STAYS_RESTRICTED,
}


def in_words(ctx: GroupContext, *facts: Remark | Learned) -> str:
    return lines(*(say(ctx, _TEXTS[fact], count=labelling.MAX_LABELS) for fact in facts))


def labelled(ctx: GroupContext, result: LabelResult, *, sender_swept: bool = False) -> str:
    counts = [(texts.COPIES_ACQUITTED, result.cleared)]
    if campaign := result.campaign:
        counts = [
            (texts.COPIES_FOUND, len(campaign.copies)),
            (texts.COPIES_ELSEWHERE, result.elsewhere),
            (texts.FIRST_WRITER_WAITS, len(campaign.originals)),
            (texts.COPIES_SETTLED, len(campaign.removed)),
            (texts.SENDER_HAS_MORE, 0 if sender_swept else len(campaign.others)),
        ]
    found = (say(ctx, text, count=count) for text, count in counts if count)
    return lines(in_words(ctx, result.learned, *result.remarks), *found)


def swept(ctx: GroupContext, result: Swept) -> str:
    banned = say(ctx, texts.BANNED_COUNT, count=result.banned) if result.banned else None
    left = say(ctx, texts.LEFT_ELSEWHERE, count=result.left) if result.left else None
    return lines(say(ctx, texts.REMOVED_COUNT, count=result.deleted), banned, left)


def sender_banned(ctx: GroupContext, result: Swept, text: str = texts.BANNED) -> str:
    if result.obstacle:
        return in_words(ctx, result.obstacle)
    deleted = say(ctx, texts.OTHERS_DELETED, count=result.deleted) if result.deleted else None
    return lines(say(ctx, text, count=result.banned), deleted)


def offers(ctx: GroupContext, record: LabelRecord, stored: StoredMessage, *, named: bool) -> Rows:
    """The buttons under a label's confirmation: learn it anyway, delete the rest, ban, undo.

    In /review they stand under the next card, so each is `named` for the sender whom it is about.
    """
    record, (stored,) = ctx.store.label_records.reread(record), ctx.store.messages.reread([stored])

    def offer(wanted: object, text: str, action: str, **values: int) -> list[Button]:
        label, name = say(ctx, text, **values), clip(stored.sender_name, 16)
        if not wanted:
            return []
        if named:
            return [button(ctx, texts.CONCERNING, action, record.id, name=name, action=label)]
        return [button(ctx, texts.AS_IS, action, record.id, text=label)]

    team = [here for here in (ctx, *ctx.teammates) if not rights.why_cannot_delete(here, None)]
    others = [other for here in team for other in sweeps.still_offered(here, record)]
    accomplices = {other.sender_id for other in others} - {stored.sender_id}
    may_ban = record.spam and not rights.why_cannot_restrict(
        ctx, None, Penalty.BAN, stored.sender_id
    )
    may_ban_sender = may_ban and stored.sender_id  # that of a forward may be unknown
    insist = labelling.learned_from(ctx, record) is Learned.A_REGULARS_WORDS
    everywhere = may_ban_sender and ctx.teammates and not record.effects.banned_everywhere
    theirs = ctx.store.restrictions.get(ctx.chat_id, stored.sender_id)
    is_banned = stored.penalty is Penalty.BAN or (
        theirs and theirs.banned and theirs.until > ctx.now
    )
    ban = offer(may_ban_sender and not is_banned, texts.BAN_SENDER, "ban")
    undo = offer(True, texts.UNDO, "undo")
    return [
        offer(insist, texts.LEARN_ANYWAY, "insist"),
        offer(others, texts.REMOVE_OTHERS, "sweep", count=len(others)),
        offer(may_ban and accomplices, texts.REMOVE_AND_BAN, "sweep_ban"),
        offer(everywhere, texts.BAN_EVERYWHERE, "ban_everywhere"),
        *([ban, undo] if named else [ban + undo]),
    ]


def kind_of(ctx: GroupContext, record: LabelRecord) -> Html:
    return say(ctx, texts.SPAM if record.spam else texts.NOT_SPAM)


def named(ctx: GroupContext, text: str, record: LabelRecord, stored: StoredMessage) -> str:
    """Say which label is meant, by its message's first words. The group sees none of its links."""
    when, name = language(ctx.language).ago(ctx.now - record.at), _harmless(stored.sender_name, 20)
    start = _harmless(cards.excerpt(ctx, stored.content, MAX_TEXT), 40) or say(ctx, texts.NO_TEXT)
    return say(ctx, text, label=kind_of(ctx, record), when=when, name=name or "?", text=start)


def undone(ctx: GroupContext, result: UndoResult) -> str:
    """Which label went, and what that could and could not put right."""
    record, stored, remarks, unbanned = result
    if unbanned > 1:
        remarks = [it for it in remarks if it not in (Release.MUST_REJOIN, Release.CAN_WRITE)]
    was_in_the_chat = stored.checked or stored.message_id
    return lines(
        named(ctx, texts.UNDONE, record, stored),
        say(ctx, texts.BANS_LIFTED, count=unbanned) if unbanned > 1 else None,
        in_words(ctx, *remarks),
        say(ctx, texts.STAYS_DELETED)
        if record.spam and stored.deleted and was_in_the_chat
        else None,
    )


def _harmless(text: str, limit: int) -> str:
    return clip(" ".join(word for word in text.split()[:limit] if not addresses(word)), limit)
