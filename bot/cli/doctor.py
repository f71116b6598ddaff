"""`spambadge doctor`: find what keeps the bot from working, changing nothing in Telegram."""

import asyncio
import io
import logging
import shlex
import sqlite3
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click
from PIL import Image
from telegram import Bot, ChatMember, User, WebhookInfo
from telegram.error import ChatMigrated, InvalidToken, TelegramError

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.base.logs import redact
from bot.base.pulse import is_running
from bot.cli.arguments import is_new_install
from bot.cli.health import state_of
from bot.cli.terminal import say
from bot.pictures.abilities import what_is_missing
from bot.pictures.reader import PictureReader
from bot.pictures.scan import Unreadable
from bot.reading.member import parse_member
from bot.settings import TOKEN_VARIABLE, Settings, load_settings
from bot.store import Store
from bot.store.groups import Group
from bot.transport import block_list
from bot.transport.admin_lists import admin_from
from bot.transport.api import REFUSED, connect, invite_link
from bot.transport.downloads import DownloadError
from bot.transport.proxy import find_proxy
from model import DatabaseError, SpamFilter

_RESTORE = "Restore a backup with `spambadge restore FILE`."
_SWITCH_ON = 'In the group\'s settings, under Administrators, give the bot "{}".'
_NEW_TOKEN = f"Ask @BotFather for the bot's token, and set {TOKEN_VARIABLE} to it in .env."


class Finding(NamedTuple):
    text: str
    fix: str = ""  # empty when all is well
    is_minor: bool = False  # the bot works in spite of it


_OTHER_BOTS = Finding(
    "Spam that other bots post is seen only in Telegram's Bot-to-Bot mode.",
    "If you have not yet, switch on Bot-to-Bot Communication Mode for this bot in @BotFather.",
    is_minor=True,
)


@click.command()
def doctor() -> None:
    """Check the set-up, and say how to fix it.

    Looks at the database, what can be read in pictures, any block list, the token, privacy mode,
    any webhook, whether the bot runs, and its rights in each group.

    \b
    Example:
      spambadge doctor
    """
    logging.getLogger("telegram").addHandler(logging.NullHandler())  # its errors become findings
    settings = load_settings()
    settings = replace(settings, proxy=find_proxy(settings.api_url))
    if problems := asyncio.run(_show_findings(settings)):
        raise UserError(f"Found {problems} problem{'s' if problems > 1 else ''}.")


async def _show_findings(settings: Settings) -> int:
    """Print each finding as it is made, and return how many are problems."""
    problems = 0
    async for text, fix, is_minor in _examine(settings):
        mark = "ok" if not fix else "note" if is_minor else "PROBLEM"
        problems += mark == "PROBLEM"
        say(redact(f"{mark:<8} {text}", settings.token))
        if fix:
            say(f"{'':<8} Fix: {fix}")
    return problems


def _database(path: Path) -> tuple[list[Finding], list[Group]]:
    """What state the database is in, and the groups that it says the bot is in."""
    try:
        SpamFilter(":memory:", starter=False).close()
    except DatabaseError as error:  # no file is involved, so the fault is this machine's SQLite
        return [Finding(str(error), "Do that, and leave the database as it is.")], []
    if not path.is_file():
        fix = "`spambadge run` creates it. If the bot has run before, check SPAMBADGE_DB."
        missing = f"There is no database at {path.absolute()}."
        return [Finding(missing, fix, is_minor=is_new_install(path))], []
    try:
        with Store(path) as store:
            (integrity,) = store.db.execute("PRAGMA integrity_check(1)").fetchone()
            groups = [group for group in store.groups.all() if group.left_at is None]
    except (DatabaseError, sqlite3.Error) as error:
        fix = f"Check SPAMBADGE_DB, the file's owner and spambadge's version. Or else: {_RESTORE}"
        return [Finding(f"{path}: {error}", fix)], []
    if integrity != "ok":
        return [Finding(f"The database {path} is damaged: {integrity}", _RESTORE)], groups
    findings = [Finding(f"The database {path} is intact.")]
    if path.stat().st_mode & 0o077:
        fix = f"chmod 600 {shlex.quote(str(path))}"
        findings.append(Finding("Other users of this machine can read it.", fix, is_minor=True))
    return findings, groups


async def _examine(settings: Settings) -> AsyncIterator[Finding]:
    findings, groups = _database(settings.db)
    for finding in findings:
        yield finding
    yield await _pictures(settings)
    if not settings.profiles:
        yield Finding("Profiles and reactions are not read, as SPAMBADGE_PROFILES is off.")
    if settings.block_list:
        yield await _block_list(settings.block_list)
    if not settings.token:
        yield Finding("There is no token.", _NEW_TOKEN)
        yield _pulse(settings.db, waiting=0)
        return
    try:
        async with connect(settings) as bot:
            yield Finding(f"The token is that of @{bot.username}.")
            yield _privacy(bot.bot)
            yield _OTHER_BOTS
            info = await bot.get_webhook_info()
            yield _webhook(info, settings)
            yield _pulse(settings.db, info.pending_update_count)
            for group in groups:
                yield await _group(bot, group)
            if not groups:
                fix = f"Start the bot, then add it to one: {invite_link(bot.username)}"
                yield Finding("The bot is in no group yet.", fix, is_minor=True)
    except InvalidToken:
        yield Finding(f"The server at {settings.server} does not accept the token.", _NEW_TOKEN)
    except TelegramError as error:
        fix = "Check the network, any proxy and TELEGRAM_API_URL, then try again."
        yield Finding(f"No proper answer came from {settings.server}: {error}", fix)
        yield _pulse(settings.db, waiting=0)


