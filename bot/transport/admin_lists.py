"""The jobs that ask Telegram who a group's admins are."""

import asyncio

from telegram import Bot, ChatMember, ChatMemberAdministrator, ChatMemberOwner

from bot.reading.member import parse_member
from bot.store import Store
from bot.store.admins import Admin
from bot.transport.api import REFUSED

ADMINS = "admins"  # the name of this kind of job
ADMINS_OF_SEVERAL = "admins of several"  # its subject is their ids, with commas between


def admin_from(member: ChatMember) -> Admin | None:
    """A member's rights, if they are an admin."""
    who = member.user.id, "" if getattr(member, "is_anonymous", False) else member.user.full_name
    if isinstance(member, ChatMemberOwner):
        return Admin(*who, owner=True, can_delete=True, can_restrict=True)
    if isinstance(member, ChatMemberAdministrator):
        return Admin(*who, False, member.can_delete_messages, member.can_restrict_members)
    return None


async def list_admins(bot: Bot, store: Store, chat_id: int) -> list[Admin]:
    """Store and return the group's admins. Whoever comments as its linked channel is one."""
    # The library's own methods insist on fields that an older self-hosted server does not send.
    chat = await bot.do_api_request("getChat", params := {"chat_id": chat_id})
    raw = await bot.do_api_request("getChatAdministrators", params | {"return_bots": True})
    admins = list(filter(None, map(admin_from, map(parse_member, raw))))
    if channel_id := chat.get("linked_chat_id"):
        admins.append(Admin(channel_id, "", can_delete=True))
    with store.transaction():
        store.admins.replace(chat_id, admins)
    return admins


async def list_admins_of_several(bot: Bot, store: Store, chat_ids: str) -> list[int]:
    """Store each group's admins, and return the ids of those that Telegram did not refuse."""
    ids = list(map(int, chat_ids.split(",")))
    lists = (list_admins(bot, store, chat_id) for chat_id in ids)
    results = await asyncio.gather(*lists, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException) and not isinstance(result, REFUSED):
            raise result
    return [
        chat_id for chat_id, result in zip(ids, results, strict=True) if isinstance(result, list)
    ]
