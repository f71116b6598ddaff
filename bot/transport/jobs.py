"""The one way to wait. A handler leaves a job, and its result comes back later as an event.

A job is a question for Telegram, or slow work. It is stored in the handler's transaction and
deleted in its event's, so a kill loses none. Jobs with the same question share one result.
"""

import asyncio
import json
import math
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from sqlite_utils import Database

from bot.base import Json
from bot.base.clock import Clock
from bot.transport.api import give_up, persist

Worker = Callable[[Any], Awaitable[object]]  # does one kind of job, given its subject

_LATE_AFTER = 1.0  # seconds for which a chat's later updates keep their order behind a job
_AT_ONCE = 16  # so that a thousand groups' questions leave connections free for badges
_RESULTS_KEPT = 10_000  # a question whose result has been dropped is simply asked again


class Question(NamedTuple):
    kind: str  # which worker answers it
    subject: Any  # what it is about: a number or a text, such as a chat's or a file's id


class Job(NamedTuple):
    id: int
    question: Question
    chat_id: int  # the chat whose later updates wait behind it
    event: str  # the name of the handler that goes on from here
    data: Json  # what that handler needs
    patient: bool  # whether it waits for a late result, or goes on without one
    since: float  # the work must start after this steady time, or its result is too old


class Event(NamedTuple):
    job: Job
    result: object  # None if Telegram refused, the work failed, or it is late
    late: bool = False


class Jobs:
    def __init__(self, db: Database, clock: Clock, workers: Mapping[str, Worker]) -> None:
        self._sql, self._clock, self._workers = db.conn.execute, clock, workers
        self._waiting: dict[Question, list[Job]] = {}
        self._results: dict[Question, tuple[float, object]] = {}  # each with when its work started
        self._late: set[Question] = set()  # those whose work has outlasted _LATE_AFTER
        self._to_ask: asyncio.Queue[Question] = asyncio.Queue()
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self.events: deque[Event] = deque()
        self.held_chats: set[int] = set()  # those whose updates must wait behind a job
        self.added = [  # the jobs that have not started yet, beginning with the last run's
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
        """Leave a job. Only a handler that the inbox runs may do so, as the inbox starts it."""
        sql = "INSERT INTO jobs (kind, subject, chat_id, event, data, patient) VALUES (?,?,?,?,?,?)"
        job_id = self._sql(sql, (*question, chat_id, event, json.dumps(data), patient)).lastrowid
        self.added.append(Job(job_id or 0, question, chat_id, event, data, patient, since))

    def finish_next(self) -> Event:
        """Take the oldest event, and delete its job. Call it in the event's transaction."""
        self._sql("DELETE FROM jobs WHERE id = ?", (self.events[0].job.id,))
        return self.events.popleft()

    def start_added(self) -> None:
        """Call this once the handler that added them has succeeded."""
        for job in self.added:
            self._answer_or_wait(job)
        self.added.clear()

    async def run(self, on_events: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                tasks.create_task(self._serve(await self._to_ask.get(), on_events))

    async def _serve(self, question: Question, on_events: Callable[[], None]) -> None:
        """Ask until no job waits. One that came during the work needs a newer result."""

        def release(late: bool) -> None:
            if late:
                self._late.add(question)
            else:
                self._late.discard(question)
            jobs, self._waiting[question] = self._waiting[question], []
            for job in jobs:
                self._answer_or_wait(job)
            on_time = (jobs for asked, jobs in self._waiting.items() if asked not in self._late)
            self.held_chats = {job.chat_id for jobs in on_time for job in jobs}
            on_events()

        while self._waiting[question]:
            timer = asyncio.get_running_loop().call_later(_LATE_AFTER, release, True)
            self._results[question] = await self._ask(question)
            timer.cancel()
            release(late=False)
        del self._waiting[question]
        if len(self._results) > _RESULTS_KEPT:
            del self._results[next(iter(self._results))]

    async def _ask(self, question: Question) -> tuple[float, object]:
        """When the last try at the work started, and its result."""
        what, started_at = f"the {question.kind} job for {question.subject}", 0.0

        async def work() -> object:
            nonlocal started_at
            async with self._turns:
                started_at = self._clock.steady()
                return await self._workers[question.kind](question.subject)

        try:
            result = await persist(work, f"do {what}", self._clock)
        except Exception as error:
            give_up(error, what)
            result = None
        return started_at, result

    def _answer_or_wait(self, job: Job) -> None:
        started_at, result = self._results.get(job.question, (-math.inf, None))
        late = job.question in self._late
        if started_at >= job.since:
            self.events.append(Event(job, result))
        elif late and not job.patient:
            self.events.append(Event(job, None, late=True))
        else:
            if job.question not in self._waiting:
                self._to_ask.put_nowait(job.question)
            self._waiting.setdefault(job.question, []).append(job)
            if not late:
                self.held_chats.add(job.chat_id)
