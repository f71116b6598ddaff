"""The one way to wait. A handler leaves a job, and its result comes back later as an event.

A job is a question for Telegram, or slow work. It is stored in the handler's transaction and
deleted in its event's, so a kill loses none. Jobs with the same question share one result.
"""

import asyncio
import json
import logging
import math
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from sqlite_utils import Database
from telegram.error import TelegramError

from bot.base import Json
from bot.base.clock import Clock
from bot.base.errors import skip_or_raise
from bot.transport.api import REFUSED, persist

log = logging.getLogger(__name__)

Worker = Callable[[int], Awaitable[object]]  # does one kind of job, given its subject

_PATIENCE = 1.0  # seconds that a chat's later updates keep their order behind a job
_AT_ONCE = 16  # so that a thousand groups' questions leave connections free for badges


class Question(NamedTuple):
    kind: str  # which worker answers it
    subject: int


class Job(NamedTuple):
    id: int
    question: Question
    chat_id: int  # the chat whose later updates wait behind it
    event: str  # the name of the handler that goes on from here
    data: Json  # what that handler needs
    patient: bool  # if not, it goes on without a result once that is late
    since: float  # the work must start after this steady time, or its result is too old


class Event(NamedTuple):
    job: Job
    result: object  # None if Telegram refused, the work failed, or it is late
    late: bool = False


class Jobs:
    def __init__(self, db: Database, clock: Clock, workers: Mapping[str, Worker]) -> None:
        self._sql, self._clock, self._workers = db.conn.execute, clock, workers
        self._waiting: dict[Question, list[Job]] = defaultdict(list)
        self._results: dict[Question, tuple[float, object]] = {}  # each with when its work started
        self._late: set[Question] = set()
        self._wanted: asyncio.Queue[Question] = asyncio.Queue()
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self.events: deque[Event] = deque()
        self.held_chats: set[int] = set()
        self.added = [  # not started yet: at first, those that the last run left
            Job(job_id, Question(kind, subject), chat_id, event, json.loads(data), patient, 0)
            for job_id, kind, subject, chat_id, event, data, patient in self._sql(
                "SELECT id, kind, subject, chat_id, event, data, patient FROM jobs ORDER BY id"
            )
        ]

    @property
    def busy(self) -> bool:
        return bool(self.added or self._waiting or self.events)

    def add(
        self, question: Question, chat_id: int, event: str, data: Json, patient: bool, since: float
    ) -> None:
        sql = "INSERT INTO jobs (kind, subject, chat_id, event, data, patient) VALUES (?,?,?,?,?,?)"
        job_id = self._sql(sql, (*question, chat_id, event, json.dumps(data), patient)).lastrowid
        self.added.append(Job(job_id or 0, question, chat_id, event, data, patient, since))

    def finish(self, job: Job) -> bool:
        """Delete a job, as its event is handled. False if its group has been erased meanwhile."""
        return bool(self._sql("DELETE FROM jobs WHERE id = ?", (job.id,)).rowcount)

    def start_added(self) -> None:
        """Call this once the handler that added them has succeeded."""
        for job in self.added:
            if event := self._event_for(job):
                self.events.append(event)
                continue
            if job.question not in self._waiting:
                self._wanted.put_nowait(job.question)
            self._waiting[job.question].append(job)
            if job.question not in self._late:
                self.held_chats.add(job.chat_id)
        self.added.clear()

    async def run(self, on_events: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                tasks.create_task(self._serve(await self._wanted.get(), on_events))

    async def _serve(self, question: Question, on_events: Callable[[], None]) -> None:
        def lose_patience() -> None:
            self._late.add(question)
            self._release(question, on_events)

        while self._waiting[question]:
            timer = asyncio.get_running_loop().call_later(_PATIENCE, lose_patience)
            what = f"the {question.kind} job for {question.subject}"
            work = partial(self._work, question, what)
            self._results[question] = await persist(work, f"do {what}", self._clock)
            timer.cancel()
            self._late.discard(question)
            self._release(question, on_events)
        del self._waiting[question]

    async def _work(self, question: Question, what: str) -> tuple[float, object]:
        async with self._turns:
            started_at = self._clock.steady()
            try:
                return started_at, await self._workers[question.kind](question.subject)
            except REFUSED as error:
                log.warning("Telegram refused %s: %s", what, error)
            except TelegramError:
                raise
            except Exception as error:
                skip_or_raise(error, what)
        return started_at, None

    def _event_for(self, job: Job) -> Event | None:
        """The event with which a job can go on now, if there is one."""
        started_at, result = self._results.get(job.question, (-math.inf, None))
        if started_at >= job.since:
            return Event(job, result)
        return (
            Event(job, None, late=True) if job.question in self._late and not job.patient else None
        )

    def _release(self, question: Question, on_events: Callable[[], None]) -> None:
        events = [(job, self._event_for(job)) for job in self._waiting[question]]
        self.events += [event for _, event in events if event]
        self._waiting[question] = [job for job, event in events if not event]
        on_time = (jobs for asked, jobs in self._waiting.items() if asked not in self._late)
        self.held_chats = {job.chat_id for jobs in on_time for job in jobs}
        on_events()
