"""HTTP on loopback, in a thread of its own: the token, injected faults, and the record of calls."""

import asyncio
import json
import socket
import threading
from dataclasses import dataclass

from aiohttp import web

from .methods import METHODS
from .refusal import Refusal, require

_STRINGS = {
    "text",
    "caption",
    "callback_query_id",
    "secret_token",
    "url",
    "language_code",
    "file_id",
}


@dataclass(frozen=True)
class Call:
    method: str
    params: dict
    status: int
    description: str
    time: float


class Garbled(Exception):
    """A reply that is sent as it stands, in place of the call's."""

    def __init__(self, status, text):
        self.status, self.text = status, text


@dataclass
class Fault:
    method: str | None
    chat: object  # a chat, its id, or None for all
    refusal: Refusal | Garbled | None = None
    times: float = float("inf")
    delay: float = 0

    def matches(self, method, params):
        chat_id = getattr(self.chat, "id", self.chat)
        return self.method in (None, method) and chat_id in (None, params.get("chat_id"))


class Server:
    def __init__(self, telegram):
        self.telegram = telegram
        self.faults, self._crashes = [], []

    def start(self):
        """Returns the server's address."""
        listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], daemon=True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._thread.start()
        return url

    def stop(self):
        """Raises what the fake itself tripped over, which the bot took for a 500."""
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self.telegram.alarm.forget()
        if self._crashes:
            raise self._crashes[0]

    def _run(self, listener):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        app.router.add_get("/file/bot{token}/photos/{file_id}", self._download)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01
        )
        await runner.setup()
        await web.SockSite(runner, listener, backlog=1024).start()
        deliveries = asyncio.create_task(self.telegram.webhook.run())
        await self._stopping.wait()
        if not deliveries.cancel():
            self._crashes.append(deliveries.exception())
        await runner.cleanup()

    async def _handle(self, request):
        token, method = request.match_info["token"], request.match_info["method"]
        answer = self._answer(token, method, await _params(request))
        # A caller that hangs up ends its poll, but any other call still takes effect.
        status, body = await (answer if method == "getUpdates" else asyncio.shield(answer))
        return web.json_response(text=body, status=status)

    async def _download(self, request):
        """It is recorded, and can be made to fail, as the method "download"."""
        params = {"file_id": request.match_info["file_id"]}
        try:
            await self._suffer("download", params)
            require(request.match_info["token"] == self.telegram.token, "", 404)
            require(params["file_id"] in self.telegram.files, "", 404)
        except Refusal as refusal:
            self._record("download", params, refusal.status, refusal.description)
            return web.json_response(refusal.body, status=refusal.status)
        self._record("download", params, 200, "")
        return web.Response(body=self.telegram.files[params["file_id"]])

    async def _answer(self, token, method, params):
        try:
            body = f'{{"ok":true,"result":{await self._call(token, method, params)}}}'
        except Refusal as refusal:
            self._record(method, params, refusal.status, refusal.description)
            return refusal.status, json.dumps(refusal.body)
        except Garbled as reply:
            self._record(method, params, reply.status, reply.text)
            return reply.status, reply.text
        except Exception as crash:
            self._crashes.append(crash)
            raise
        self._record(method, params, 200, "")
        return 200, body

    def _record(self, *call):
        self.telegram.calls.append(Call(*call, self.telegram.now()))

    async def _call(self, token, method, params):
        telegram = self.telegram
        await self._suffer(method, params)
        require(token == telegram.token and not telegram.revoked, "", 401)
        if method.lower() == "getupdates":
            return await telegram.updates.poll(params)
        require(method.lower() in METHODS, "", 404)
        with telegram.lock:
            result = METHODS[method.lower()](telegram, params)
            return json.dumps(True if result is None else result)

    async def _suffer(self, method, params):
        faults = [fault for fault in self.faults if fault.matches(method, params)]
        if delay := sum(fault.delay for fault in faults):
            current = self.faults  # healing replaces the list
            self.telegram.delayed.append(method)
            await self.telegram.alarm.until(lambda: self.faults is not current, delay)
        for fault in self.faults:
            if fault.refusal and fault.times > 0 and fault.matches(method, params):
                fault.times -= 1
                raise fault.refusal.with_traceback(None)


async def _params(request):
    if request.content_type == "application/json":
        given = await request.json()
        return {name: value for name, value in given.items() if value is not None}
    given = {**request.query, **await request.post()}
    params = {name: _decode(name, value) for name, value in given.items()}
    if str(given.get("photo")).startswith("attach://"):
        params["photo"] = params.pop(given["photo"].removeprefix("attach://"), None)
    return params


def _decode(name, value):
    """A form holds files, strings as they are, and everything else as JSON."""
    if isinstance(value, web.FileField):
        with value.file as file:
            return file.read()
    try:
        return value if name in _STRINGS else json.loads(value)
    except ValueError:
        return value
