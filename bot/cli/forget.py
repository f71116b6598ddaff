"""`spambadge forget`: erase one group."""

import click

from bot.cli.options import chat_name, chat_option, open_store
from bot.cli.terminal import one_line, say
from bot.errors import UserError


@click.command()
@chat_option("The group to erase; 0 is the shared layer.", required=True)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def forget(chat_id: int, yes: bool) -> None:
    """Erase all that is stored about a group.

    Its labels, observed talk, members' records, figures and settings go, for good.

    \b
    Example:
      spambadge forget --chat -1001234567890
    """
    with open_store(chat_id) as store:
        name, labels = chat_name(store, chat_id), store.filter.tally(chat_id)
        question = f"Erase {name}, with its {labels.spam:,} spam and {labels.ham:,} ham labels?"
        if not (yes or _agrees(question)):
            raise UserError("Nothing was erased. Answer y, or give --yes.")
        store.forget(chat_id)
        store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the journal holds the text too
    say(f"Erased {name}.")


def _agrees(question: str) -> bool:
    try:
        return click.confirm(one_line(question), err=True)
    except click.Abort:
        click.echo(err=True)
        return False
