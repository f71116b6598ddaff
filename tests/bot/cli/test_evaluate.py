"""evaluate and build-starter, which read files and leave the database alone."""

from pathlib import Path

import pytest

from model import build_starter
from tests.bot.cli.conftest import SCAM, TALK, write_rows
from tests.bot.cli.test_check import INVESTMENT

# The starter is wrong about both texts, and a label puts each right for its second appearance.
SURPRISES = [(TALK, "spam"), (TALK, "spam"), (INVESTMENT, "ham"), (INVESTMENT, "ham")]


@pytest.mark.parametrize(
    ("feedback", "expected"),
    [("none", [0, 2, 2, 0]), ("corrections", [1, 1, 1, 0.5]), ("all", [1, 1, 1, 0.5])],
)
def test_each_file_is_replayed_from_the_starter(shell, feedback, expected):
    files = write_rows("a.jsonl", *SURPRISES), write_rows("b.jsonl", *SURPRISES)
    result = shell.json("evaluate", *files, "--feedback", feedback)
    names = ("caught", "missed", "false_badges", "precision")
    assert [[file[name] for name in names] for file in result["files"]] == [expected, expected]
    assert result["total"]["missed"] == 2 * expected[1]
    assert not Path("spambadge.db").exists()


def test_the_mistakes_are_listed_above_the_table(shell):
    lines = shell.ok("evaluate", write_rows("a.jsonl", *SURPRISES), "--mistakes").splitlines()
    assert "missed" in lines[1] and lines[1].endswith(TALK)
    assert "false badge" in lines[2] and lines[2].endswith(INVESTMENT)
    assert lines[-1].split() == ["2", "2", "1", "1", "1", "50.0%", "a.jsonl"]


def test_with_no_badge_there_is_no_precision(shell):
    assert (
        shell.json("evaluate", write_rows("a.jsonl", (TALK, "ham")))["total"]["precision"] is None
    )


def test_the_starter_is_built_from_every_labelled_file_below_a_folder(shell):
    Path("data/more").mkdir(parents=True)
    Path("data/README.md").write_text("Where these came from")
    spam = [f"{SCAM} {word}" for word in ("now", "today", "soon")]
    write_rows("data/a.jsonl", *((text, "spam") for text in spam))
    Path("data/more/b.csv").write_text(f"{TALK},ham")
    shell.ok("build-starter", "data", "--output", "built.bin")
    sources = {"data/a.jsonl": [(text, True) for text in spam], "data/more/b.csv": [(TALK, False)]}
    build_starter(sources, Path("expected.bin"))
    assert Path("built.bin").read_bytes() == Path("expected.bin").read_bytes()


def test_a_folder_with_no_labelled_files_is_an_error(shell):
    assert "no labelled files" in shell.error("build-starter", ".", "--output", "built.bin")
