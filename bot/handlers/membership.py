"""The bot joins, leaves or is promoted; admins change; a group becomes a supergroup."""

import logging

from bot.base.clock import DAY, HOUR, MINUTE
from bot.context import GroupTurn, Turn
from bot.handlers.requests import tell
from bot.moderation import penalties
from bot.moderation.admission import Admission, admit
from bot.transport.admin_lists import admin_from
from bot.transport.api import Json
from bot.transport.outbox import Lane, placement
from bot.views import texts
from bot.views.language import language, supported
from bot.views.layout import Screen

log = logging.getLogger(__name__)

_MIGRATION_GRACE = 2  # seconds: a new supergroup may be heard from before the news of its origin
_LEAVING = MINUTE  # what a group says this soon after the goodbye does not bring the bot back
_GOODBYES = 30  # a minute, so that strangers' groups cannot use up the bot's sends
_LIMITS = "SPAMBADGE_MAX_GROUPS, SPAMBADGE_MAX_GROUPS_EACH and SPAMBADGE_ALLOWED_GROUPS"


def enter(turn: Turn, chat: Json, adder: Json | None = None) -> GroupTurn | None:
    """The turn for a group that the bot serves, taking a new one on if there is room."""
    groups, chat_id, title = turn.store.groups, chat["id"], chat.get("title", "")
    group, language_code = groups.get(chat_id), (adder or {}).get("language_code")
    leaving = group and group.left_at and not adder and 0 <= turn.now - group.left_at < _LEAVING
    if leaving or (not group and groups.successor(chat_id)):
        return None
    added_by = adder["id"] if adder and not adder["is_bot"] else None
    admission = admit(turn, chat_id, group, added_by)
    unknown = not group or (title and not group.title)  # /forget leaves no title, and no admins
    if admission.admitted and unknown and chat_id not in turn.lookups.overdue:
        turn.lookups.require(chat_id, since=turn.received_at)
    arrives = not group or group.left_at or not group.title
    if admission.admitted and arrives and not added_by:  # its owner answers for it
        added_by = turn.store.admins.owner(chat_id)
        admission = admit(turn, chat_id, group, added_by)
    if not admission.admitted:
        if not group:
            turn.store.admins.replace(chat_id, [])
        _leave(turn, chat_id, language_code)
        return None
    if idle := admission.instead_of:
        groups.update(idle.id, left_at=turn.now)
        _leave(turn, idle.id, idle.language, texts.GIVES_WAY)
    if not group:
        supergroup = chat["type"] == "supergroup"
        group = groups.add(chat_id, title, supergroup=supergroup, language=supported(language_code))
    if arrives:
        group = groups.update(chat_id, left_at=None, added_by=added_by, added_at=turn.now)
    if group.title != title:
        group = groups.update(chat_id, title=title)
    return turn.within(group)


def migrate(turn: Turn, message: Json) -> bool:
    """Move a group if this is either of the two messages that announce its upgrade."""
    chat_id = message["chat"]["id"]
    old_id: int = message.get("migrate_from_chat_id", chat_id)
    new_id: int = message.get("migrate_to_chat_id", chat_id)
    if old_id != new_id and turn.store.groups.get(old_id):
        if not turn.store.groups.get(new_id):
            turn.outbox.abandon(new_id)  # a goodbye to what looked like one group too many
        turn.store.move(old_id, new_id)
        log.info("Chat %d became supergroup %d", old_id, new_id)
    return old_id != new_id


def on_member(turn: Turn, change: Json) -> None:
    if turn.store.admins.known(change["chat"]["id"]):
        _record_rights(turn, change)
    if group := turn.store.groups.get(change["chat"]["id"]):
        old, new = change["old_chat_member"], change["new_chat_member"]
        penalties.note_change(turn.within(group), change["from"]["id"], old, new)


