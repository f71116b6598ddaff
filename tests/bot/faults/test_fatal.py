"""What the bot cannot outlast: it says why and exits, having confirmed only what it stored."""

import resource
import sqlite3
import sys

import pytest
from telegram.error import Conflict

from bot.store import Store
from bot.store.report import gather
from bot.transport.api import FATAL
from tests.harness import Host, webhook_variables
from tests.samples import SCAM, TALK


def test_a_second_process_on_the_same_database_leaves_the_first_alone(telegram, host, tmp_path):
    host.start()
    with Host(telegram, tmp_path / "second") as second:
        (second.folder / "link.db").symlink_to(host.db)
        second.launch(SPAMBADGE_DB="link.db")
        assert "Another spambadge is running" in second.last_words()
    assert len(telegram.calls_to("getMe")) == 1
    host.stop()


def test_a_second_process_on_the_same_token_gives_way(telegram, bot, group, host, spammer):
    bot.wait(120)
    host.launch()
    assert "Another program is using this bot's token" in host.last_words()
    assert group.say(spammer, SCAM).replies


def test_polling_stops_if_it_keeps_being_cut_off(telegram, bot):
    bot.wait(120)
    telegram.webhook.set({"url": webhook_variables()["SPAMBADGE_WEBHOOK_URL"]})
    assert isinstance(bot.failure(), Conflict)


@pytest.mark.parametrize("method", ["sendMessage", "getChatAdministrators"])
def test_a_token_revoked_in_mid_call_stops_the_bot_and_loses_nothing(
    telegram, bot, group, spammer, method
):
    bot.wait(120)
    telegram.fail(method, 401)
    telegram.fail("getMe", 401, times=None)
    with bot.unattended():
        scam = group.say(spammer, SCAM)
    assert isinstance(bot.failure(), FATAL)
    telegram.heal()
    bot.start()
    assert len(scam.replies) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
@pytest.mark.parametrize("by_webhook", [False, True])
def test_a_full_disk(telegram, host, member, by_webhook):
    variables = webhook_variables() if by_webhook else {}
    group = telegram.group("Allotments")
    group.add_bot()
    host.start(**variables)
    telegram.wait_for(lambda: group.bot_messages, 30)
    room = max(file.stat().st_size for file in host.folder.iterdir()) + 150_000
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (room, room))
    for number in range(300):
        group.say(member, f"{TALK[number % 10] * 20} {number}")
    assert "free space" in host.last_words()
    assert telegram.unconfirmed

    host.start(**variables)
    with Store(host.db) as store:
        telegram.wait_for(lambda: not (telegram.unconfirmed or store.db["inbox"].count), 60)
        assert gather(store, group.id, 0).total.checked == 300


def test_a_disk_that_fills_during_a_handler_keeps_the_update(
    bot, group, spammer, monkeypatch, logged
):
    def fill_the_disk(ctx, update):
        ctx.store.db.execute("PRAGMA max_page_count = 1")
        ctx.store.db.execute("UPDATE groups SET title = zeroblob(1000000)")

    with monkeypatch.context() as patch, bot.unattended():
        patch.setattr("bot.app.on_update", fill_the_disk)
        scam = group.say(spammer, SCAM)
        assert bot.failure().sqlite_errorcode == sqlite3.SQLITE_FULL
    bot.start()
    assert len(scam.replies) == 1
    assert not logged("Skipped")


def not_a_database(path):
    path.write_text("Dear diary, " * 1000)


def from_a_newer_release(path):
    with Store(path) as store:
        migration = {"migration_set": "bot", "name": "add_a_table", "applied_at": "2099-01-01"}
        store.db["_sqlite_migrations"].insert(migration)


def damaged_in_the_middle(path):
    with Store(path) as store:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = 'messages'"
        ((page,),) = store.db.execute(sql).fetchall()
        ((size,),) = store.db.execute("PRAGMA page_size").fetchall()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize(
    ("spoil", "advice"), [(not_a_database, "spambadge doctor"), (from_a_newer_release, "upgrade")]
)
def test_an_unusable_database_is_left_as_it_is(telegram, host, spoil, advice):
    spoil(host.db)
    before = host.db.read_bytes()
    host.launch()
    assert advice in host.last_words()
    assert host.db.read_bytes() == before
    assert telegram.calls == []


def test_damage_that_shows_only_under_traffic(telegram, host, spammer):
    damaged_in_the_middle(host.db)
    group = telegram.group("Allotments")
    group.add_bot()
    group.say(spammer, SCAM)
    host.launch()
    assert "spambadge doctor" in host.last_words()
    assert "Skipped" not in host.log
    with Store(host.db) as store:
        assert any("Helen" in row["body"] for row in store.db["inbox"].rows)
