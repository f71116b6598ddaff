import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.imports.history import open_history
from bot.store.members import STRANGER
from model import SHARED, SpamFilter
from tests.bot.cli.conftest import GROUP, SCAM, TALK, write_rows

BOTH = [(TALK, "ham"), (SCAM, "spam")]
PROBE = "triple pay from the desk by the shed"


def counts(result):
    return [result[name] for name in ("spam", "ham", "observed", "skipped")]


def many(count):
    rng = random.Random(1)
    words = [*SCAM.split(), *TALK.split()]
    return [(" ".join(rng.choices(words, k=9)), rng.choice(["spam", "ham"])) for _ in range(count)]


def test_without_a_chat_it_teaches_every_group(shell, store):
    file = write_rows("a.jsonl", *BOTH, ("", "spam"), (TALK, "ham"))
    assert counts(shell.json("import", file)) == [1, 1, 0, 2]
    assert store.filter.score(GROUP, SCAM).repeat


def test_with_a_chat_it_teaches_that_group_alone(shell, store):
    output = shell.ok("import", write_rows("a.jsonl", *BOTH), "--chat", GROUP)
    assert f"Allotments ({GROUP}): 1 spam, 1 ham" in output
    assert store.filter.score(GROUP, SCAM).repeat
    assert not store.filter.score(-5, SCAM).repeat


def test_a_group_that_the_bot_has_not_joined_gets_a_warning(shell):
    result = shell.run("import", write_rows("a.jsonl", *BOTH), "--chat", 1234)
    assert "has not joined group 1234" in result.stderr


def test_a_groups_old_id_teaches_its_supergroup(shell, store):
    store.move(GROUP, -1009)
    shell.ok("import", write_rows("a.jsonl", *BOTH), "--chat", GROUP)
    assert store.filter.chats() == [-1009]


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_it_says_when_it_makes_a_new_database(shell, options):
    file = write_rows("a.jsonl", *BOTH)
    first, second = (shell.run("import", file, *options) for _ in range(2))
    assert f"Made a new database, {Path('spambadge.db').resolve()}." in first.stderr
    assert "new database" not in first.stdout + second.stderr


def test_import_and_evaluate_start_without_the_telegram_library():
    code = "import sys, bot.cli.import_files, bot.cli.evaluate; sys.exit('telegram' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_folder_is_refused(shell):
    Path("export").mkdir()
    assert "is a folder" in shell.error("import", "export")


def test_it_says_which_way_it_read_a_yes(shell):
    Path("a.csv").write_text(f"text,non_spam\n{SCAM},0\n{TALK},1\n")
    assert '"non_spam" (yes or 1 is ham)' in shell.run("import", "a.csv").stderr
    assert shell.labels() == BOTH


def test_standard_input(shell):
    assert shell.json("import", "-", "--label", "spam", stdin=f"{SCAM}\n")["spam"] == 1


def test_the_order_of_rows_makes_no_difference(shell, monkeypatch):
    scores = []
    for number, rows in enumerate([many(60), sorted(many(60), key=lambda row: row[1])]):
        monkeypatch.setenv("SPAMBADGE_DB", f"{number}.db")
        shell.ok("import", write_rows("a.jsonl", *rows))
        scores.append(shell.json("check", PROBE)["score"])
    assert scores[0] == scores[1]


def test_of_two_labels_on_one_text_the_last_counts(shell):
    file = write_rows("a.jsonl", (SCAM, "ham"), (SCAM, "spam"), (TALK, "spam"), (TALK, "ham"))
    assert counts(shell.json("import", file)) == [1, 1, 0, 2]
    assert counts(shell.json("import", file)) == [0, 0, 0, 4]
    assert shell.labels() == BOTH


def test_every_row_is_counted_once_and_a_contradiction_is_told_from_a_repeat(shell):
    file = write_rows("a.jsonl", (SCAM, "ham"), *BOTH, (TALK.upper(), "ham"), ("", "spam"))
    result = shell.json("import", file)
    assert counts(result) == [1, 1, 0, 3]
    reasons = {"empty": 1, "repeated": 1, "overruled": 1, "imported": 0, "suspect": 0}
    assert result["skipped_as"] == reasons
    assert "1 that a later row labels the other way" in shell.ok("import", file, "--chat", GROUP)


def test_a_bad_row_in_the_last_file_keeps_nothing(shell):
    files = write_rows("a.jsonl", *BOTH), write_rows("b.jsonl", *many(600), ("Hm", "maybe"))
    assert 'b.jsonl: line 601: "maybe"' in shell.error("import", *files)
    assert not Path("spambadge.db").exists()


def test_importing_again_leaves_an_admins_later_label(shell, store):
    shell.ok("import", write_rows("a.jsonl", *BOTH), "--chat", GROUP)
    store.filter.learn(GROUP, SCAM, spam=False)
    before = shell.ok("export"), shell.json("check", PROBE, "--chat", GROUP)
    assert "Nothing changed" in shell.ok("import", "a.jsonl", "--chat", GROUP)
    assert (shell.ok("export"), shell.json("check", PROBE, "--chat", GROUP)) == before
    assert len(shell.json("imports")) == 1


def test_an_edited_file_adds_only_its_changes(shell):
    shell.ok("import", write_rows("a.jsonl", *BOTH))
    edited = write_rows("a.jsonl", (TALK, "ham"), (SCAM, "ham"), (PROBE, "spam"))
    assert counts(shell.json("import", edited)) == [1, 1, 0, 1]


