"""Measures the filter's mistakes, its robustness and its calibration, beside scikit-learn's.

python -m tests.benchmarks.accuracy CORPORA

CORPORA has the folders streams/ (spam and ham), ham/ and starter/ (which the peers start from).
"""

import random
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import click

from model import SpamFilter, replay
from tests.benchmarks.corpora import pooled, read_folder
from tests.benchmarks.disguises import DISGUISES, pad
from tests.benchmarks.peers import PEERS, corrections

EXAMPLES = Path(__file__).parents[2] / "examples" / "model-written"
CHAT = -1
BANDS = (0, 0.1, 0.4, 0.6, 0.8, 0.95, 0.99, 1.01)
THRESHOLDS = (0.4, 0.5, 0.6, 0.65, 0.7, 0.8, 0.9)


def show(title, head, rows):
    click.echo(f"\n## {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        click.echo(f"| {' | '.join(map(str, row))} |")


def share(flags, digits=1):
    flags = list(flags)
    return f"{fmean(flags):.{digits}%}" if flags else "-"


def mistakes(outcomes):
    wrong = [outcome.spam for outcome in outcomes if outcome.badged != outcome.spam]
    return wrong.count(False), wrong.count(True)


def mistakes_row(name, by_stream):
    false, missed = map(sum, zip(*by_stream, strict=True))
    return [name, *[f"{one}/{other}" for one, other in by_stream], false, missed, false + missed]


def correct(spam_filter, text, spam, **options):
    """Score a message, give the feedback of "corrections", and return whether it was badged."""
    badged = spam_filter.score(CHAT, text, **options).is_spam
    if badged != spam:
        spam_filter.learn(CHAT, text, spam=spam)
    elif not spam:
        spam_filter.observe(CHAT, text)
    return badged


def show_mistakes(streams, replays, starters):
    rows = [mistakes_row("spambadge", list(map(mistakes, replays)))]
    for seed in range(1, 4):
        shuffled = [random.Random(seed).sample(one, len(one)) for one in streams.values()]
        counts = [mistakes(replay(stream, "corrections")) for stream in shuffled]
        rows.append(mistakes_row(f"spambadge, reshuffle {seed}", counts))
    for name, starter in starters.items():
        for peer in PEERS:
            counts = [corrections(peer, starter, stream) for stream in streams.values()]
            rows.append(mistakes_row(f"{peer}, from {name}", counts))
    head = ["Filter", *streams, "False badges", "Missed", "Mistakes"]
    show("False badges/missed spam, with corrections", head, rows)


def after_spam_labels(stream, labels):
    """The shares of the other spam and of the ham that are badged, with no ham ever taught."""
    spam = [text for text, is_spam in stream if is_spam]
    with SpamFilter(":memory:") as spam_filter:
        for text in spam[:labels]:
            spam_filter.learn(CHAT, text, spam=True)
        caught = share(spam_filter.score(CHAT, text).is_spam for text in spam[labels:])
        ham = (spam_filter.score(CHAT, text).is_spam for text, is_spam in stream if not is_spam)
        return f"{caught} / {share(ham, 2)}" if spam or not labels else "-"


def show_first_day(files):
    rows = [[name, *[after_spam_labels(files[name], n) for n in (0, 10, 50)]] for name in files]
    head = ["File", "No labels", "10 spam labels", "50 spam labels"]
    show("Spam caught / ham badged, with no ham labelled or observed", head, rows)


def still_caught(stream, corrected):
    """For each trick, whether each spam message that is caught would be with that trick too."""
    talk, chance = [text for text, spam in stream if not spam], random.Random(0)
    tricks = DISGUISES | {"30 words of the group's talk": lambda text: pad(text, talk, chance)}
    with SpamFilter(":memory:") as spam_filter:
        for text, spam in stream:
            if spam and spam_filter.score(CHAT, text).is_spam:
                for name, trick in tricks.items():
                    yield name, spam_filter.score(CHAT, trick(text)).is_spam
            if corrected:
                correct(spam_filter, text, spam)


def show_tricks(streams):
    caught = defaultdict(lambda: defaultdict(list))
    for name, stream in streams.items():
        for corrected in (False, True):
            for trick, badged in still_caught(stream, corrected):
                caught[trick][corrected].append(badged)
                caught[trick][corrected, name].append(badged)
    rows = [
        [
            trick,
            share(of[False]),
            share(of[True]),
            share(min((of[True, name] for name in streams), key=fmean)),
        ]
        for trick, of in caught.items()
    ]
    head = ["Trick", "No labels", "Corrections", "Corrections, worst stream"]
    show("Caught spam still caught", head, rows)


def show_calibration(*replays):
    rows = []
    for low, high in pairwise(BANDS):
        row = [f"{low} to {min(high, 1)}"]
        for outcomes in replays:
            band = [one for one in outcomes if low <= one.probability < high]
            row += [
                len(band),
                share(one.probability for one in band),
                share(one.spam for one in band),
            ]
        rows.append(row)
    head = [
        "Probability",
        "Corrections: messages",
        "Mean",
        "Spam",
        "No labels: messages",
        "Mean",
        "Spam",
    ]
    show("Calibration", head, rows)


def show_thresholds(streams):
    rows = []
    for threshold in THRESHOLDS:
        wrong = []
        for stream in streams.values():
            with SpamFilter(":memory:") as spam_filter:
                wrong += [
                    spam
                    for text, spam in stream
                    if correct(spam_filter, text, spam, threshold=threshold) != spam
                ]
        rows.append([threshold, wrong.count(False), wrong.count(True), len(wrong)])
    show("Thresholds, with corrections", ["Threshold", "False badges", "Missed", "Mistakes"], rows)


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peers/--no-peers", default=True, help="The peers take most of the time.")
def main(corpora, peers):
    streams = read_folder(corpora / "streams")
    if not streams:
        raise click.UsageError(f"{corpora / 'streams'} holds no .jsonl files.")
    ham = {f"ham/{name}": rows for name, rows in read_folder(corpora / "ham").items()}
    public = pooled(read_folder(corpora / "starter"))
    starters = {
        "public data": public,
        "all the starter's data": public + pooled(read_folder(EXAMPLES)),
    }
    replays = [list(replay(stream, "corrections")) for stream in streams.values()]
    show_first_day(streams | ham)
    show_tricks(streams)
    show_calibration(
        [one for outcomes in replays for one in outcomes], list(replay(pooled(streams), "none"))
    )
    show_thresholds(streams)
    show_mistakes(streams, replays, starters if peers else {})


if __name__ == "__main__":
    main()
