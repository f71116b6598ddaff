"""/forget: the owner erases all that is stored about the group."""

from bot.context import GroupTurn
from bot.handlers.requests import A_WHILE, Answer, Command, Tap, require_owner, tell
from bot.store.admins import Admin
from bot.views import texts
from bot.views.layout import Screen, button


def forget(turn: GroupTurn, command: Command, admin: Admin) -> None:
    if not command.post.anonymous_admin:  # who may be the owner: the tap will tell
        require_owner(turn, admin)
    row = [
        button(turn.say(texts.FORGET_YES), "forget", turn.chat_id, command.post.thread_id or 0),
        button(turn.say(texts.CANCEL), "cancel", turn.chat_id),
    ]
    tell(turn, command.post.thread_id, Screen(turn.say(texts.FORGET_ASK), [row]), A_WHILE)


def forget_button(turn: GroupTurn, tap: Tap) -> Answer:
    require_owner(turn, tap.admin)
    turn.store.forget(turn.chat_id)
    _start_afresh(turn, tap.language)
    tell(turn, tap.number, Screen(turn.say(texts.FORGOTTEN)))
    return Answer()


def _start_afresh(turn: GroupTurn, language: str) -> None:
    """Keep the group's place, and note its language and its id on the allowed list."""
    groups, erased = turn.store.groups, turn.group
    listed_as = erased.former_id if erased.former_id in turn.settings.allowed_groups else None
    groups.add(erased.id, title="", supergroup=erased.supergroup, language=language)
    groups.update(erased.id, former_id=listed_as, added_at=turn.now, was_admin=erased.was_admin)


def cancel_button(turn: GroupTurn, tap: Tap) -> Answer:
    if tap.notice:
        turn.outbox.remove(tap.notice)
    return Answer()
