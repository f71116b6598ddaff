"""Times `spambadge import`, and how long it keeps another writer waiting.

python -m tests.benchmarks.importing --rows 100000 --form csv
"""

import csv
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

import click
from river.feature_extraction import BagOfWords
from river.naive_bayes import MultinomialNB

from bot.store import Store

SPAMBADGE = Path(sys.executable).with_name("spambadge")
VOCABULARY = 200_000


def messages(count):
    """Different texts of 3 to 30 invented words, with Zipf's frequencies. One in five is spam."""
    rng = random.Random(0)
    letters = "eeettaaooiinnsshhrrdlcumwfgypbvk"
    words = ["".join(rng.choices(letters, k=rng.randint(2, 9))) for _ in range(VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    for _ in range(count):
        spam = rng.random() < 0.2
        picks = rng.choices(range(VOCABULARY), cum_weights=weights, k=rng.randint(3, 30))
        yield " ".join(words[-pick if spam and pick % 2 else pick] for pick in picks), spam


def write_csv(file, count):
    csv.writer(file).writerows([("text", "label")])
    csv.writer(file).writerows((text, int(spam)) for text, spam in messages(count))


def write_desktop(file, count):
    file.write('{"name": "Talk", "type": "private_supergroup", "id": 1, "messages": [\n')
    for number, (text, _) in enumerate(messages(count)):
        message = {
            "id": number,
            "type": "message",
            "date_unixtime": str(1_700_000_000 + 300 * number),
            "from_id": f"user{number % 997}",
            "text": text,
            "text_entities": [{"type": "plain", "text": text}],
        }
        file.write(("," if number else "") + json.dumps(message, indent=1) + "\n")
    file.write("]}")


def waits_while(process, store):
    """Seconds that a write and a score take, four times a second, as a running bot's would."""
    waits = []
    while process.poll() is None:
        start = time.perf_counter()
        with store.transaction():
            store.filter.score(-1, "Is the meeting still on for tonight?")
        waits.append(time.perf_counter() - start)
        time.sleep(0.25)
    return sorted(waits)


def measure(name, arguments, db):
    environment = {**os.environ, "SPAMBADGE_DB": str(db)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with Store(db) as store:
        start = time.perf_counter()
        process = subprocess.Popen([SPAMBADGE, *arguments, "--json"], env=environment)
        waits = waits_while(process, store)
        seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(process.returncode)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"{name}: {seconds:.1f} s ({cpu:.1f} s of CPU), peak {after.ru_maxrss / 1024:.0f} MB; "
        f"another writer waited {waits[len(waits) // 2]:.2f} s, and {waits[-1]:.2f} s at most"
    )


def time_river(rows):
    examples, river = list(messages(rows)), BagOfWords() | MultinomialNB()
    start = time.perf_counter()
    for text, spam in examples:
        river.predict_proba_one(text)
        river.learn_one(text, spam)
    print(f"River, scoring and learning them in memory: {time.perf_counter() - start:.1f} s")


@click.command()
@click.option("--rows", default=100_000)
@click.option("--form", type=click.Choice(["csv", "desktop"]), default="csv")
@click.option("--undo", is_flag=True, help="Time taking it back as well.")
@click.option("--river", is_flag=True, help="Time River on the same rows.")
def main(rows, form, undo, river):
    with tempfile.TemporaryDirectory() as folder:
        path, db = Path(folder, "rows"), Path(folder, "spambadge.db")
        with path.open("w", newline="") as file:
            (write_csv if form == "csv" else write_desktop)(file, rows)
        measure("import", ["import", path], db)
        if undo:
            measure("undo", ["imports", "--undo", "1"], db)
    if river:
        time_river(rows)


if __name__ == "__main__":
    main()
