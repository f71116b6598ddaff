"""Shows what a decision did, in the message on which it was made. A tap posts nothing new."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Tap
from bot.store.label_records import LabelRecord
from bot.store.message import StoredMessage
from bot.transport.bot_messages import BotMessage, Purpose, View
from bot.views import cards, texts
from bot.views.layout import BRIEFLY, CONFIRMING, lines, say, tell, who


def take_over(ctx: GroupContext, tap: Tap, stored: StoredMessage) -> Tap:
    """Keep the tapped message in the group to show the result. Deciding would withdraw it."""
    if not (tap.in_group and tap.on):
        return tap
    if stored.opens_a_topic and tap.on.purpose == Purpose.BADGE:
        return tap._replace(on=None)  # it may go with its topic
    ctx.bot_messages.reuse(tap.on, Purpose.OTHER, 0, CONFIRMING)
    return tap


def conclude(
    ctx: GroupContext,
    tap: Tap,
    stored: StoredMessage,
    done: View,
    record: LabelRecord | None = None,
) -> Answer:
    """Show `done` in the group, on a card, or below the next card of /review."""
    if tap.in_group:
        text = lines(done.text, say(ctx, texts.DECIDED_BY, who=who(ctx, tap.admin)))
        _confirm(ctx, tap.on, stored, done._replace(text=text), record)
        return Answer()
    if tap.in_review:
        return Answer(view=cards.next_card(tap.seats, done, after=stored))
    (stored,) = ctx.store.messages.reread([stored])
    return Answer(view=cards.decided(ctx, stored, tap.admin, done, private=tap.private))


def _confirm(
    ctx: GroupContext,
    own: BotMessage | None,
    stored: StoredMessage,
    view: View,
    record: LabelRecord | None,
) -> None:
    subject_id = record.id if record else 0
    topic = stored.lasting_topic
    if topic and ctx.store.messages.is_topic_deleted(ctx.chat_id, topic):
        own = topic = None  # it went with its spammer, and took the badge along
    if own:
        ctx.bot_messages.reuse(own, Purpose.CONFIRMATION, subject_id, CONFIRMING)
        ctx.bot_messages.revise(own, view, urgent=True)
        return
    about = {"purpose": Purpose.CONFIRMATION, "subject_id": subject_id}
    urgent = bool(record and record.effects.offered)  # ahead of the badges on the copies
    lifetime = CONFIRMING if record and record.spam else BRIEFLY  # spam has more to offer
    tell(ctx, topic, view, lifetime, urgent=urgent, **about)