def on_my_member(turn: Turn, change: Json) -> None:
    chat, inside = change["chat"], _inside(change["new_chat_member"])
    if chat["type"] == "private":
        if not inside:
            turn.store.subscribers.unreachable(chat["id"])
    elif not inside:
        _removed(turn, chat["id"])
    elif chat["type"] == "channel":
        turn.outbox.act(chat["id"], "leaveChat")
    else:
        joined = not _inside(change["old_chat_member"])
        if joined and _was_upgraded(turn, change):
            joined, known = False, turn.store.groups.get(chat["id"])
            if admit(turn, chat["id"], known, change["from"]["id"]) != Admission(True):
                return  # it is about to take its own old place
        if here := enter(turn, chat, change["from"]):
            _joined_or_promoted(here, change, joined=joined)


def _was_upgraded(turn: Turn, change: Json) -> bool:
    """Whether the bot only seems to join, as it does when its group becomes a supergroup.

    That can come before the news of the upgrade, when the title and an admin are all that match.
    """
    groups, chat = turn.store.groups, change["chat"]
    if group := groups.get(chat["id"]):
        return group.former_id is not None and not group.left_at
    return chat["type"] == "supergroup" and any(
        not old.supergroup and old.title == chat.get("title")
        for old in groups.administered_by(change["from"]["id"])
    )


def _inside(member: Json) -> bool:
    return member["status"] not in ("left", "kicked") and member.get("is_member", True)


def _record_rights(turn: Turn, change: Json) -> None:
    chat_id, member = change["chat"]["id"], change["new_chat_member"]
    if admin := admin_from(member):
        turn.store.admins.put(chat_id, admin)
    else:
        turn.store.admins.remove(chat_id, member["user"]["id"])


def _joined_or_promoted(turn: GroupTurn, change: Json, *, joined: bool) -> None:
    could_delete = not joined and turn.my_rights.can_delete
    turn.refresh_admins()
    _record_rights(turn, change)
    if admin_from(change["old_chat_member"]) or admin_from(change["new_chat_member"]):
        turn.store.groups.update(turn.chat_id, was_admin=True)
    turn.store.throttles.reset(turn.chat_id, "explained:")
    if joined:
        log.info("Added to chat %d", turn.chat_id)
        turn.outbox.send(turn.chat_id, Screen(turn.say(texts.WELCOME)), placement())
    warning = turn.outbox.notice(turn.chat_id, key="rights")
    turn.outbox.retract(turn.chat_id, "rights")
    if turn.my_rights.can_delete:
        if warning and warning.message_id and not could_delete:
            tell(turn, None, Screen(turn.say(texts.READY)))
    else:
        can_read = turn.me.can_read_all_group_messages or turn.admin(turn.me.id)
        lack = texts.CANNOT_DELETE if can_read else texts.CANNOT_READ
        tell(turn, None, Screen(turn.say(lack)), DAY, key="rights")


def _removed(turn: Turn, chat_id: int) -> None:
    turn.outbox.abandon(chat_id)
    turn.store.throttles.reset(chat_id, "goodbye")
    if turn.store.groups.get(chat_id):
        turn.store.groups.update(chat_id, left_at=turn.now)
        turn.store.admins.remove(chat_id, turn.me.id)
        log.info("Removed from chat %d; its labels are kept", chat_id)


def _leave(
    turn: Turn, chat_id: int, language_code: str | None, why: str = texts.NOT_SERVED
) -> None:
    if turn.store.throttles.allow(chat_id, "goodbye", turn.now, per=MINUTE):
        log.info("Leaving chat %d: see %s", chat_id, _LIMITS)
        lane = Lane.ACT
        if turn.store.throttles.allow(0, "goodbyes", turn.now, per=MINUTE, times=_GOODBYES):
            goodbye = language(supported(language_code)).say(why, id=str(chat_id))
            turn.outbox.send(chat_id, Screen(goodbye), placement(), delay=_MIGRATION_GRACE)
            lane = Lane.TALK  # behind the goodbye
        turn.outbox.add(chat_id, lane, "leaveChat", {}, within=HOUR, delay=_MIGRATION_GRACE)
