"""What groups and private chats share, and the senders that are not people."""

from .message import Message


class Chat:
    forum = False

    def __init__(self, telegram, chat_id, kind):
        self.telegram, self.id, self.kind = telegram, chat_id, kind
        self.history, self.by_id, self.topics = [], {}, {}
        telegram.chats[chat_id] = self

    @property
    def messages(self):
        """What is visible now, without service messages such as joins."""
        with self.telegram.lock:
            return [each for each in self.history if not (each.deleted or each.service)]

    @property
    def bot_messages(self):
        return [message for message in self.messages if message.sender is self.telegram.bot]

    def find(self, message_id):
        message = self.by_id.get(message_id)
        return None if not message or message.deleted else message

    def post(self, sender, fields, **options):
        message = Message(self, sender, fields, **options)
        self.deliver(message)
        return message

    def deliver(self, message, kind="message"):
        if self.bot_sees(message):
            self.telegram.updates.emit(kind, message.raw, self.id)

    def announce(self, kind, by, old, new):
        change = {"chat": self.raw, "from": by.account, "date": int(self.telegram.now())}
        change |= {"old_chat_member": old, "new_chat_member": new}
        self.telegram.updates.emit(kind, change, self.id)


class Channel:
    """Someone posting as a channel, which may be the one that is linked to the group."""

    def __init__(self, telegram, title):
        self.id, self.name = -(10**12) - telegram.next_id(), title
        self.raw = {"id": self.id, "type": "channel", "title": title}
        self.origin = {"type": "chat", "sender_chat": self.raw}
        account = bot_account(136817688, "Channel", "Channel_Bot")
        self.signature = {"from": account, "sender_chat": self.raw}
        telegram.channels[self.id] = self

    def __repr__(self):
        return f"<channel {self.name}>"


class ChannelFeed:
    """Telegram itself, forwarding the linked channel's posts to the group that discusses them."""

    def __init__(self, channel):
        self.id, self.name = channel.id, channel.name
        self.raw, self.origin = channel.raw, channel.origin
        account = {"id": 777000, "is_bot": False, "first_name": "Telegram"}
        self.signature = {"from": account, "sender_chat": channel.raw}


class Anonymous:
    """An admin posting as the group."""

    name = "Anonymous admin"

    def __init__(self, group):
        self.origin = {"type": "chat", "sender_chat": group.raw}
        account = bot_account(1087968824, "Group", "GroupAnonymousBot")
        self.signature = {"from": account, "sender_chat": group.raw}


def bot_account(bot_id, name, username):
    return {"id": bot_id, "is_bot": True, "first_name": name, "username": username}
