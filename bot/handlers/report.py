"""/report: the group's statistics, with a chart once there is something to draw."""

from bot.base.clock import HOUR, MINUTE, day_of
from bot.context import GroupTurn
from bot.handlers.requests import Answer, Command, Tap, may_answer_member
from bot.handlers.review import report_to_admins
from bot.moderation import badges, cards
from bot.store.admins import Admin
from bot.transport.api import Json
from bot.transport.outbox import Lane, placement
from bot.views import texts
from bot.views.layout import Screen, lines, paragraphs
from bot.views.report import describe, gather

_SHORT_CHART = 14  # days, while there is nothing older to show
_FOR_MEMBERS = 5  # reports an hour in a group: unlike other answers, they stay


def report(turn: GroupTurn, command: Command, admin: Admin) -> None:
    _send(turn, turn.chat_id, placement(thread_id=command.post.thread_id))


def member_report(turn: GroupTurn, command: Command) -> None:
    """In reply to a message, it means what other bots have taught members: report that one."""
    replied = command.post.reply
    theirs = replied and not replied.from_linked_channel and replied.sender_id != turn.me.id
    if theirs or (replied and badges.item_behind(turn, replied.id)):
        report_to_admins(turn, command)
    elif may_answer_member(turn, command) and turn.store.throttles.allow(
        turn.chat_id, "statistics", turn.now, per=HOUR, times=_FOR_MEMBERS
    ):
        _send(turn, turn.chat_id, placement(thread_id=command.post.thread_id))


def report_button(turn: GroupTurn, tap: Tap) -> Answer:
    _send(turn, tap.admin.id, {}, cards.heading(turn))
    return Answer()


def _send(turn: GroupTurn, chat_id: int, where: Json, heading: str = "") -> None:
    figures = gather(turn.store, turn.chat_id, turn.now)
    text = lines(heading, describe(figures, turn.speaker))
    eventful = [bool(day.badged or day.missed) for day in figures.days]
    if not any(eventful):
        turn.outbox.send(chat_id, Screen(text), where)
        return
    days = figures.days if any(eventful[:-_SHORT_CHART]) else figures.days[-_SHORT_CHART:]
    chart = {
        "last_day": day_of(turn.now),
        "caught": [day.badged - day.rejected for day in days],
        "missed": [day.missed for day in days],
        "wrong": [day.rejected for day in days],
    }
    caption = paragraphs(turn.say(texts.CHART_KEY), text)
    params = {"photo": chart, "caption": caption, "parse_mode": "HTML", **where}
    turn.outbox.add(chat_id, Lane.TALK, "sendPhoto", params, within=5 * MINUTE)
