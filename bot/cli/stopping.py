"""Stops the bot on Ctrl-C or SIGTERM, in time whatever it is waiting for."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import threading
import time

log = logging.getLogger(__name__)

_DEADLINE = 4  # seconds: past the courier's grace, and inside the five that the docs promise


def cancel_on_signal(task: asyncio.Task[None]) -> None:
    """A thread takes the signal: Python's handlers wait for SQLite, and its exit for DNS."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)
    threading.Thread(target=_stop, args=(reader, task), daemon=True).start()


def _stop(signals: socket.socket, task: asyncio.Task[None]) -> None:
    signals.recv(1)
    with contextlib.suppress(RuntimeError):  # the loop has closed already
        task.get_loop().call_soon_threadsafe(task.cancel)
    time.sleep(_DEADLINE)
    log.warning("Stopped without waiting any longer; unfinished work resumes at the next start")
    os._exit(0)