def _pulse(db: Path, waiting: int) -> Finding:
    is_well, text = state_of(db)
    if is_well:
        return Finding(text)
    text += f" Updates that wait at Telegram: {waiting:,}." if waiting else ""
    if is_running(db):
        return Finding(text, "Look at its log, and check the network and any proxy.")
    return Finding(text, "Start it with `spambadge run`.", is_minor=not waiting)


async def _pictures(settings: Settings) -> Finding:
    if not settings.pictures:
        return Finding("Pictures are not read, as SPAMBADGE_PICTURES is off.")
    sample, reader = io.BytesIO(), PictureReader(Clock())
    Image.new("L", (64, 64)).save(sample, "PNG")
    try:
        await reader.read(sample.getvalue())
    except Unreadable as error:
        fix = "Install spambadge again, leave it 400 MB of memory, or set SPAMBADGE_PICTURES=off."
        return Finding(f"Pictures cannot be read: {error}.", fix)
    finally:
        await reader.stop()
    if missing := what_is_missing():
        return Finding(*missing, is_minor=True)
    return Finding("In pictures, it reads Latin letters, Chinese, Cyrillic and QR codes.")


async def _block_list(source: Path | str) -> Finding:
    try:
        ids = await block_list.load(source)
    except DownloadError as error:
        fix = "Check SPAMBADGE_BLOCK_LIST. Until then, the bot keeps the last list that it had."
        return Finding(f"The block list cannot be loaded: {error}.", fix)
    return Finding(f"The block list can be loaded. Ids in it: {len(ids):,}.")


def _privacy(me: User) -> Finding:
    if me.can_read_all_group_messages:
        return Finding("Privacy mode is off: the bot reads all messages.")
    return Finding(
        "Privacy mode is on: the bot reads messages only where it is an admin.",
        "Make it an admin. Or send /setprivacy to @BotFather, choose Disable and add it again.",
        is_minor=True,
    )


def _webhook(info: WebhookInfo, settings: Settings) -> Finding:
    if not settings.webhook_url:
        if not info.url:
            return Finding("No webhook is in the way of polling.")
        fix = "Stop whatever set it, then start `spambadge run`, which removes it."
        return Finding(f"A webhook sends the bot's updates to {info.url}.", fix)
    if info.url != settings.webhook_url:
        fix = "Start `spambadge run`, which sets it to SPAMBADGE_WEBHOOK_URL."
        return Finding(f"The webhook is {info.url or 'not set'}.", fix)
    if info.last_error_message and info.pending_update_count:
        fix = "Check that the bot runs, and that your proxy forwards to SPAMBADGE_WEBHOOK_LISTEN."
        return Finding(f"Telegram cannot reach the webhook: {info.last_error_message}", fix)
    return Finding("The webhook is set.")


async def _group(bot: Bot, group: Group) -> Finding:
    name = f"{group.title} ({group.id})"
    add_again = (
        f"Add it again with {invite_link(bot.username)}, or `spambadge forget --chat {group.id}`."
    )
    try:
        raw = await bot.do_api_request("getChatMember", {"chat_id": group.id, "user_id": bot.id})
    except ChatMigrated:
        fix = "Start `spambadge run`, which moves its data to the new id."
        return Finding(f"{name} has become a supergroup.", fix)
    except REFUSED as error:
        return Finding(f"{name}: {error}.", add_again)
    if (member := parse_member(raw)).status in (ChatMember.LEFT, ChatMember.BANNED):
        return Finding(f"{name}: the bot is no longer a member.", add_again)
    if group.is_team_chat:
        return Finding(f"{name}: a team's chat, where the bot needs no rights.")
    return _rights(name, member, bot.bot)


def _rights(name: str, member: ChatMember, me: User) -> Finding:
    admin = admin_from(member)
    if admin is None:
        lacks = "delete spam" if me.can_read_all_group_messages else "read messages (privacy mode)"
        fix = _SWITCH_ON.format("Delete messages")
        return Finding(f"{name}: the bot is not an admin, so it cannot {lacks}.", fix)
    if not admin.can_delete:
        return Finding(f"{name}: the bot cannot delete spam.", _SWITCH_ON.format("Delete messages"))
    if not admin.can_restrict:
        fix = _SWITCH_ON.format("Ban users")
        return Finding(f"{name}: the bot cannot mute or ban.", fix, is_minor=True)
    return Finding(f"{name}: the bot can read, delete, mute and ban.")
