"""Kills the bot at random moments under traffic, and checks that nothing was lost or doubled.

python -m tests.bot.faults.kills KILLS [--webhook] [--seed N]
"""

import random
import tempfile
import time
from pathlib import Path

import click

from bot.store import Store
from bot.store.report import gather
from bot.store.stats import Stats
from model import Tally
from tests.fake_telegram import FakeTelegram
from tests.harness import Host, webhook_variables
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK

GROUPS_AT_ONCE = 6


class Play:
    """One group's story. Its /undo would take back a second label if it were obeyed twice."""

    def __init__(self, telegram):
        self.telegram, self.group = telegram, telegram.group("Allotments")
        self.steps = self._steps()

    def _steps(self):
        group, user = self.group, self.telegram.user
        yield group.add_bot()
        said = []
        for text in (*TALK[:2], SCAM, OTHER_SCAM, PITCH):
            said.append(group.say(user("Stranger"), text))
            yield
        talk, other_talk, self.undecided, self.caught, missed = said
        self.doomed = [self.caught, missed]
        orders = [("/spam", self.caught), ("/spam", missed), ("/ham", talk), ("/ham", other_talk)]
        for command, target in (*orders, ("/undo", None)):
            self.doomed.append(group.say(group.owner, command, reply_to=target))
            yield

    def is_served(self):
        return self.undecided.replies and all(message.deleted for message in self.doomed)

    def check(self, store):
        chat_id = self.group.id
        assert gather(store, chat_id, 0).total == Stats(checked=5, badged=2, confirmed=1, missed=1)
        assert store.filter.tally(chat_id) == Tally(spam=2, ham=1)
        assert store.label_records.count(chat_id) == 3
        assert store.filter.word(chat_id, "llama").spam_count == 1

    @property
    def stray_badges(self):
        """Sent at the moment of a kill, so that the bot never learned of them."""
        return len(self.undecided.replies) - 1 + len(self.caught.replies)


def survive(telegram, host, *, kills, seed, **variables):
    """Returns how many groups played, and how many stray badges they were left with."""
    chance, plays, playing = random.Random(seed), [], []
    variables["SPAMBADGE_MAX_GROUPS"] = "100000"
    for _ in range(kills):
        if chance.random() < 0.1:
            host.launch(**variables)
            time.sleep(chance.random())  # into its start-up
        else:
            host.start(**variables)
        for _ in range(chance.randrange(1, 80)):
            if len(playing) < GROUPS_AT_ONCE:
                plays.append(Play(telegram))
                playing.append(plays[-1])
            if next((play := chance.choice(playing)).steps, "over") == "over":
                playing.remove(play)
            time.sleep(chance.random() / 50)
        assert host.process.poll() is None, host.log
        host.kill()
        assert "ERROR" not in host.log, host.log
    for play in playing:
        list(play.steps)
    host.start(**variables)
    _check(telegram, host, plays)
    return len(plays), sum(play.stray_badges for play in plays)


def _check(telegram, host, plays):
    telegram.wait_for(lambda: all(play.is_served() for play in plays), timeout=120)
    with Store(host.db) as store:
        owed = """SELECT 1 FROM inbox UNION ALL SELECT 1 FROM jobs
                  UNION ALL SELECT 1 FROM outbox WHERE lane = 'act'"""
        telegram.wait_for(lambda: not store.db.execute(owed).fetchall(), timeout=60)
        host.stop()
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for play in plays:
            play.check(store)


@click.command()
@click.argument("kills", type=int)
@click.option("--webhook", is_flag=True)
@click.option("--seed", default=0)
def main(kills, webhook, seed):
    variables = webhook_variables() if webhook else {}
    with (
        tempfile.TemporaryDirectory() as folder,
        FakeTelegram() as telegram,
        Host(telegram, Path(folder)) as host,
    ):
        groups, strays = survive(telegram, host, kills=kills, seed=seed, **variables)
    badges = sum("reply_parameters" in call.params for call in telegram.calls if call.status == 200)
    print(
        f"{kills} kills, {groups} groups, {telegram.last_update_id} updates: none lost or doubled."
    )
    print(f"{badges} badges sent, {strays} of them strays.")


if __name__ == "__main__":
    main()
