"""/review: what waits for an admin, one card at a time, and members' reports that feed it."""

from bot.context import GroupContext
from bot.handlers import settings
from bot.handlers.requests import Answer, Command, Tap, may_answer_member, open_privately, target
from bot.moderation import reports
from bot.transport.bot_messages import View
from bot.views import badges, cards, texts
from bot.views.layout import say, tell, tell_admin


def review(ctx: GroupContext, command: Command) -> None:
    open_privately(ctx, command, texts.OPEN_REVIEW)


def report_spam(ctx: GroupContext, command: Command) -> None:
    """A member's /spam."""
    if announcement := reports.report(ctx, target(ctx, command), command.message.sender_id):
        badges.show(ctx, announcement)
        if may_answer_member(ctx, command):
            tell(ctx, command.message.thread_id, say(ctx, texts.REPORTED))


def review_button(ctx: GroupContext, tap: Tap) -> Answer:
    if not tap.in_review:  # a card stays as it is, and the queue opens below
        tell_admin(ctx, tap.chat_id, cards.next_card(tap.seats), ctx.chat_id)
        return Answer()
    return Answer(view=cards.next_card(tap.seats))


def skip_button(ctx: GroupContext, tap: Tap) -> Answer:
    skipped = ctx.store.messages.get(ctx.chat_id, tap.number)
    return Answer(view=cards.next_card(tap.seats, after=skipped))


def already_decided(ctx: GroupContext, tap: Tap) -> Answer:
    view = cards.next_card(tap.seats) if tap.in_review else None
    return Answer(say(ctx, texts.ALREADY_DECIDED), alert=True, view=view)


def cards_button(ctx: GroupContext, tap: Tap) -> Answer:
    settings.subscribe(ctx, tap, bool(tap.number))
    done = say(ctx, texts.SUBSCRIBED if tap.number else texts.UNSUBSCRIBED, title=ctx.group.title)
    return Answer(view=cards.next_card(tap.seats, View(done)))
