"""/review: what waits for an admin, one card at a time, and members' reports that feed it."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Tap, may_answer_member, open_privately, target
from bot.moderation import suspects
from bot.transport.bot_messages import View
from bot.views import badges, cards, texts
from bot.views.layout import say, tell


def review(ctx: GroupContext, command: Command) -> None:
    open_privately(ctx, command, texts.OPEN_REVIEW)


def report_spam(ctx: GroupContext, command: Command) -> None:
    """A member's /spam."""
    if announcement := suspects.report(ctx, target(ctx, command), command.message.sender_id):
        badges.show(ctx, announcement)
        if may_answer_member(ctx, command):
            tell(ctx, command.message.thread_id, say(ctx, texts.REPORTED))


def review_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=cards.next_card(ctx, tap.admin.id))


def skip_button(ctx: GroupContext, tap: Tap) -> Answer:
    skipped = ctx.store.messages.get(ctx.chat_id, tap.number)
    return Answer(view=cards.next_card(ctx, tap.admin.id, after=skipped))


def already_decided(ctx: GroupContext, tap: Tap) -> Answer:
    return review_button(ctx, tap)._replace(text=say(ctx, texts.ALREADY_DECIDED), alert=True)


def cards_button(ctx: GroupContext, tap: Tap) -> Answer:
    subscribers = ctx.store.subscribers
    (subscribers.add if tap.number else subscribers.remove)(ctx.chat_id, tap.admin.id)
    done = say(ctx, texts.SUBSCRIBED if tap.number else texts.UNSUBSCRIBED)
    return Answer(view=cards.next_card(ctx, tap.admin.id, View(done)))
