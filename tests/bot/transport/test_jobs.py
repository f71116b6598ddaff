"""Jobs and the inbox together, on a made-up kind of job: doubling a number."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

import pytest

from bot.base.clock import Clock
from bot.store import Store
from bot.transport.inbox import Inbox
from bot.transport.jobs import Jobs, Question


class World(Clock):
    """One run of a tiny bot. A message with a number leaves a job, which waits for `finish`."""

    def __init__(self, store):
        self.store, self.steady = store, count(1).__next__
        self.handled, self.asked, self._may_finish = [], [], asyncio.Event()
        self._jobs = Jobs(store.db, self, {"double": self._double})
        self._inbox = Inbox(store, self._jobs, self, self._on_update, self._on_event)

    async def _double(self, number):
        self.asked.append(number)
        await self._may_finish.wait()
        return 2 * number

    def _on_update(self, update, received_at):
        message = update["message"]
        if number := message["number"]:
            question, data = Question("double", number), {"text": message["text"]}
            self._jobs.add(question, message["chat"]["id"], "doubled", data, True, received_at)
        else:
            self.handled.append(message["text"])
        if message["text"] == "fail":
            raise ValueError

    def _on_event(self, event):
        self.handled.append((event.job.data["text"], event.result))

    async def say(self, *messages):
        """Each message is a chat's id, a text, and a number or None."""
        bodies = [{"chat": {"id": chat}, "text": text, "number": n} for chat, text, n in messages]
        self._inbox.accept([{"update_id": self.steady(), "message": body} for body in bodies])
        await self._settle()

    async def finish(self):
        self._may_finish.set()
        await self._settle()

    async def _settle(self):
        for _ in range(50):
            await asyncio.sleep(0)

    @asynccontextmanager
    async def running(self):
        async with asyncio.TaskGroup() as tasks:
            inbox = tasks.create_task(self._inbox.run())
            jobs = tasks.create_task(self._jobs.run(self._inbox.resume))
            yield self
            inbox.cancel()
            jobs.cancel()


@pytest.fixture
def run(monkeypatch):
    """Runs a story against a new bot. Every run of a test has the same database."""
    monkeypatch.setattr("bot.transport.jobs._LATE_AFTER", 3600)

    async def tell(story):
        async with World(store).running() as world:
            await story(world)
        return world

    with Store(":memory:") as store:
        yield lambda story: asyncio.run(tell(story))


def says_and_finishes(*messages):
    async def story(world):
        await world.say(*messages)
        await world.finish()

    return story


def test_a_result_returns_as_an_event(run):
    world = run(says_and_finishes((1, "a", 21)))
    assert world.handled == [("a", 42)]
    assert world.store.db["jobs"].count == 0


def test_jobs_with_one_question_share_one_result(run):
    world = run(says_and_finishes((1, "a", 21), (2, "b", 21), (1, "c", 21)))
    assert world.handled == [("a", 42), ("b", 42), ("c", 42)]
    assert world.asked == [21]


def test_a_job_takes_no_result_whose_work_began_before_its_update(run):
    async def story(world):
        await world.say((1, "a", 21))
        await world.say((2, "b", 21))
        await world.finish()

    world = run(story)
    assert world.handled == [("a", 42), ("b", 42)]
    assert world.asked == [21, 21]


def test_a_job_and_the_update_behind_it_survive_a_restart(run):
    assert run(lambda world: world.say((1, "a", 21), (1, "b", None))).handled == []
    assert run(World.finish).handled == [("a", 42), "b"]
    assert run(World.finish).handled == []


def test_a_failed_handler_leaves_no_job(run):
    world = run(says_and_finishes((1, "fail", 21), (1, "b", None)))
    assert (world.handled, world.asked) == (["b"], [])
    assert world.store.db["jobs"].count == 0


def test_a_chat_waits_behind_its_job_while_other_chats_go_on(run):
    async def story(world):
        await world.say((1, "a", 21), (1, "b", None), (2, "c", None), (1, "d", None))
        assert world.handled == ["c"]
        await world.finish()

    assert run(story).handled == ["c", ("a", 42), "b", "d"]


def test_results_are_not_kept_without_limit(run, monkeypatch):
    monkeypatch.setattr("bot.transport.jobs._RESULTS_KEPT", 1)
    world = run(says_and_finishes((1, "a", 1), (1, "b", 2), (1, "c", 1)))
    assert world.handled == [("a", 2), ("b", 4), ("c", 2)]
    assert world.asked == [1, 2, 1]


def test_a_subject_that_is_a_text_stays_one_across_a_restart(run):
    run(lambda world: world.say((1, "a", "07")))
    assert run(World.finish).handled == [("a", "0707")]
