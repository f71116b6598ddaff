"""Deleting, muting and banning: only with the bot's right, and the right of whoever asks."""

from telegram import ChatPermissions

from bot.clock import DAY, MINUTE
from bot.screen import Screen
from bot.store.admins import Admin
from bot.store.item import Item
from bot.store.items import KEEP_TEXT
from bot.transport.outbox import DELETE_WINDOW, placement
from bot.turn import GroupTurn
from bot.wording import texts

_MARGIN = MINUTE  # a deletion may wait a little in the outbox
_MUTE = KEEP_TEXT  # as long as an admin can still lift it from /review
_OWN_LACKS = (texts.CANNOT_DELETE, texts.CANNOT_RESTRICT, texts.CANNOT_MUTE)


def against_deleting(turn: GroupTurn, admin: Admin | None, item: Item | None = None) -> str | None:
    """The text that says why the bot may not delete for this admin, or on its own."""
    if admin and not admin.can_delete:
        return texts.YOU_CANNOT_DELETE
    if not turn.my_rights.can_delete:
        return texts.CANNOT_DELETE
    if item and (item.message_id is None or item.sent_at + DELETE_WINDOW < turn.now + _MARGIN):
        return texts.TOO_OLD
    return None


def against_restricting(
    turn: GroupTurn, admin: Admin | None, penalty: str, sender_id: int = 0
) -> str | None:
    """The text that says why the bot may not impose or lift a "mute" or a "ban"."""
    if admin and not admin.can_restrict:
        return texts.YOU_CANNOT_RESTRICT
    if turn.admin(sender_id):
        return texts.CANNOT_BAN_ADMIN
    if not turn.my_rights.can_restrict:
        return texts.CANNOT_RESTRICT
    if not turn.group.supergroup and (penalty == "mute" or sender_id < 0):
        return texts.CANNOT_MUTE
    return None


def explain(turn: GroupTurn, obstacle: str) -> str | None:
    """An obstacle in words. What the bot itself lacks is said once a day, or once it changes."""
    if obstacle in _OWN_LACKS:
        key = f"explained:{_OWN_LACKS.index(obstacle)}"
        if not turn.store.throttles.allow(turn.chat_id, key, turn.now, per=DAY):
            return None
    return turn.say(obstacle)


def delete(turn: GroupTurn, item: Item) -> Item:
    if not item.gone:
        turn.outbox.delete(turn.chat_id, turn.store.items.message_ids(item))
    if item.edited_text:  # nobody can judge that version now, and a label must not keep it
        turn.store.items.update(item, edited_text="")
    return turn.store.items.update(item, gone=True)


def impose(turn: GroupTurn, item: Item, penalty: str) -> Item:
    act, sender_id = turn.outbox.act, item.sender_id
    if penalty == "mute":
        if sender_id < 0 or _bans(turn, item):  # a channel can only be banned
            return item
        muted = ChatPermissions.no_permissions().to_dict()
        until = int(turn.now + _MUTE)
        act(
            turn.chat_id,
            "restrictChatMember",
            user_id=sender_id,
            permissions=muted,
            until_date=until,
        )
    elif sender_id < 0:
        act(turn.chat_id, "banChatSenderChat", sender_chat_id=sender_id)
    else:
        act(turn.chat_id, "banChatMember", user_id=sender_id)
    return turn.store.items.update(item, penalty=penalty)


def lift(turn: GroupTurn, admin: Admin, item: Item) -> str | None:
    """Lift the penalty that an item brought on its sender, and say how that went."""
    if not item.penalty or turn.admin(item.sender_id):
        return None
    if obstacle := against_restricting(turn, admin, item.penalty, item.sender_id):
        return turn.say(obstacle)
    if item.penalty == "ban":
        _unban(turn, item)
        return turn.say(texts.PENALTY_LIFTED)
    turn.store.items.update(item, penalty="")
    if _bans(turn, item):
        return turn.say(texts.STAYS_BANNED)
    free = ChatPermissions.all_permissions().to_dict()
    turn.outbox.act(turn.chat_id, "restrictChatMember", user_id=item.sender_id, permissions=free)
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
    if obstacle := against_deleting(turn, None, item):
        _complain(turn, item, obstacle)
        return None
    item = delete(turn, item)
    if penalty == "delete":
        return item
    if obstacle := against_restricting(turn, None, penalty, item.sender_id):
        _complain(turn, item, obstacle)
        return item
    return impose(turn, item, penalty)


def _bans(turn: GroupTurn, item: Item) -> list[Item]:
    """The items for which this one's sender is banned. A mute or its end would lift that ban."""
    return [other for other in turn.store.items.of_sender(item) if other.penalty == "ban"]


def _unban(turn: GroupTurn, item: Item) -> None:
    act, sender_id = turn.outbox.act, item.sender_id
    if sender_id < 0:
        act(turn.chat_id, "unbanChatSenderChat", sender_chat_id=sender_id)
    elif turn.group.supergroup:  # a basic group only removed them
        act(turn.chat_id, "unbanChatMember", user_id=sender_id, only_if_banned=True)
    for other in _bans(turn, item):
        turn.store.items.update(other, penalty="")


def _complain(turn: GroupTurn, item: Item, obstacle: str) -> None:
    warned = turn.outbox.notice(turn.chat_id, key="rights")
    if obstacle in _OWN_LACKS and not warned and (text := explain(turn, obstacle)):
        where = placement(thread_id=item.thread_id)
        turn.outbox.post(turn.chat_id, Screen(text), where, key="rights", lifetime=DAY)
