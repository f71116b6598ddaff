"""Runs the real bot against the fake Telegram, in a thread or as a process."""

import asyncio
import contextlib
import os
import sqlite3
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

from bot.app import serve
from bot.clock import Clock
from bot.settings import VARIABLES, Settings
from bot.store import Store

SOON = 3  # seconds: calls delayed by less are part of the bot's answer


class TelegramClock(Clock):
    """The fake's time, which tests move on."""

    def __init__(self, telegram):
        self.now = telegram.now
        self.sleepers = {}

    async def wait(self, seconds, unless=None):
        task, until = asyncio.current_task(), self.now() + seconds
        self.sleepers[task] = (until, unless)
        try:
            while not self.is_over(until, unless):
                await super().wait(0.002, unless)
        finally:
            del self.sleepers[task]

    def is_over(self, until, unless):
        return self.now() >= until or (unless is not None and unless.is_set())

    def asleep_until(self, name):
        """When the task that runs this coroutine wakes, or None if it is awake."""
        for task, (until, unless) in self.sleepers.items():
            if task.get_coro().__qualname__ == name and not self.is_over(until, unless):
                return until
        return None


class RunningBot:
    """The bot in a thread. After each thing that a person does, the test waits for its answer."""

    def __init__(self, telegram, db):
        self.telegram = telegram
        self.settings = Settings(token=telegram.token, api_url=telegram.url, db=db)
        self._thread = None

    def start(self, **settings):
        self.settings = replace(self.settings, **settings)
        self._clock, self._loop = TelegramClock(self.telegram), asyncio.new_event_loop()
        ready = threading.Event()
        self._task = self._loop.create_task(
            serve(self.settings, self._clock, lambda _: ready.set())
        )
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        self.telegram.wait_for(lambda: ready.is_set() or self._check())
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
        courier_wakes = self._clock.asleep_until("Courier.run")
        running = {task.get_coro().__qualname__ for task in asyncio.all_tasks()}
        if not courier_wakes or not self._clock.asleep_until("Janitor.run"):
            return False
        if self.telegram.unconfirmed or running & {"Courier._deliver", "publish_menus"}:
            return False
        with contextlib.closing(sqlite3.connect(self.settings.db)) as db:
            if db.execute("SELECT 1 FROM inbox").fetchone():
                return False
            soon = self.telegram.now() + SOON
            if not db.execute("SELECT 1 FROM outbox WHERE due_at < ?", [soon]).fetchone():
                return True
        self.telegram.advance(max(0, courier_wakes - self.telegram.now()))
        return False


def spambadge_process(telegram, folder, **variables):
    """Start the installed `spambadge run` in a folder. Its output goes to `log` there."""
    program = os.environ.get("SPAMBADGE_UNDER_TEST")
    program = program or Path(sys.executable).with_name("spambadge")
    env = {name: value for name, value in os.environ.items() if name not in VARIABLES}
    env |= {"TELEGRAM_BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url, **variables}
    with (folder / "log").open("a") as log:
        return subprocess.Popen(
            [program, "run"], cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
