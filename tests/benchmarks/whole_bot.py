"""Times the whole bot, as a process, against the fake Telegram.

python -m tests.benchmarks.whole_bot CORPORA [rate] [latency] [new] [large]
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import click

from bot.base.clock import HOUR
from tests.benchmarks.traffic import Traffic, read_streams
from tests.samples import PITCH, SCAM, TALK

UPDATES = 20_000


def idle_rate(streams):
    with Traffic(streams, groups=24) as traffic:
        traffic.talk(UPDATES)
        telegram = traffic.telegram
        arguments = ["-m", "tests.benchmarks.idle_bot", telegram.url, telegram.token, str(UPDATES)]
        with subprocess.Popen([sys.executable, *arguments]):
            started = traffic.wait_until_polling()
        return UPDATES / (telegram.now() - started)


def bot_rate(streams, age):
    with Traffic(streams, groups=24) as traffic:
        traffic.talk(UPDATES, age=age)
        traffic.start()
        started = traffic.wait_until_polling()
        return UPDATES / (traffic.wait_until_done() - started)


def rate(streams):
    """The median of three rounds. Messages an hour old are ripe, and so learned from at once."""
    rounds = [
        (idle_rate(streams), bot_rate(streams, age=0), bot_rate(streams, age=HOUR))
        for _ in range(3)
    ]
    idle, fresh, ripe = map(statistics.median, zip(*rounds, strict=True))
    print(f"python-telegram-bot, empty handler: {idle:,.0f} updates/s")
    print(f"spambadge: {fresh:,.0f} updates/s ({fresh / idle:.2f})")
    print(f"spambadge, with the learning that follows: {ripe:,.0f} updates/s ({ripe / idle:.2f})")


def latency(streams, seconds=60, per_second=200):
    """Five of each second's messages are scams, spread so that no group has a raid."""
    with Traffic(streams, groups=200) as traffic:
        telegram, scams = traffic.telegram, {}
        traffic.talk(2000, age=HOUR, spam=False)
        traffic.start()
        traffic.wait_until_done()
        started = time.monotonic()
        for number in range(seconds * per_second):
            time.sleep(max(0, started + number / per_second - time.monotonic()))
            if number % 40:
                traffic.talk(1, age=HOUR, spam=False)
            else:
                group, at = traffic.groups[number // 40 % len(traffic.groups)], telegram.now()
                scams[group.id, group.say(telegram.user("Stranger"), SCAM).id] = at
        time.sleep(2)
        waits = [
            1000 * (call.time - scams[key])
            for call in telegram.calls_to("sendMessage")
            if (key := (call.params["chat_id"], _replied_to(call))) in scams
        ]
        cuts = statistics.quantiles(waits, n=100)
        print(f"Message to badge, {len(waits)} of {len(scams)} scams badged:", end=" ")
        print(f"median {cuts[49]:.0f} ms, 99th percentile {cuts[98]:.0f} ms")


def _replied_to(call):
    return call.params.get("reply_parameters", {}).get("message_id")


def new(streams):
    with Traffic(streams, groups=1) as traffic:
        _restart(traffic)
        _commands(traffic)


def large(streams, messages=1_000_000, step=20_000):
    with Traffic(streams, groups=1000) as traffic:
        traffic.start()
        started = time.monotonic()
        for done in range(step, messages + 1, step):
            traffic.talk(step, age=HOUR)
            traffic.wait_until_done()
            if done % (messages // 10) == 0:
                size = traffic.db.stat().st_size / 2**20
                print(f"{done:,} messages, {time.monotonic() - started:.0f} s:", end=" ")
                print(f"{traffic.megabytes():.0f} MB of memory, {size:.0f} MB on disk", flush=True)
        traffic.stop(traffic.process)
        _restart(traffic)
        _commands(traffic)


def _restart(traffic):
    started = traffic.telegram.now()
    traffic.start()
    print(f"Start to first poll: {traffic.wait_until_polling() - started:.2f} s")


def _commands(traffic):
    telegram, group = traffic.telegram, traffic.groups[0]
    owner = group.owner
    # Calls that are still owed from the flood would be timed instead of the commands.
    telegram.wait_for(lambda: telegram.now() - telegram.calls[-1].time > 3, timeout=600)
    pitch, scam = group.say(telegram.user("Stranger"), PITCH), group.say(telegram.user("Sam"), SCAM)

    def answered(name, act, chat):
        time.sleep(2)  # out of the pause that Telegram asks for between messages
        known, started = set(chat.bot_messages), telegram.now()
        act()
        (answer, *_) = telegram.wait_for(lambda: set(chat.bot_messages) - known, timeout=90)
        print(f"{name}: {1000 * (telegram.now() - started):.0f} ms")
        return answer

    prompt = answered("/why", lambda: group.say(owner, "/why", reply_to=scam), group)
    answered("/why, details", lambda: owner.tap(prompt, "Details"), owner)
    answered("/spam", lambda: group.say(owner, "/spam", reply_to=pitch), group)
    answered("/review", lambda: owner.say("/review"), owner)
    answered("/report, first", lambda: group.say(owner, "/report"), group)
    answered("/report, again", lambda: group.say(owner, "/report"), group)
    print(f"Memory after a chart: {traffic.megabytes():.0f} MB")
    _command_line(traffic, f"--chat={group.id}")


def _command_line(traffic, chat):
    (traffic.folder / "talk.txt").write_text("\n".join(TALK))
    telegram = traffic.telegram
    env = {"TELEGRAM_BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url}
    for arguments in (
        ["check", chat, SCAM],
        ["word", chat, "bitcoin"],
        ["import", chat, "--label=ham", "talk.txt"],
        ["export"],
        ["report"],
        ["backup", "copy.db"],
        ["doctor"],
        ["forget", chat, "--yes"],
    ):
        program, started = Path(sys.executable).with_name("spambadge"), time.monotonic()
        subprocess.run(
            [program, *arguments], cwd=traffic.folder, env=env, check=True, capture_output=True
        )
        print(f"spambadge {arguments[0]}: {time.monotonic() - started:.2f} s")


PARTS = {part.__name__: part for part in (rate, latency, new, large)}


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(corpora, parts):
    """CORPORA is a folder whose streams/ holds labelled JSON Lines files."""
    streams = read_streams(corpora)
    for name in parts or PARTS:
        print(f"\n{name}")
        PARTS[name](streams)


if __name__ == "__main__":
    main()
