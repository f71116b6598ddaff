"""Someone reacts to a message."""

from bot.base import Json
from bot.context import Context, GroupContext
from bot.handlers.messages import ask_before_acting
from bot.moderation import reactions
from bot.moderation.profiles import KEEP_PROFILE
from bot.moderation.scoring import Action
from bot.reading.message import display_name
from bot.transport.jobs import Event, Question
from bot.transport.profiles import PROFILE


def on_reaction(ctx: Context, raw: Json) -> None:
    is_new = raw["new_reaction"] and not raw["old_reaction"]
    here = ctx.within_known(raw["chat"]["id"]) if is_new and ctx.settings.profiles else None
    who = raw.get("actor_chat") or raw["user"]
    if here and not here.group.is_team_chat and (burst := reactions.count(here, who["id"])):
        data = {"sender_id": who["id"], "name": display_name(who), "burst": burst}
        if who["id"] > 0:
            here.in_background(Question(PROFILE, who["id"]), "burst", data, max_age=KEEP_PROFILE)
        else:  # a channel's advert is its title
            _tell_admins(here, data, "")


def on_burst(ctx: Context, event: Event) -> None:
    if here := ctx.within_current(event.job.chat_id):
        _tell_admins(here, event.job.data, str(event.result or ""))


def _tell_admins(ctx: GroupContext, data: Json, profile: str) -> None:
    if stored := reactions.flag(ctx, profile=profile, **data):
        ask_before_acting(ctx, stored, Action.CARD)
