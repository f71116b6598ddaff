"""A backup is restored, or a group is moved to another host."""

import os
import sqlite3
from contextlib import closing

import pytest

from bot.base.clock import MINUTE, Clock
from bot.base.pulse import run_lock
from bot.store import Store
from bot.store.transfer import LEFT_BEHIND, NUMBERS
from bot.transport.outbox import Outbox
from tests.samples import OTHER_SCAM, PITCH, PITCH_REWORDED, SCAM, TALK

from .helpers import figures, is_regular, labels, last, review, scores, settings


def test_a_restore_brings_the_old_state_back_and_keeps_the_new(shell, bot, group, owner, stranger):
    group.say(owner, "/spam", reply_to=stranger(PITCH))
    shell.ok("backup", "monday.db")
    group.say(owner, "/spam", reply_to=stranger(SCAM))
    bot.stop()
    kept = shell.ok("restore", "monday.db").split("kept as ")[1].splitlines()[0].rstrip(".")
    assert labels(bot, group) == [(PITCH, True)]
    assert bot.settings.db.stat().st_mode & 0o777 == 0o600
    shell.ok("restore", kept)
    assert len(labels(bot, group)) == 2


def test_a_badge_from_after_the_backup_removes_itself_and_decides_nothing(
    shell, bot, group, owner, stranger
):
    shell.ok("backup", "monday.db")
    (old_badge,) = stranger(SCAM).replies
    bot.stop()
    shell.ok("restore", "monday.db")
    bot.telegram.advance(2)
    bot.start()
    new = stranger(OTHER_SCAM)
    assert "no longer" in owner.tap(old_badge, "Spam and ban").answer
    assert (old_badge.deleted, new.deleted, len(new.replies)) == (True, False, 1)
    assert labels(bot, group) == []


def test_a_bad_backup_or_a_running_bot_changes_nothing(shell, bot, group, tmp_path):
    shell.ok("backup", "monday.db")
    bot.stop()
    before = bot.settings.db.read_bytes()
    with run_lock(bot.settings.db):
        assert "stop it first" in shell.error("restore", "monday.db")
    (tmp_path / "cut.db").write_bytes(before[: len(before) // 2])
    (tmp_path / "empty.db").touch()
    with closing(sqlite3.connect("monday.db")) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('bot', 'later')")
    for name, cause in [
        ("cut.db", "malformed"),
        ("empty.db", "not spambadge's"),
        ("monday.db", "newer"),
    ]:
        assert cause in shell.error("restore", name)
    assert "itself" in shell.error("restore", "spambadge.db")
    assert bot.settings.db.read_bytes() == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_root_leaves_the_files_to_the_bots_account(shell, bot, tmp_path):
    shell.ok("backup", "monday.db")
    bot.stop()
    os.chown(bot.settings.db, 4321, 4321)
    shell.ok("restore", "monday.db")
    assert {path.stat().st_uid for path in tmp_path.glob("spambadge.db*")} == {4321}


def test_a_group_moves_whole_and_beside_the_new_hosts_own(
    shell, telegram, bot, group, owner, regular, stranger, tmp_path, monkeypatch
):
    untaught = scores(bot, group)
    spam, copy = stranger(PITCH), stranger(PITCH_REWORDED)
    group.say(owner, "/spam", reply_to=spam)
    settings(owner, "When very sure", "delete and mute", "Switch on")
    before = scores(bot, group), figures(bot, group)
    shell.ok("backup", "--chat", group.id, "group.db")

    bot.wait(5 * MINUTE)
    bot.restart(db=tmp_path / "new.db")
    other = telegram.group("Choir")
    other.add_bot()
    other.say(other.owner, "/spam", reply_to=other.say(telegram.user("Sam"), TALK[0]))
    bot.stop()
    monkeypatch.setenv("SPAMBADGE_DB", "new.db")
    shell.ok("restore", "group.db")
    telegram.advance(MINUTE)
    bot.start()

    assert (scores(bot, group), figures(bot, group)) == before
    assert is_regular(bot, group, regular)
    assert labels(bot, other) == [(TALK[0], True)]
    assert "When very sure: delete and mute" in settings(owner).buttons
    assert PITCH_REWORDED in review(owner).text
    group.say(owner, "/undo")
    assert "Taken back" in last(group).text
    assert "Nothing is waiting" in review(owner).text
    assert scores(bot, group) == untaught
    assert not copy.deleted


def test_one_groups_backup_holds_nothing_of_the_others(shell, telegram, bot, group, tmp_path):
    other = telegram.group("Choir")
    other.add_bot()
    other.say(other.owner, "/spam", reply_to=other.say(telegram.user("Sam"), PITCH))
    shell.ok("backup", "--chat", group.id, "group.db")
    data = (tmp_path / "group.db").read_bytes()
    assert [word in data for word in (b"Allotments", b"Choir", b"Zorbek")] == [True, False, False]


def test_a_moved_groups_import_can_be_taken_back(shell, monkeypatch):
    shell.ok("import", "-", "--label", "spam", "--chat", -5, stdin=PITCH)
    shell.ok("backup", "--chat", -5, "group.db")
    monkeypatch.setenv("SPAMBADGE_DB", "new.db")
    shell.ok("import", "-", "--label", "ham", stdin=TALK[0])
    shell.ok("restore", "group.db")
    (moved,) = [row for row in shell.json("imports") if row["chat_id"] == -5]
    shell.ok("imports", "--undo", moved["import_id"])
    assert shell.labels() == [(TALK[0], "ham")]


def test_a_groups_backup_that_became_a_database_is_restored_whole(shell, monkeypatch):
    shell.ok("import", "-", "--label", "spam", "--chat", -5, stdin=PITCH)
    shell.ok("backup", "--chat", -5, "group.db")
    monkeypatch.setenv("SPAMBADGE_DB", "group.db")
    shell.ok("import", "-", "--label", "ham", "--chat", -6, stdin=TALK[0])
    shell.ok("backup", "all.db")
    for name in ("all.db", "group.db"):
        monkeypatch.setenv("SPAMBADGE_DB", f"new-{name}")
        shell.ok("restore", name)
        assert len(shell.labels()) == 2


def test_a_restore_repeats_no_ban_and_a_groups_breaks_no_team(shell, bot, group, spammer):
    with bot.store() as store:
        store.groups.add(-7, "Admins", supergroup=True, language="en", team_id=-7)
        store.groups.update(group.id, team_id=-7)
        bot.stop()
        Outbox(store.db, Clock()).act(group.id, "banChatMember", user_id=spammer.id)
    shell.ok("backup", "monday.db")
    shell.ok("restore", "monday.db")
    shell.ok("restore", "monday.db", "--chat", -7)
    bot.start()
    assert group.banned == set()
    with bot.store() as store:
        assert [each.team_id for each in store.groups.all()] == [-7, -7]


def test_a_move_renumbers_every_table_that_numbers_its_rows():
    with Store(":memory:") as store:
        numbered = {table.name for table in store.db.tables if "AUTOINCREMENT" in table.schema}
    assert numbered - LEFT_BEHIND == NUMBERS.keys()
