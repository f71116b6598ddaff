"""/undo, and Undo on a confirmation."""

from bot.context import GroupTurn
from bot.handlers import review
from bot.handlers.label import tapped_ruling
from bot.handlers.requests import Answer, Command, Refusal, Tap, tell
from bot.moderation import undoing
from bot.store.admins import Admin
from bot.store.label_records import Ruling
from bot.views import texts
from bot.views.layout import Screen


def undo(turn: GroupTurn, command: Command, admin: Admin) -> None:
    ruling = _meant(turn, command, admin)
    if not ruling:
        raise Refusal(turn.say(texts.NOTHING_TO_UNDO))
    tell(turn, command.post.thread_id, Screen(undoing.undo(turn, admin, ruling)))


def undo_button(turn: GroupTurn, tap: Tap) -> Answer:
    ruling, item = tapped_ruling(turn, tap)
    done = Screen(undoing.undo(turn, tap.admin, ruling))
    if tap.private:
        return review.next_card(turn, tap, done, about=item)
    tell(turn, item.lasting_topic, done)
    return Answer()


def _meant(turn: GroupTurn, command: Command, admin: Admin) -> Ruling | None:
    """The label on the message or confirmation replied to, or else the admin's own last."""
    rulings, replied = turn.store.rulings, command.post.reply
    if not replied or replied.from_linked_channel:
        return rulings.last(turn.chat_id, admin_id=admin.id)
    notice = turn.outbox.notice(turn.chat_id, message_id=replied.id)
    if notice and notice.key.startswith("ruling:"):
        return rulings.last(turn.chat_id, id=int(notice.key.removeprefix("ruling:")))
    item = turn.store.items.find(replied)
    return rulings.last(turn.chat_id, item_id=item.id) if item else None
