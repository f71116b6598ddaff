"""Mutes and bans. The bot weakens and lifts only those that it imposed itself.

Telegram keeps one status for each member, and every mute, ban or release replaces it. So the bot
remembers what admins and other bots have imposed, and puts that back if its own call displaced it.
"""

import math
from enum import Enum, auto

from telegram import (
    ChatMember,
    ChatMemberBanned,
    ChatMemberRestricted,
    ChatMemberUpdated,
    ChatPermissions,
)

from bot.base import Json
from bot.base.clock import DAY, MINUTE
from bot.context import GroupContext
from bot.moderation import rights
from bot.moderation.rights import Obstacle
from bot.store.admins import Admin
from bot.store.message import KEEP_TEXT, Penalty, StoredMessage
from bot.store.restrictions import Restriction
from bot.transport.outbox import Lane

_MUTE = KEEP_TEXT  # as long as an admin can still lift it from /review
_ABOUT_TO_END = MINUTE  # Telegram takes an end that is under 30 seconds away for "never"
_PERMISSIONS = sorted(ChatPermissions.all_permissions().to_dict())
_BANNED, _FREE = Restriction(True, math.inf, []), Restriction(False, math.inf, _PERMISSIONS)


class Release(Enum):
    """How a sender stands after their penalty was to be lifted."""

    CAN_WRITE = auto()
    MUST_REJOIN = auto()
    BANNED_FOR_ANOTHER = auto()
    HELD_BY_OTHERS = auto()


Remark = Release | Obstacle


def impose(ctx: GroupContext, stored: StoredMessage, penalty: Penalty) -> None:
    """Mute or ban a message's sender, unless something stricter holds them already."""
    sender_id, theirs = stored.sender_id, _imposed_by_others(ctx, stored.sender_id)
    if penalty is Penalty.MUTE:
        mute = Restriction(False, int(ctx.now + _MUTE), [])
        if sender_id < 0 or _bans(ctx, sender_id) or (theirs and _outlasts(theirs, mute)):
            return  # a channel can only be banned, and a mute would replace a ban
        _restrict(ctx, sender_id, mute)
    else:
        ban(ctx, sender_id)
    ctx.store.messages.penalise([stored], penalty)


def ban(ctx: GroupContext, sender_id: int) -> None:
    if sender_id < 0:
        ctx.outbox.act(ctx.chat_id, "banChatSenderChat", sender_chat_id=sender_id)
    else:
        _restrict(ctx, sender_id, _BANNED)


def is_banned(ctx: GroupContext, sender_id: int) -> bool:
    theirs = _imposed_by_others(ctx, sender_id)
    return bool(_bans(ctx, sender_id) or (theirs and theirs.banned))


def clear_reactions(ctx: GroupContext, sender_id: int) -> None:
    """A spammer's reactions show their name, which is often the advert."""
    who = {"actor_chat_id" if sender_id < 0 else "user_id": sender_id}
    ctx.outbox.add(ctx.chat_id, Lane.EXTRA, "deleteAllMessageReactions", who, within=DAY)


def lift(ctx: GroupContext, admin: Admin, stored: StoredMessage) -> list[Remark]:
    """Lift the penalty that a message brought on its sender, and say how they stand now."""
    sender_id, muted = stored.sender_id, stored.penalty is Penalty.MUTE
    messages, theirs = ctx.store.messages, _imposed_by_others(ctx, sender_id)
    if stored.penalty not in (Penalty.MUTE, Penalty.BAN) or ctx.admin(sender_id):
        return [Release.HELD_BY_OTHERS] if theirs else []
    if obstacle := rights.why_cannot_restrict(ctx, admin, stored.penalty, sender_id):
        return [obstacle]
    if muted and _bans(ctx, sender_id):
        messages.penalise([stored], Penalty.NONE)
        return [Release.BANNED_FOR_ANOTHER]
    after = Penalty.UNMUTED if muted else Penalty.NONE
    messages.penalise(messages.penalised(ctx.chat_id, sender_id), after)
    return _release(ctx, sender_id, muted=muted)


def _release(ctx: GroupContext, sender_id: int, *, muted: bool) -> list[Remark]:
    if theirs := _imposed_by_others(ctx, sender_id):
        _restrict(ctx, sender_id, theirs)
        rejoin = [] if muted or theirs.banned else [Release.MUST_REJOIN]
        return [*rejoin, Release.HELD_BY_OTHERS]
    if muted:
        _restrict(ctx, sender_id, _FREE)
    elif sender_id < 0:
        ctx.outbox.act(ctx.chat_id, "unbanChatSenderChat", sender_chat_id=sender_id)
    elif ctx.group.supergroup:  # a basic group only removed them
        ctx.outbox.act(ctx.chat_id, "unbanChatMember", user_id=sender_id, only_if_banned=True)
    return [Release.CAN_WRITE if muted or sender_id < 0 else Release.MUST_REJOIN]


