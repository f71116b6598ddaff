"""export, report, backup and forget."""

import shutil
import time
from pathlib import Path

import pytest

from bot.base.clock import day_of
from bot.store import Store
from bot.store.report import gather
from bot.store.stats import Stats
from bot.views.language import language, without_markup
from bot.views.report import describe
from model import SHARED, Content
from tests.bot.cli.conftest import GROUP, SCAM, TALK


@pytest.fixture
def taught(store):
    store.filter.learn(GROUP, SCAM, spam=False, at=1_700_000_000)
    store.filter.learn(GROUP, SCAM, spam=True, at=1_700_000_100.25)
    store.filter.learn(GROUP, Content("", ("picture",), ("kind:photo",)), spam=True, at=5.5)
    store.filter.learn(-5, SCAM, spam=False, at=1_700_000_200)
    store.filter.learn(SHARED, ' Привет\u2028"всем"\x9b\n', spam=False, at=1_700_000_300)
    return store


def labels_in(path):
    with Store(path) as store:
        return {(one.chat_id, one.content, one.spam, one.at) for one in store.filter.labels()}


def test_an_export_restores_each_label_to_its_group(shell, taught, monkeypatch):
    Path("labels.jsonl").write_bytes(shell.run("export").stdout_bytes)
    monkeypatch.setenv("SPAMBADGE_DB", "new.db")
    shell.ok("import", "labels.jsonl")
    assert labels_in("new.db") == labels_in("spambadge.db")
    assert len(labels_in("new.db")) == 4


def test_a_restored_label_on_a_members_copied_text_condemns_no_repeat(shell, store, monkeypatch):
    store.filter.observe(GROUP, TALK)
    store.filter.learn(GROUP, TALK, spam=True)
    exported = shell.ok("export")
    monkeypatch.setenv("SPAMBADGE_DB", "new.db")
    shell.ok("import", "-", stdin=exported)
    verdict = shell.json("check", TALK, "--chat", GROUP)
    assert (verdict["is_spam"], verdict["repeat"]) == (False, False)
    assert shell.ok("export") == exported


def test_one_groups_export_can_teach_any_other(shell, taught):
    shell.ok("import", "-", "--chat", -9, stdin=shell.ok("export", "--chat", GROUP))
    assert shell.labels("--chat", -9) == [("", "spam"), (SCAM, "spam")]


def test_report_lists_the_groups_and_repeats_the_bots_figures(shell, taught):
    now = time.time()
    taught.stats.add(GROUP, day_of(now), Stats(1200, 9, 6, 1, 2))
    taught.groups.note_seen(GROUP, now)
    rows = [line.split() for line in shell.ok("report").splitlines()[1:]]
    assert rows[0] == [str(GROUP), "1,200", "9", "6", "1", "2", "2", "0", "Allotments"]
    assert [row[0] for row in rows[1:]] == ["-5", "0"]
    as_in_telegram = without_markup(describe(gather(taught, GROUP, now), language("en")))
    assert as_in_telegram in shell.ok("report", "--chat", GROUP)
    assert shell.json("report", "--chat", GROUP)["undecided"] == 2


def test_a_backup_made_during_a_write_restores_what_was_committed(shell, taught, monkeypatch):
    before = shell.ok("export"), shell.json("check", "zorblax pays", "--chat", GROUP)
    with taught.transaction():
        taught.filter.learn(GROUP, TALK, spam=True)
        shell.ok("backup", "copy.db")
    assert Path("copy.db").stat().st_mode & 0o777 == 0o600
    monkeypatch.setenv("SPAMBADGE_DB", shutil.copy("copy.db", "restored.db"))
    assert (shell.ok("export"), shell.json("check", "zorblax pays", "--chat", GROUP)) == before


def test_a_backup_replaces_a_file_only_when_told_to(shell, taught):
    Path("copy.db").write_text("precious")
    assert "--force" in shell.error("backup", "copy.db")
    assert Path("copy.db").read_text() == "precious"
    shell.ok("backup", "copy.db", "--force")
    assert labels_in("copy.db") == labels_in("spambadge.db")


@pytest.mark.parametrize(
    ("target", "cause"),
    [("./spambadge.db", "itself"), ("spambadge.db-wal", "itself"), ("nowhere/a.db", "no folder")],
)
def test_a_backup_refuses_a_bad_target(shell, taught, target, cause):
    assert cause in shell.error("backup", target, "--force")


def test_a_failed_backup_keeps_the_earlier_one(shell):
    Path("spambadge.db").write_text("not a database, though long enough to have a header")
    Path("copy.db").write_text("precious")
    assert "not a database" in shell.error("backup", "copy.db", "--force")
    assert sorted(path.name for path in Path().iterdir()) == ["copy.db", "spambadge.db"]
    assert Path("copy.db").read_text() == "precious"


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_forget_needs_a_yes(shell, taught, answer):
    assert shell.run("forget", "--chat", GROUP, stdin=answer).exit_code == 1
    assert taught.filter.tally(GROUP).spam == 2


def test_forget_erases_one_group_from_the_files(shell, taught):
    taught.filter.learn(GROUP, TALK, spam=False)
    shell.ok("forget", "--chat", GROUP, stdin="y\n")
    assert (taught.filter.chats(), taught.groups.all()) == ([-5, SHARED], [])
    assert not any(TALK.encode() in path.read_bytes() for path in Path().glob("spambadge.db*"))
