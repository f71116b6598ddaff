"""How often a bot may send or edit."""

import math
from collections import defaultdict, deque

from .refusal import too_many_requests

_JITTER = 0.05  # calls made a second apart can arrive a little closer


class Limits:
    def __init__(self):
        self._times = defaultdict(lambda: deque(maxlen=30))

    def charge(self, chat_id, now):
        """Count one call, or refuse it."""
        in_chat, overall = self._times[chat_id], self._times[None]
        rules = [(in_chat, 1, 1), (overall, 30, 1)]
        if chat_id < 0:
            rules.append((in_chat, 20, 60))
        waits = [times[-n] + seconds - now for times, n, seconds in rules if len(times) >= n]
        if (wait := max(waits, default=0)) > _JITTER:
            raise too_many_requests(math.ceil(wait))
        in_chat.append(now)
        overall.append(now)