def undo_ban(ctx: GroupContext, admin: Admin, stored: StoredMessage) -> list[Remark]:
    """Lift a message's ban, unless its sender was banned for another message too."""
    if stored.penalty is Penalty.BAN and _bans(ctx, stored.sender_id) > 1:
        ctx.store.messages.penalise([stored], Penalty.NONE)
        return [Release.BANNED_FOR_ANOTHER]
    return lift(ctx, admin, stored)


def undo_plain_ban(ctx: GroupContext, admin: Admin, sender_id: int) -> list[Remark]:
    """Lift a ban that was for no message in this group, unless they have since earned one."""
    if obstacle := rights.why_cannot_restrict(ctx, admin, Penalty.BAN, sender_id):
        return [obstacle]
    if _bans(ctx, sender_id):
        return [Release.BANNED_FOR_ANOTHER]
    return _release(ctx, sender_id, muted=False)


def note_change(ctx: GroupContext, change: ChatMemberUpdated) -> None:
    """Take in the news that someone has changed a member's status."""
    store, user_id = ctx.store, change.new_chat_member.user.id
    old, new = _restriction_of(change.old_chat_member), _restriction_of(change.new_chat_member)
    if change.from_user.id == ctx.me.id:
        _repair(ctx, user_id, old, new)
    elif new and new != old:  # a muted member who only leaves or joins keeps their restriction
        store.restrictions.put(ctx.chat_id, user_id, new, ctx.now)
    elif not new and (old or change.new_chat_member.status == ChatMember.MEMBER):
        store.restrictions.remove(ctx.chat_id, user_id)
        store.messages.penalise(store.messages.penalised(ctx.chat_id, user_id), Penalty.NONE)


def _repair(
    ctx: GroupContext, user_id: int, old: Restriction | None, new: Restriction | None
) -> None:
    """The bot's own call may have crossed with another's, or met one that it had not heard of."""
    ours = {stored.penalty for stored in ctx.store.messages.penalised(ctx.chat_id, user_id)}
    banning = Penalty.BAN in ours or (new and new.banned)
    if old:
        # The bot's own mutes forbid everything and end within days, and a mute is no ban.
        unlike_a_mute = old.permissions or old.until > ctx.now + _MUTE + _ABOUT_TO_END
        was_theirs = (ours and not banning) if old.banned else unlike_a_mute
        if was_theirs:
            ctx.store.restrictions.put(ctx.chat_id, user_id, old, ctx.now)
    theirs = _imposed_by_others(ctx, user_id)
    if theirs and not banning and (not new or _outlasts(theirs, new)):
        _restrict(ctx, user_id, theirs)


def _restriction_of(member: ChatMember) -> Restriction | None:
    if not isinstance(member, ChatMemberBanned | ChatMemberRestricted):
        return None
    permissions = [name for name in _PERMISSIONS if getattr(member, name, False)]
    until = member.until_date.timestamp() or math.inf
    return Restriction(isinstance(member, ChatMemberBanned), until, permissions)


def _imposed_by_others(ctx: GroupContext, user_id: int) -> Restriction | None:
    theirs = ctx.store.restrictions.get(ctx.chat_id, user_id)
    return theirs if theirs and theirs.until > ctx.now + _ABOUT_TO_END else None


def _outlasts(theirs: Restriction, mute: Restriction) -> bool:
    """Whether the mute in its place would let them back in, or free them sooner."""
    return theirs.banned or theirs.until > mute.until + _ABOUT_TO_END


def _restrict(ctx: GroupContext, user_id: int, restriction: Restriction) -> None:
    params: Json = {"user_id": user_id}
    if restriction.until < math.inf:
        params["until_date"] = int(restriction.until)
    if not restriction.banned:
        params["permissions"] = {name: name in restriction.permissions for name in _PERMISSIONS}
        params["use_independent_chat_permissions"] = True
    method = "banChatMember" if restriction.banned else "restrictChatMember"
    ctx.outbox.act(ctx.chat_id, method, **params)


def _bans(ctx: GroupContext, sender_id: int) -> int:
    """For how many messages the bot has banned a sender."""
    penalised = ctx.store.messages.penalised(ctx.chat_id, sender_id)
    return sum(stored.penalty is Penalty.BAN for stored in penalised)
