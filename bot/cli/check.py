"""`spambadge check`: score a text or a picture, and show why."""

import os
import sys
from dataclasses import asdict
from pathlib import Path

import click

from bot.base.errors import UserError
from bot.cli.arguments import chat_option, json_option, open_store
from bot.cli.terminal import note, say, say_json, say_table
from bot.moderation.picture_copies import known_as
from bot.moderation.scoring import THRESHOLDS, score
from bot.pictures.abilities import what_is_missing
from bot.pictures.reader import read_once
from bot.pictures.scan import Scan, Unreadable, is_picture, read_file
from bot.views.language import clip, percent
from model import MAX_TEXT, SHARED, THRESHOLD, Content, Picture, Sender, SenderClue, Verdict

_SHOWN_CLUES = 10


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option(
    "--picture",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A picture to read. Any TEXT is its caption.",
)
@chat_option(help="Score it as this group would.")
@json_option
def check(
    words: tuple[str, ...], files: tuple[Path, ...], chat_id: int | None, as_json: bool
) -> None:
    """Score a text or a picture, and show why.

    With --chat, the text is judged as a stranger's first message there. A picture always is, and
    its path alone will do for --picture. With neither, the text is read from standard input.

    \b
    Examples:
      spambadge check 'Earn $500 a day, write to me'
      spambadge check --chat -1001234567890 --json < message.txt
      spambadge check --picture advert.jpg
    """
    path = Path(" ".join(words))
    if is_picture(path) and os.path.isfile(path):  # noqa: PTH113, as Path refuses a long name
        words, files = (), (*files, path)
    text, scans = _text(words) if words or not files else "", list(map(_scan, files))
    if files and (missing := what_is_missing()):
        note(" ".join(missing))
    with open_store(chat_id, or_starter=True) as store:
        group = store.groups.get(chat_id or SHARED)
        read = [Picture(known_as(store, group, it) if group else "", it.text) for it in scans]
        content = Content(text, tuple(map(str, files)), pictures=tuple(read))
        stranger = Sender((SenderClue.FIRST_MESSAGE,), store.sender_tallies.of(chat_id or SHARED))
        if group:
            threshold, verdict = THRESHOLDS[group.threshold], score(store, group, content, stranger)
        else:
            threshold, sender = THRESHOLD, stranger if files else None
            verdict = store.filter.score(chat_id or SHARED, content, sender=sender)
    if as_json:
        names = ("is_spam", "probability", "prior", "score", "repeat")
        values = {name: getattr(verdict, name) for name in names}
        values |= {"pictures": [it.text for it in read], "picture": verdict.picture} if read else {}
        say_json({**values, "threshold": threshold, "clues": list(map(asdict, verdict.clues))})
    else:
        _explain(verdict, threshold, content)


def _scan(file: Path) -> Scan:
    try:
        return read_once(read_file(file))
    except Unreadable as error:
        raise UserError(f"{file} cannot be read: {error}.") from None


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


def _explain(verdict: Verdict, threshold: float, content: Content) -> None:
    answer = "Spam" if verdict.is_spam else "Not spam"
    say(f"{answer}: {percent(verdict.probability)} (badged from {percent(threshold)})")
    for file, picture in zip(content.media, content.pictures, strict=True):
        say(f"Read in {file}: {' | '.join(picture.text.splitlines()) or '(nothing)'}")
    if verdict.picture is not None:
        say(f"The clues are from the text in {content.media[verdict.picture]}.")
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
