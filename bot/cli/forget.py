"""`spambadge forget`: erase one group."""

import math

import click

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.cli.arguments import chat_name, chat_option, open_store
from bot.cli.terminal import one_line, say
from bot.transport.bot_messages import BotMessages
from bot.transport.outbox import Lane, Outbox


@click.command()
@chat_option(help="The group to erase; 0 is the shared layer.", required=True)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.option("--stay", is_flag=True, help="Stay in the group, and start afresh there.")
def forget(chat_id: int, yes: bool, stay: bool) -> None:
    """Erase all that is stored about a group, and leave it.

    Its labels, observed talk, members' records, figures and settings go, for good.

    \b
    Example:
      spambadge forget --chat -1001234567890
    """
    with open_store(chat_id) as store:
        name, labels = chat_name(store, chat_id), store.filter.tally(chat_id)
        group = store.groups.get(chat_id)
        leaves = group is not None and not group.left_at and not stay
        what = f"{name}, with its {labels.spam:,} spam and {labels.ham:,} ham labels"
        question = f"Erase {what}, and make the bot leave it?" if leaves else f"Erase {what}?"
        if not (yes or _agrees(question)):
            raise UserError("Nothing was erased. Answer y, or give --yes.")
        with store.transaction():
            store.forget(chat_id)
            if leaves:
                outbox = Outbox(store.db, Clock())
                # The bot's badges go first, because it cannot delete them once it has left.
                BotMessages(store.db, outbox, Clock()).remove_expired()
                outbox.add(chat_id, Lane.ACT, "leaveChat", {}, within=math.inf)
        store.flush_log(wait=True)
    say(f"Erased {name}.")
    if leaves:
        say("The bot leaves it in a few seconds, or when it next runs.")


def _agrees(question: str) -> bool:
    try:
        return click.confirm(one_line(question), err=True)
    except click.Abort:
        click.echo(err=True)
        return False
