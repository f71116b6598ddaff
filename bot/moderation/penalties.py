"""Mutes and bans. The bot weakens and lifts only those that it imposed itself.

Telegram keeps one status for each member, and every mute, ban or release replaces it. So the bot
remembers what admins and other bots have imposed, and puts that back if its own call displaced it.
"""

import math

from telegram import ChatPermissions

from bot.base.clock import DAY, MINUTE
from bot.context import GroupTurn
from bot.moderation import deleting
from bot.store.admins import Admin
from bot.store.message import Item
from bot.store.messages import KEEP_TEXT
from bot.transport.api import Json
from bot.transport.outbox import placement
from bot.views import texts
from bot.views.layout import Screen, lines

_MUTE = KEEP_TEXT  # as long as an admin can still lift it from /review
_ABOUT_TO_END = MINUTE  # Telegram takes an end that is under 30 seconds away for "never"
_FREE = ChatPermissions.all_permissions().to_dict()


def impose(turn: GroupTurn, item: Item, penalty: str) -> Item:
    """Mute or ban an item's sender, unless something as strict holds them already."""
    sender_id, theirs = item.sender_id, _imposed_by_others(turn, item.sender_id)
    if penalty == "mute":
        until = int(turn.now + _MUTE)
        if sender_id < 0 or _bans(turn, item) or (theirs and _outdoes_a_mute(theirs, until)):
            return item  # a channel can only be banned
        _set_status(turn, sender_id, {"status": "restricted", "until_date": until})
    elif sender_id < 0:
        turn.outbox.act(turn.chat_id, "banChatSenderChat", sender_chat_id=sender_id)
    else:
        _set_status(turn, sender_id, {"status": "kicked"})
    return turn.store.items.update(item, penalty=penalty)


def lift(turn: GroupTurn, admin: Admin, item: Item) -> str | None:
    """Lift the penalty that an item brought on its sender, and say how that went."""
    sender_id, items = item.sender_id, turn.store.items
    theirs = _imposed_by_others(turn, sender_id)
    if item.penalty not in ("mute", "ban") or turn.admin(sender_id):
        return turn.say(texts.STAYS_RESTRICTED) if theirs else None
    if obstacle := deleting.against_restricting(turn, admin, item.penalty, sender_id):
        return turn.say(obstacle)
    if item.penalty == "mute" and _bans(turn, item):
        items.update(item, penalty="")
        return turn.say(texts.STAYS_BANNED)
    after = "unmuted" if item.penalty == "mute" else ""
    items.update_all(items.penalised(turn.chat_id, sender_id), penalty=after)
    if theirs:
        _set_status(turn, sender_id, theirs)
        unbanned = item.penalty == "ban" and theirs["status"] != "kicked"
        return lines(
            turn.say(texts.MUST_REJOIN) if unbanned else None, turn.say(texts.STAYS_RESTRICTED)
        )
    if item.penalty == "mute":
        _set_status(turn, sender_id, {"status": "restricted", **_FREE})
    elif sender_id < 0:
        turn.outbox.act(turn.chat_id, "unbanChatSenderChat", sender_chat_id=sender_id)
    else:
        if turn.group.supergroup:  # a basic group only removed them
            turn.outbox.act(turn.chat_id, "unbanChatMember", user_id=sender_id, only_if_banned=True)
        return turn.say(texts.MUST_REJOIN)
    return turn.say(texts.PENALTY_LIFTED)


def undo_ban(turn: GroupTurn, admin: Admin, item: Item) -> str | None:
    """Lift an item's ban, unless its sender was banned for another message too."""
    if item.penalty == "ban" and len(_bans(turn, item)) > 1:
        turn.store.items.update(item, penalty="")
        return turn.say(texts.STAYS_BANNED)
    return lift(turn, admin, item)


