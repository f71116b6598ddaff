"""What happens to a message that the filter has called spam, before any admin acts."""

from bot.base import metrics
from bot.context import GroupContext
from bot.moderation import badges, deleting, penalties, rights
from bot.moderation.badges import Announcement
from bot.moderation.rights import Obstacle
from bot.moderation.scoring import Action
from bot.store.message import Flag, Penalty, StoredMessage
from bot.transport.bot_messages import Purpose


def act(
    ctx: GroupContext, stored: StoredMessage, action: Action, *, use_cards: bool
) -> tuple[Announcement, Obstacle | None]:
    """Carry out a verdict. Returns what to show, and any right that the bot is to ask for."""
    if ctx.admin(stored.sender_id) or ctx.store.members.get(ctx.chat_id, stored.sender_id).trusted:
        badges.withdraw(ctx, [ctx.store.messages.excuse(stored)])
        return Announcement(), None
    if stored.flag in (Flag.FLOOD, Flag.REACTIONS):
        return badges.to_admins(ctx, stored, privately=use_cards), None
    if stored.flag is not Flag.SUSPECTED or action is Action.DOUBT:
        return Announcement(), None
    if not stored.announced_at:
        metrics.BADGES.inc()
    obstacle = rights.why_cannot_delete(ctx, None, stored) if action is Action.REMOVE else None
    if obstacle or action is Action.BADGE:
        return badges.announce(ctx, [stored], use_cards=use_cards), _to_ask_for(ctx, obstacle)
    stored = ctx.store.messages.remove(*deleting.delete(ctx, [stored]))
    if ctx.group.when_sure in (Penalty.MUTE, Penalty.BAN):
        penalty = Penalty(ctx.group.when_sure)
        if not (obstacle := rights.why_cannot_restrict(ctx, None, penalty, stored.sender_id)):
            penalties.impose(ctx, stored, penalty)
    badges.withdraw(ctx, [stored])
    (stored,) = ctx.store.messages.reread([stored])
    return badges.to_admins(ctx, stored, privately=use_cards), _to_ask_for(ctx, obstacle)


def _to_ask_for(ctx: GroupContext, obstacle: Obstacle | None) -> Obstacle | None:
    """The right that the bot lacks, unless it has asked for one lately."""
    if obstacle not in rights.BOTS_OWN:
        return None
    is_asking = ctx.bot_messages.find(ctx.chat_id, purpose=Purpose.RIGHTS)
    return obstacle if not is_asking and rights.is_worth_saying(ctx, obstacle) else None
