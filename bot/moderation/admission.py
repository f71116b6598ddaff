"""Which groups the bot serves. Anyone can add it to one, so no stranger may use up its room."""

from typing import NamedTuple

from bot.base.clock import DAY
from bot.context import Context
from bot.store.groups import Group

_SILENCE = 30 * DAY  # longer than a living group's holidays
_SILENCE_FROM_THE_START = DAY


class Admission(NamedTuple):
    admitted: bool
    instead_of: Group | None = None  # the served group that gives way


def admit(ctx: Context, chat_id: int, known: Group | None, added_by: int | None) -> Admission:
    """Whether to serve a group. `known` is what is stored of it."""
    settings = ctx.settings
    if allowed := settings.allowed_groups:
        return Admission(chat_id in allowed or (known is not None and known.former_id in allowed))
    if known and not known.left_at:
        return Admission(True)
    # Former groups keep their labels, so adding and removing the bot could fill the disk.
    groups = ctx.store.groups.taking_room()
    others = [group for group in groups if group.id != chat_id]
    has_labels = len(others) < len(groups)
    if not has_labels and len(others) >= 2 * settings.max_groups:
        return Admission(False)
    own = [group for group in others if added_by and group.added_by == added_by]
    if has_labels:  # coming back adds nothing to the disk
        own = [group for group in own if not group.left_at]
    if len(own) >= settings.groups_for_one_account:
        return Admission(False)
    served = [group for group in others if not group.left_at]
    if len(served) < settings.max_groups:
        return Admission(True)
    idle = [group for group in served if _gives_way(ctx, group)]
    return Admission(bool(idle), min(idle, key=_active_at, default=None))


def _gives_way(ctx: Context, group: Group) -> bool:
    """It has long been silent, or has neither made the bot an admin nor taught it anything."""
    if group.is_team_chat:
        return False
    if ctx.now - _active_at(group) > (_SILENCE if group.last_seen else _SILENCE_FROM_THE_START):
        return True
    is_admin = group.was_admin or ctx.store.admins.get(group.id, ctx.me.id)
    return not (is_admin or ctx.store.label_records.count(group.id))


def _active_at(group: Group) -> float:
    return max(group.last_seen or 0, group.added_at)
