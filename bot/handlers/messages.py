"""A message in a group: it is scored, acted on if it is suspect, and obeyed if it is a command.

Acting and obeying depend on who is an admin, so each leaves a job that asks, and goes on later.
"""

from bot.base import Json
from bot.base.clock import DAY, MINUTE
from bot.context import Context, GroupContext
from bot.handlers import bans, membership, team
from bot.handlers.commands import COMMANDS
from bot.handlers.requests import Command, Refusal, clear_away, may_answer_member
from bot.moderation import labelling, pictures, profiles, screening, second_look, suspects, teams
from bot.moderation.scoring import Action
from bot.moderation.screening import Screened
from bot.pictures.scan import Scan
from bot.reading.content import contents_of
from bot.reading.message import Message
from bot.store.admins import Admin
from bot.store.message import StoredMessage
from bot.transport.bot_messages import Purpose
from bot.transport.jobs import Event
from bot.views import badges, cards, results, texts
from bot.views.layout import say, tell
from model import Content


def on_message(ctx: Context, raw: Json, *, edited: bool) -> None:
    if membership.follow_upgrade(ctx, raw):
        return
    if "left_chat_member" in raw and (here := ctx.within_known(raw["chat"]["id"])):
        teams.on_member_gone(here, raw["left_chat_member"]["id"])
    message = Message.parse(raw)
    if not (contents := contents_of(message)):
        return
    if membership.is_new(ctx, raw["chat"]):
        data = {"message": raw, "edited": edited}
        ctx.ask_for_admins(message.chat_id, "first message", data, patient=False)
    else:
        _screen(ctx, message, contents, edited=edited)


def on_first_message(ctx: Context, event: Event) -> None:
    message = Message.parse(event.job.data["message"])
    _screen(ctx, message, contents_of(message), edited=event.job.data["edited"])


def on_suspect(ctx: Context, event: Event) -> None:
    here, data = ctx.within_known(event.job.chat_id), event.job.data
    if here and (stored := ctx.store.messages.get(here.chat_id, data["stored_id"])):
        action = Action(data["action"])
        # Without a new list of admins, a card could reach someone who is no longer one.
        announcement, lack = suspects.act(here, stored, action, use_cards=not event.late)
        if lack:
            warning = results.in_words(here, lack)
            tell(here, stored.lasting_topic, warning, DAY, purpose=Purpose.RIGHTS)
        badges.show(here, announcement)
        # An edit or a second look outdates its card.
        if (
            stored.announced_at
            or stored.pictures
            or stored.profile
            or stored.edited_text is not None
        ):
            cards.refresh(here, None)


def on_picture(ctx: Context, event: Event) -> None:
    if isinstance(event.result, Scan) and (found := _message_of(ctx, event)):
        here, stored = found
        stored = pictures.take_in(here, stored, event.job.question.subject, event.result)
        _follow_late(here, second_look.at_pictures(here, stored))


def on_profile(ctx: Context, event: Event) -> None:
    if event.result and (found := _message_of(ctx, event)):
        here, stored = found
        _follow_late(here, second_look.at_profile(here, stored, str(event.result)))


def _follow(ctx: GroupContext, screened: Screened) -> None:
    if screened.first_edit or screened.other_reason:
        badges.redraw(ctx, screened.stored)
    if screened.other_reason:
        cards.refresh(ctx, None)
    ask_before_acting(ctx, screened.stored, screened.action)


def _follow_late(ctx: GroupContext, screened: Screened) -> None:
    """An admin may have labelled the message meanwhile."""
    _follow(ctx, screened)
    if screened.stored.has_label:
        badges.show_all(labelling.catch_up(ctx, screened.stored))


def _message_of(ctx: Context, event: Event) -> tuple[GroupContext, StoredMessage] | None:
    here = ctx.within_current(event.job.chat_id)
    stored = here and ctx.store.messages.get(here.chat_id, event.job.data["stored_id"])
    return (here, stored) if here and stored else None


