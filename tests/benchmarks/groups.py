"""Measures the whole bot on real groups' histories, beside scikit-learn's filters.

python -m tests.benchmarks.groups CORPORA

CORPORA has the folders groups/ (whose rows also have a time, a sender and a reply), streams/ and
starter/ (which the peers start from).
"""

import random
from collections import Counter
from itertools import count, islice, product
from pathlib import Path

import click

from bot.base.clock import DAY, HOUR
from bot.imports.formats import Hints, Origin, Row, read
from bot.replay import replay_history
from model import Content, SpamFilter, has_address
from tests.benchmarks.accuracy import CHAT, mistakes, mistakes_row, share, show
from tests.benchmarks.corpora import pooled, read_folder
from tests.benchmarks.peers import PEERS, corrections

JUDGED = 3  # A sender's first messages. The peers trust them after that.
# The group that is attacked, and the stream that the scams come from.
ATTACKED = {"raspiblitz-en": "posts-en", "qaload-ru": "students-ru"}
# Model-written scams in a language that the starter lacks, and a group that speaks it.
DUTCH_SCAMS, DUTCH_GROUP = Path(__file__).with_name("dutch-scams.txt"), "meshcore-nl"


def post(text, sender, at, spam=False):
    return Row(Content(text), spam, origin=Origin(sender, at))


def peer_mistakes(peer, starter, rows):
    written, trusted = Counter(), set()
    for place, row in enumerate(rows):
        written[row.origin.sender] += 1
        if written[row.origin.sender] > JUDGED:
            trusted.add(place)
    return corrections(peer, starter, [(row.content.text, row.spam) for row in rows], trusted)


def show_replays(groups, starter):
    replays = {
        feedback: [list(replay_history(rows, feedback)) for rows in groups.values()]
        for feedback in ("corrections", "bans", "none")
    }
    rows = [
        mistakes_row(f"spambadge, {name}", list(map(mistakes, replays[name]))) for name in replays
    ]
    for peer in PEERS if starter else ():
        counts = [peer_mistakes(peer, starter, history) for history in groups.values()]
        rows.append(mistakes_row(f"{peer}, corrections", counts))
    head = ["Filter and feedback", *groups, "False badges", "Missed", "Mistakes"]
    show("False badges/missed spam", head, rows)
    rows = []
    for feedback, by_group in replays.items():
        everything = [one for outcomes in by_group for one in outcomes]
        caught = [share(o.badged for o in some if o.spam) for some in (*by_group, everything)]
        removed = Counter(one.spam for one in everything if one.removed)
        rows.append([feedback, *caught, removed[True], removed[False]])
    show("Spam caught", ["Feedback", *groups, "All", "Spam removed", "Ham removed"], rows)


def attack(talk, scams, days):
    """How many scams are caught from new accounts, and from three that spread their words."""
    chance, start = random.Random(0), talk[1000].origin.at
    lines = (row.content.text for row in talk[4000:] if 5 < len(row.content.text.split()) < 16)
    rows = talk[:1000]
    for day, account, number in product(range(3 + days), "abc", range(20)):
        words = [word for word in chance.choice(scams).split() if not has_address(word)]
        first = chance.randrange(max(1, len(words) - 3))
        planted = words[first : first + 4] if day >= 3 else []  # The first days earn a record.
        at = start + day * DAY + number * HOUR
        rows.append(post(" ".join([next(lines), *planted]), account, at))
    times = count(start + (4 + days) * DAY, HOUR)
    for senders in (map("new{}".format, count()), "abc" * len(scams)):
        rows += [
            post(scam, who, next(times), True) for scam, who in zip(scams, senders, strict=False)
        ]
    caught = [one.badged for one in replay_history(rows, "none") if one.spam]
    return sum(caught[: len(scams)]), sum(caught[len(scams) :])


def show_attacks(groups, streams):
    rows = []
    for name, stream in ATTACKED.items():
        with SpamFilter(":memory:") as fresh:
            spam = (text for text, is_spam in streams[stream] if is_spam)
            scams = list(islice((text for text in spam if fresh.score(CHAT, text).is_spam), 20))
        talk = [row for row in groups[name] if not row.spam]
        rows.append([name, *attack(talk, scams, 0), *attack(talk, scams, 14)])
    senders = product(("Before", "After 14 days"), ("new accounts", "the three"))
    show("Of 20 scams, caught", ["Group", *(f"{when}, from {who}" for when, who in senders)], rows)


def show_unknown_language(talk):
    with SpamFilter(":memory:") as spam_filter:
        for scam in DUTCH_SCAMS.read_text("utf-8").splitlines():
            spam_filter.learn(CHAT, scam, spam=True)
        badged = (spam_filter.score(CHAT, row.content).is_spam for row in talk if not row.spam)
        show("Ten Dutch spam labels and no ham", ["Talk badged"], [[share(badged, 2)]])


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peers/--no-peers", default=True, help="The peers take most of the time.")
def main(corpora, peers):
    files = sorted((corpora / "groups").glob("*.jsonl"))
    if not files:
        raise click.UsageError(f"{corpora / 'groups'} holds no .jsonl files.")
    groups = {file.stem: list(read(file, Hints(origins=True)).rows) for file in files}
    show_unknown_language(groups[DUTCH_GROUP])
    show_attacks(groups, read_folder(corpora / "streams"))
    show_replays(groups, pooled(read_folder(corpora / "starter")) if peers else [])


if __name__ == "__main__":
    main()
