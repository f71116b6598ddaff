"""Someone bans or unbans a member in Telegram's own menu."""

from telegram import ChatMember, ChatMemberUpdated
from telegram.constants import ChatID

from bot.base.clock import MINUTE
from bot.context import Context, GroupContext
from bot.moderation import hand_bans
from bot.store.admins import Admin
from bot.transport.jobs import Event
from bot.views import badges, cards

_OVERTAKEN = 2 * MINUTE  # by which a webhook may deliver a ban ahead of its sender's message


def on_change(ctx: GroupContext, change: ChatMemberUpdated) -> None:
    by, user_id = change.from_user, change.new_chat_member.user.id
    old, new = change.old_chat_member.status, change.new_chat_member.status
    if by.id in (ctx.me.id, user_id) or ctx.group.is_team_chat:
        return
    by_id = ctx.chat_id if by.id == ChatID.ANONYMOUS_ADMIN else None if by.is_bot else by.id
    # A basic group has no bans, and merely removes a member.
    if new == (ChatMember.BANNED if ctx.group.supergroup else ChatMember.LEFT) and old != new:
        badges.probe_after_ban(ctx, user_id)
        if by_id:  # another bot's ban teaches nothing, as captchas ban the slow
            ctx.store.restrictions.note_admin(ctx.chat_id, user_id, by_id)
            _ask_for_rights(ctx, by_id, user_id)
    elif old == ChatMember.BANNED != new or (old == ChatMember.LEFT != new and ctx.admin(by.id)):
        admin = ctx.admin(by_id or by.id) or Admin(by.id, "")
        hand_bans.on_unban(ctx, admin, user_id)
        cards.refresh(ctx, admin)


def catch_up(ctx: GroupContext, sender_id: int) -> None:
    """A message has arrived, and with a webhook its sender's ban may have come first."""
    if by_id := ctx.store.restrictions.banned_by(ctx.chat_id, sender_id, ctx.now - _OVERTAKEN):
        _ask_for_rights(ctx, by_id, sender_id)


def on_ban(ctx: Context, event: Event) -> None:
    data = event.job.data
    here = ctx.within_known(event.job.chat_id)
    if here and (admin := here.admin(data["by_id"])):  # in a basic group, members can remove too
        if result := hand_bans.on_ban(here, admin, data["user_id"]):
            badges.show_all(result.announcements)
        cards.refresh(here, admin)


def _ask_for_rights(ctx: GroupContext, by_id: int, user_id: int) -> None:
    data = {"by_id": by_id, "user_id": user_id}
    ctx.ask_for_admins(ctx.chat_id, "ban", data, max_age=MINUTE, patient=False)
