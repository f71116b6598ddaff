"""/spam and /ham, their buttons, and the buttons of their confirmation."""

from bot.context import GroupContext
from bot.handlers import review
from bot.handlers.answers import conclude, take_over
from bot.handlers.requests import Answer, Command, Refusal, Tap, refuse_for, tapped_message, target
from bot.moderation import labelling, penalties, rights, sweeps
from bot.moderation.labelling import LabelResult, Learned
from bot.moderation.sweeps import Swept
from bot.store.label_records import LabelRecord
from bot.store.message import Penalty, StoredMessage
from bot.transport.bot_messages import View
from bot.views import badges, results, texts
from bot.views.layout import lines, say


def spam(ctx: GroupContext, command: Command) -> None:
    ban = command.argument.lower() == "ban"
    decide(ctx, command.as_tap(ctx), target(ctx, command), spam=True, ban=ban)


def ham(ctx: GroupContext, command: Command) -> None:
    decide(ctx, command.as_tap(ctx), target(ctx, command), spam=False)


def spam_button(ctx: GroupContext, tap: Tap, *, spam: bool = True, ban: bool = False) -> Answer:
    stored = tapped_message(ctx, tap)
    if not (tap.in_group or stored.flag):
        return review.already_decided(ctx, tap)
    return decide(ctx, tap, stored, spam=spam, ban=ban)


def ham_button(ctx: GroupContext, tap: Tap) -> Answer:
    return spam_button(ctx, tap, spam=False)


def spam_ban_button(ctx: GroupContext, tap: Tap) -> Answer:
    return spam_button(ctx, tap, ban=True)


def insist_button(ctx: GroupContext, tap: Tap) -> Answer:
    return decide(ctx, tap, tapped_label(ctx, tap)[1], spam=True)


def sweep_button(ctx: GroupContext, tap: Tap, *, ban: bool = False) -> Answer:
    record, stored = tapped_label(ctx, tap)
    refuse_for(ctx, rights.why_cannot_delete(ctx, tap.admin))
    swept = sweeps.sweep_campaign(tap.team_seats, record, stored, ban=ban)
    return _offer_taken(ctx, tap, results.swept(ctx, swept))


def sweep_ban_button(ctx: GroupContext, tap: Tap) -> Answer:
    refuse_for(ctx, rights.why_cannot_restrict(ctx, tap.admin, Penalty.BAN))
    return sweep_button(ctx, tap, ban=True)


def ban_button(ctx: GroupContext, tap: Tap) -> Answer:
    record, stored = tapped_label(ctx, tap)
    swept = sweeps.finish_sender(ctx, tap.admin, record, stored)
    refuse_for(ctx, swept.obstacle)
    return _offer_taken(ctx, tap, results.sender_banned(ctx, swept))


def ban_everywhere_button(ctx: GroupContext, tap: Tap) -> Answer:
    record, stored = tapped_label(ctx, tap)
    swept = sweeps.ban_everywhere(tap.team_seats, record, stored)
    if not swept.banned:
        raise Refusal(say(ctx, texts.YOU_CANNOT_RESTRICT))
    return _offer_taken(ctx, tap, results.sender_banned(ctx, swept, texts.BANNED_EVERYWHERE))


def tapped_label(ctx: GroupContext, tap: Tap) -> tuple[LabelRecord, StoredMessage]:
    """The label that a confirmation's button is about, unless a later one has replaced it."""
    records = ctx.store.label_records
    record = records.last(ctx.chat_id, id=tap.number)
    stands = record and record == records.last(ctx.chat_id, stored_id=record.stored_id)
    if record and stands and (stored := ctx.store.messages.get(ctx.chat_id, record.stored_id)):
        return record, stored
    raise Refusal(say(ctx, texts.EXPIRED))


def teach(ctx: GroupContext, tap: Tap, stored: StoredMessage, *, spam: bool) -> LabelResult:
    """Label a message, and show the groups what they are to see of that."""
    result = labelling.label(ctx, tap.admin, stored, spam=spam, as_shown=tap.in_group)
    if result.learned is Learned.FROM_AN_ADMIN:
        raise Refusal(results.labelled(ctx, result))
    badges.show_all(result.announcements)
    if result.repost:
        badges.repost(ctx, stored)
    return result


def confirmation(
    ctx: GroupContext, tap: Tap, stored: StoredMessage, record: LabelRecord | None, *said: str
) -> View:
    """What was done, with the buttons for what else can be."""
    rows = results.offers(ctx, record, stored, named=tap.in_review) if record else []
    return View(lines(*said), rows)


def decide(
    ctx: GroupContext, tap: Tap, stored: StoredMessage, *, spam: bool, ban: bool = False
) -> Answer:
    tap = take_over(ctx, tap, stored)
    result = teach(ctx, tap, stored, spam=spam)
    said, swept = "", Swept()
    is_banned = penalties.is_banned(ctx, stored.sender_id)
    if spam and not is_banned and sweeps.is_from_a_regular(ctx, stored, result.record):
        said = say(ctx, texts.REGULAR_NOT_BANNED if ban else texts.REGULAR)
    elif ban:
        swept = sweeps.finish_sender(ctx, tap.admin, result.record, stored)
        said = results.sender_banned(ctx, swept)
    labelled = results.labelled(ctx, result, sender_swept=bool(swept.deleted))
    done = confirmation(ctx, tap, stored, result.record, labelled, said)
    return conclude(ctx, tap, stored, done, result.record)


def _offer_taken(ctx: GroupContext, tap: Tap, text: str) -> Answer:
    record, stored = tapped_label(ctx, tap)
    learned = results.in_words(ctx, labelling.learned_from(ctx, record))
    done = confirmation(ctx, tap, stored, record, learned, text)
    return conclude(ctx, tap, stored, done, record)._replace(text=text)
