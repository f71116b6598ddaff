"""Has pictures read in another process, so that no picture can slow, bloat or crash this one."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress

from bot.base.clock import MINUTE, Clock
from bot.pictures.scan import ReaderFailed, Scan, Unreadable, check_size

READING_TIME = 30  # seconds: many times what a picture takes on a small, busy server
IDLE_TIME = 8 * MINUTE  # then the process ends, and gives its memory back

_COMMAND = sys.executable, "-P", "-m", "bot.pictures.worker"
_ONE_CORE = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
# It opens strangers' files, so it is given none of the bot's settings, such as the token.
_PASSED_ON = ("PATH", "PYTHON", "LD_", "DYLD_", "TESSDATA_", "SYSTEMROOT", "HOME")
_LONGEST_ANSWER = 2**20


class PictureReader:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._turn, self._in_use = clock, asyncio.Lock(), asyncio.Event()
        self._process: Process | None = None

    async def read(self, data: bytes) -> Scan:
        """Raises `Unreadable`, whatever goes wrong. The next picture then starts afresh."""
        check_size(len(data))
        async with self._turn:
            self._in_use.set()
            try:
                async with asyncio.timeout(READING_TIME):
                    answer = json.loads(await self._ask(data))
            except TimeoutError:
                await self.stop()
                raise Unreadable(f"reading it took over {READING_TIME} seconds") from None
            except (OSError, ValueError):
                await self.stop()
                raise ReaderFailed("the reader crashed, perhaps for lack of memory") from None
        if "error" in answer:
            raise Unreadable(answer["error"])
        return Scan(answer["text"], bytes.fromhex(answer["hashes"]), answer["side"])

    async def stop_when_idle(self) -> None:
        try:
            while await self._in_use.wait():
                self._in_use.clear()
                await self._clock.wait(IDLE_TIME, unless=self._in_use)
                async with self._turn:
                    if not self._in_use.is_set():
                        await self.stop()
        finally:
            await self.stop()

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")  # this also closes its pipes

    async def _ask(self, data: bytes) -> bytes:
        if not self._process or self._process.returncode is not None:
            env = {name: value for name, value in os.environ.items() if name.startswith(_PASSED_ON)}
            self._process = await asyncio.create_subprocess_exec(
                *_COMMAND,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                env=env | _ONE_CORE,
                limit=_LONGEST_ANSWER,
            )
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        stdin.write(b"%d\n%b" % (len(data), data))
        await stdin.drain()
        return await stdout.readline()


def read_once(data: bytes) -> Scan:
    """Read a single picture, for a command that runs no event loop."""

    async def read() -> Scan:
        reader = PictureReader(Clock())
        try:
            return await reader.read(data)
        finally:
            await reader.stop()

    return asyncio.run(read())
