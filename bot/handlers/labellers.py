"""The owner's view of who labelled what, and taking back all of one admin's labels."""

from datetime import UTC, datetime
from itertools import accumulate

from bot.context import GroupTurn
from bot.handlers.requests import Answer, Tap, require_owner
from bot.handlers.settings import back
from bot.moderation import cards, undoing
from bot.store.label_records import Ruling
from bot.views import texts
from bot.views.language import clip
from bot.views.layout import MOST_LISTED, Screen, button, lines

_PAGE = 10
_AT_ONCE = 300  # labels taken back for one tap, which keeps other groups waiting under a second
_TOUCHES_PER_LABEL = 10  # putting back this many other messages takes as long as one more label


def labellers_button(turn: GroupTurn, tap: Tap) -> Answer:
    require_owner(turn, tap.admin)
    rows = []
    for admin_id, name, spam, ham in turn.store.rulings.by_admin(turn.chat_id)[:MOST_LISTED]:
        label = turn.say(texts.ADMIN_LABELS, name=_name(turn, name), spam=spam, ham=ham)
        rows.append([button(label, "labels", turn.chat_id, admin_id, 0)])
    text = lines(cards.heading(turn), turn.say(texts.WHO_LABELLED if rows else texts.NO_LABELS))
    return Answer(screen=Screen(text, [*rows, [back(turn)]]))


def labels_button(turn: GroupTurn, tap: Tap) -> Answer:
    if not (rulings := _rulings(turn, tap)):
        return labellers_button(turn, tap)
    start = int(tap.arguments[1])
    text = lines(
        cards.heading(turn),
        turn.say(texts.LATEST_LABELS, name=_name(turn, rulings[0].admin_name)),
        *(_describe(turn, ruling) for ruling in rulings[start : start + _PAGE]),
    )
    older = button(turn.say(texts.OLDER), "labels", turn.chat_id, tap.number, start + _PAGE)
    take_back = turn.say(texts.TAKE_BACK_ALL, count=len(rulings))
    rows = [
        [older] if start + _PAGE < len(rulings) else [],
        [button(take_back, "revoke?", turn.chat_id, tap.number)],
        [back(turn, "labellers")],
    ]
    return Answer(screen=Screen(text, rows))


def ask_revoke_button(turn: GroupTurn, tap: Tap) -> Answer:
    if not (rulings := _rulings(turn, tap)):
        return labellers_button(turn, tap)
    question = turn.say(texts.TAKE_BACK_ASK, name=_name(turn, rulings[0].admin_name))
    yes = button(turn.say(texts.TAKE_BACK_YES), "revoke", turn.chat_id, tap.number)
    rows = [[yes], [back(turn, "labellers")]]
    return Answer(screen=Screen(lines(cards.heading(turn), question), rows))


def revoke_button(turn: GroupTurn, tap: Tap) -> Answer:
    rulings = _rulings(turn, tap)
    work = accumulate(1 + ruling.effects.size / _TOUCHES_PER_LABEL for ruling in rulings)
    count = max(1, sum(total <= _AT_ONCE for total in work))
    now, later = rulings[:count], rulings[count:]
    for ruling in now:
        undoing.undo(turn, tap.admin, ruling)
    more = turn.say(texts.TAKE_BACK_MORE, count=len(later))
    rows = [[button(more, "revoke", turn.chat_id, tap.number)] if later else [], [back(turn)]]
    text = lines(cards.heading(turn), turn.say(texts.TAKEN_BACK, count=len(now)))
    return Answer(screen=Screen(text, rows))


def _rulings(turn: GroupTurn, tap: Tap) -> list[Ruling]:
    require_owner(turn, tap.admin)
    return turn.store.rulings.latest(turn.chat_id, admin_id=tap.number)


def _name(turn: GroupTurn, name: str) -> str:
    return clip(name, 30) or turn.say(texts.ANONYMOUS)


def _describe(turn: GroupTurn, ruling: Ruling) -> str:
    label = turn.store.filter.label(ruling.label_id)  # of an edited message, the version learned
    return turn.say(
        texts.LABEL_LINE,
        date=f"{datetime.fromtimestamp(ruling.at, UTC):%Y-%m-%d}",
        label=turn.say(texts.SPAM if ruling.spam else texts.NOT_SPAM),
        text=cards.excerpt(turn, label.text, 80).replace("\n", " ") if label else "?",
    )
