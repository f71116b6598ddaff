"""/settings: a group's options, as menus in the private chat."""

from bot.context import GroupTurn
from bot.handlers.requests import Answer, Command, Refusal, Tap, open_privately
from bot.handlers.review import subscription
from bot.moderation import cards, deleting
from bot.moderation.scoring import SURE
from bot.store.admins import Admin
from bot.views import texts
from bot.views.language import percent
from bot.views.layout import Button, Screen, button, lines, paragraphs
from bot.views.report import ENOUGH
from bot.views.settings import OPTIONS


def settings(turn: GroupTurn, command: Command, admin: Admin) -> None:
    open_privately(turn, command, texts.OPEN_SETTINGS)


def settings_button(turn: GroupTurn, tap: Tap) -> Answer:
    rows = [[button(_current(turn, name), "option", turn.chat_id, name)] for name in OPTIONS]
    rows.append([button(turn.say(texts.TRUSTED_MEMBERS), "trusted", turn.chat_id)])
    if tap.admin.owner:
        rows.append([button(turn.say(texts.WHO_LABELLED), "labellers", turn.chat_id)])
    rows.append([subscription(turn, tap.admin)])
    return Answer(screen=Screen(lines(cards.heading(turn), turn.say(texts.SETTINGS)), rows))


def option_button(turn: GroupTurn, tap: Tap) -> Answer:
    (name,) = tap.arguments
    rows = []
    for value, label in _choices(turn, name).items():
        mark = "✓ " if value == getattr(turn.group, name) else ""
        action = "preview" if _removes(name, value) else "set"
        rows.append([button(mark + label, action, turn.chat_id, name, value)])
    about = turn.say(OPTIONS[name].help, percent=percent(SURE))
    text = lines(cards.heading(turn), _current(turn, name), about)
    return Answer(screen=Screen(text, [*rows, [back(turn)]]))


def preview_button(turn: GroupTurn, tap: Tap) -> Answer:
    """What automatic removal would have done, by the scores given before each label."""
    name, value = tap.arguments
    _require_rights(turn, tap.admin, value)
    labelled = turn.store.filter.tally(turn.chat_id)
    sure = turn.store.filter.tally(turn.chat_id, at_least=SURE)
    totals = {"spam_total": labelled.spam, "ham_total": labelled.ham}
    text = paragraphs(
        lines(cards.heading(turn), turn.say(texts.PREVIEW, spam=sure.spam, ham=sure.ham, **totals)),
        turn.say(texts.PREVIEW_TOO_LITTLE) if labelled.spam + labelled.ham < ENOUGH else None,
    )
    label = turn.say(texts.SWITCH_ON, value=_choices(turn, name)[value])
    confirm = button(label, "set", turn.chat_id, name, value)
    return Answer(screen=Screen(text, [[confirm], [back(turn)]]))


def set_button(turn: GroupTurn, tap: Tap) -> Answer:
    name, value = tap.arguments
    if _removes(name, value):
        _require_rights(turn, tap.admin, value)
    if (name, value) == ("announce", "admins"):  # then there is someone to tell
        turn.store.subscribers.add(turn.chat_id, tap.admin.id)
    turn = turn.within(turn.store.groups.update(turn.chat_id, **{name: value}))
    return Answer(_current(turn, name), screen=settings_button(turn, tap).screen)


def back(turn: GroupTurn, action: str = "settings") -> Button:
    return button(turn.say(texts.BACK), action, turn.chat_id)


def _choices(turn: GroupTurn, name: str) -> dict[str, str]:
    return OPTIONS[name].choices(turn.speaker)


def _current(turn: GroupTurn, name: str) -> str:
    value = _choices(turn, name)[getattr(turn.group, name)]
    return turn.say(texts.OPTION, name=turn.say(OPTIONS[name].title), value=value)


def _removes(name: str, value: str) -> bool:
    return name == "when_sure" and value != "nothing"


def _require_rights(turn: GroupTurn, admin: Admin, when_sure: str) -> None:
    obstacle = deleting.against_deleting(turn, admin)
    if not obstacle and when_sure != "delete":
        obstacle = deleting.against_restricting(turn, admin, when_sure)
    if obstacle:
        raise Refusal(turn.say(obstacle))