def on_command(ctx: Context, event: Event) -> None:
    message = Message.parse(event.job.data)
    here, typed = ctx.within_known(message.chat_id), _command_in(ctx, message)
    stored = ctx.store.messages.find(message)
    if here and typed and not (stored and stored.badged):
        _obey(here, message, *typed)


def _screen(ctx: Context, message: Message, contents: list[Content], *, edited: bool) -> None:
    if not (here := membership.enter(ctx, message.raw["chat"])):
        return
    team.dissolve_if_public(here, message.raw["chat"])
    if message.from_linked_channel:
        ctx.store.groups.note_seen(here.chat_id, ctx.now)
        return
    command, argument = _command_in(ctx, message) or ("", "")
    bare = command and not argument and [c.text for c in contents] == [message.raw["text"]]
    if not (bare or here.group.is_team_chat):  # a bare command has nothing to score
        screened = screening.screen(here, message, contents)
        _follow(here, screened)
        _look_further(
            here, screening.note_pictures(here, screened.stored, message), screened.action
        )
        if ctx.settings.webhook_url:
            bans.catch_up(here, message.sender_id)
    if command and not edited:
        ctx.ask_for_admins(here.chat_id, "command", message.raw)


def _look_further(ctx: GroupContext, stored: StoredMessage, action: Action) -> None:
    """Have the pictures and the profile of anyone but a regular read."""
    if stored.regular or not stored.checked:
        return
    profiles.ask_for(ctx, stored)
    stored = pictures.ask_for(ctx, stored)
    if stored.pictures and action is not Action.REMOVE:  # the group has read the same file before
        _follow(ctx, second_look.at_pictures(ctx, stored))


def ask_before_acting(ctx: GroupContext, stored: StoredMessage, action: Action) -> None:
    """Have the admins listed, so that none of them is badged. Last minute's list usually will do.

    A new one is needed to send cards, and for a channel, which may have been linked unannounced.
    """
    if action is Action.PASS:
        return
    strange_channel = stored.sender_id < 0 and not ctx.admin(stored.sender_id)
    if action is Action.DOUBT and not strange_channel:
        return
    must_know = strange_channel or not ctx.store.admins.known(ctx.chat_id)
    max_age = 0 if must_know or ctx.store.subscribers.of(ctx.chat_id) else MINUTE
    data = {"stored_id": stored.id, "action": action}
    ctx.ask_for_admins(ctx.chat_id, "suspect", data, max_age=max_age, patient=must_know)


def _command_in(ctx: Context, message: Message) -> tuple[str, str] | None:
    typed = message.command(ctx.me.username or "")
    return typed if typed and typed[0] in COMMANDS else None


def _obey(ctx: GroupContext, message: Message, name: str, argument: str) -> None:
    admin, declared = ctx.admin(message.sender_id), COMMANDS[name]
    # The linked channel is listed without its title, so the name is taken from the message.
    signed = "" if message.anonymous_admin else message.sender_name
    rights = admin._replace(name=signed) if admin else Admin(message.sender_id, signed)
    command = Command(message, name, argument, rights)
    if admin or name == "spam":  # a member's report would show the spammer who made it
        clear_away(ctx, command)
    handler = declared.for_admins if admin else declared.for_members
    try:
        if ctx.group.is_team_chat and not declared.in_team_chat:
            raise Refusal(say(ctx, texts.NOT_IN_TEAM_CHAT))
        if not (handler or ctx.group.is_team_chat):
            raise Refusal(say(ctx, texts.ADMINS_ONLY))
        with ctx.store.transaction():  # a refusal changes nothing
            (handler or declared.for_admins)(ctx, command)
    except Refusal as refusal:
        if admin or may_answer_member(ctx, command):
            tell(ctx, message.thread_id, str(refusal))
    if admin:
        cards.refresh(ctx, rights)
