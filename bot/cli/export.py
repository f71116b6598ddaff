"""`spambadge export`: every label, as JSON Lines."""

import click

from bot.cli.arguments import chat_option, open_store
from bot.cli.terminal import say_json
from bot.imports.formats.exported import fields_of


@click.command()
@chat_option(help="Only this group's labels; 0 is the shared layer.")
def export(chat_id: int | None) -> None:
    """Print every label as JSON Lines.

    Without --chat, a group's labels carry its id, and `import` gives them back to that group.

    \b
    Examples:
      spambadge export > labels.jsonl
      spambadge export --chat -1001234567890 > group.jsonl
    """
    with open_store(chat_id) as store:
        for label in store.filter.labels(chat_id):
            say_json(fields_of(label, with_chat=chat_id is None))