def remove_unasked(turn: GroupTurn, item: Item) -> Item | None:
    """Do what the group chose for when the bot is very sure. None if it cannot delete."""
    penalty = turn.group.when_sure
    if obstacle := deleting.against_deleting(turn, None, item):
        _complain(turn, item, obstacle)
        return None
    (item,) = deleting.delete(turn, [item])
    if penalty == "delete":
        return item
    if obstacle := deleting.against_restricting(turn, None, penalty, item.sender_id):
        _complain(turn, item, obstacle)
        return item
    return impose(turn, item, penalty)


def note_change(turn: GroupTurn, actor_id: int, old: Json, new: Json) -> None:
    """Take in the news that someone has changed a member's status."""
    store, user_id = turn.store, new["user"]["id"]
    if actor_id == turn.me.id:
        _repair(turn, old, new)
    elif new["status"] in ("kicked", "restricted"):
        if old | {"is_member": None, "user": None} != new | {"is_member": None, "user": None}:
            store.restrictions.put(turn.chat_id, new, turn.now)
    elif old["status"] in ("kicked", "restricted") or new["status"] == "member":
        store.restrictions.remove(turn.chat_id, user_id)
        store.items.update_all(store.items.penalised(turn.chat_id, user_id), penalty="")


def _repair(turn: GroupTurn, old: Json, new: Json) -> None:
    """The bot's own call may have crossed with another's, or met one that it had not heard of."""
    user_id = new["user"]["id"]
    penalties = {item.penalty for item in turn.store.items.penalised(turn.chat_id, user_id)}
    if old["status"] == "kicked":
        unheard_of = bool(penalties) and "ban" not in penalties and new["status"] != "kicked"
    else:  # the bot's own mutes forbid everything, and end within days
        unlike_ours = old.get("can_send_messages") or _end(old) > turn.now + _MUTE + _ABOUT_TO_END
        unheard_of = old["status"] == "restricted" and bool(unlike_ours)
    if unheard_of:
        turn.store.restrictions.put(turn.chat_id, old, turn.now)
    theirs = _imposed_by_others(turn, user_id)
    if not theirs or new["status"] == "kicked" or "ban" in penalties:
        return
    if new["status"] != "restricted" or _outdoes_a_mute(theirs, _end(new)):
        _set_status(turn, user_id, theirs)


def _imposed_by_others(turn: GroupTurn, user_id: int) -> Json | None:
    status = turn.store.restrictions.get(turn.chat_id, user_id)
    return status if status and _end(status) > turn.now + _ABOUT_TO_END else None


def _end(status: Json) -> float:
    return status.get("until_date") or math.inf


def _outdoes_a_mute(status: Json, until: float) -> bool:
    """Whether a mute until then would let them back in, or free them sooner."""
    return status["status"] == "kicked" or _end(status) > until + _ABOUT_TO_END


def _set_status(turn: GroupTurn, user_id: int, status: Json) -> None:
    """Make a user "kicked" or "restricted", with the permissions and the end that are given."""
    params: Json = {"user_id": user_id}
    if status.get("until_date"):
        params["until_date"] = status["until_date"]
    if status["status"] == "kicked":
        turn.outbox.act(turn.chat_id, "banChatMember", **params)
    else:
        params["permissions"] = {name: bool(status.get(name)) for name in _FREE}
        params["use_independent_chat_permissions"] = True
        turn.outbox.act(turn.chat_id, "restrictChatMember", **params)


def _bans(turn: GroupTurn, item: Item) -> list[Item]:
    """The items for which this one's sender is banned. A mute or its end would lift that ban."""
    penalised = turn.store.items.penalised(turn.chat_id, item.sender_id)
    return [other for other in penalised if other.penalty == "ban"]


def _complain(turn: GroupTurn, item: Item, obstacle: str) -> None:
    warned = turn.outbox.notice(turn.chat_id, key="rights")
    if obstacle in deleting.OWN_LACKS and not warned and (text := deleting.explain(turn, obstacle)):
        where = placement(thread_id=item.lasting_topic)
        turn.outbox.post(turn.chat_id, Screen(text), where, key="rights", lifetime=DAY)
