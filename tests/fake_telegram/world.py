"""What a test holds: the people, the clock, the record of calls and the faults."""

import itertools
import json
import math
import threading
import time

from .action import action
from .alarm import Alarm
from .chat import Channel, bot_account
from .group import Group
from .limits import Limits
from .refusal import Refusal, too_many_requests
from .server import Fault, Garbled, Server
from .updates import Updates
from .user import User
from .webhook import Webhook


class FakeTelegram:
    token = "4242424242:FAKE-token-that-only-this-server-knows"
    bot_username = "spambadge_test_bot"

    def __init__(self, limits=True, privacy=True):
        self.telegram = self
        self.limits, self.privacy, self.revoked = limits, privacy, False
        self.after_action = None
        self.calls, self.delayed = [], []  # the latter: the methods that `delay` has held
        self.commands = {}  # the menus: (scope, language code) -> {command: description}
        self.chats, self.channels, self.taps = {}, {}, {}
        self.files = {}  # the bytes of each by its id, or for a server in local mode its Path
        self.next_id = itertools.count(1001).__next__
        self.lock = threading.RLock()
        self.alarm, self.updates, self.webhook = Alarm(self.lock), Updates(self), Webhook(self)
        self._skipped = 0
        self._offset, self._limits, self._server = 0, Limits(), Server(self)
        bot_id = int(self.token.partition(":")[0])
        self.bot = User(self, bot_account(bot_id, "Spambadge", self.bot_username))

    def __enter__(self):
        self.url = self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    # Time

    def now(self):
        return time.time() + self._offset

    def steady(self):
        """The time that has passed, which setting the clock back does not undo."""
        return time.monotonic() + self._skipped

    def advance(self, seconds):
        """Let time pass, or set the clock back. Polls and `delay` still wait in real time."""
        with self.lock:
            self._offset += seconds
            self._skipped += max(0, seconds)
            self.alarm.fire()

    def wait_for(self, predicate, timeout=10):
        """Returns the predicate's first true value."""
        deadline = time.monotonic() + timeout
        while not (value := predicate()):
            if time.monotonic() > deadline:
                calls = [call for call in self.calls if call.method != "getUpdates"][-10:]
                lines = "".join(f"\n  {call}" for call in calls)
                raise AssertionError(f"Still false after {timeout} s. The last calls:{lines}")
            time.sleep(0.005)
        return value

    # People and places

    def user(self, name, language="en", *, bio=None, channel=None, **fields):
        """`channel` is the one that their profile shows."""
        account = {"id": self.next_id(), "is_bot": False, "first_name": name}
        user = User(self, account | ({"language_code": language} if language else {}) | fields)
        user.bio, user.channel = bio, channel
        return user

    def group(self, title, owner=None, kind="supergroup", forum=False):
        return Group(self, title, owner or self.user("Owner"), kind, forum)

    def channel(self, title):
        return Channel(self, title)

    def upload(self, data):
        """A new file's id, which is also its unique id."""
        self.files[file_id := f"file{self.next_id()}"] = data
        return file_id

    # Updates and calls

    @action
    def push(self, *updates):
        """Queue raw updates, whatever `allowed_updates` says. Returns the last one's id.

        An update is numbered unless it has an `update_id`, which may repeat an old one.
        """
        return [self.updates.add(update) for update in updates][-1]

    @property
    def last_update_id(self):
        return self.updates.last_id

    @property
    def unconfirmed(self):
        with self.lock:
            pending = list(self.updates.live())
        return [json.loads(each.body) for each in pending]

    @property
    def errors(self):
        """The refused calls, but for probes, whose answer is always a refusal."""
        return [it for it in self.calls if it.status != 200 and it.method != "setMessageReaction"]

    def calls_to(self, *methods):
        return [call for call in self.calls if call.method in methods]

    def charge(self, chat):
        if self.limits:
            self._limits.charge(chat.id, self.steady())

    # Faults

    def fail(self, method=None, status=500, times=1, chat=None, retry_after=None, detail=""):
        """Refuse the next matching calls: all until `heal` if `times` is None."""
        refusal = Refusal(status, detail)
        if retry_after or status == 429:
            refusal = too_many_requests(retry_after or 1)
        times = math.inf if times is None else times
        self._server.faults.append(Fault(method, chat, refusal, times))

    def garble(self, method, text, status=200):
        """Answer the next such call with this text, as a proxy might. The call takes no effect."""
        self._server.faults.append(Fault(method, None, Garbled(status, text), times=1))

    def delay(self, seconds, method=None, chat=None):
        """Hold each matching call before it takes effect, until `heal`."""
        self._server.faults.append(Fault(method, chat, delay=seconds))

    def heal(self):
        """End every failure and delay, and release the calls that are held."""
        self._server.faults = []
        self.alarm.fire()

    def revoke_token(self):
        self.revoked = True
        self.alarm.fire()
