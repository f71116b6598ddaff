import subprocess
import sys
from pathlib import Path

import pytest

from bot.reading.content import MAX_TEXT
from tests.bot.cli.conftest import GROUP, SCAM, TALK, write_rows

INVESTMENT = (
    "I earned $5000 in a week with bitcoin trading, guaranteed profit! Message me to invest"
)


def test_a_new_install_answers_and_creates_no_file(shell):
    assert shell.ok("check", INVESTMENT).startswith("Spam: ")
    assert shell.ok("check", *TALK.split()).startswith("Not spam: ")
    assert "0.500" in shell.ok("word", "rolex")
    assert list(Path().iterdir()) == []


def test_standard_input_gives_the_same_verdict_and_its_clues_add_up(shell):
    verdict = shell.json("check", stdin=f"{INVESTMENT}\n")
    assert verdict == shell.json("check", INVESTMENT)
    total = verdict["prior"] + sum(clue["weight"] for clue in verdict["clues"])
    assert total == pytest.approx(verdict["score"])


def test_a_chat_brings_its_labels_and_its_threshold(shell, store):
    store.filter.learn(GROUP, TALK, spam=True)
    store.groups.update(GROUP, threshold="highest")
    in_group, elsewhere = shell.json("check", TALK, "--chat", GROUP), shell.json("check", TALK)
    assert (in_group["is_spam"], elsewhere["is_spam"]) == (True, False)
    assert in_group["threshold"] > elsewhere["threshold"]


def test_a_text_longer_than_any_message_is_refused(shell):
    assert "longer than" in shell.error("check", stdin="x" * (MAX_TEXT + 1))


def test_check_loads_no_heavy_library(shell):
    code = (
        "import sys; from bot.cli import main; main(['check', 'hi'], standalone_mode=False);"
        "sys.exit(sorted({'telegram', 'matplotlib', 'rich', 'chardet'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_word_compares_the_shares_of_spam_and_of_ham(shell):
    rows = [(SCAM, "spam"), ("Cheap watches for sale", "spam"), ("Is zorblax a real firm?", "ham")]
    shell.ok("import", write_rows("a.jsonl", *rows))
    assert shell.json("word", "Zorblax")["probability"] == pytest.approx(0.5 / (0.5 + 1))
    assert "in 1 of 2 messages labelled spam" in shell.ok("word", "zorblax")


def test_word_takes_one_word(shell):
    assert "one word" in shell.error("word", "two words")
