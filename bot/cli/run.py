"""`spambadge run`."""

import asyncio
import contextlib
import logging
import os
import signal
import sqlite3
import sys
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Timer

import click
from filelock import Timeout
from telegram.error import Conflict, EndPointNotFound, InvalidToken, TelegramError

from bot.app import App, serve
from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.base.logs import configure_logging, redact
from bot.base.pulse import run_lock
from bot.settings import TOKEN_VARIABLE, Settings, load_settings, parse_token, save_token
from bot.transport.api import invite_link
from bot.transport.proxy import find_proxy
from model import DatabaseError

_DEADLINE = 4  # seconds after a signal, which is longer than the 3 that calls get to finish
_LOCK_WAIT = 0.5  # seconds, as `doctor` and `health` hold the lock for a moment to test it
_GET_A_TOKEN = "send /newbot to @BotFather in Telegram (https://t.me/BotFather)"


@click.command()
def run() -> None:
    """Run the bot until Ctrl-C or SIGTERM.

    On a terminal, it asks for the token the first time and saves it to .env.

    \b
    Example:
      spambadge run
    """
    settings = load_settings()
    settings = replace(settings, proxy=find_proxy(settings.api_url))
    asked = not settings.token
    if asked:
        settings = replace(settings, token=_ask_for_token())
    configure_logging(settings.token)
    if not settings.db.parent.is_dir():
        raise UserError(
            f"There is no folder {settings.db.parent}: create it, or change SPAMBADGE_DB."
        )
    try:
        with run_lock(settings.db, _LOCK_WAIT):
            _run_until_signal(serve(settings, Clock(), partial(_announce, settings, save=asked)))
    except Exception as error:
        raise _explained(error, settings) from None


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        raise UserError(f"No token: {_GET_A_TOKEN}, then set {TOKEN_VARIABLE} in .env.")
    click.echo(f"spambadge needs a bot's token. To get one, {_GET_A_TOKEN}.", err=True)
    while True:
        typed = click.prompt("Paste the token (it stays hidden)", hide_input=True, err=True)
        with contextlib.suppress(ValueError):
            return parse_token(typed.strip())
        click.echo("That is not a token. One looks like 123456:ABC-def.", err=True)


def _announce(settings: Settings, app: App, *, save: bool) -> None:
    if save:  # only now that Telegram has accepted it
        save_token(settings.token)
        click.echo("The token is saved in .env.", err=True)
    click.echo(f"@{app.me.username} is running. Add it to a group with this link:")
    click.echo(invite_link(app.me.username or ""))


def _run_until_signal(serving: Coroutine[object, object, None]) -> None:
    """The bot runs in a thread, because no signal handler runs while SQLite waits for a lock."""
    loop = asyncio.new_event_loop()
    task, deadline = loop.create_task(serving), Timer(_DEADLINE, _exit_now)
    deadline.daemon = True

    def stop(*_: object) -> None:
        if not deadline.is_alive():
            deadline.start()
            loop.call_soon_threadsafe(task.cancel)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    with ThreadPoolExecutor() as threads, contextlib.suppress(asyncio.CancelledError):
        threads.submit(loop.run_until_complete, task).result()


def _exit_now() -> None:
    logging.warning("Stopped without waiting any longer. The next start goes on from here.")
    os._exit(0)


def _explained(error: Exception, settings: Settings) -> Exception:
    """The error as one line that says what to do, if it is one that an operator can put right."""
    match error:
        case ExceptionGroup():
            return _explained(error.exceptions[0], settings)
        case InvalidToken() | EndPointNotFound():
            advice = f"get the current one from @BotFather (/mybots) and set {TOKEN_VARIABLE}"
            if settings.api_url != Settings.api_url:
                advice += ", or check TELEGRAM_API_URL"
            return UserError(f"The server at {settings.server} rejected the token: {advice}.")
        case Conflict():
            advice = "stop it, then start again"
            return UserError(f"Another program is using this bot's token: {advice}.")
        case UserError() | TelegramError():  # either may quote the server
            return UserError(redact(str(error), settings.token))
        case Timeout():
            return UserError(f"Another spambadge is running on {settings.db}: stop it first.")
        case sqlite3.DatabaseError():
            advice = "check the disk's free space, then run `spambadge doctor`"
            return UserError(f"Cannot use {settings.db} ({error}): {advice}.")
        case DatabaseError() if error.__cause__:
            return UserError(f"{error} Check SPAMBADGE_DB, then run `spambadge doctor`.")
        case _:
            return error
