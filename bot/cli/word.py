"""`spambadge word`: what the labels say about one word."""

from dataclasses import asdict

import click

from bot.cli.arguments import chat_option, json_option, open_store
from bot.cli.terminal import say, say_json
from model import SHARED


@click.command()
@click.argument("text", metavar="WORD")
@chat_option(help="Count this group's messages as well as the shared ones.")
@json_option
def word(text: str, chat_id: int | None, as_json: bool) -> None:
    """Show what the labels say about one word.

    Its probability is p / (p + q), where p is the share of labelled spam that holds the word and
    q the share of labelled ham. The starter's counts are left out.

    \b
    Example:
      spambadge word rolex --chat -1001234567890
    """
    if len(text.split()) != 1:
        raise click.UsageError("Give one word. `spambadge check` scores a whole text.")
    with open_store(chat_id, or_starter=True) as store:
        found = store.filter.word(chat_id or SHARED, text)
    if as_json:
        say_json({"word": text, **asdict(found)})
        return
    hint = "" if chat_id else " (--chat adds a group's own labels)"
    reason = "" if found.spam_count or found.ham_count else f", as no label holds it{hint}"
    say(f"{text}: spam probability {found.probability:.3f}{reason}")
    say(f"  in {found.spam_count:,} of {found.spam_total:,} messages labelled spam")
    say(f"  in {found.ham_count:,} of {found.ham_total:,} messages labelled ham")
    say(f"  in {found.observed_count:,} of {found.observed_total:,} observed messages")
