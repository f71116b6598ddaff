"""Members as the library's types, which insist on rights that an older server does not send."""

from telegram import ChatMember, ChatMemberAdministrator, ChatMemberRestricted, ChatMemberUpdated

from bot.base import Json

_FIELDS = *ChatMemberAdministrator.__slots__, *ChatMemberRestricted.__slots__
_NO_RIGHTS = {name: False for name in _FIELDS if name.startswith("can_")}


def parse_member(raw: Json) -> ChatMember:
    return ChatMember.de_json(_NO_RIGHTS | raw)


def parse_change(raw: Json) -> ChatMemberUpdated:
    members = {key: _NO_RIGHTS | raw[key] for key in ("old_chat_member", "new_chat_member")}
    return ChatMemberUpdated.de_json(raw | members)
