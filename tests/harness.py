"""Runs the real bot against the fake Telegram, in a thread or as a process."""

import asyncio
import contextlib
import math
import os
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

from bot.app import serve
from bot.base.clock import MINUTE, Clock
from bot.settings import VARIABLES, Settings
from bot.store import Store

SOON = 3  # seconds: calls delayed by less are part of the bot's answer


class TelegramClock(Clock):
    """The fake's time, which tests move on."""

    def __init__(self, telegram):
        self.now, self.steady = telegram.now, telegram.steady

    async def wait(self, seconds, unless=None):
        until = self.steady() + seconds
        while self.steady() < until and not (unless and unless.is_set()):
            await super().wait(0.002, unless)


class RunningBot:
    """The bot in a thread. After each thing that a person does, the test waits for its answer."""

    def __init__(self, telegram, db):
        self.telegram = telegram
        self.settings = Settings(token=telegram.token, api_url=telegram.url, db=db)
        self._thread = None

    def start(self, **settings):
        self.settings = replace(self.settings, **settings)
        self._loop, ready = asyncio.new_event_loop(), []
        clock = TelegramClock(self.telegram)
        self._task = self._loop.create_task(serve(self.settings, clock, ready.append))
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        (self._app,) = self.telegram.wait_for(lambda: ready or self._check())
        self.telegram.after_action = self.settle
        self.settle()

    def _run(self):
        self._loop.run_until_complete(asyncio.wait([self._task]))
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())

    def stop(self):
        self.telegram.after_action = None
        if self._thread:
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join()
            self._thread = None
            self._loop.close()
            self._check()

    def restart(self, **settings):
        self.stop()
        self.start(**settings)

    @property
    def has_ended(self):
        return self._task.done()

    def failure(self):
        """Wait for the bot to stop by itself, and return the error that stopped it."""
        self.telegram.after_action = None
        self.telegram.wait_for(self._task.done)
        self._thread.join()
        self._thread = None
        self._loop.close()
        error = self._task.exception()
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        return error

    def _check(self):
        if self._task.done() and not self._task.cancelled():
            self._task.result()

    def wait(self, seconds):
        """Let time pass, and the bot do what falls due."""
        self.telegram.advance(seconds)
        self.settle()

    @contextlib.contextmanager
    def unattended(self):
        """People act without waiting for the bot."""
        self.telegram.after_action = None
        try:
            yield
        finally:
            self.telegram.after_action = self.settle

    def store(self):
        return Store(self.settings.db)

    def settle(self):
        """Wait until the bot has nothing left to do, skipping the pauses between its sends."""
        done = threading.Event()
        self._loop.call_soon_threadsafe(self._watch, done)
        self.telegram.wait_for(lambda: done.is_set() or self._check(), timeout=30)

    def _watch(self, done):
        if self._is_settled():
            done.set()
        else:
            self._loop.call_later(0.002, self._watch, done)

    def _is_settled(self):
        if self.has_ended or self.telegram.unconfirmed or not (pause := self._app.idle_for):
            return False
        # No call is delayed by over a minute: such a one dates from before the clock was set back.
        next_call_in = self._app.core.outbox.due_in()
        if SOON <= next_call_in <= MINUTE or next_call_in == math.inf:
            return True
        self.telegram.advance(pause)
        return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def webhook_variables():
    """The settings for a webhook on loopback, the only place that the fake delivers to."""
    address = f"127.0.0.1:{free_port()}"
    return {"SPAMBADGE_WEBHOOK_URL": f"https://{address}/hook", "SPAMBADGE_WEBHOOK_LISTEN": address}


def spambadge_process(telegram, folder, *, terminal=None, **variables):
    """Start the installed `spambadge run` in a folder. Its output goes to `log` there."""
    program = os.environ.get("SPAMBADGE_UNDER_TEST")
    program = program or Path(sys.executable).with_name("spambadge")
    env = {name: value for name, value in os.environ.items() if name not in VARIABLES}
    env |= {"TELEGRAM_BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url, **variables}
    with (folder / "log").open("a") as log:
        return subprocess.Popen(
            [program, "run"],
            cwd=folder,
            env=env,
            stdin=terminal or subprocess.DEVNULL,
            stdout=terminal or log,
            stderr=terminal or log,
            start_new_session=bool(terminal),  # or it would prompt on the tester's own terminal
        )


class Host(contextlib.AbstractContextManager):
    """An operator's folder, and the `spambadge run` process in it. It runs in real time."""

    def __init__(self, telegram, folder):
        folder.mkdir(exist_ok=True)
        self.telegram, self.folder, self.db = telegram, folder, folder / "spambadge.db"
        self.process = None

    def __exit__(self, *_):
        if self.process:
            self.kill()

    @property
    def log(self):
        """What the latest process has written."""
        return (self.folder / "log").read_text()

    def launch(self, **variables):
        (self.folder / "log").write_text("")
        self.process = spambadge_process(self.telegram, self.folder, **variables)

    def start(self, **variables):
        self.launch(**variables)
        self.wait_to_log("startgroup")

    def wait_to_log(self, text):
        self.telegram.wait_for(lambda: self.process.poll() is not None or text in self.log, 60)
        assert text in self.log, self.log

    def stop(self):
        self.process.terminate()
        assert self.process.wait(timeout=5) == 0, self.log

    def kill(self):
        self.process.kill()
        self.process.wait()

    def last_words(self):
        """Wait for the process to fail, and return the line that says why."""
        assert self.process.wait(timeout=60) == 1, self.log
        assert "Traceback" not in self.log, self.log
        assert self.telegram.token not in self.log
        return self.log.splitlines()[-1]
