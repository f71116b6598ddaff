"""Delivery by webhook: in order within a chat, retried until confirmed, to loopback only."""

import asyncio
import re

import aiohttp

from .refusal import require

_LOOPBACK = re.compile(r"https?://(?:127\.0\.0\.1|localhost)(:\d+(?:/\S*)?)")
_TICK = 0.05  # how soon a retry that falls due is noticed


class Webhook:
    def __init__(self, telegram):
        self.telegram = telegram
        self.url, self._target, self._headers, self._last_error = "", "", {}, {}
        self._connections, self._flying = 40, {}
        self._was_set = asyncio.Event()

    def set(self, params):
        """An https address is served as plain HTTP, as if a proxy had ended its TLS."""
        url, secret = params.get("url", ""), params.get("secret_token", "")
        loopback = _LOOPBACK.fullmatch(url)
        if url and not loopback:
            secure = url.startswith("https://")
            require(secure, "bad webhook: An HTTPS URL must be provided for webhook")
            require(False, "bad webhook: Failed to resolve host: Name or service not known")
        require(len(secret) <= 256, "secret token is too long")
        valid = re.fullmatch(r"[\w-]*", secret, re.ASCII)
        require(valid, "secret token contains unallowed characters")
        self.url, self._target = url, loopback and f"http://127.0.0.1{loopback[1]}"
        self._headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        self._connections, self._last_error = params.get("max_connections", 40), {}
        self.telegram.updates.configure(params)
        for pending in self.telegram.updates.queue:
            pending.failures = pending.retry_at = 0
        if url:
            self._was_set.set()
        self.telegram.alarm.fire()

    def info(self):
        count = sum(1 for _ in self.telegram.updates.live())
        info = {"url": self.url, "has_custom_certificate": False, "pending_update_count": count}
        return info | self._last_error

    async def run(self):
        alarm = self.telegram.alarm
        session = aiohttp.ClientSession(headers={"Content-Type": "application/json"})
        async with session, asyncio.TaskGroup() as tasks:
            while True:
                await self._was_set.wait()
                await alarm.until(self._due, _TICK)
                with self.telegram.lock:
                    for pending in self._due():
                        post = self._post(session, pending, self._target)
                        self._flying[pending.chat_id] = tasks.create_task(post)

    def _due(self):
        if not self.url or self.telegram.revoked:
            return []
        heads, now = {}, self.telegram.now()
        for pending in self.telegram.updates.live():
            if pending.chat_id not in self._flying:
                heads.setdefault(pending.chat_id, pending)
        due = [pending for pending in heads.values() if pending.retry_at <= now]
        return due[: max(self._connections - len(self._flying), 0)]

    async def _post(self, session, pending, target):
        options = {"data": pending.body, "headers": self._headers, "allow_redirects": False}
        try:
            async with session.post(target, **options) as response:
                wrong = f"Wrong response from the webhook: {response.status} {response.reason}"
                error = None if 200 <= response.status < 300 else wrong
        except (aiohttp.ClientError, TimeoutError):
            error = "Connection refused"
        with self.telegram.lock:
            del self._flying[pending.chat_id]
            if error:
                self._postpone(pending, error)
            elif pending in self.telegram.updates.queue:
                self.telegram.updates.queue.remove(pending)
            self.telegram.alarm.fire()

    def _postpone(self, pending, error):
        now = self.telegram.now()
        self._last_error = {"last_error_date": int(now), "last_error_message": error}
        pending.retry_at = now + min(2**pending.failures - 1, 60)
        pending.failures += 1
