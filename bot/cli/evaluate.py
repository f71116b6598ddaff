"""`spambadge evaluate`: replay labelled files and count the mistakes."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

import click

from bot.base.errors import UserError
from bot.cli.arguments import chat_option, json_option
from bot.cli.file_arguments import reads_files, shown
from bot.cli.progress import tracked
from bot.cli.terminal import note, say, say_json, say_table
from bot.imports.formats import Hints, Row, is_export, read
from bot.imports.formats.pictures import pictures_in, read_pictures
from bot.pictures.abilities import what_is_missing
from model import Feedback, Outcome, replay

_HEADINGS = ("Spam", "Ham", "Caught", "Missed", "False badges", "Precision", "File")


class Score(NamedTuple):
    """How the filter did on one file."""

    file: str
    outcomes: Counter[tuple[bool, bool]]  # by (is spam, was badged)
    mistakes: list[Outcome]
    removals: Counter[bool]  # by whether it is spam. Empty unless the whole bot was played

    def stats(self) -> dict[str, float | None]:
        caught, missed = self.outcomes[True, True], self.outcomes[True, False]
        false_badges = self.outcomes[False, True]
        return {
            "spam": caught + missed,
            "ham": false_badges + self.outcomes[False, False],
            "caught": caught,
            "missed": missed,
            "false_badges": false_badges,
            "precision": caught / (caught + false_badges) if caught + false_badges else None,
            "removed_spam": self.removals.get(True),
            "removed_ham": self.removals.get(False),
        }


@click.command()
@reads_files
@click.option(
    "--feedback",
    type=click.Choice(get_args(Feedback)),
    help="What is labelled after it is scored: nothing, the mistakes (the default), or every"
    " message. With bans, a history's admin bans spammers by hand. For an export,"
    " which has no labels, the default is none.",
)
@click.option("--text-only", is_flag=True, help="Judge the texts alone, and ignore any senders.")
@click.option("--mistakes", "list_mistakes", is_flag=True, help="List the mistakes as well.")
@chat_option(help="The group to read from a whole account's export.")
@json_option
def evaluate(
    files: list[Path],
    hints: Hints,
    feedback: Feedback | None,
    text_only: bool,
    list_mistakes: bool,
    chat_id: int | None,
    as_json: bool,
) -> None:
    """Replay labelled files and count the mistakes.

    Each file goes in order through a new filter that has only the starter. The bot's database is
    not used. A Telegram Desktop export, or rows with a `sender` and a `time`, go through the whole
    bot, which shows what it would have done in that group. So do pictures, each as a newcomer's
    first message: name them with --label, or a folder that has them in spam/ and ham/.

    \b
    Examples:
      spambadge evaluate labelled.csv --feedback corrections --mistakes
      spambadge evaluate pictures/ --feedback none
    """
    hints = replace(hints, origins=not text_only)
    surveys = list(_surveys(files, hints))  # this finds bad rows before the long part
    if any(survey.has_pictures for survey in surveys) and (missing := what_is_missing()):
        note(" ".join(missing))
    if feedback == "bans" and (texts := [s.file.name for s in surveys if not s.is_history]):
        raise UserError(f"{texts[0]} has no senders and times, which --feedback bans needs.")
    # An admin who called all of an export ham would teach the bot that the group's spam is.
    feedback = feedback or ("none" if all(s.is_unlabelled for s in surveys) else None)
    scores = [_replay(survey, feedback) for survey in surveys]
    total = Score("total", Counter(), [], Counter())
    for score in scores:
        total.outcomes.update(score.outcomes)
        total.removals.update(score.removals)
    if as_json:
        per_file = [_values(score, list_mistakes) for score in scores]
        say_json({"feedback": feedback or "corrections", "files": per_file, "total": total.stats()})
        return
    if all(survey.is_unlabelled for survey in surveys):
        _say_what_was_badged(scores, list_mistakes)
    else:
        _say_mistakes(scores, total, list_mistakes)


def _say_mistakes(scores: list[Score], total: Score, listed: bool) -> None:
    for score in scores:
        if listed and score.mistakes:
            say_table(("Mistake", "Scored", f"Text in {score.file}"), map(_mistake, score.mistakes))
            say()
    say_table(_HEADINGS, map(_row, [*scores, total] if len(scores) > 1 else scores))
    if total.removals:
        spam, ham = total.removals[True], total.removals[False]
        say()
        say(f"Automatic removal, if switched on, would have taken {spam:,} spam and {ham:,} ham.")


def _say_what_was_badged(scores: list[Score], listed: bool) -> None:
    """Without labels there is no telling which badges are mistakes."""
    for score in scores:
        if listed and score.mistakes:
            say_table(("Verdict", "Scored", f"Text in {score.file}"), map(_verdict, score.mistakes))
            say()
    rows = [(s.outcomes.total(), len(s.mistakes), s.removals.total(), s.file) for s in scores]
    say_table(("Messages", "Badged", "Of those, very sure", "File"), rows)
    say()
    say("An export has no labels, so judge the badges yourself: --mistakes lists them.")
    say("Automatic removal, if switched on, would have taken the very sure ones.")


class Survey(NamedTuple):
    file: Path
    rows: Callable[[], Iterator[Row]]
    size: int
    is_history: bool
    is_unlabelled: bool  # a history in which nobody has said what is spam
    has_pictures: bool


def _surveys(paths: list[Path], hints: Hints) -> Iterator[Survey]:
    """All the pictures together count as one file, named for the folder that they are in."""
    pictures = {path: [] if is_export(path) else pictures_in(path) for path in paths}
    for path in paths:
        if not pictures[path]:
            yield _survey(path, partial(_rows, path, hints))
    if files := [file for found in pictures.values() for file in found]:
        folder = Path(os.path.commonpath([file.absolute().parent for file in files]))
        yield _survey(folder, partial(read_pictures, files, hints))


def _rows(file: Path, hints: Hints) -> Iterator[Row]:
    return (row for row in read(file, hints).rows if row.content.text or row.picture)


def _survey(file: Path, rows: Callable[[], Iterator[Row]]) -> Survey:
    kinds = Counter((bool(row.origin), row.spam is None, bool(row.picture)) for row in rows())
    is_history, has_pictures = any(kind[0] for kind in kinds), any(kind[2] for kind in kinds)
    is_unlabelled = any(history and unlabelled for history, unlabelled, _ in kinds)
    return Survey(file, rows, kinds.total(), is_history, is_unlabelled, has_pictures)


def _replay(survey: Survey, feedback: Feedback | None) -> Score:
    file, rows, size, is_history, is_unlabelled, has_pictures = survey
    feedback = feedback or ("none" if is_unlabelled else "corrections")
    score = Score(shown(file), Counter(), [], Counter())
    if is_history:
        what = "pictures" if has_pictures else "senders and times"
        note(f"{file.name} has {what}, so it goes through the whole bot.")
        from bot.replay import replay_history  # it loads the Telegram library

        outcomes = replay_history(rows(), feedback)
        score.removals.update({True: 0, False: 0})
    else:
        outcomes = replay(((row.content.text, bool(row.spam)) for row in rows()), feedback)
    with closing(tracked(outcomes, f"Replaying {file.name}", size)) as counted:
        for outcome in counted:
            score.outcomes[outcome.spam, outcome.badged] += 1
            if outcome.removed:
                score.removals[outcome.spam] += 1
            if outcome.spam != outcome.badged:
                score.mistakes.append(outcome)
    return score


def _values(score: Score, list_mistakes: bool) -> dict[str, object]:
    mistakes = {"mistakes": list(map(asdict, score.mistakes))} if list_mistakes else {}
    return {"file": score.file, **score.stats(), **mistakes}


def _row(score: Score) -> tuple[object, ...]:
    *stats, precision, _, _ = score.stats().values()
    return *stats, "-" if precision is None else f"{precision:.1%}", score.file


def _mistake(outcome: Outcome) -> tuple[object, ...]:
    kind = "missed" if outcome.spam else "false removal" if outcome.removed else "false badge"
    return kind, f"{outcome.probability:.0%}", outcome.text


def _verdict(outcome: Outcome) -> tuple[object, ...]:
    return "very sure" if outcome.removed else "badged", f"{outcome.probability:.0%}", outcome.text
