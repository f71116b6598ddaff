"""Times the updates that touch many messages. While one is handled, every other group waits.

python -m tests.benchmarks.holdups [--size 2000] [--words 60]
"""

import random
import time
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot import app
from bot.base.clock import HOUR, MINUTE
from tests.bot.conversations.helpers import last, review, settings
from tests.fake_telegram import FakeTelegram
from tests.harness import RunningBot
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


class Scene:
    """A group in which `size` accounts have first said `lines` ordinary things each."""

    def __init__(self, bot, size, words, lines):
        self.bot, self.words, self.chance = bot, words, random.Random(0)
        self.group = bot.telegram.group("Allotments", kind="group")
        self.group.add_bot()
        self.owner = self.group.owner
        self.people = [bot.telegram.user(f"Raider{number}") for number in range(size)]
        for _ in range(lines):
            self.all_say(lambda: f"{self.chance.choice(TALK)} {self.made_up(12)}")
        bot.wait(11 * MINUTE)

    def made_up(self, words):
        return " ".join("".join(self.chance.choices("aeiklmnorstu", k=6)) for _ in range(words))

    def all_say(self, text):
        with self.bot.unattended():
            said = [self.group.say(person, text()) for person in self.people]
        self.bot.settle()
        return said

    def with_button(self, label):
        return next(m for m in reversed(self.group.bot_messages) if label in " ".join(m.buttons))


def waves(scene):
    numbers, tail = count(), scene.made_up(scene.words)
    scene.all_say(lambda: f"{SCAM} {next(numbers)} {tail}")
    yield "/review, with a wave waiting", lambda: review(scene.owner)
    yield "Clear a wave of copies", lambda: scene.owner.tap(scene.with_button("Clear"), "Clear")
    scene.bot.wait(2 * MINUTE)
    scene.all_say(lambda: f"{SCAM} {scene.made_up(scene.words)}")
    yield "Clear a varied wave", lambda: scene.owner.tap(scene.with_button("Clear"), "Clear")
    scene.bot.wait(2 * MINUTE)
    scams = scene.all_say(lambda: f"{SCAM} {tail}")
    yield "/ham on a wave", lambda: scene.group.say(scene.owner, "/ham", reply_to=scams[-1])
    yield "/undo of that", lambda: scene.group.say(scene.owner, "/undo")
    scene.bot.wait(2 * HOUR)
    scene.all_say(lambda: f"{OTHER_SCAM} {next(numbers)} {tail}")
    summary = scene.with_button("ban them all")
    yield "Delete and ban a wave", lambda: scene.owner.tap(summary, "ban them all")
    yield "Undo that", lambda: scene.owner.tap(summary, "Undo")


def campaigns(scene):
    group, owner, tail = scene.group, scene.owner, scene.made_up(scene.words)
    copies = scene.all_say(lambda: f"{PITCH} {tail} {scene.made_up(1)}")
    scene.bot.wait(11 * MINUTE)  # by then they have been observed
    yield "/spam on a campaign", lambda: group.say(owner, "/spam", reply_to=copies[-1])
    yield "Delete its copies", lambda: owner.tap(scene.with_button("more"), "more")
    menu = settings(owner, "Who labelled what", "Owner", "Take back all")
    yield "Take that back", lambda: owner.tap(menu, "Yes")
    yield "Become a supergroup", group.upgrade
    group.say(owner, "/forget")
    yield "/forget", lambda: owner.tap(last(group), "Yes")


@click.command(help=__doc__)
@click.option("--size", default=2000, help="Messages in a wave or a campaign.")
@click.option("--words", default=60, help="Further words in each.")
def main(size, words):
    times = []

    def timed(handle, *arguments):
        start = time.thread_time()
        try:
            return handle(*arguments)
        finally:
            times.append(time.thread_time() - start)

    app.on_update, app.on_event = partial(timed, app.on_update), partial(timed, app.on_event)
    for story, lines in ((waves, 1), (campaigns, 3)):
        with TemporaryDirectory() as folder, FakeTelegram() as telegram:
            bot = RunningBot(telegram, Path(folder, "spambadge.db"))
            bot.start(profiles=False)  # their paced look-ups would only be waited for
            try:
                for name, action in story(Scene(bot, size, words, lines)):
                    times.clear()
                    action()
                    click.echo(f"{name}: {max(times) * 1e3:.0f} ms")
            finally:
                bot.stop()


if __name__ == "__main__":
    main()
