"""The bot joins, leaves or is promoted; members' rights change; a group becomes a supergroup."""

import logging

from telegram import Chat, ChatMember, ChatMemberUpdated, User

from bot.base import Json
from bot.base.clock import DAY, HOUR, MINUTE
from bot.context import Context, GroupContext
from bot.handlers import bans
from bot.moderation import penalties, rights, teams
from bot.moderation.admission import Admission, admit
from bot.transport.admin_lists import admin_from
from bot.transport.bot_messages import Purpose, View, placement
from bot.transport.jobs import Event
from bot.transport.outbox import Lane
from bot.views import texts
from bot.views.language import language, supported
from bot.views.layout import say, tell
from bot.views.setup import welcome

log = logging.getLogger(__name__)

_UPGRADE_GRACE = 2  # seconds: a new supergroup may be heard from before the news of its origin
_LEAVING = MINUTE  # what a group says this soon after the goodbye does not bring the bot back
_GOODBYES = 30  # a minute, so that strangers' groups cannot use up the bot's sends
_LIMITS = "SPAMBADGE_MAX_GROUPS, SPAMBADGE_MAX_GROUPS_EACH and SPAMBADGE_ALLOWED_GROUPS"


def is_new(ctx: Context, chat: Json) -> bool:
    """Whether a group is about to be taken on, so that its admins are to be listed first."""
    if group := ctx.store.groups.get(chat_id := chat["id"]):
        return bool(chat.get("title")) and not group.title  # /forget leaves no title, and no admins
    return admit(ctx, chat_id, None, None).admitted and not ctx.store.groups.successor(chat_id)


def enter(ctx: Context, chat: Json, adder: User | None = None) -> GroupContext | None:
    """The context of a group that the bot serves, taking a new one on if there is room."""
    groups, chat_id, title = ctx.store.groups, chat["id"], chat.get("title", "")
    group, language_code = groups.get(chat_id), adder.language_code if adder else None
    leaving = group and group.left_at and not adder and 0 <= ctx.now - group.left_at < _LEAVING
    if leaving or (not group and groups.successor(chat_id)):
        return None
    arrives = not group or group.left_at or not group.title
    added_by = adder.id if adder and not adder.is_bot else None
    if arrives and not added_by:  # an anonymous admin's group counts against its owner
        added_by = ctx.store.admins.owner(chat_id)
    admitted, instead_of = admit(ctx, chat_id, group, added_by)
    if not admitted:
        if not group:
            ctx.store.admins.replace(chat_id, [])
        _leave(ctx, chat_id, language_code, texts.NOT_SERVED)
        return None
    if instead_of:
        ctx.store.note_left(instead_of.id, ctx.now)
        _leave(ctx, instead_of.id, instead_of.language, texts.GIVES_WAY)
    if not group:
        supergroup = chat["type"] == Chat.SUPERGROUP
        group = groups.add(chat_id, title, supergroup=supergroup, language=supported(language_code))
    if arrives:
        group = groups.update(chat_id, left_at=None, added_by=added_by, added_at=ctx.now)
    return ctx.within(group if group.title == title else groups.update(chat_id, title=title))


def follow_upgrade(ctx: Context, message: Json) -> bool:
    """Move a group if this is either of the two messages that say it has become a supergroup."""
    chat_id = message["chat"]["id"]
    old_id: int = message.get("migrate_from_chat_id", chat_id)
    new_id: int = message.get("migrate_to_chat_id", chat_id)
    if old_id != new_id and ctx.store.groups.get(old_id):
        if not ctx.store.groups.get(new_id):
            ctx.outbox.abandon(new_id)  # a goodbye to what looked like one group too many
        ctx.store.move(old_id, new_id)
        log.info("Chat %d became supergroup %d", old_id, new_id)
    return old_id != new_id


def on_member(ctx: Context, change: ChatMemberUpdated) -> None:
    if ctx.store.admins.known(change.chat.id):
        _store_rights(ctx, change)
    if here := ctx.within_known(change.chat.id):
        penalties.note_change(here, change)
        bans.on_change(here, change)
        old, new = change.old_chat_member, change.new_chat_member
        if not _is_inside(new):
            teams.on_member_gone(here, new.user.id)
        elif new.status == ChatMember.OWNER != old.status and not here.group.is_team_chat:
            teams.leave(here)  # its new owner never agreed to the link


