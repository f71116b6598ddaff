"""Times scoring beside River's naive Bayes, with few labels and many, and on hostile texts.

python -m tests.benchmarks.scoring CORPORA

It scores the messages of CORPORA/streams, after labelling those of CORPORA/starter and /ham.
"""

import random
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from river.feature_extraction import BagOfWords
from river.naive_bayes import MultinomialNB

from model import SpamFilter
from model.text.tokens import TOKENS
from tests.benchmarks.corpora import pooled, read_folder

CHAT = -1
FEW, MANY, BATCH = 1000, 100_000, 250
ROUNDS = 5
LONGEST = (4096, 32_768)  # Characters: of a plain message, and of a rich one.


def labelled(path, rows, count):
    """A filter with that many labels. A number keeps each different when the rows run out."""
    spam_filter, rows = SpamFilter(path), cycle(rows)
    for start in range(0, count, BATCH):
        with spam_filter.transaction():
            for number, (text, spam) in enumerate(islice(rows, BATCH), start):
                spam_filter.learn(CHAT, f"{text} {number}", spam=spam)
    return spam_filter


def seconds_each(score, texts):
    """As after a restart, with no token remembered."""
    TOKENS.clear()
    start = time.process_time()
    for text in texts:
        score(text)
    return (time.process_time() - start) / len(texts)


def hostile(size):
    chance = random.Random(0)

    def drawn(first, last, word=size):
        letters = (chr(chance.randrange(first, last)) for _ in range(size))
        return "".join(x + " " * (n % word == 0) for n, x in enumerate(letters, 1))[:size]

    repeated = ("a", "a.", "a ", "a1", "a@", "a\u200b", "a\u0336", "aа ", "ﷺ", "㌖", "http://")
    return {ascii(unit): unit * (size // len(unit)) for unit in repeated} | {
        "Han": drawn(0x4E00, 0x9FFF),
        "emoji": drawn(0x1F300, 0x1F600),
        "marks": drawn(0x300, 0x34E),
        "new Cyrillic words": drawn(0x430, 0x44F, 7),
        "ASCII noise": drawn(33, 127, 7),
        "Unicode noise": drawn(32, 0x2FFFF),
        "Unicode noise in words": drawn(32, 0x3000, 6),
    }


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(corpora):
    texts = [text for text, _ in pooled(read_folder(corpora / "streams"))]
    rows = pooled(read_folder(corpora / "starter")) + pooled(read_folder(corpora / "ham"))
    random.Random(0).shuffle(rows)
    river = BagOfWords() | MultinomialNB()
    for text, spam in rows[:FEW]:
        river.learn_one(text, spam)
    with (
        TemporaryDirectory() as folder,
        labelled(Path(folder, "few.db"), rows, FEW) as few,
        labelled(Path(folder, "many.db"), rows, MANY) as many,
    ):
        scorers = river.predict_proba_one, partial(few.score, CHAT), partial(many.score, CHAT)
        rounds = [[seconds_each(score, texts) for score in scorers] for _ in range(ROUNDS)]
        theirs, with_few, with_many = (median(times) * 1e6 for times in zip(*rounds, strict=True))
        click.echo(f"River, {FEW:,} labels: {theirs:.0f} µs a message")
        click.echo(
            f"{FEW:,} labels: {with_few:.0f} µs, {theirs / with_few:.2f} times River's speed"
        )
        click.echo(f"{MANY:,} labels: {with_many:.0f} µs, {with_many / with_few:.2f} times as long")
        for size in LONGEST:
            times = {name: seconds_each(scorers[1], [text]) for name, text in hostile(size).items()}
            worst = max(times, key=times.get)
            click.echo(f"Worst of {size:,} characters: {times[worst] * 1e3:.1f} ms ({worst})")


if __name__ == "__main__":
    main()
