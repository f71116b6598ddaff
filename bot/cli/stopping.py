"""Stops the bot within five seconds of Ctrl-C or SIGTERM, whatever it is waiting for."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import threading
import time

log = logging.getLogger(__name__)

_DEADLINE = 4  # seconds, which is longer than the 3 that calls to Telegram get to finish


def cancel_on_signal(task: asyncio.Task[None]) -> None:
    """Cancel the task at the first signal, and end the process if it outlives the deadline.

    No Python signal handler, not even asyncio's, runs while SQLite waits for a lock. But Python
    writes each signal to the wakeup socket at once, so a thread waits for it there.
    """
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)
    threading.Thread(target=_stop, args=(reader, task), daemon=True).start()


def _stop(signals: socket.socket, task: asyncio.Task[None]) -> None:
    signals.recv(1)
    with contextlib.suppress(RuntimeError):  # The loop may have closed already.
        task.get_loop().call_soon_threadsafe(task.cancel)
    time.sleep(_DEADLINE)
    log.warning("Stopped without waiting any longer; unfinished work resumes at the next start")
    os._exit(0)  # A normal exit would wait for SQLite, or for a DNS look-up that hangs.
