"""/trust, and the list of trusted members in /settings."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Refusal, Tap, target
from bot.views import settings, texts
from bot.views.layout import say, tell


def trust(ctx: GroupContext, command: Command) -> None:
    if command.admin.id < 0 and not command.message.anonymous_admin:
        raise Refusal(say(ctx, texts.NOT_AS_CHANNEL))
    stored = target(ctx, command)
    ctx.store.members.trust(ctx.chat_id, stored.sender_id, stored.sender_name)
    tell(ctx, command.message.thread_id, say(ctx, texts.TRUSTED))


def trusted_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=settings.trusted(ctx))


def distrust_button(ctx: GroupContext, tap: Tap) -> Answer:
    ctx.store.members.trust(ctx.chat_id, tap.number, None)
    return trusted_button(ctx, tap)
