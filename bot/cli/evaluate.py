"""`spambadge evaluate`: replay labelled files and count the mistakes."""

from collections import Counter
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, get_args

import click

from bot.cli.arguments import chat_option, json_option
from bot.cli.file_arguments import reads_files
from bot.cli.progress import tracked
from bot.cli.terminal import say, say_json, say_table
from bot.imports.formats import Hints, read_examples
from model import Feedback, Outcome, replay

_HEADINGS = ("Spam", "Ham", "Caught", "Missed", "False badges", "Precision", "File")


class Score(NamedTuple):
    """How the filter did on one file."""

    file: str
    outcomes: Counter[tuple[bool, bool]]  # by (is spam, was badged)
    mistakes: list[Outcome]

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
        }


@click.command()
@reads_files
@click.option(
    "--feedback",
    type=click.Choice(get_args(Feedback)),
    default="corrections",
    show_default=True,
    help="What is labelled after it is scored: nothing, the mistakes, or every message.",
)
@click.option("--mistakes", "list_mistakes", is_flag=True, help="List the mistakes as well.")
@chat_option(help="The group to read from a whole account's export.")
@json_option
def evaluate(
    files: list[Path],
    hints: Hints,
    feedback: Feedback,
    list_mistakes: bool,
    chat_id: int | None,
    as_json: bool,
) -> None:
    """Replay labelled files and count the mistakes.

    Each file goes in order through a new filter that has only the starter. The bot's database is
    not used.

    \b
    Example:
      spambadge evaluate labelled.csv --feedback corrections --mistakes
    """
    sizes = [sum(1 for _ in read_examples(file, hints)) for file in files]  # finds bad rows first
    scores = [_replay(file, size, hints, feedback) for file, size in zip(files, sizes, strict=True)]
    total = Score("total", sum((score.outcomes for score in scores), Counter()), [])
    if as_json:
        per_file = [_values(score, list_mistakes) for score in scores]
        say_json({"feedback": feedback, "files": per_file, "total": total.stats()})
        return
    for score in scores:
        if list_mistakes and score.mistakes:
            say_table(("Mistake", "Scored", f"Text in {score.file}"), map(_mistake, score.mistakes))
            say()
    say_table(_HEADINGS, map(_row, [*scores, total] if len(scores) > 1 else scores))


def _replay(file: Path, size: int, hints: Hints, feedback: Feedback) -> Score:
    score = Score(str(file), Counter(), [])
    outcomes = replay(read_examples(file, hints), feedback)
    with closing(tracked(outcomes, f"Replaying {file.name}", size)) as counted:
        for outcome in counted:
            score.outcomes[outcome.spam, outcome.badged] += 1
            if outcome.spam != outcome.badged:
                score.mistakes.append(outcome)
    return score


def _values(score: Score, list_mistakes: bool) -> dict[str, object]:
    mistakes = {"mistakes": list(map(asdict, score.mistakes))} if list_mistakes else {}
    return {"file": score.file, **score.stats(), **mistakes}


def _row(score: Score) -> tuple[object, ...]:
    *stats, precision = score.stats().values()
    return *stats, "-" if precision is None else f"{precision:.1%}", score.file


def _mistake(outcome: Outcome) -> tuple[object, ...]:
    return "missed" if outcome.spam else "false badge", f"{outcome.probability:.0%}", outcome.text
