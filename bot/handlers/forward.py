"""An admin forwards spam to the bot in private, and picks the group that learns it."""

import json

from bot.base import Json
from bot.context import Context, GroupContext
from bot.handlers import label
from bot.handlers.requests import Answer, Refusal, Tap
from bot.moderation import screening
from bot.reading.forward import Forward, read_forward
from bot.reading.message import Message
from bot.store.groups import Group
from bot.transport.bot_messages import Purpose, View
from bot.views import texts
from bot.views.language import language
from bot.views.layout import MOST_LISTED, PRIVATE_LIFETIME, button, say


def on_forward(ctx: Context, raw: Json, groups: list[Group], code: str) -> None:
    message, translate = Message.parse(raw), language(code).say
    if message.album and "caption" not in raw and not _starts_an_album(ctx, message):
        return
    if not (forward := read_forward(message)):
        ctx.bot_messages.send(message.chat_id, View(translate(texts.NOTHING_TO_LEARN)), {})
        return
    listed = map(ctx.within, groups[:MOST_LISTED])
    rows = [[button(here, texts.AS_IS, "forwarded", text=here.group.title)] for here in listed]
    ctx.bot_messages.post(
        message.chat_id,
        View(translate(texts.WHICH_GROUP_LEARNS), rows),
        {"reply_parameters": {"message_id": message.id, "allow_sending_without_reply": True}},
        lifetime=PRIVATE_LIFETIME,
        purpose=Purpose.CARD,
        word=json.dumps(forward),
    )


def forwarded_button(ctx: GroupContext, tap: Tap) -> Answer:
    if not (tap.on and tap.on.word):
        raise Refusal(say(ctx, texts.EXPIRED))
    stored = screening.stored_for_forward(ctx, Forward(*json.loads(tap.on.word)))
    return label.decide(ctx, tap, stored, spam=True)


def _starts_an_album(ctx: Context, message: Message) -> bool:
    """An album arrives in parts, and one question is enough."""
    allow = ctx.store.throttles.allow
    return allow(message.chat_id, f"album:{message.album}", ctx.now, per=PRIVATE_LIFETIME)
