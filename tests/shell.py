"""The command line, run in this process."""

import json

from click.testing import CliRunner

from bot.cli import main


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
