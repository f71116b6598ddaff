"""Plays a group's history through the bot itself, on a simulated clock and with no network.

The messages and the admin's commands enter the real inbox as Telegram would send them. Only the
connection is missing: the list of admins is made up, no sender has a profile, and the calls owed to
Telegram are dropped.
"""

import asyncio
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from telegram import User

from bot.app import Core
from bot.base import Json
from bot.base.clock import MINUTE, Clock
from bot.imports.formats import FileError, Origin, Row
from bot.pictures.reader import PictureReader
from bot.pictures.scan import Scan, Unreadable, read_file
from bot.reading.message import Message
from bot.settings import Settings
from bot.store import Store
from bot.store.admins import Admin
from bot.store.message import Flag
from bot.transport.admin_lists import ADMINS
from bot.transport.jobs import Background, Worker
from bot.transport.pictures import picture_jobs
from model import Feedback, Outcome

ADMIN_DELAY = 15 * MINUTE  # from a message to its label

_CHAT: Json = {"id": -1, "type": "supergroup", "title": "Replay"}
_BOT = Admin(1, "spambadge", can_delete=True, can_restrict=True)
_ADMIN = Admin(2, "Admin", owner=True, can_delete=True, can_restrict=True)
_ANSWERED_ID = 3  # the member whom replies answer, as files say only that a message is a reply
_FIRST_SENDER_ID = 4


class _SimulatedClock(Clock):
    time = 0.0

    def now(self) -> float:
        return self.time


class _Post(NamedTuple):
    text: str
    spam: bool
    origin: Origin
    picture: Path | None


def replay_history(rows: Iterable[Row], feedback: Feedback) -> Iterator[Outcome]:
    """What became of each message on its arrival, in the order of their times."""
    posts = [
        _Post(row.content.text, bool(row.spam), row.origin, row.picture)
        for row in rows
        if row.origin and (row.content.text or row.picture)
    ]
    with Store(":memory:") as store, asyncio.Runner() as runner:
        group = _Group(store, runner)
        labels: deque[tuple[float, Json, bool]] = deque()  # those on which the admin has yet to act
        for post in sorted(posts, key=lambda post: post.origin.at):
            while labels and labels[0][0] <= post.origin.at:
                at, message, spam = labels.popleft()
                if spam and feedback == "bans":
                    group.ban(at, message["from"])
                else:
                    group.label(at, message, spam)
            message, outcome = group.say(post)
            if feedback == "all" or (feedback != "none" and (post.spam or outcome.badged)):
                labels.append((post.origin.at + ADMIN_DELAY, message, post.spam))
            yield outcome


class _Group:
    """One group with the default settings, except that the bot deletes what it is very sure of.

    That changes no verdict, and shows what automatic removal would take.
    """

    def __init__(self, store: Store, runner: asyncio.Runner) -> None:
        self._store, self._runner, self._clock = store, runner, _SimulatedClock()
        self._ids, self._sender_ids = count(1), dict[str, int]()
        self._files: dict[str, Path] = {}  # the pictures, by the ids that they were posted with
        store.groups.add(_CHAT["id"], "Replay", supergroup=True, language="en", when_sure="delete")
        store.admins.put(_CHAT["id"], _BOT, _ADMIN)
        me = User(_BOT.id, _BOT.name, is_bot=True, username=_BOT.name)
        self._reader, self._reading = PictureReader(self._clock), 0
        self._unreadable: FileError | None = None
        workers: dict[str, Worker | Background] = {ADMINS: self._list_admins}
        workers |= picture_jobs(self._scan)
        self._core = core = Core(me, store, Settings(profiles=False), self._clock, workers)
        loops = core.inbox.run(), core.jobs.run(core.inbox.resume), self._reader.stop_when_idle()
        self._loops = [runner.get_loop().create_task(loop) for loop in loops]

    def say(self, post: _Post) -> tuple[Json, Outcome]:
        (sender, at, is_reply, name), known = post.origin, self._sender_ids
        sender_id = known.setdefault(sender, _FIRST_SENDER_ID + len(known))
        answered = self._message(at, _ANSWERED_ID, "", "") if is_reply else None
        message = self._message(at, sender_id, name, post.text, answered)
        if post.picture:
            file = dict.fromkeys(("file_id", "file_unique_id"), post.picture.absolute().as_uri())
            message["caption"] = message.pop("text")
            message["photo"] = [file | {"width": 0, "height": 0}]
            self._files[file["file_id"]] = post.picture
        self._send(at, {"message": message})
        text = f"[{post.picture}] {post.text}".strip() if post.picture else post.text
        if not (stored := self._store.messages.find(Message.parse(message))):  # a bare command
            return message, Outcome(text, post.spam, 0.0, badged=False)
        removed = stored.flag is Flag.REMOVED
        return message, Outcome(text, post.spam, stored.probability, stored.badged, removed)

    def label(self, at: float, message: Json, spam: bool) -> None:
        command = "/spam" if spam else "/ham"
        self._send(at, {"message": self._message(at, _ADMIN.id, _ADMIN.name, command, message)})

    def ban(self, at: float, user: Json) -> None:
        """Their later messages are played all the same, so each ban finds them a member."""
        by = {"id": _ADMIN.id, "is_bot": False, "first_name": _ADMIN.name}
        old, new = {"status": "member", "user": user}, {"status": "kicked", "user": user}
        change = {"old_chat_member": old, "new_chat_member": new | {"until_date": 0}}
        self._send(at, {"chat_member": {"chat": _CHAT, "from": by, "date": int(at), **change}})

    def _message(
        self, at: float, sender_id: int, name: str, text: str, reply_to: Json | None = None
    ) -> Json:
        sender = {"id": sender_id, "is_bot": False, "first_name": name}
        message = {"message_id": next(self._ids), "date": int(at), "chat": _CHAT, "from": sender}
        return message | {"text": text} | ({"reply_to_message": reply_to} if reply_to else {})

    def _send(self, at: float, update: Json) -> None:
        """Move on to that time, do the maintenance that falls due, and handle the update."""
        self._clock.time = at
        for _ in self._core.maintenance.steps():
            pass
        self._core.inbox.accept([{"update_id": next(self._ids), **update}])
        self._runner.get_loop().run_until_complete(self._until_idle())
        self._core.outbox.abandon(_CHAT["id"])
        if self._unreadable:
            raise self._unreadable

    async def _until_idle(self) -> None:
        while self._core.inbox.busy or self._core.jobs.busy:
            for loop in self._loops:
                if loop.done():  # only a failure ends one
                    loop.result()
            await asyncio.sleep(0.005 if self._reading else 0)  # leave the core to the reader

    async def _scan(self, unique_id: str) -> Scan | None:
        self._reading += 1
        try:
            return await self._reader.read(read_file(self._files[unique_id]))
        except Unreadable as error:
            self._unreadable = FileError(f"{self._files[unique_id]} cannot be read: {error}.")
            return None
        finally:
            self._reading -= 1

    async def _list_admins(self, _chat_id: int) -> list[Admin]:
        return [_BOT, _ADMIN]
