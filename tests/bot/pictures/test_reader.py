"""The process that reads pictures."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from bot.base.clock import Clock
from bot.pictures import reader as module
from bot.pictures.reader import PictureReader
from bot.pictures.scan import Unreadable
from tests.pictures import encoded, qr_code, scene

CODE = qr_code("honey")
# It limits its own memory, and so that of the reader that it starts.
UNDER_A_CAP = """
import asyncio, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (700 * 2**20,) * 2)
from bot.base.clock import Clock
from bot.pictures.reader import PictureReader, Unreadable
async def main():
    reader = PictureReader(Clock())
    for name in sys.argv[1:]:
        try:
            print("read", (await reader.read(pathlib.Path(name).read_bytes())).text)
        except Unreadable as error:
            print(error)
    await reader.stop()
asyncio.run(main())
"""


def with_reader(story):
    async def run():
        reader = PictureReader(Clock())
        idling = asyncio.create_task(reader.stop_when_idle())
        try:
            await story(reader)
        finally:
            idling.cancel()
            await asyncio.wait([idling])

    asyncio.run(run())


def test_it_runs_at_low_priority_without_the_token_and_ends_when_idle(monkeypatch):
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "123:secret")
    monkeypatch.setattr(module, "IDLE_TIME", 0.3)

    async def story(reader):
        assert (await reader.read(CODE)).text == "honey"
        process = reader._process
        assert os.getpriority(os.PRIO_PROCESS, process.pid) > os.getpriority(os.PRIO_PROCESS, 0)
        assert b"secret" not in subprocess.check_output(["cat", f"/proc/{process.pid}/environ"])
        await asyncio.wait_for(process.wait(), 30)
        assert (await reader.read(CODE)).text == "honey"

    with_reader(story)


def test_a_crash_or_a_hang_costs_one_picture(monkeypatch):
    async def story(reader):
        await reader.read(CODE)
        reader._process.send_signal(signal.SIGSTOP)
        reading = asyncio.create_task(reader.read(CODE))
        await asyncio.sleep(0.05)
        reader._process.kill()
        with pytest.raises(Unreadable, match="crashed"):
            await reading
        await reader.read(CODE)
        reader._process.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch, pytest.raises(Unreadable, match="took over"):
            patch.setattr(module, "READING_TIME", 0.1)
            await reader.read(CODE)
        assert (await reader.read(CODE)).text == "honey"

    with_reader(story)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_the_largest_pictures_are_read_and_bombs_refused_under_a_memory_cap(tmp_path):
    pictures = {
        "bomb.png": encoded(Image.new("1", (20_000, 20_000)), "PNG"),
        "large.png": encoded(Image.new("RGBA", (4000, 4000), "red"), "PNG", compress_level=1),
        "camera.jpg": encoded(scene(1).resize((8000, 6000), Image.Resampling.NEAREST)),
        "code.png": CODE,
    }
    for name, data in pictures.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", UNDER_A_CAP, *pictures]
    output = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert output == ["it has more than 16 million pixels", "read ", "read ", "read honey"]
