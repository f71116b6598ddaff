import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import VARIABLES
from bot.store import Store

GROUP = -1001234567890
SCAM = "Zorblax pays triple overnight, message the zorblax desk"
TALK = "The ladder is back in the shed behind plot nine"


class Shell:
    """Runs commands as an operator would, in an empty folder."""

    def run(self, *arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    def ok(self, *arguments, stdin=None):
        result = self.run(*arguments, stdin=stdin)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def json(self, *arguments, stdin=None):
        return json.loads(self.ok(*arguments, "--json", stdin=stdin))

    def error(self, *arguments, stdin=None):
        """The last line of a failure, which must print no result."""
        result = self.run(*arguments, stdin=stdin)
        assert (result.exit_code != 0, result.stdout) == (True, "")
        return result.stderr.splitlines()[-1]

    def labels(self, *arguments):
        lines = self.ok("export", *arguments).splitlines()
        return sorted((row["text"], row["label"]) for row in map(json.loads, lines))


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    return Shell()


@pytest.fixture
def store(shell):
    """The running bot's view of the database, with one group in it."""
    with Store("spambadge.db") as store:
        with store.transaction():
            store.groups.add(GROUP, "Allotments", supergroup=True, language="en")
        yield store


def write_rows(name, *rows):
    lines = [json.dumps({"text": text, "label": label}) + "\n" for text, label in rows]
    Path(name).write_text("".join(lines))
    return name
