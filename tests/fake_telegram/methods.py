"""The Bot API's methods but getUpdates. Each checks everything before it changes anything."""

import re
from functools import partial
from pathlib import Path

from . import markup, members
from .message import Message, photo_sizes
from .refusal import require

_DELETE_WINDOW = 2 * members.DAY
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly"
    " the same as a current content and reply markup of the message"
)
_NO_RIGHT = "not enough rights to restrict/unrestrict chat member"
_GIFTS = "unlimited_gifts limited_gifts unique_gifts premium_subscription gifts_from_channels"
_BLANK = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"

METHODS = {}


def method(function):
    """Serve it under its name, in which Telegram ignores case."""
    METHODS[function.__name__.replace("_", "")] = function
    return function


def _chat(telegram, params):
    require(params.get("chat_id"), "chat_id is empty")
    chat = telegram.chats.get(params["chat_id"])
    require(chat, "chat not found")
    chat.check_access(params["chat_id"])
    return chat


def _group(telegram, params, detail="chat member status can't be changed in private chats"):
    chat = _chat(telegram, params)
    require(chat.kind != "private", detail)
    return chat


def _user(telegram, params):
    user = telegram.chats.get(params.get("user_id"))
    require(user and user.kind == "private", "invalid user_id specified")
    return user


# The bot itself


@method
def get_me(telegram, params):
    abilities = {"can_join_groups": True, "can_read_all_group_messages": not telegram.privacy}
    return telegram.bot.account | abilities


@method
def set_webhook(telegram, params):
    telegram.webhook.set(params)


@method
def delete_webhook(telegram, params):
    telegram.webhook.set(params | {"url": ""})


@method
def get_webhook_info(telegram, params):
    return telegram.webhook.info()


