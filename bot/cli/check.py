"""`spambadge check`: score a text and show why."""

import sys
from dataclasses import asdict

import click

from bot.base.errors import UserError
from bot.cli.arguments import chat_option, json_option, open_store
from bot.cli.terminal import say, say_json, say_table
from bot.moderation.scoring import THRESHOLDS, score
from bot.views.language import clip, percent
from model import MAX_TEXT, SHARED, THRESHOLD, Content, Sender, SenderClue, Verdict

_SHOWN_CLUES = 10


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@chat_option(help="Score it as this group would.")
@json_option
def check(words: tuple[str, ...], chat_id: int | None, as_json: bool) -> None:
    """Score a text and show why.

    With --chat, the text is judged as a stranger's first message there. With no TEXT, it is read
    from standard input.

    \b
    Examples:
      spambadge check 'Earn $500 a day, write to me'
      spambadge check --chat -1001234567890 --json < message.txt
    """
    text = _text(words)
    with open_store(chat_id, or_starter=True) as store:
        if group := store.groups.get(chat_id or SHARED):
            threshold = THRESHOLDS[group.threshold]
            stranger = Sender((SenderClue.FIRST_MESSAGE,), store.sender_tallies.of(group.id))
            verdict = score(store, group, Content(text), stranger)
        else:
            threshold, verdict = THRESHOLD, store.filter.score(chat_id or SHARED, text)
    if as_json:
        names = ("is_spam", "probability", "prior", "score", "repeat")
        values = {name: getattr(verdict, name) for name in names}
        say_json({**values, "threshold": threshold, "clues": list(map(asdict, verdict.clues))})
    else:
        _explain(verdict, threshold)


def _text(words: tuple[str, ...]) -> str:
    if words and words != ("-",):
        text = " ".join(words)
    elif not words and sys.stdin.isatty():
        raise click.UsageError("Give a text to check, or pipe one in.")
    else:
        with click.open_file("-", encoding="utf-8-sig", errors="replace") as stdin:
            text = stdin.read(MAX_TEXT + 1)
    if len(text) > MAX_TEXT:
        raise UserError(f"The text is longer than {MAX_TEXT:,} characters, as no message is.")
    return text.strip()


def _explain(verdict: Verdict, threshold: float) -> None:
    answer = "Spam" if verdict.is_spam else "Not spam"
    say(f"{answer}: {percent(verdict.probability)} (badged from {percent(threshold)})")
    say()
    shown, others = verdict.clues[:_SHOWN_CLUES], verdict.clues[_SHOWN_CLUES:]
    rows: list[tuple[object, ...]] = [
        (f"{clue.weight:+.2f}", clue.spam_count, clue.ham_count, clip(clue.name, 60))
        for clue in shown
    ]
    if others:
        weight = sum(clue.weight for clue in others)
        rows.append((f"{weight:+.2f}", "", "", f"({len(others)} weaker)"))
    rows.append((f"{verdict.prior:+.2f}", "", "", "(prior)"))
    rows.append((f"{verdict.score:+.2f}", "", "", "(score, in log-odds)"))
    say_table(("Weight", "In spam", "In ham", "Clue"), rows)
