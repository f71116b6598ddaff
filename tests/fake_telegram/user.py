"""A person, who is also their private chat with the bot: the two share an id."""

import re
from dataclasses import dataclass

from .action import action
from .chat import Chat
from .message import written
from .refusal import require
from .updates import TAP_LIFETIME


@dataclass
class Tap:
    user: "User"
    expires_at: float = 0
    answer: str | None = None  # None until the bot answers, "" if it answers with no text
    alert: bool = False
    url: str | None = None


class User(Chat):
    def __init__(self, telegram, account):
        super().__init__(telegram, account["id"], "private")
        self.account, self.name = account, account["first_name"]
        names = {key: value for key, value in account.items() if key.endswith("name")}
        self.raw = {"id": self.id, "type": "private", **names}
        self.signature = {"from": account}
        self.origin = {"type": "user", "sender_user": account}
        self.started = self.blocked = self.deactivated = False
        self.bio = self.channel = None

    def __repr__(self):
        return f"<user {self.name}>"

    @property
    def inbox(self):
        return self.bot_messages

    @action
    def say(self, text=None, reply_to=None, **fields):
        """Write to the bot in private, which also unblocks it."""
        return self._say(text, reply_to, **fields)

    def _say(self, text, reply_to=None, **fields):
        self.started = True
        self._set_blocked(False)
        return self.post(self, written(text, fields), reply_to=reply_to)

    @action
    def block(self):
        self._set_blocked(True)

    def _set_blocked(self, blocked):
        if blocked != self.blocked:
            self.blocked = blocked
            member = {"status": "member", "user": self.telegram.bot.account}
            kicked = member | {"status": "kicked", "until_date": 0}
            change = (member, kicked) if blocked else (kicked, member)
            self.announce("my_chat_member", self, *change)

    @action
    def tap(self, message, label):
        """Tap the button with this label, or else the only one whose label contains it."""
        assert not message.deleted, f"{message} is deleted"
        exact = [button for button in message.keyboard if button["text"] == label]
        found = exact or [button for button in message.keyboard if label in button["text"]]
        assert len(found) == 1, f"{len(found)} buttons match {label!r} in {message}"
        if url := found[0].get("url"):
            self.follow(url)
            return Tap(self, url=url)
        return self._query(message, found[0]["callback_data"])

    @action
    def forge(self, message, data):
        """Send any data as a tap on any message, even a deleted one."""
        return self._query(message, data)

    def _query(self, message, data):
        telegram, query_id = self.telegram, str(self.telegram.next_id())
        tap = telegram.taps[query_id] = Tap(self, telegram.now() + TAP_LIFETIME)
        inaccessible = {"chat": message.fields["chat"], "message_id": message.id, "date": 0}
        query = {"id": query_id, "from": self.account, "chat_instance": str(message.chat_id)}
        is_here = message.chat_id == message.chat.id  # it is not, once the group is upgraded
        current = message.raw | ({"chat": message.chat.raw} if is_here else {})
        query |= {"message": inaccessible if message.deleted else current, "data": data}
        telegram.updates.emit("callback_query", query, self.id)
        return tap

    def follow(self, url):
        """Open a link. Returns whether it was a valid one that starts the bot."""
        link = rf"(?:https://)?t\.me/{self.telegram.bot_username}\?start=([\w-]{{1,64}})"
        if found := re.fullmatch(link, url, re.ASCII):
            self._say(f"/start {found[1]}")
        return bool(found)

    def bot_sees(self, message):
        return True

    def check_access(self, chat_id):
        """A bot may look at the private chat of anyone that it knows."""

    def check_send(self):
        require(not self.blocked, "bot was blocked by the user", 403)
        require(self.started, "bot can't initiate conversation with a user", 403)

    def bot_may(self, right):
        return right == "can_delete_messages"
