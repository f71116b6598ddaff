"""/trust, and the list of trusted members in /settings."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Refusal, Tap, target
from bot.moderation import badges
from bot.store.message import Flag
from bot.views import settings, texts
from bot.views.layout import say, tell


def trust(ctx: GroupContext, command: Command) -> None:
    if command.admin.id < 0 and not command.message.anonymous_admin:
        raise Refusal(say(ctx, texts.NOT_AS_CHANNEL))
    stored = target(ctx, command)
    ctx.store.members.trust(ctx.chat_id, stored.sender_id, stored.sender_name)
    waiting = ctx.store.messages.recent_of(ctx.chat_id, stored.sender_id, 0)
    badged = [it for it in waiting if it.flag in (Flag.SUSPECTED, Flag.REPORTED, Flag.DOUBTFUL)]
    badges.withdraw(ctx, ctx.store.messages.dismiss(badged))
    tell(ctx, command.message.thread_id, say(ctx, texts.TRUSTED))


def trusted_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=settings.trusted(ctx))


def distrust_button(ctx: GroupContext, tap: Tap) -> Answer:
    ctx.store.members.trust(ctx.chat_id, tap.number, None)
    return trusted_button(ctx, tap)
