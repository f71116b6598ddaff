"""`spambadge words`: the words that the labels say the most about."""

import csv
import io
import math
from dataclasses import asdict

import click

from bot.cli.arguments import chat_option, json_option, open_store
from bot.cli.terminal import note, one_line, say_json, say_table
from model import SHARED, Word

_COLUMNS = ("word", "probability", "spam_count", "ham_count", "observed_count")


@click.command()
@chat_option(help="Count this group's labels as well as the shared ones.")
@click.option(
    "--limit", default=20, type=click.IntRange(min=1), help="Of each side; 20 by default."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@json_option
def words(chat_id: int | None, limit: int, as_csv: bool, as_json: bool) -> None:
    """List the strongest signs of spam, then those of ham.

    The counts and the probability are those of `spambadge word`. A word comes first if it is both
    common on its own side and rare on the other.

    \b
    Examples:
      spambadge words --chat -1001234567890
      spambadge words --limit 500 --csv > words.csv
    """
    if as_csv and as_json:
        raise click.UsageError("Give --csv or --json, but not both.")
    with open_store(chat_id, or_starter=True) as store:
        found = store.filter.words(chat_id or SHARED)
    ranked = sorted(found.items(), key=lambda item: (-_strength(item[1]), item[0]))
    spam = [item for item in ranked if _strength(item[1]) > 0][:limit]
    shown = spam + [item for item in reversed(ranked) if _strength(item[1]) < 0][:limit]
    if not found:
        note("There are no labels yet." + ("" if chat_id else " --chat adds a group's own."))
    elif not any(word.ham_total for word in found.values()):
        note(
            "No message is labelled ham, so every probability is 1. Compare with the talk instead."
        )
    if as_json:
        say_json([{"word": text, **asdict(word)} for text, word in shown])
    elif as_csv:
        _say_csv(shown)
    elif shown:
        rows = [
            (f"{word.probability:.3f}", word.spam_count, word.ham_count, word.observed_count, text)
            for text, word in shown
        ]
        say_table(("Probability", "In spam", "In ham", "In talk", "Word"), rows)


def _strength(word: Word) -> float:
    """How many standard errors its share of the spam lies above that of the ham and the talk."""
    spam, others = max(word.spam_total, 1), max(word.ham_total + word.observed_total, 1)
    in_others = word.ham_count + word.observed_count
    overall = (word.spam_count + in_others + 0.5) / (spam + others + 1)
    error = math.sqrt(overall * (1 - overall) * (1 / spam + 1 / others))
    return (word.spam_count / spam - in_others / others) / error


def _say_csv(shown: list[tuple[str, Word]]) -> None:
    """A spreadsheet would take a word such as @name or =sum for a formula, but for the quote."""
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for text, word in shown:
        cell = f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
        counts = word.spam_count, word.ham_count, word.observed_count
        writer.writerow((one_line(cell), round(word.probability, 4), *counts))
    click.echo(table.getvalue().encode(), nl=False)
