import signal
import sqlite3
import time
from contextlib import closing

import pytest

from tests.bot.faults.kills import survive
from tests.harness import webhook_variables
from tests.samples import OTHER_SCAM, SCAM


@pytest.mark.parametrize("by_webhook", [False, True])
def test_random_kills_lose_nothing_and_count_nothing_twice(telegram, host, by_webhook):
    variables = webhook_variables() if by_webhook else {}
    groups, _ = survive(telegram, host, kills=3, seed=1, **variables)
    assert groups >= 6


def test_what_was_owed_at_a_kill_is_done_after_it(telegram, host, owner, spammer):
    group = telegram.group("Allotments", owner=owner)
    group.add_bot()
    scam, other = group.say(spammer, SCAM), group.say(telegram.user("Otto"), OTHER_SCAM)
    group.say(owner, "/spam", reply_to=other)
    for method in ("sendMessage", "deleteMessages"):
        telegram.fail(method, 502, times=None)
    host.start()
    telegram.wait_for(lambda: telegram.calls_to("deleteMessages") and not telegram.unconfirmed, 30)
    host.kill()
    telegram.heal()
    host.start()
    telegram.wait_for(lambda: other.deleted and scam.replies, 30)
    assert len(scam.replies) == 1


def test_sigterm_is_obeyed_while_telegram_hangs(telegram, host, owner):
    group = telegram.group("Allotments", owner=owner)
    host.start()
    telegram.delay(600, "sendMessage")
    group.add_bot()
    telegram.wait_for(lambda: telegram.calls_to("getChatAdministrators"), 30)
    telegram.delay(600)
    group.say(owner, "/help")
    telegram.wait_for(lambda: len(telegram.calls_to("getUpdates")) > 1, 30)
    host.stop()
    assert "Traceback" not in host.log


def test_sigterm_is_obeyed_while_another_program_holds_the_database(telegram, host):
    host.start()
    with closing(sqlite3.connect(host.db)) as db:
        db.execute("BEGIN IMMEDIATE")
        telegram.user("Mia").say("/start")
        telegram.wait_for(lambda: telegram.calls_to("getUpdates"), 30)
        time.sleep(0.5)  # for it to start waiting on the lock, which nothing shows
        host.stop()
    assert len(telegram.unconfirmed) == 1


def test_ctrl_c_while_telegram_is_down_at_the_start(telegram, host):
    telegram.fail(status=502, times=None)
    host.launch()
    host.wait_to_log(f"Could not reach {telegram.url}")
    host.process.send_signal(signal.SIGINT)
    assert host.process.wait(timeout=5) == 0
    assert "is running" not in host.log
    assert "Traceback" not in host.log


def test_a_stop_waits_for_the_badge_on_its_way_and_so_sends_no_second(
    telegram, bot, group, spammer
):
    bot.wait(2)
    telegram.delay(0.5, "sendMessage")
    with bot.unattended():
        scam = group.say(spammer, SCAM)
        telegram.wait_for(lambda: "sendMessage" in telegram.delayed)
    bot.restart()
    assert len(scam.replies) == 1
