"""The updates that the bot has not confirmed yet, and long polling for them."""

import json
from collections import deque
from dataclasses import dataclass
from itertools import islice

from .members import DAY
from .refusal import require

TAP_LIFETIME = 150
_OPT_IN = {"chat_member", "message_reaction", "message_reaction_count"}
_WEBHOOK_ACTIVE = (
    "can't use getUpdates method while webhook is active;"
    " use deleteWebhook to delete the webhook first"
)
_OTHER_POLLER = (
    "terminated by other getUpdates request; make sure that only one bot instance is running"
)


@dataclass(eq=False, slots=True)
class Pending:
    id: int
    body: str
    chat_id: int | None
    expires_at: float
    confirmable: bool  # a repeat of an old id is served once, whatever the offset
    failures: int = 0
    retry_at: float = 0


class Updates:
    def __init__(self, telegram):
        self.telegram = telegram
        self.queue, self.last_id, self.allowed = deque(), 0, []
        self.poller = None

    def emit(self, kind, content, chat_id):
        if kind in self.allowed if self.allowed else kind not in _OPT_IN:
            self.add({kind: content}, chat_id)

    def add(self, update, chat_id=None):
        update = {"update_id": self.last_id + 1, **update}
        update_id, lifetime = update["update_id"], TAP_LIFETIME
        if "callback_query" not in update:
            lifetime = DAY
        expires_at, fresh = self.telegram.now() + lifetime, update_id > self.last_id
        self.queue.append(Pending(update_id, json.dumps(update), chat_id, expires_at, fresh))
        self.last_id = max(self.last_id, update_id)
        self.telegram.alarm.fire()
        return update_id

    def live(self):
        now = self.telegram.now()
        return (pending for pending in self.queue if pending.expires_at > now)

    def configure(self, params):
        """Leaving `allowed_updates` out keeps the list from before."""
        self.allowed = params.get("allowed_updates", self.allowed)
        if params.get("drop_pending_updates"):
            self.queue.clear()

    async def poll(self, params):
        """The answer to getUpdates, as JSON. A newer poll cuts this one off."""
        telegram, me = self.telegram, object()

        def over():
            cut_off = self.poller is not me or telegram.webhook.url or telegram.revoked
            return cut_off or any(self.live())

        with telegram.lock:
            require(not telegram.webhook.url, _WEBHOOK_ACTIVE, 409)
            self.configure(params)
            self._confirm(params.get("offset", 0))
            self.poller = me
            telegram.alarm.fire()
        await telegram.alarm.until(over, min(params.get("timeout", 0), 50))
        with telegram.lock:
            require(not telegram.revoked, "", 401)
            require(not telegram.webhook.url, "terminated by setWebhook request", 409)
            require(self.poller is me, _OTHER_POLLER, 409)
            batch = list(islice(self.live(), max(1, min(params.get("limit", 100), 100))))
            for pending in batch:
                pending.confirmable = True
            return f"[{','.join(pending.body for pending in batch)}]"

    def _confirm(self, offset):
        queue, now = self.queue, self.telegram.now()
        if offset < 0:
            offset = self.last_id + 1 + offset
        head = [queue.popleft() for _ in range(min(len(queue), 100))]
        while queue and queue[0].id < offset:
            head.append(queue.popleft())
        kept = [p for p in head if p.expires_at > now and not (p.confirmable and p.id < offset)]
        queue.extendleft(reversed(kept))
