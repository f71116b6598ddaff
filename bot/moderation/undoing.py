"""Takes an admin's label back."""

from bot.context import GroupTurn
from bot.moderation import penalties
from bot.moderation.effects import discredit, revert
from bot.store.admins import Admin
from bot.store.label_records import Ruling
from bot.store.message import Item
from bot.store.messages import KEEP_TEXT
from bot.views import texts
from bot.views.layout import lines


def undo(turn: GroupTurn, admin: Admin, ruling: Ruling) -> str:
    """Say which label went, and what that could and could not put right. It quotes nothing."""
    store = turn.store
    ruling = store.rulings.reread(ruling)
    store.filter.unlearn(ruling.label_id)
    item = store.items.get(turn.chat_id, ruling.item_id)
    assert item, "an item is kept for as long as it has a label"
    revert(turn, item, ruling)
    store.rulings.remove(ruling)
    ban = penalties.undo_ban(turn, admin, item) if ruling.effects.banned else None
    _reopen(turn, item, ruling)
    label = turn.say(texts.SPAM if ruling.spam else texts.NOT_SPAM)
    return lines(
        turn.say(texts.UNDONE, label=label, when=turn.speaker.ago(turn.now - ruling.at)),
        ban,
        turn.say(texts.STAYS_DELETED) if ruling.spam and item.gone else None,
    )


def _reopen(turn: GroupTurn, item: Item, undone: Ruling) -> None:
    """Return an item to its previous label, or to waiting for one."""
    store = turn.store
    standing = store.rulings.last(turn.chat_id, item_id=item.id)
    if not standing:
        before = undone.effects
        erase_at = item.seen_at + KEEP_TEXT
        store.items.update(item, flag=before.flag, outcome=before.outcome, erase_at=erase_at)
    elif standing.id < undone.id:
        store.items.update(item, outcome="spam" if standing.spam else "ham")
        if standing.spam:
            again = discredit(turn, item, [], standing.effects)
            store.rulings.amend(standing, record=again.record, credits=again.credits)
