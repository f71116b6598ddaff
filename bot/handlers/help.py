"""/help, and the command menus, both from one list."""

from bot.context import GroupTurn
from bot.handlers.requests import A_WHILE, Command, may_answer_member, tell
from bot.store.admins import Admin
from bot.views import texts
from bot.views.language import Language
from bot.views.layout import Screen, lines, paragraphs

ADMIN_MENU = {
    "spam": texts.ABOUT_SPAM,
    "ham": texts.ABOUT_HAM,
    "remove": texts.ABOUT_REMOVE,
    "why": texts.ABOUT_WHY,
    "undo": texts.ABOUT_UNDO,
    "trust": texts.ABOUT_TRUST,
    "review": texts.ABOUT_REVIEW,
    "settings": texts.ABOUT_SETTINGS,
    "report": texts.ABOUT_REPORT,
    "forget": texts.ABOUT_FORGET,
    "help": texts.ABOUT_HELP,
}
MEMBER_MENU = {
    "spam": texts.ABOUT_MEMBER_SPAM,
    "report": texts.ABOUT_REPORT,
    "help": texts.ABOUT_HELP,
}
PRIVATE_MENU = {name: ADMIN_MENU[name] for name in ("review", "settings", "report", "help")}


def describe(speaker: Language, intro: str, menu: dict[str, str]) -> Screen:
    commands = (f"/{name} – {speaker.say(about)}" for name, about in menu.items())
    return Screen(paragraphs(speaker.say(intro), lines(*commands)))


def admin_help(turn: GroupTurn, command: Command, admin: Admin) -> None:
    _tell(turn, command, ADMIN_MENU)


def member_help(turn: GroupTurn, command: Command) -> None:
    if may_answer_member(turn, command):
        _tell(turn, command, MEMBER_MENU)


def _tell(turn: GroupTurn, command: Command, menu: dict[str, str]) -> None:
    screen = describe(turn.speaker, texts.HELP, menu)
    tell(turn, command.post.thread_id, screen, A_WHILE)
