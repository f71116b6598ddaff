"""The owner's menus of who labelled what."""

from datetime import UTC, datetime

from bot.context import GroupContext
from bot.store.label_records import LabelRecord
from bot.transport.bot_messages import View
from bot.views import cards, results, texts
from bot.views.language import clip
from bot.views.layout import MOST_LISTED, back, button, headed, say

_PAGE = 10


def admins(ctx: GroupContext) -> View:
    rows = []
    for admin_id, name, spam, ham in ctx.store.label_records.by_admin(ctx.chat_id)[:MOST_LISTED]:
        values = {"name": _name(ctx, name), "spam": spam, "ham": ham}
        rows.append([button(ctx, texts.ADMIN_LABELS, "labels", admin_id, 0, **values)])
    text = say(ctx, texts.WHO_LABELLED if rows else texts.NO_LABELS)
    return View(headed(ctx, text), [*rows, back(ctx)])


def page(ctx: GroupContext, records: list[LabelRecord], start: int) -> View:
    """Some of one admin's labels."""
    admin_id, end = records[0].admin_id, start + _PAGE
    title = say(ctx, texts.LATEST_LABELS, name=_name(ctx, records[0].admin_name))
    shown = list(enumerate(records[start:end], start + 1))
    each = [
        button(ctx, texts.TAKE_BACK_ONE, "revoke_one", it.id, start, number=n) for n, it in shown
    ]
    rows = [
        each[: _PAGE // 2],
        each[_PAGE // 2 :],
        [button(ctx, texts.OLDER, "labels", admin_id, end)] if end < len(records) else [],
        [button(ctx, texts.TAKE_BACK_ALL, "ask_revoke", admin_id, count=len(records))],
        back(ctx, "labellers"),
    ]
    listed = (f"{number}. {_line(ctx, record)}" for number, record in shown)
    return View(headed(ctx, title, *listed), rows)


def question(ctx: GroupContext, latest: LabelRecord) -> View:
    text = say(ctx, texts.TAKE_BACK_ASK, name=_name(ctx, latest.admin_name))
    yes = button(ctx, texts.TAKE_BACK_YES, "revoke", latest.admin_id)
    return View(headed(ctx, text), [[yes], back(ctx, "labellers")])


def taken_back(ctx: GroupContext, admin_id: int, count: int, left: int) -> View:
    more = [button(ctx, texts.TAKE_BACK_MORE, "revoke", admin_id, count=left)] if left else []
    return View(headed(ctx, say(ctx, texts.TAKEN_BACK, count=count)), [more, back(ctx)])


def _name(ctx: GroupContext, name: str) -> str:
    return clip(name, 30) or say(ctx, texts.ANONYMOUS)


def _line(ctx: GroupContext, record: LabelRecord) -> str:
    label = ctx.store.filter.label(record.label_id)  # of an edited message, the version learned
    text = cards.excerpt(ctx, label.content, 80).replace("\n", " ") if label else "?"
    date = f"{datetime.fromtimestamp(record.at, UTC):%Y-%m-%d}"
    return say(ctx, texts.LABEL_LINE, date=date, label=results.kind_of(ctx, record), text=text)
