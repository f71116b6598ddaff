"""A message, as people see it and as the bot is told of it."""

from . import markup
from .action import action

_CAPTIONED = {"photo", "video", "animation", "audio", "document", "voice", "paid_media"}


def photo_sizes(file_id):
    return [{"file_id": file_id, "file_unique_id": file_id, "width": 800, "height": 600}]


def written(text, fields, before=()):
    """The fields of what a person wrote. Beside a picture or a file, the text is its caption."""
    if isinstance(fields.get("photo"), str):
        fields["photo"] = photo_sizes(fields["photo"])
    if text is not None:
        fields["caption" if _CAPTIONED & {*fields, *before} else "text"] = text
    for key, entities in [("text", "entities"), ("caption", "caption_entities")]:
        if fields.get(key) is not None:
            found = [*markup.commands(fields[key]), *fields.get(entities, [])]
            fields[entities] = sorted(found, key=lambda entity: entity["offset"]) or None
    return fields


class Message:
    def __init__(self, chat, sender, fields, *, reply_to=None, topic=None, age=0, service=False):
        self.telegram, self.chat, self.sender = chat.telegram, chat, sender
        self.id, self.chat_id = len(chat.by_id) + 1, chat.id
        self.reply_to, self.service = reply_to, service
        self.topic = topic or (reply_to and reply_to.topic)
        self.thread_id = reply_to and (reply_to.thread_id or reply_to.id)
        self.photo, self.silent, self.deleted = None, False, False
        date = int(self.telegram.now() - age)
        self.fields = {"message_id": self.id, "date": date, "chat": chat.raw, **sender.signature}
        self.change(fields)
        chat.by_id[self.id] = self
        chat.history.append(self)

    def __repr__(self):
        return f"<{self.sender.name}: {self.text!r}{f' {self.buttons}' if self.buttons else ''}>"

    @property
    def text(self):
        return self.fields.get("text", self.fields.get("caption", ""))

    @property
    def keyboard(self):
        rows = self.fields.get("reply_markup", {}).get("inline_keyboard", [])
        return [button for row in rows for button in row]

    @property
    def buttons(self):
        return [button["text"] for button in self.keyboard]

    @property
    def replies(self):
        """The bot's visible replies to this message."""
        return [message for message in self.chat.bot_messages if message.reply_to is self]

    @property
    def raw(self):
        """In a topic, what replies to nothing seems to reply to the topic's creation."""
        raw, parent = self.fields | self._thread(), self.reply_to
        if parent and parent.topic is not self.topic:
            origin = {**parent.sender.origin, "date": parent.fields["date"]}
            raw["external_reply"] = {"origin": origin, "chat": raw["chat"], "message_id": parent.id}
            parent = None
        if not parent or parent.deleted or parent.chat_id != self.chat_id:
            parent = self.topic and self.topic.creation
        if parent and parent is not self:
            raw["reply_to_message"] = parent.fields | parent._thread()
        return raw

    def _thread(self):
        if self.topic:
            return {"message_thread_id": self.topic.id, "is_topic_message": True}
        threaded = self.thread_id and self.chat.kind == "supergroup" and not self.chat.forum
        return {"message_thread_id": self.thread_id} if threaded else {}

    def change(self, fields):
        """Set these fields. None removes one."""
        merged = self.fields | fields
        self.fields = {key: value for key, value in merged.items() if value is not None}

    @action
    def edit(self, text=None, **fields):
        """With no arguments, the edit that a first reaction causes."""
        assert not self.deleted, f"{self} is deleted"
        self.change(written(text, fields, self.fields) | {"edit_date": int(self.telegram.now())})
        self.chat.deliver(self, "edited_message")

    @action
    def delete(self):
        """A person deletes it. The bot is not told."""
        self.deleted = True
