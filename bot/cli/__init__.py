"""The `spambadge` command. Each subcommand has its own module, imported only when it runs."""

import io
import pkgutil
import sqlite3
import sys
from typing import Any

import click

from bot.base.errors import UserError
from bot.cli.terminal import one_line
from model import DatabaseError

COMMANDS = {
    "run": "bot.cli.run:run",
    "doctor": "bot.cli.doctor:doctor",
    "health": "bot.cli.health:health",
    "check": "bot.cli.check:check",
    "word": "bot.cli.word:word",
    "words": "bot.cli.words:words",
    "report": "bot.cli.report:report",
    "import": "bot.cli.import_files:import_files",
    "imports": "bot.cli.imports:imports",
    "export": "bot.cli.export:export",
    "backup": "bot.cli.backup:backup",
    "restore": "bot.cli.restore:restore",
    "forget": "bot.cli.forget:forget",
    "evaluate": "bot.cli.evaluate:evaluate",
    "build-starter": "bot.cli.build_starter:build_starter",
}


class Commands(click.Group):
    """Loads commands on demand, and reports what a user can put right in one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # `spambadge export | head`: click leaves quietly
        except (UserError, DatabaseError, sqlite3.Error, OSError) as error:
            message = str(error)
            if isinstance(error, sqlite3.Error):
                message = f"The database could not be used: {error}."
            elif isinstance(error, OSError) and error.filename:
                message = f"{error.filename}: {error.strerror}."
            raise click.ClickException(one_line(message)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spambadge")
def main() -> None:
    """A Telegram bot that badges spam and learns from a group's admins.

    \b
    Examples:
      spambadge run
      spambadge check 'Earn $500 a day, write to me'
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a message's script
