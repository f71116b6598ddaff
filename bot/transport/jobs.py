"""The one way to wait. A handler leaves a job, and its result comes back later as an event.

A job is a question for Telegram, or slow work. It is stored in the handler's transaction and
deleted in its event's, so a kill loses none. Jobs with the same question share one result.
A chat's later updates keep their order behind a job for a moment, unless it runs in the background.
"""

import asyncio
import json
import logging
import math
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from sqlite_utils import Database

from bot.base import Json
from bot.base.clock import MINUTE, Clock
from bot.transport.api import give_up, persist
from bot.transport.turns import Turns

log = logging.getLogger(__name__)

Worker = Callable[[Any], Awaitable[object]]  # does one kind of job, given its subject

_LATE_AFTER = 1.0  # seconds for which a chat's later updates keep their order behind a job
_AT_ONCE = 16  # so that a thousand groups' questions leave connections free for badges
_RESULTS_KEPT = 10_000  # a question whose result has been dropped is simply asked again
_BACKGROUND_TRIES = 4  # which outlast a hiccup of a few seconds


class Background(NamedTuple):
    """A kind of job that nothing waits behind, and that is given up in a flood or an outage."""

    work: Worker
    turns: Turns
    results_kept: int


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
    def __init__(
        self, db: Database, clock: Clock, workers: Mapping[str, Worker | Background]
    ) -> None:
        self._sql, self._clock, self._workers = db.conn.execute, clock, workers
        self._waiting: dict[Question, list[Job]] = {}
        # By kind and subject, each with when its work started.
        self._results: dict[str, dict[object, tuple[float, object]]] = defaultdict(dict)
        self._in_background: dict[Question, list[Job]] = {}
        self._shed, self._quiet_until = 0, 0.0  # for the log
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
        return bool(self.added or self._waiting or self._in_background or self.events)

    def add(
        self, question: Question, chat_id: int, event: str, data: Json, patient: bool, since: float
    ) -> None:
        """Leave a job. Only a handler that the inbox runs may do so, as the inbox starts it."""
        sql = "INSERT INTO jobs (kind, subject, chat_id, event, data, patient) VALUES (?,?,?,?,?,?)"
        job_id = self._sql(sql, (*question, chat_id, event, json.dumps(data), patient)).lastrowid
        self.added.append(Job(job_id or 0, question, chat_id, event, data, patient, since))

    def promises_nothing(self, question: Question, since: float) -> bool:
        """Whether a background job is at this question already, or lately got an empty result."""
        started_at, result = self._results[question.kind].get(question.subject, (-math.inf, None))
        return question in self._in_background or (started_at >= since and not result)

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
                question = await self._to_ask.get()
                worker = self._workers[question.kind]
                if isinstance(worker, Background):
                    tasks.create_task(self._serve_in_background(question, worker, on_events))
                else:
                    tasks.create_task(self._serve(question, worker, on_events))

    async def _serve_in_background(
        self, question: Question, kind: Background, on_events: Callable[[], None]
    ) -> None:
        jobs, what, result = self._in_background[question], f"a {question.kind} job", None
        if await kind.turns.take(jobs[0].chat_id):
            try:  # it keeps its turn between tries, so that the whole queue heeds a 429
                work = partial(kind.work, question.subject)
                result = await persist(work, what, self._clock, max_tries=_BACKGROUND_TRIES)
            except Exception as error:
                give_up(error, what)
            finally:
                kind.turns.give_back()
        else:
            self._log_shed()
        if result is not None:
            self._keep(question, (self._clock.steady(), result), kind.results_kept)
        self.events += (Event(job, result) for job in self._in_background.pop(question))
        on_events()

    def _log_shed(self) -> None:
        self._shed += 1
        if (now := self._clock.steady()) >= self._quiet_until:
            self._quiet_until = now + MINUTE
            log.warning("Too many pictures or profiles wait. Skipped so far: %d", self._shed)

    def _keep(self, question: Question, result: tuple[float, object], most: int) -> None:
        results = self._results[question.kind]
        results.pop(question.subject, None)
        results[question.subject] = result
        if len(results) > most:
            del results[next(iter(results))]

    async def _serve(
        self, question: Question, worker: Worker, on_events: Callable[[], None]
    ) -> None:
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
            self._keep(question, await self._ask(question, worker), _RESULTS_KEPT)
            timer.cancel()
            release(late=False)
        del self._waiting[question]

    async def _ask(self, question: Question, worker: Worker) -> tuple[float, object]:
        """When the last try at the work started, and its result."""
        what, started_at = f"the {question.kind} job for {question.subject}", 0.0

        async def work() -> object:
            nonlocal started_at
            async with self._turns:
                started_at = self._clock.steady()
                return await worker(question.subject)

        try:
            result = await persist(work, f"do {what}", self._clock)
        except Exception as error:
            give_up(error, what)
            result = None
        return started_at, result

    def _answer_or_wait(self, job: Job) -> None:
        kind, subject = job.question
        started_at, result = self._results[kind].get(subject, (-math.inf, None))
        late = job.question in self._late
        if started_at >= job.since:
            self.events.append(Event(job, result))
        elif isinstance(self._workers[kind], Background):
            if job.question not in self._in_background:
                self._to_ask.put_nowait(job.question)
            self._in_background.setdefault(job.question, []).append(job)
        elif late and not job.patient:
            self.events.append(Event(job, None, late=True))
        else:
            if job.question not in self._waiting:
                self._to_ask.put_nowait(job.question)
            self._waiting.setdefault(job.question, []).append(job)
            if not late:
                self.held_chats.add(job.chat_id)
