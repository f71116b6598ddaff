"""/report: the group's statistics, with a chart once there is something to draw."""

from bot.base import Json
from bot.base.clock import HOUR, MINUTE
from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Tap, clear_away, may_answer_member
from bot.handlers.review import report_spam
from bot.moderation import badges
from bot.store.report import gather
from bot.transport.bot_messages import View, placement
from bot.views.language import language
from bot.views.layout import headed, lines, paragraphs
from bot.views.report import chart_of, describe, key_in_words

_FOR_MEMBERS = 5  # reports an hour in a group: they are large, and stay for an hour


def report(ctx: GroupContext, command: Command) -> None:
    _send(ctx, ctx.chat_id, placement(command.message.thread_id))


def member_report(ctx: GroupContext, command: Command) -> None:
    """In reply to a message, it means what other bots have taught members: report that one."""
    replied = command.message.reply
    theirs = replied and not replied.from_linked_channel and replied.sender_id != ctx.me.id
    if theirs or (replied and badges.message_behind(ctx, replied.id)):
        clear_away(ctx, command)
        report_spam(ctx, command)
    elif may_answer_member(ctx, command) and ctx.allow("statistics", per=HOUR, times=_FOR_MEMBERS):
        _send(ctx, ctx.chat_id, placement(command.message.thread_id))


def report_button(ctx: GroupContext, tap: Tap) -> Answer:
    _send(ctx, tap.admin.id, {}, heading=headed(ctx))
    return Answer()


def _send(ctx: GroupContext, chat_id: int, where: Json, heading: str = "") -> None:
    gathered = gather(ctx.store, ctx.chat_id, ctx.now)
    chart = chart_of(gathered, ctx.language)
    key = key_in_words(ctx.language) if chart else None
    view = View(paragraphs(key, lines(heading, describe(gathered, language(ctx.language)))))
    ctx.bot_messages.post(chat_id, view, where, lifetime=HOUR, within=5 * MINUTE, chart=chart)
