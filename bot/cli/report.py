"""`spambadge report`: the groups and their stats."""

import time
from dataclasses import asdict

import click

from bot.cli.arguments import chat_name, chat_option, json_option, open_store
from bot.cli.terminal import say, say_json, say_table
from bot.store import Store
from bot.store.report import Report, gather
from bot.views.language import language, without_markup
from bot.views.report import describe
from model import SHARED

_HEADINGS = ("Id", "Checked", "Badged", "Confirmed", "Rejected", "Missed", "Spam", "Ham", "Group")


@click.command()
@chat_option(help="Show this group in full, as /report does.")
@json_option
def report(chat_id: int | None, as_json: bool) -> None:
    """List the groups, with their ids and figures.

    \b
    Examples:
      spambadge report
      spambadge report --chat -1001234567890
    """
    with open_store(chat_id) as store:
        # The bot's groups come first, then those that only imports have taught.
        known = [group.id for group in store.groups.all()] + store.filter.chats()
        chat_ids = known if chat_id is None else [chat_id]
        reports = {chat: gather(store, chat, time.time()) for chat in chat_ids}
        if as_json:
            values = [_values(store, chat, gathered) for chat, gathered in reports.items()]
            say_json(values if chat_id is None else values[0])
        elif chat_id is not None:
            say(chat_name(store, chat_id))
            for line in without_markup(describe(reports[chat_id], language("en"))).split("\n"):
                say(line)
        elif reports:
            rows = [
                (str(chat), *each.total[:5], each.labels.spam, each.labels.ham, _title(store, chat))
                for chat, each in reports.items()
            ]
            say_table(_HEADINGS, rows)
        else:
            say("No groups yet. `spambadge run` prints the link that adds the bot to one.")


def _title(store: Store, chat_id: int) -> str:
    group = store.groups.get(chat_id)
    if group is None:
        return "(shared by all groups)" if chat_id == SHARED else "(the bot has not joined it)"
    if group.is_team_chat:
        return f"{group.title} (a team's chat)"
    return group.title if group.left_at is None else f"{group.title} (the bot has left)"


def _values(store: Store, chat_id: int, gathered: Report) -> dict[str, object]:
    group = store.groups.get(chat_id)
    return {
        "chat_id": chat_id,
        "title": group and group.title,
        **gathered.total.by_name(),
        "labels": asdict(gathered.labels),
        "today": gathered.today.by_name(),
        "week": gathered.week.by_name(),
        "month": gathered.month.by_name(),
        "last_seen": gathered.last_seen,
    }
