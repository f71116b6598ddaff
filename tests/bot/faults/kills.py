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
    """One group's story. Its /undo would take back a second label if it were obeyed twice.

    The group joins a team, one spammer is banned through the bot, and another by hand.
    """

    def __init__(self, telegram):
        self.telegram, self.group = telegram, telegram.group("Allotments")
        self.team_chat = telegram.group("Admins", owner=self.group.owner)
        self.steps = self._steps()

    def _steps(self):
        """It yields after each step, and goes on yielding while it waits for the bot."""
        group, user, owner = self.group, self.telegram.user, self.group.owner
        yield group.add_bot()
        yield self.team_chat.add_bot()
        while not group.bot_messages:
            yield
        yield self.team_chat.say(owner, "/team")
        while not (
            lists := [m for m in self.team_chat.bot_messages if "Link Allotments" in m.buttons]
        ):
            yield
        yield owner.tap(lists[0], "Link Allotments")
        while not any("unlink" in "".join(it.buttons) for it in self.team_chat.bot_messages):
            yield
        said = []
        for text in (*TALK[:2], SCAM, OTHER_SCAM, PITCH, TALK[2]):
            said.append(group.say(user("Stranger"), text))
            yield
        talk, other_talk, self.undecided, self.caught, missed, rude = said
        self.doomed, self.banned = [self.caught, missed], {missed.sender, rude.sender}
        yield group.ban(rude.sender)
        orders = [
            ("/spam", self.caught),
            ("/spam ban", missed),
            ("/ham", talk),
            ("/ham", other_talk),
        ]
        for command, target in (*orders, ("/undo", None)):
            self.doomed.append(group.say(owner, command, reply_to=target))
            yield

    def is_served(self):
        is_tidy = (
            all(message.deleted for message in self.doomed) and self.group.banned == self.banned
        )
        cards = "".join(card.text for card in self.team_chat.bot_messages)
        return self.undecided.replies and is_tidy and "Helen" in cards

    def check(self, store):
        chat_id, stats = self.group.id, Stats(checked=6, badged=2, confirmed=1, missed=2, banned=1)
        assert gather(store, chat_id, 0).total == stats
        assert store.filter.tally(chat_id) == Tally(spam=3, ham=1)
        assert store.label_records.count(chat_id) == 4
        assert len(store.label_records.provisional_labels(chat_id)) == 1
        assert store.filter.word(chat_id, "llama").spam_count == 1
        assert store.groups.get(chat_id).team_id == self.team_chat.id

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
    host.start(**variables)

    def play_on():
        return {next(play.steps, "over") == "over" for play in playing} <= {True}

    telegram.wait_for(play_on, timeout=60)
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
