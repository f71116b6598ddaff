"""A group: who is in it, what they say, and how much of that the bot hears."""

import re
from functools import cached_property

from . import members
from .action import action
from .chat import Anonymous, Channel, ChannelFeed, Chat
from .message import Message, written
from .refusal import Refusal, require
from .user import User


class Topic:
    def __init__(self, group, name, by):
        self.name, self.closed = name, False
        fields = {"forum_topic_created": {"name": name, "icon_color": 7322096}}
        self.creation = Message(group, by, fields, topic=self, service=True)
        self.id = self.creation.id

    def __repr__(self):
        return f"<topic {self.name}>"

    def close(self):
        self.closed = True


class Group(Chat):
    def __init__(self, telegram, title, owner, kind, forum):
        assert kind == "supergroup" or (kind == "group" and not forum)
        super().__init__(telegram, _new_id(telegram, kind), kind)
        self.title, self.owner, self.forum = title, owner, forum
        self.statuses, self.banned_channels = {owner: members.OWNER}, set()
        self.username = None  # only a public group has one

    def __repr__(self):
        return f"<group {self.title}>"

    @property
    def raw(self):
        raw = {"id": self.id, "type": self.kind, "title": self.title}
        raw |= {"username": self.username} if self.username else {}
        return raw | {"is_forum": True} if self.forum else raw

    @property
    def anonymous(self):
        return Anonymous(self)

    @cached_property
    def linked_channel(self):
        """As a sender, it is the owner commenting as the channel."""
        return Channel(self.telegram, f"{self.title} news")

    @property
    def channel_feed(self):
        return ChannelFeed(self.linked_channel)

    @property
    def banned(self):
        """The users and channels that are banned now."""
        return self.users(lambda member: member["status"] == "kicked") | self.banned_channels

    @property
    def muted(self):
        return self.users(members.is_muted)

    @property
    def has_bot(self):
        return members.is_present(self.member(self.telegram.bot))

    def users(self, test):
        with self.telegram.lock:
            return {user for user in self.statuses if test(self.member(user))}

    def member(self, user):
        member = self.statuses.get(user, members.LEFT)
        if 0 < member.get("until_date", 0) <= self.telegram.now():
            member = members.MEMBER if members.is_present(member) else members.LEFT
        return {**member, "user": user.account}

    def set_member(self, user, status, by, announce=True):
        old, bot = self.member(user), self.telegram.bot
        self.statuses[user] = status
        heard = user is bot or members.is_admin(self.member(bot))
        if announce and heard and old != self.member(user):
            kind = "my_chat_member" if user is bot else "chat_member"
            self.announce(kind, by, old, self.member(user))

    # What people do

    @action
    def add_bot(self, by=None, admin=True, delete=True, restrict=True):
        """Add the bot or, if it is here, change its rights."""
        by, bot, was_here = by or self.owner, self.telegram.bot, self.has_bot
        status = members.administrator(delete, restrict) if admin else members.MEMBER
        self.set_member(bot, status, by)
        if not was_here:
            self.post(by, {"new_chat_members": [bot.account]}, service=True)

    @action
    def remove_bot(self):
        status = members.kicked() if self.kind == "supergroup" else members.LEFT
        self.set_member(self.telegram.bot, status, self.owner)

    @action
    def promote(self, user, delete=True, restrict=True, announce=True, anonymous=False):
        status = members.administrator(delete, restrict) | {"is_anonymous": anonymous}
        self.set_member(user, status, self.owner, announce)

    @action
    def demote(self, user, announce=True):
        self.set_member(user, members.MEMBER, self.owner, announce)

    @action
    def mute(self, user, seconds=0, announce=True, **permissions):
        """The owner mutes someone, who may be `telegram.bot`, but for these permissions."""
        until = int(self.telegram.now() + seconds) if seconds else 0
        self.set_member(user, members.restricted(permissions, until), self.owner, announce)

    @action
    def ban(self, user, by=None, announce=True):
        status = members.kicked() if self.kind == "supergroup" else members.LEFT
        self.set_member(user, status, by or self.owner, announce)

    @action
    def unban(self, user):
        self.set_member(user, members.LEFT, self.owner)

    @action
    def join(self, user):
        self.set_member(user, members.MEMBER, user)
        self.post(user, {"new_chat_members": [user.account]}, service=True)

    @action
    def leave(self, user):
        self.set_member(user, members.LEFT, user)
        self.post(user, {"left_chat_member": user.account}, service=True)

    @action
    def say(self, sender, text=None, reply_to=None, topic=None, age=0, **fields):
        """Post a message dated `age` seconds ago. `photo` may be just a file id."""
        return self._say(sender, written(text, fields), reply_to=reply_to, topic=topic, age=age)

    @action
    def album(self, sender, file_ids, caption=None, **options):
        album = {"media_group_id": str(self.telegram.next_id())}
        return [
            self._say(sender, written(None if n else caption, album | {"photo": file}), **options)
            for n, file in enumerate(file_ids)
        ]

    def _say(self, sender, fields, **options):
        assert sender not in self.banned_channels, f"{sender} is banned"
        if isinstance(sender, User):
            member = self.member(sender)
            assert member["status"] != "kicked", f"{sender} is banned"
            assert not members.is_muted(member), f"{sender} is muted"
            if member["status"] == "left":
                self.statuses[sender] = members.MEMBER
        elif isinstance(sender, ChannelFeed):
            post = {"message_id": self.telegram.next_id(), "date": int(self.telegram.now())}
            origin = {"type": "channel", "chat": sender.raw, **post}
            fields = {"is_automatic_forward": True, "forward_origin": origin, **fields}
        return self.post(sender, fields, **options)

    @action
    def react(self, who, message, emoji="👍"):
        """Only a bot that is an admin hears of it."""
        by = {"user": who.account} if isinstance(who, User) else {"actor_chat": who.raw}
        change = {"old_reaction": [], "new_reaction": [{"type": "emoji", "emoji": emoji}]}
        where = {"chat": self.raw, "message_id": message.id, "date": int(self.telegram.now())}
        if members.is_admin(self.member(self.telegram.bot)):
            self.telegram.updates.emit("message_reaction", where | by | change, self.id)

    @action
    def topic(self, name, by=None):
        assert self.forum, f"{self} is not a forum"
        topic = Topic(self, name, by or self.owner)
        self.topics[topic.id] = topic
        self.deliver(topic.creation)
        return topic

    @action
    def rename_topic(self, topic, name, by):
        topic.name = name
        return self.post(by, {"forum_topic_edited": {"name": name}}, topic=topic, service=True)

    @action
    def upgrade(self, join_first=False):
        """Become a supergroup: this same object, with a new id and new message ids.

        The bot also hears that it has joined the new id, before or after the other news.
        """
        assert self.kind == "group", f"{self} is a supergroup already"
        old_id, new_id = self.id, _new_id(self.telegram, "supergroup")
        bot = self.member(self.telegram.bot)
        join = {"chat": self.raw | {"id": new_id, "type": "supergroup"}, "from": self.owner.account}
        join |= {"old_chat_member": members.LEFT | {"user": bot["user"]}, "new_chat_member": bot}
        join["date"] = int(self.telegram.now())
        if join_first and self.has_bot:
            self.telegram.updates.emit("my_chat_member", join, new_id)
        self.post(self.owner, {"migrate_to_chat_id": new_id}, service=True)
        self.id, self.kind, self.by_id = new_id, "supergroup", {}
        self.telegram.chats[new_id] = self
        self.post(self.anonymous, {"migrate_from_chat_id": old_id}, service=True)
        if not join_first and self.has_bot:
            self.telegram.updates.emit("my_chat_member", join, new_id)
        return self

    # What the bot hears and may do

    def bot_sees(self, message):
        bot = self.telegram.bot
        member = self.member(bot)
        if not members.is_present(member):
            return False
        if members.is_admin(member) or message.service or not self.telegram.privacy:
            return True
        if message.reply_to and message.reply_to.sender is bot:
            return True
        # A command that names no bot goes to the bot that spoke last.
        if command := re.match(r"/\w+(?:@(\w+))?", message.fields.get("text", "")):
            spoke = any(earlier.sender is bot for earlier in self.history)
            return command[1].lower() == self.telegram.bot_username if command[1] else spoke
        return False

    def check_access(self, chat_id):
        if chat_id != self.id:
            detail = "group chat was upgraded to a supergroup chat"
            raise Refusal(400, detail, migrate_to_chat_id=self.id)
        require(self.telegram.bot in self.statuses, "chat not found")
        kicked = self.member(self.telegram.bot)["status"] == "kicked"
        require(not kicked, f"bot was kicked from the {self.kind} chat", 403)
        require(self.has_bot, f"bot is not a member of the {self.kind} chat", 403)

    def check_send(self):
        muted = members.is_muted(self.member(self.telegram.bot))
        require(not muted, "not enough rights to send text messages to the chat")

    def bot_may(self, right):
        member = self.member(self.telegram.bot)
        any_admin = self.kind == "group" and right == "can_delete_messages"
        return members.is_admin(member) and (any_admin or member[right])


def _new_id(telegram, kind):
    return -telegram.next_id() - (10**12 if kind == "supergroup" else 0)
