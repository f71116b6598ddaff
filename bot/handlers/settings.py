"""/settings: a group's options, as menus in the private chat."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Tap, open_privately, refuse_for
from bot.moderation import rights
from bot.store.admins import Admin
from bot.store.message import Penalty
from bot.views import settings as menus
from bot.views import team, texts


def settings(ctx: GroupContext, command: Command) -> None:
    open_privately(ctx, command, texts.OPEN_SETTINGS)


def settings_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=menus.menu(ctx, tap.admin))


def option_button(ctx: GroupContext, tap: Tap) -> Answer:
    return Answer(view=menus.choices(ctx, *tap.arguments))


def preview_button(ctx: GroupContext, tap: Tap) -> Answer:
    name, value = tap.arguments
    _require_rights(ctx, tap.admin, value)
    return Answer(view=menus.preview(ctx, name, value))


def set_button(ctx: GroupContext, tap: Tap) -> Answer:
    name, value = tap.arguments
    if (name, value) == ("announce", "admins") and not ctx.team_chat:  # someone must be told
        subscribe(ctx, tap, True)
    ctx = change(ctx, tap, name, value)
    return Answer(menus.current(ctx, name), view=menus.menu(ctx, tap.admin))


def change(ctx: GroupContext, tap: Tap, name: str, value: str) -> GroupContext:
    """Set an option, tell the team, and return the context with the new value."""
    if getattr(ctx.group, name) == value:
        return ctx
    if menus.removes(name, value):
        _require_rights(ctx, tap.admin, value)
    ctx = ctx.within(ctx.store.groups.update(ctx.chat_id, **{name: value})).speaking(ctx.language)
    team.tell_of_change(ctx, tap.admin, name)
    return ctx


def subscribe(ctx: GroupContext, tap: Tap, wanted: bool) -> None:
    if wanted:
        ctx.store.subscribers.add(ctx.chat_id, tap.admin.id, ctx.language)
    else:
        ctx.store.subscribers.remove(ctx.chat_id, tap.admin.id)


def _require_rights(ctx: GroupContext, admin: Admin, when_sure: str) -> None:
    refuse_for(ctx, rights.why_cannot_delete(ctx, admin))
    if when_sure != "delete":
        refuse_for(ctx, rights.why_cannot_restrict(ctx, admin, Penalty(when_sure)))