@method
def set_my_commands(telegram, params):
    commands, language = params.get("commands", []), params.get("language_code", "")
    require(re.fullmatch("([a-z]{2})?", language), "invalid language code specified")
    require(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        require(re.fullmatch("[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
        require(0 < len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
    scope = params.get("scope", {}).get("type", "default")
    telegram.commands[scope, language] = {each["command"]: each["description"] for each in commands}


# Looking up


@method
def get_chat(telegram, params):
    chat = _chat(telegram, params)
    info = chat.raw | {"accent_color_id": 0, "max_reaction_count": 11}
    info["accepted_gift_types"] = dict.fromkeys(_GIFTS.split(), False)
    if chat.kind != "private":
        info["permissions"] = dict.fromkeys(members.PERMISSIONS, True)
    if channel := vars(chat).get("linked_channel"):
        info["linked_chat_id"] = channel.id
    if chat.kind == "private":
        profile = {"bio": chat.bio, "personal_chat": chat.channel and chat.channel.raw}
        info |= {key: value for key, value in profile.items() if value}
    return info


@method
def get_file(telegram, params):
    """A file that no test has uploaded is a blank picture."""
    file_id = params.get("file_id")
    require(file_id, "invalid file_id")
    file = telegram.files.setdefault(file_id, _BLANK)
    is_local = isinstance(file, Path)
    require(is_local or len(file) <= 20 * 2**20, "file is too big")
    path = str(file) if is_local else f"photos/{file_id}"
    return {"file_id": file_id, "file_unique_id": file_id, "file_path": path}


@method
def get_chat_member(telegram, params):
    return _group(telegram, params, "member not found").member(_user(telegram, params))


@method
def get_chat_administrators(telegram, params):
    group = _group(telegram, params, "there are no administrators in the private chat")
    return [
        group.member(user)
        for user in sorted(group.users(members.is_admin), key=lambda user: user.id)
        if params.get("return_bots") or user is telegram.bot or not user.account["is_bot"]
    ]


# Messages


def _text(params):
    text, entities = markup.parse(params.get("text", ""), params.get("parse_mode"))
    require(text, "message text is empty")
    require(markup.length(text) <= 4096, "message is too long")
    return {"text": text, "entities": entities or params.get("entities")}


def _send(telegram, params, fields):
    chat = _chat(telegram, params)
    chat.check_send()
    fields["reply_markup"] = markup.keyboard(params.get("reply_markup"))
    reply_to = _reply_target(chat, params)
    topic = _topic(chat, params.get("message_thread_id")) or (reply_to and reply_to.topic)
    require(not (topic and topic.closed), "TOPIC_CLOSED")
    telegram.charge(chat)
    message = Message(chat, telegram.bot, fields, reply_to=reply_to, topic=topic)
    message.silent, message.photo = bool(params.get("disable_notification")), params.get("photo")
    return message.raw


def _reply_target(chat, params):
    reply = params.get("reply_parameters", params)
    message_id = reply.get("message_id", reply.get("reply_to_message_id"))
    target = chat.find(message_id)
    optional = not message_id or reply.get("allow_sending_without_reply")
    require(target or optional, "message to be replied not found")
    return target


def _topic(chat, thread_id):
    if thread_id:
        replies = chat.kind == "supergroup" and not chat.forum and chat.find(thread_id)
        require(thread_id in chat.topics or replies, "message thread not found")
    return chat.topics.get(thread_id)


@method
def send_message(telegram, params):
    return _send(telegram, params, _text(params))


@method
def send_photo(telegram, params):
    photo = params.get("photo")
    require(photo, "there is no photo in the request")
    if isinstance(photo, str):
        return _send_again(telegram, params, "photo")
    require(photo.startswith((b"\x89PNG", b"\xff\xd8")), "IMAGE_PROCESS_FAILED")
    caption, entities = markup.parse(params.get("caption", ""), params.get("parse_mode"))
    require(markup.length(caption) <= 1024, "message caption is too long")
    fields = {"caption": caption or None, "caption_entities": entities or None}
    return _send(telegram, params, fields | {"photo": photo_sizes(f"photo{telegram.next_id()}")})


def _send_again(telegram, params, kind):
    """Only a file that has been in a message as that kind can be sent as it."""
    messages = (message for chat in telegram.chats.values() for message in chat.history)
    files = (message.fields[kind] for message in messages if kind in message.fields)
    wanted = params.get(kind)
    found = [it for it in files if (it[-1] if kind == "photo" else it)["file_id"] == wanted]
    require(found, "wrong file identifier/HTTP URL specified")
    return _send(telegram, params, {kind: found[0]})


for _kind in ("document", "sticker", "video", "animation", "video_note"):
    METHODS[f"send{_kind.replace('_', '')}"] = partial(_send_again, kind=_kind)


def _edit(telegram, params, fields):
    """An edit without `reply_markup` removes the buttons."""
    chat = _chat(telegram, params)
    chat.check_send()
    message = chat.find(params.get("message_id"))
    require(message, "message to edit not found")
    require(message.sender is telegram.bot, "message can't be edited")
    require(not fields or "text" in message.fields, "there is no text in the message to edit")
    fields["reply_markup"] = markup.keyboard(params.get("reply_markup"))
    require(any(message.fields.get(key) != value for key, value in fields.items()), _NOT_MODIFIED)
    telegram.charge(chat)
    message.change(fields | {"edit_date": int(telegram.now())})
    return message.raw


@method
def edit_message_text(telegram, params):
    return _edit(telegram, params, _text(params))


@method
def edit_message_reply_markup(telegram, params):
    return _edit(telegram, params, {})


def _delete(telegram, chat, messages):
    detail = "message can't be deleted" + (" for everyone" if chat.kind == "group" else "")
    for message in messages:
        require(message.sender is telegram.bot or chat.bot_may("can_delete_messages"), detail)
        require(telegram.now() - message.fields["date"] < _DELETE_WINDOW, detail)
        require("forum_topic_created" not in message.fields, detail)
    for message in messages:
        message.deleted = True


@method
def delete_message(telegram, params):
    chat = _chat(telegram, params)
    message = chat.find(params.get("message_id"))
    require(message, "message to delete not found")
    _delete(telegram, chat, [message])


@method
def delete_messages(telegram, params):
    chat, ids = _chat(telegram, params), params.get("message_ids")
    require(ids, "message identifiers are not specified")
    require(len(ids) <= 100, "too many message identifiers specified")
    _delete(telegram, chat, list(filter(None, map(chat.find, ids))))


@method
def delete_forum_topic(telegram, params):
    """Everything that was said in it goes too."""
    chat = _chat(telegram, params)
    require(chat.bot_may("can_delete_messages"), "not enough rights to delete the topic")
    topic = chat.topics.pop(params.get("message_thread_id"), None)
    require(topic, "TOPIC_ID_INVALID")
    for message in chat.history:
        message.deleted |= message.topic is topic


@method
def set_message_reaction(telegram, params):
    """Only as a probe, with no reaction. Unlike other calls, it sees past the server's cache."""
    require(_chat(telegram, params).find(params.get("message_id")), "message to react not found")
    require(params.get("reaction"), "REACTION_EMPTY")


@method
def delete_all_message_reactions(telegram, params):
    group = _group(telegram, params)
    require(group.bot_may("can_delete_messages"), "not enough rights to delete reactions")
    require(params.get("user_id") or params.get("actor_chat_id"), "invalid user_id specified")


@method
def answer_callback_query(telegram, params):
    tap, text = telegram.taps.get(params.get("callback_query_id")), params.get("text", "")
    waiting = tap and tap.answer is None and telegram.now() < tap.expires_at
    require(waiting, "query is too old and response timeout expired or query ID is invalid")
    require(markup.length(text) <= 200, "MESSAGE_TOO_LONG")
    url = params.get("url")
    require(not url or tap.user.follow(url), "URL_INVALID")
    tap.url, tap.alert, tap.answer = url, bool(params.get("show_alert")), text


# Members


def _target(telegram, group, params):
    user = _user(telegram, params)
    require(not user.deactivated, "user is deactivated", 403)
    require(user is not telegram.bot, "can't restrict self")
    require(user is not group.owner, "can't remove chat owner")
    require(group.bot_may("can_restrict_members"), _NO_RIGHT)
    require(not members.is_admin(group.member(user)), "user is an administrator of the chat")
    return user


@method
def restrict_chat_member(telegram, params):
    group = _group(telegram, params)
    require(group.kind == "supergroup", "method is available only for supergroups")
    user = _target(telegram, group, params)
    until = members.until(params.get("until_date"), telegram.now())
    present = members.is_present(group.member(user))
    status = members.restricted(params.get("permissions", {}), until, present)
    group.set_member(user, status, telegram.bot)


@method
def ban_chat_member(telegram, params):
    """A basic group merely removes them."""
    group = _group(telegram, params)
    until = members.until(params.get("until_date"), telegram.now())
    status = members.kicked(until) if group.kind == "supergroup" else members.LEFT
    group.set_member(_target(telegram, group, params), status, telegram.bot)


@method
def unban_chat_member(telegram, params):
    """Without `only_if_banned`, this removes a current member."""
    group = _group(telegram, params)
    detail = "method is available for supergroup and channel chats only"
    require(group.kind == "supergroup", detail)
    if not params.get("only_if_banned") or _user(telegram, params) in group.banned:
        group.set_member(_target(telegram, group, params), members.LEFT, telegram.bot)


def _channel(telegram, params):
    group, channel = _group(telegram, params), telegram.channels.get(params.get("sender_chat_id"))
    require(group.kind == "supergroup", "can't ban chats in basic groups")
    require(group.bot_may("can_restrict_members"), _NO_RIGHT)
    require(channel, "member not found")
    return group, channel


@method
def ban_chat_sender_chat(telegram, params):
    group, channel = _channel(telegram, params)
    group.banned_channels.add(channel)


@method
def unban_chat_sender_chat(telegram, params):
    group, channel = _channel(telegram, params)
    group.banned_channels.discard(channel)


@method
def leave_chat(telegram, params):
    _group(telegram, params).set_member(telegram.bot, members.LEFT, telegram.bot)
