"""Tells an admin what their label or their undo did, and what stood in the way."""

from bot.context import GroupContext
from bot.moderation import labelling, rights
from bot.moderation.labelling import LabelResult, Learned
from bot.moderation.penalties import Release, Remark
from bot.moderation.rights import Obstacle
from bot.moderation.undoing import UndoResult
from bot.store.label_records import LabelRecord
from bot.store.message import Penalty, StoredMessage
from bot.transport.bot_messages import Rows
from bot.views import texts
from bot.views.language import Html, clip, language
from bot.views.layout import Button, button, lines, say

_TEXTS: dict[Remark | Learned, str] = {
    Learned.SPAM: texts.LEARNED_SPAM,
    Learned.HAM: texts.LEARNED_HAM,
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


def labelled(ctx: GroupContext, result: LabelResult) -> str:
    counts = [(texts.COPIES_ACQUITTED, result.cleared)]
    if campaign := result.campaign:
        counts = [
            (texts.COPIES_FOUND, len(campaign.copies)),
            (texts.FIRST_WRITER_WAITS, len(campaign.originals)),
            (texts.COPIES_SETTLED, len(campaign.removed)),
            (texts.SENDER_HAS_MORE, len(campaign.others)),
        ]
    found = (say(ctx, text, count=count) for text, count in counts if count)
    return lines(in_words(ctx, result.learned, *result.remarks), *found)


def offers(ctx: GroupContext, record: LabelRecord, stored: StoredMessage, *, private: bool) -> Rows:
    """The buttons under a label's confirmation: learn it anyway, delete the rest, ban, undo.

    In private they stand under the next card, so each names the sender whom it is about.
    """

    def offer(text: str, action: str, **values: int) -> list[Button]:
        label, name = say(ctx, text, **values), clip(stored.sender_name, 16)
        if private:
            return [button(ctx, texts.CONCERNING, action, record.id, name=name, action=label)]
        return [button(ctx, texts.AS_IS, action, record.id, text=label)]

    insist, sweep, ban, undo = [], [], [], offer(texts.UNDO, "undo")
    if labelling.learned_from(ctx, record) is Learned.A_REGULARS_WORDS:
        insist = offer(texts.LEARN_ANYWAY, "insist")
    if (others := labelling.still_offered(ctx, record)) and not rights.why_cannot_delete(ctx, None):
        sweep = offer(texts.REMOVE_OTHERS, "sweep", count=len(others))
    bannable = not rights.why_cannot_restrict(ctx, None, Penalty.BAN, stored.sender_id)
    if record.spam and bannable and stored.penalty is not Penalty.BAN:
        ban = offer(texts.BAN_SENDER, "ban")
    return [insist, sweep, ban, undo] if private else [insist, sweep, ban + undo]


def kind_of(ctx: GroupContext, record: LabelRecord) -> Html:
    return say(ctx, texts.SPAM if record.spam else texts.NOT_SPAM)


def undone(ctx: GroupContext, result: UndoResult) -> str:
    """Which label went, and what that could and could not put right. It quotes nothing."""
    record, stored, remarks = result
    when = language(ctx.group.language).ago(ctx.now - record.at)
    return lines(
        say(ctx, texts.UNDONE, label=kind_of(ctx, record), when=when),
        in_words(ctx, *remarks),
        say(ctx, texts.STAYS_DELETED) if record.spam and stored.deleted else None,
    )
