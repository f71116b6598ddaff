"""Groups full of real messages, and a `spambadge run` process that serves them. Linux only."""

import contextlib
import json
import random
import re
import sqlite3
import tempfile
from pathlib import Path

from tests.fake_telegram import FakeTelegram
from tests.harness import spambadge_process

MEMBERS = 50  # who talk in each group


def read_streams(corpora):
    files = sorted(Path(corpora).glob("streams/*.jsonl"))
    return [[json.loads(line) for line in file.read_bytes().splitlines()] for file in files]


class Traffic:
    """Each group reads out one stream, from its own place in it. All spam is from strangers."""

    def __init__(self, streams, groups):
        self.telegram, self.random, self.sent = FakeTelegram(), random.Random(0), 0
        self.streams, self.group_count = streams, groups

    def __enter__(self):
        self._stack = contextlib.ExitStack()
        telegram = self._stack.enter_context(self.telegram)
        self.folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        self.db = self.folder / "spambadge.db"
        self.members = [telegram.user(f"Member {n}") for n in range(MEMBERS)]
        self.groups = [telegram.group(f"Group {n}") for n in range(self.group_count)]
        for group in self.groups:
            group.add_bot()
        telegram.updates.queue.clear()  # the bot has been there for a while: no welcomes
        return self

    def __exit__(self, *error):
        self._stack.close()

    def talk(self, count, *, age=0, spam=True):
        for _ in range(count):
            turn, number = divmod(self.sent, len(self.groups))
            share, which = divmod(number, len(self.streams))
            stream = self.streams[which]
            start = share * len(stream) // (len(self.groups) // len(self.streams) + 1)
            row = stream[(start + turn) % len(stream)]
            self.sent += 1
            if row["label"] == "ham":
                self.groups[number].say(self.random.choice(self.members), row["text"], age=age)
            elif spam:
                self.groups[number].say(self.telegram.user("Stranger"), row["text"], age=age)
            else:
                self.talk(1, age=age, spam=spam)

    def start(self):
        self.process = spambadge_process(self.telegram, self.folder, SPAMBADGE_MAX_GROUPS="1000")
        self._stack.callback(self.stop, self.process)

    def stop(self, process):
        process.terminate()
        process.wait()

    def wait_until_polling(self):
        """Returns when the first poll arrived."""
        self.telegram.updates.poller = None
        self.telegram.wait_for(lambda: self.telegram.updates.poller, timeout=60)
        return self.telegram.now()

    def wait_until_done(self):
        """Returns when every update had been handled, and all that was due learned from.

        Look-ups of profiles are paced, and go on in the background.
        """
        self.telegram.wait_for(lambda: not self.telegram.updates.queue, timeout=600)
        undone = """SELECT 1 FROM inbox UNION ALL SELECT 1 FROM jobs WHERE kind != 'profile'
                    UNION ALL SELECT 1 FROM messages WHERE learn_at < ?"""
        with contextlib.closing(sqlite3.connect(self.db)) as db:
            self.telegram.wait_for(
                lambda: not db.execute(undone, [self.telegram.now()]).fetchone(), timeout=600
            )
        return self.telegram.now()

    def megabytes(self):
        """The bot's resident memory."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024