def test_undo_restores_every_score_and_label(shell, store):
    store.filter.learn(SHARED, SCAM, spam=False)
    before = shell.ok("export"), shell.json("check", PROBE)
    number = shell.json("import", write_rows("a.jsonl", *BOTH, *many(30)))["import"]
    assert "a.jsonl" in shell.ok("imports")
    shell.ok("imports", "--undo", number)
    assert (shell.ok("export"), shell.json("check", PROBE)) == before
    assert f"no import {number}" in shell.error("imports", "--undo", number)
    assert shell.json("import", "a.jsonl")["skipped"] == 0


def test_a_forgotten_group_can_import_its_file_again(shell):
    shell.ok("import", write_rows("a.jsonl", *BOTH), "--chat", GROUP)
    shell.ok("forget", "--chat", GROUP, "--yes")
    assert shell.json("imports") == []
    assert counts(shell.json("import", "a.jsonl", "--chat", GROUP)) == [1, 1, 0, 0]


def test_one_import_at_a_time(shell):
    with open_history(Path("spambadge.db"), print):
        assert "An import" in shell.error("import", write_rows("a.jsonl", *BOTH))


def test_a_failing_write_takes_everything_back(shell, store):
    store.db.execute(
        "CREATE TRIGGER fail BEFORE INSERT ON model_labels WHEN (SELECT count(*) FROM model_labels)"
        " = 900 BEGIN SELECT raise(ABORT, 'disk is full'); END"
    )
    assert "disk is full" in shell.error("import", write_rows("a.jsonl", *many(1000)))
    assert shell.labels() == []


@pytest.fixture
def halfway(store):
    """An import, as a process of its own, that has committed some of its rows."""
    command = [Path(sys.executable).with_name("spambadge"), "import"]
    file = write_rows("big.jsonl", *many(20_000))
    with subprocess.Popen([*command, file], stderr=subprocess.PIPE, text=True) as process:
        while not store.filter.tally(SHARED).spam:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.01)
        yield process
        process.kill()


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_import_keeps_nothing_and_the_bots_label_stays(shell, store, halfway, stop):
    store.filter.learn(GROUP, SCAM, spam=True)
    halfway.send_signal(stop)
    assert halfway.communicate()[1].endswith("Stopped. Nothing was imported.\n")
    assert halfway.returncode == 1
    assert shell.labels() == [(SCAM, "spam")]


def test_a_killed_import_is_taken_back_by_the_next(shell, halfway):
    halfway.kill()
    halfway.wait()
    assert "cut short" in shell.run("import", write_rows("a.jsonl", *BOTH)).stderr
    assert shell.labels() == BOTH
    with closing(sqlite3.connect("spambadge.db")) as db:
        assert db.execute("SELECT count(*) FROM import_rows").fetchone() == (2,)


REGULAR, ONE_DAY, GREETER, SPAMMER = 1, 2, 3, 4
CROPS = ["beans", "leeks", "onions", "carrots", "radishes"]


@pytest.fixture
def history(store):
    """A Telegram Desktop export of the group, whose admins have labelled one scam."""
    store.filter.learn(GROUP, SCAM, spam=True)
    said = [(SPAMMER, 0, SCAM)]
    for day, crop in enumerate(CROPS):
        said.append((REGULAR, day, f"I think the {crop} behind the shed need watering again"))
        said.append((ONE_DAY, 0, f"Does anyone know why my {crop} went yellow after the rain?"))
        said.append((GREETER, day, "Good morning"))
    messages = [
        {"type": "message", "from_id": f"user{sender}", "date_unixtime": day * 86400, "text": text}
        for sender, day, text in said
    ]
    export = {"name": "A", "type": "public_supergroup", "id": 1234567890, "messages": messages}
    Path("result.json").write_text(json.dumps(export))
    return "result.json"


def regulars(store, chat_id=GROUP):
    return [sender for sender in range(1, 5) if store.members.get(chat_id, sender).regular]


def test_an_export_is_observed_without_its_spam_and_regulars_get_standing(shell, store, history):
    assert counts(shell.json("import", history)) == [0, 0, 11, 5]
    assert store.filter.word(GROUP, "leeks").observed_count == 2
    assert store.filter.word(GROUP, "zorblax").observed_count == 0
    assert regulars(store) == [REGULAR]


def test_chat_overrides_an_exports_own_id(shell, store, history):
    shell.ok("import", history, "--chat", -7)
    assert (regulars(store), regulars(store, -7)) == ([], [REGULAR])


def test_an_export_imported_again_gives_no_lost_standing_back(shell, store, history):
    shell.ok("import", history)
    store.members.put(GROUP, REGULAR, STRANGER)
    assert counts(shell.json("import", history)) == [0, 0, 0, 16]
    assert regulars(store) == []


def test_an_old_history_can_be_taken_back_after_the_bots_pruning(shell, store, history):
    shell.ok("import", history)
    store.filter.prune(before=1_000_000_000)
    assert shell.json("imports", "--undo", 1) == {"import": 1, "taught": 11, "undone": 11}
    assert regulars(store) == []
    with SpamFilter("spambadge.db") as spam_filter:
        assert spam_filter.word(GROUP, "leeks").observed_total == 0