def on_my_member(ctx: Context, change: ChatMemberUpdated) -> None:
    chat, inside = change.chat, _is_inside(change.new_chat_member)
    if chat.type == Chat.PRIVATE:
        if not inside:
            ctx.store.subscribers.remove_everywhere(chat.id)
    elif not inside:
        _on_removed(ctx, chat.id)
    elif chat.type == Chat.CHANNEL:
        ctx.outbox.act(chat.id, "leaveChat")
    elif admit(ctx, chat.id, ctx.store.groups.get(chat.id), change.from_user.id).admitted:
        known = ctx.store.admins.known(chat.id)
        data, max_age = change.to_dict(), MINUTE if known else 0
        ctx.ask_for_admins(chat.id, "bot added", data, max_age=max_age, patient=not known)
    else:
        _on_added(ctx, change)


def on_bot_added(ctx: Context, event: Event) -> None:
    _on_added(ctx, ChatMemberUpdated.de_json(event.job.data))


def _on_added(ctx: Context, change: ChatMemberUpdated) -> None:
    """The bot has joined a group, or its rights there have changed."""
    chat, adder, joined = change.chat, change.from_user, not _is_inside(change.old_chat_member)
    if joined and _was_upgraded(ctx, change):
        joined = False
        if admit(ctx, chat.id, ctx.store.groups.get(chat.id), adder.id) != Admission(True):
            return  # the news of the upgrade will move the old group here, so no place is needed
    if here := enter(ctx, chat.to_dict(), adder):
        if joined:
            log.info("Added to chat %d", chat.id)
            ctx.bot_messages.send(chat.id, welcome(here), placement())
        _speak_of_rights(here, change, could_delete=not joined and here.my_rights.can_delete)


def _speak_of_rights(ctx: GroupContext, change: ChatMemberUpdated, *, could_delete: bool) -> None:
    _store_rights(ctx, change)
    if admin_from(change.old_chat_member) or admin_from(change.new_chat_member):
        ctx.store.groups.update(ctx.chat_id, was_admin=True)
    for lack in rights.BOTS_OWN:
        ctx.store.throttles.reset(ctx.chat_id, lack.name)
    warning = ctx.bot_messages.find(ctx.chat_id, purpose=Purpose.RIGHTS)
    ctx.bot_messages.retract(ctx.chat_id, Purpose.RIGHTS)
    if not (ctx.my_rights.can_delete or ctx.group.is_team_chat):
        can_read = ctx.me.can_read_all_group_messages or ctx.admin(ctx.me.id)
        text = texts.CANNOT_DELETE if can_read else texts.CANNOT_READ
        tell(ctx, None, say(ctx, text), DAY, purpose=Purpose.RIGHTS)
    elif warning and warning.message_id and not could_delete:
        tell(ctx, None, say(ctx, texts.READY))


def _was_upgraded(ctx: Context, change: ChatMemberUpdated) -> bool:
    """Whether the bot only seems to join, as it does when its group becomes a supergroup.

    That can come before the news of the upgrade, when the title and an admin are all that match.
    """
    if group := ctx.store.groups.get(change.chat.id):
        return group.former_id is not None and not group.left_at
    return change.chat.type == Chat.SUPERGROUP and any(
        not old.supergroup and old.title == change.chat.title
        for old in ctx.store.groups.administered_by(change.from_user.id)
    )


def _is_inside(member: ChatMember) -> bool:
    outside = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return not outside and getattr(member, "is_member", True)


def _store_rights(ctx: Context, change: ChatMemberUpdated) -> None:
    if admin := admin_from(change.new_chat_member):
        ctx.store.admins.put(change.chat.id, admin)
    else:
        ctx.store.admins.remove(change.chat.id, change.new_chat_member.user.id)


def _on_removed(ctx: Context, chat_id: int) -> None:
    ctx.outbox.abandon(chat_id)
    ctx.store.throttles.reset(chat_id, "goodbye")
    if here := ctx.within_known(chat_id):
        teams.leave(here)
        ctx.store.note_left(chat_id, ctx.now)
        ctx.store.admins.remove(chat_id, ctx.me.id)
        log.info("Removed from chat %d; its labels are kept", chat_id)


def _leave(ctx: Context, chat_id: int, language_code: str | None, why: str) -> None:
    if ctx.store.throttles.allow(chat_id, "goodbye", ctx.now, per=MINUTE):
        log.info("Leaving chat %d: see %s", chat_id, _LIMITS)
        lane = Lane.ACT
        if ctx.store.throttles.allow(0, "goodbyes", ctx.now, per=MINUTE, times=_GOODBYES):
            goodbye = language(supported(language_code)).say(why, id=str(chat_id))
            ctx.bot_messages.send(chat_id, View(goodbye), placement(), delay=_UPGRADE_GRACE)
            lane = Lane.TALK  # so that the bot leaves only after the goodbye
        ctx.outbox.add(chat_id, lane, "leaveChat", {}, within=HOUR, delay=_UPGRADE_GRACE)
