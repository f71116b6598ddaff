"""`spambadge report`: the groups and their figures."""

import time
from dataclasses import asdict

import click

from bot.cli.arguments import chat_name, chat_option, json_option, open_store
from bot.cli.terminal import say, say_json, say_table
from bot.store import Store
from bot.store.report import Report, gather
from bot.store.stats import Stats
from bot.views.language import language, without_markup
from bot.views.report import describe
from model import SHARED

_HEADINGS = ("Id", "Checked", "Badged", "Confirmed", "Rejected", "Missed", "Spam", "Ham", "Group")


@click.command()
@chat_option("Show this group in full, as /report does.")
@json_option
def report(chat_id: int | None, as_json: bool) -> None:
    """List the groups, with their ids and figures.

    \b
    Examples:
      spambadge report
      spambadge report --chat -1001234567890
    """
    with open_store(chat_id) as store:
        chat_ids = _chat_ids(store) if chat_id is None else [chat_id]
        reports = {chat: gather(store, chat, time.time()) for chat in chat_ids}
        if as_json:
            values = [_values(store, chat, gathered) for chat, gathered in reports.items()]
            say_json(values if chat_id is None else values[0])
        elif chat_id is not None:
            say(chat_name(store, chat_id))
            for line in without_markup(describe(reports[chat_id], language("en"))).split("\n"):
                say(line)
        elif reports:
            say_table(
                _HEADINGS, [_row(store, chat, gathered) for chat, gathered in reports.items()]
            )
        else:
            say("No groups yet. `spambadge run` prints the link that adds the bot to one.")


def _chat_ids(store: Store) -> list[int]:
    """The bot's groups, then those that only imports have taught."""
    return list(dict.fromkeys([group.id for group in store.groups.all()] + store.filter.chats()))


def _row(store: Store, chat_id: int, gathered: Report) -> tuple[object, ...]:
    labels = gathered.labels
    return str(chat_id), *gathered.total, labels.spam, labels.ham, _title(store, chat_id)


def _title(store: Store, chat_id: int) -> str:
    group = store.groups.get(chat_id)
    if group is None:
        return "(shared by all groups)" if chat_id == SHARED else "(the bot has not joined it)"
    return group.title if group.left_at is None else f"{group.title} (the bot has left)"


def _values(store: Store, chat_id: int, gathered: Report) -> dict[str, object]:
    group = store.groups.get(chat_id)
    return {
        "chat_id": chat_id,
        "title": group and group.title,
        **_counts(gathered.total),
        "labels": asdict(gathered.labels),
        "today": _counts(gathered.today),
        "week": _counts(gathered.week),
        "month": _counts(gathered.month),
        "last_seen": gathered.last_seen,
    }


def _counts(stats: Stats) -> dict[str, int]:
    return {**stats._asdict(), "undecided": stats.undecided}
