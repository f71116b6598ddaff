"""How well pictures and profiles are judged, how soon, and in how much memory.

    python -m tests.benchmarks.pictures CORPORA [accuracy|copies|speed]

CORPORA has `pictures/spam` and `pictures/ham`, and the `streams` of the accuracy benchmark.
`picture-texts.jsonl` and `profiles.jsonl` are model-written, and are not in the starter.
Drawing needs Debian's fonts-dejavu, fonts-liberation, fonts-noto-core and fonts-noto-cjk.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from bot.moderation.picture_copies import is_copy
from bot.moderation.scoring import score
from bot.pictures.hashes import HASH_BYTES, distances
from bot.pictures.image import scan
from bot.reading.profile import profile_content
from bot.store import Store
from model import Content, Picture, Sender, SenderClue, SpamFilter
from tests.benchmarks.corpora import read_folder
from tests.benchmarks.drawn import altered, draw
from tests.fake_telegram import FakeTelegram
from tests.harness import Host

NEWCOMER = Sender((SenderClue.FIRST_MESSAGE,))
STREAMS = {
    "Russian": ("students-ru", "club-ru"),
    "English": ("discord-en", "posts-en"),
    "Chinese": ("chat-zh",),
}
ADVERTS = 100  # in each language


def real(corpora, label):
    return [path.read_bytes() for path in sorted((corpora / "pictures" / label).iterdir())]


def written(name):
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def scan_all(pictures):
    with ProcessPoolExecutor() as pool:
        return list(pool.map(scan, pictures))


def drawn_sets(corpora, random):
    streams, sets = read_folder(corpora / "streams"), {}
    with SpamFilter(":memory:") as fresh:
        for language, names in STREAMS.items():
            spam = [text for name in names for text, spam in streams[name] if spam]
            caught = [
                t for t in spam if len(t) < 400 and fresh.score(-1, t, sender=NEWCOMER).is_spam
            ]
            texts = random.sample(caught, min(ADVERTS, len(caught)))
            sets[f"Caught {language} spam, drawn"] = [draw(text, random) for text in texts]
    for label, name in (("spam", "scams"), ("ham", "honest pictures")):
        sets[f"Model-written {name}, drawn"] = [
            draw(row["text"], random, plain=row["kind"] not in ("meme", "poster", "sign"))
            for row in written("picture-texts")
            if row["label"] == label
        ]
    return sets


def accuracy(corpora):
    """The share that is badged as a newcomer's, before and after ten labels on real scams."""
    random = Random(13)
    sets = {"Real scams": real(corpora, "spam"), "Real honest pictures": real(corpora, "ham")}
    contents = {
        name: [
            Content("", (f"{name} {n}",), ("kind:photo",), (Picture("", read.text),))
            for n, read in enumerate(scan_all(pictures))
        ]
        for name, pictures in (sets | drawn_sets(corpora, random)).items()
    }
    for label, name in (("spam", "Model-written adverts"), ("ham", "Model-written honest bios")):
        rows = written("profiles")
        contents[name] = [profile_content(row["text"]) for row in rows if row["label"] == label]
    with Store(":memory:") as store:
        group = store.groups.add(-1, "", supergroup=True, language="en")

        def badged(some):
            count = sum(score(store, group, content, NEWCOMER).is_spam for content in some)
            return f"{count} of {len(some)} ({count / len(some):.0%})"

        before = {name: badged(some) for name, some in contents.items()}
        random.shuffle(scams := contents["Real scams"])
        for _ in range(10):
            store.filter.learn(-1, scams.pop(), spam=True)
        for name, some in contents.items():
            print(f"| {name} | {before[name]} | {badged(some)} |")


def copies(corpora):
    """Real scams are compared only with other pictures, as many of them are copies already."""
    random = Random(14)
    scams, texts = real(corpora, "spam"), [row["text"] for row in written("picture-texts")]
    pictures = scams + real(corpora, "ham") + [draw(t, random, plain=len(t) % 2) for t in texts]
    originals = scan_all(pictures)
    some = random.sample(range(len(pictures)), 100)
    changed = [(n, *pair) for n in some for pair in altered(pictures[n], random).items()]

    def known(new, old, *, words):
        if not (new.hashes and old.hashes):
            return False
        (bits,) = distances(new.hashes, [old.hashes[:HASH_BYTES]])
        return is_copy(bits, *(it._replace(text=it.text * words) for it in (new, old)))

    reads = scan_all([data for _, _, data in changed])
    pairs = [
        (one, other)
        for n, one in enumerate(originals)
        for m, other in enumerate(originals)
        if n != m and max(n, m) >= len(scams)
    ]
    for words in (True, False):
        found = Counter()
        for (n, change, _), read in zip(changed, reads, strict=True):
            found[change] += known(read, originals[n], words=words)
        mistaken = sum(known(*pair, words=words) for pair in pairs)
        print("With the extra:" if words else "Without:", f"of {len(some)} each, {dict(found)};")
        print(f"  mistaken: {mistaken} of {len(pairs):,} pairs")


def speed(corpora):
    """The bot and its reader share one core. Each real scam goes to a group of its own."""
    with (
        FakeTelegram() as telegram,
        tempfile.TemporaryDirectory() as folder,
        Host(telegram, Path(folder)) as host,
    ):
        host.start(SPAMBADGE_MAX_GROUPS_EACH="100")
        pid, waits = host.process.pid, []
        for thread in Path(f"/proc/{pid}/task").iterdir():
            os.sched_setaffinity(int(thread.name), {0})
        before = _megabytes(pid, "VmRSS")
        for data in real(corpora, "spam"):
            (group := telegram.group("Allotments")).add_bot()
            time.sleep(1.1)  # the welcome must not hold the badge up
            start, post = time.time(), group.say(telegram.user("Sam"), photo=telegram.upload(data))
            while not post.replies and time.time() < start + 5:
                time.sleep(0.005)
            waits.append(time.time() - start if post.replies else None)
        first, *rest = filter(None, waits)
        print(
            f"Picture to badge: median {statistics.median(rest):.2f} s, slowest {max(rest):.2f} s"
        )
        print(f"The first, which starts the reader: {first:.2f} s")
        children = "".join(p.read_text() for p in Path(f"/proc/{pid}/task").glob("*/children"))
        print(f"The reader's peak: {_megabytes(int(children), 'VmHWM')} MB")
        print(f"The bot itself: {before} MB before, {_megabytes(pid, 'VmRSS')} MB after")


def _megabytes(pid, field):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) // 1024


if __name__ == "__main__":
    os.environ["OMP_THREAD_LIMIT"] = "1"
    for part in sys.argv[2:] or ("accuracy", "copies", "speed"):
        {"accuracy": accuracy, "copies": copies, "speed": speed}[part](Path(sys.argv[1]))
