"""`spambadge health`: whether the bot runs and hears from Telegram."""

import time
from pathlib import Path

import click

from bot.base.errors import UserError
from bot.base.pulse import LONGEST_SILENCE, is_running, last_heard
from bot.cli.terminal import say
from bot.settings import load_settings
from bot.views.language import language


@click.command()
def health() -> None:
    """Say whether the bot runs and hears from Telegram.

    It exits with 1 if not. It is quick, and needs neither the token nor a port.

    \b
    Example:
      spambadge health
    """
    is_well, text = state_of(load_settings().db)
    if not is_well:
        raise UserError(text)
    say(text)


def state_of(db: Path) -> tuple[bool, str]:
    if not db.exists():
        return False, f"The bot is not running on {db.absolute()}, as there is no such file."
    running, heard_at = is_running(db), last_heard(db)
    silence = None if heard_at is None else max(0, time.time() - heard_at)
    state = "The bot is running." if running else "The bot is not running."
    if silence is None:
        return False, f"{state} It has not heard from Telegram yet."
    heard = f"It last heard from Telegram {language('en').ago(silence)}."
    return running and silence < LONGEST_SILENCE, f"{state} {heard}"
