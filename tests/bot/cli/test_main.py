"""What holds for every command."""

import re
from pathlib import Path

import click
import pytest

from bot.cli import COMMANDS, main
from bot.settings import VARIABLES
from tests.bot.cli.conftest import GROUP, write_rows

ROOT = Path(__file__).parents[3]
WITH_CHAT = [["check", "hi"], ["word", "hi"], ["export"], ["report"], ["forget", "--yes"]]
NEED_DATABASE = [["export"], ["report"], ["imports"], ["backup", "copy.db"]]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(shell, name):
    assert re.search(rf"Examples?:\s.*spambadge {name}\b", shell.ok(name, "--help"), re.DOTALL)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_command_and_its_options_are_documented(name):
    page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    command = main.get_command(click.Context(main), name)
    options = [option.opts[0] for option in command.params if isinstance(option, click.Option)]
    assert [word for word in [f"`spambadge {name}", *options] if word not in page] == []


@pytest.mark.parametrize("page", ["docs/hosting.md", ".env.example"])
def test_every_setting_is_documented(page):
    words = re.findall(r"\w+", (ROOT / page).read_text(encoding="utf-8"))
    assert [variable for variable in VARIABLES if variable not in words] == []


@pytest.mark.parametrize("command", WITH_CHAT, ids=" ".join)
@pytest.mark.parametrize("chat", ["-404", "Allotments", "-" + "9" * 30])
def test_a_mistyped_chat_is_an_error(shell, store, command, chat):
    assert chat in shell.error(*command, "--chat", chat)


@pytest.mark.parametrize("command", [*NEED_DATABASE, ["check", "hi"], ["word", "hi"]], ids=" ".join)
def test_a_mistyped_database_is_an_error_and_is_not_created(shell, monkeypatch, command):
    monkeypatch.setenv("SPAMBADGE_DB", "typo.db")
    assert "typo.db" in shell.error(*command)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("command", [*NEED_DATABASE, ["check", "hi"]], ids=" ".join)
def test_a_file_that_is_no_database_gets_one_line(shell, command):
    Path("spambadge.db").write_text("a shopping list, long enough to fill a header")
    result = shell.run(*command)
    assert result.exit_code == 1
    assert re.fullmatch(r"Error: .*not a database.*\n", result.stderr)


def test_control_characters_never_reach_the_terminal(shell, store):
    nasty = "win\x1b]0;title\x07 \x9b31m\r\u202enow\x7f"
    store.groups.update(GROUP, title=nasty)
    good = write_rows("\x1b]a\x07.jsonl", (nasty, "spam"), (f"{nasty} again", "ham"))
    commands = [
        ["import", good, "--chat", GROUP],
        ["import", write_rows("bad.jsonl", ("hi", nasty))],
        ["imports"],
        ["export"],
        ["check", f"{nasty} too", "--chat", GROUP],
        ["check", nasty, "--json"],
        ["word", "a\x1b]\x07"],
        ["report"],
        ["report", "--chat", GROUP],
        ["evaluate", good, "--mistakes"],
        ["forget", "--chat", GROUP],
    ]
    for command in commands:
        output = shell.run(*command, stdin="y\n").output
        assert output and not set(output) & set("\x1b\x07\x9b\r\u202e\x7f"), command
