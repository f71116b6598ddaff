"""How the operator can tell what the bot is doing."""

import logging

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.base.clock import MINUTE
from tests.harness import Host, free_port
from tests.samples import SCAM


@pytest.fixture
def get(bot):
    port = free_port()
    bot.restart(metrics_listen=("127.0.0.1", port))
    return lambda page: httpx.get(f"http://127.0.0.1:{port}/{page}", trust_env=False)


def values(page):
    samples = (it for family in text_string_to_metric_families(page) for it in family.samples)
    return {(it.name.removeprefix("spambadge_"), *it.labels.values()): it.value for it in samples}


def test_metrics_count_and_hold_nothing_of_anyones(telegram, group, owner, spammer, get):
    before = values(get("metrics").text)
    telegram.fail("sendMessage", 502)
    owner.tap(group.say(spammer, SCAM).replies[0], "Spam and ban")
    page = get("metrics").text
    grown = {key: value - before.get(key, 0) for key, value in values(page).items()}
    once = ("badges_total",), ("labels_total", "spam"), ("telegram_errors_total", "502")
    assert [grown[key] for key in (*once, ("actions_total", "ban"))] == [1, 1, 1, 1]
    assert grown["updates_total",] == grown["update_latency_seconds_count",] > 1
    assert values(page)["queue_length", "inbox"] == 0
    assert [word for word in (telegram.token, "Helen", "Sam", group.title) if word in page] == []


def test_health_fails_in_an_outage_whose_end_is_logged(telegram, bot, group, member, get, caplog):
    caplog.set_level(logging.INFO, "bot")
    assert get("health").status_code == 200
    telegram.fail(times=None)
    with bot.unattended():
        group.say(member, "Hello")
    for failures in (1, 2):
        telegram.wait_for(lambda at_least=failures: len(telegram.errors) >= at_least)
        telegram.advance(3 * MINUTE)
    assert get("health").status_code == 503
    telegram.heal()
    with bot.unattended():
        group.say(member, "Hello again")
    bot.wait(MINUTE)
    assert get("health").status_code == 200
    assert caplog.text.count("The outage is over") == 1


def test_the_log_has_a_line_for_each_deletion_and_ban(group, owner, spammer, caplog):
    caplog.set_level(logging.INFO, "bot")
    scam = group.say(spammer, SCAM)
    group.say(owner, "/spam ban", reply_to=scam)
    assert caplog.messages == [
        f"Deleted message {scam.id} from {spammer.id} in chat {group.id}",
        f"Banned {spammer.id} in chat {group.id}",
    ]


def test_doctor_and_health_tell_whether_the_bot_runs(shell, telegram, tmp_path, monkeypatch):
    monkeypatch.setenv("TELEGRAM_API_URL", telegram.url)
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", telegram.token)
    monkeypatch.setenv("SPAMBADGE_PICTURES", "off")
    assert "not running" in shell.error("health")
    with Host(telegram, tmp_path) as host:
        host.start()
        heard = "The bot is running. It last heard from Telegram just now."
        assert heard in shell.ok("health")
        assert heard in shell.ok("doctor")
        host.kill()
    assert "note     The bot is not running. It last heard" in shell.ok("doctor")
    telegram.group("Choir").add_bot()
    result = shell.run("doctor")
    assert result.exit_code == 1
    assert "PROBLEM  The bot is not running" in result.stdout


def test_an_outage_of_sends_is_not_over_because_polls_work(telegram, bot, group, spammer, caplog):
    caplog.set_level(logging.INFO, "bot")
    telegram.fail("sendMessage", 502, times=None)
    with bot.unattended():
        scam = group.say(spammer, SCAM)
        telegram.wait_for(lambda: telegram.advance(1) or len(telegram.errors) > 2)
        group.say(spammer, "Hello")
        telegram.wait_for(lambda: not telegram.unconfirmed)
    assert "is over" not in caplog.text
    telegram.heal()
    bot.wait(MINUTE)
    assert (len(scam.replies), caplog.text.count("is over")) == (1, 1)
