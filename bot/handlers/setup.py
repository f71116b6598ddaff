"""The three choices to which the welcome's button leads, in the private chat."""

from bot.context import GroupContext
from bot.handlers import settings
from bot.handlers.requests import Answer, Tap
from bot.views import setup as steps


def setup_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=steps.where_to_tell(ctx))


def setup_tell_button(ctx: GroupContext, tap: Tap) -> Answer:
    announce, alert = tap.arguments
    settings.subscribe(ctx, tap, bool(int(alert)))
    return Answer(view=steps.when_sure(settings.change(ctx, tap, "announce", announce)))


def setup_sure_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=steps.link_groups(settings.change(ctx, tap, "when_sure", tap.arguments[0])))


def setup_done_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=steps.done(ctx))
