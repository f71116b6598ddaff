"""A tap on a button: is the button real, and is whoever tapped it an admin right now?"""

from telegram import CallbackQuery, MaybeInaccessibleMessage, Message, User
from telegram.constants import CallbackQueryLimit

from bot.base import Json
from bot.context import Context, GroupContext
from bot.handlers.buttons import BUTTONS
from bot.handlers.requests import Answer, Refusal, Tap
from bot.transport.bot_messages import BotMessage
from bot.transport.jobs import Event
from bot.views import texts
from bot.views.language import clip, language, supported, without_markup
from bot.views.layout import say


def on_tap(ctx: Context, raw: Json) -> None:
    query = CallbackQuery.de_json(raw)
    own = query.message and query.data and _message_offering(ctx, query.message, query.data)
    if own and (group := ctx.store.groups.get(int(raw["data"].split(":")[1]))):
        data = {"query": raw, "bot_message_id": own.id}
        ctx.ask_for_admins(group.id, "tap", data, chat_id=own.chat_id)
    else:
        _answer(ctx, query, None)


def on_checked_tap(ctx: Context, event: Event) -> None:
    """The button may have gone while Telegram was asked, as when two admins tap at once."""
    query, job, answer = CallbackQuery.de_json(event.job.data["query"]), event.job, None
    own = ctx.bot_messages.find(job.chat_id, id=job.data["bot_message_id"])
    here = ctx.within_known(job.question.subject)
    action, _, *arguments = (data := query.data or "").split(":")
    if here and own and own.offers(data) and action in BUTTONS:
        answer = press(here, event, query.from_user, action, arguments, own)
        if answer.view:
            ctx.bot_messages.turn_into_menu(own, here.chat_id)
            ctx.bot_messages.revise(own, answer.view)
    _answer(ctx, query, answer)


def press(
    ctx: GroupContext,
    event: Event,
    user: User,
    action: str,
    arguments: list[str],
    own: BotMessage | None = None,
) -> Answer:
    """Run a button's handler for a user. Without a message of the bot's, they came by a link."""
    private, admin = event.job.chat_id == user.id, ctx.admin(user.id)
    # Once Telegram refuses to list the admins, a former one could go on reading in private.
    if not admin or (private and event.result is None):
        return Answer(say(ctx, texts.ADMINS_ONLY), alert=True)
    try:
        tap = Tap(admin, supported(user.language_code), arguments, private, own)
        return BUTTONS[action](ctx, tap)
    except Refusal as refusal:
        return Answer(str(refusal), alert=True)


def _answer(ctx: Context, query: CallbackQuery, answer: Answer | None) -> None:
    user = query.from_user
    answer = answer or Answer(language(supported(user.language_code)).say(texts.EXPIRED))
    text = clip(without_markup(answer.text), CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
    ctx.outbox.answer(user.id, query.id, text, alert=answer.alert)


def _message_offering(
    ctx: Context, tapped: MaybeInaccessibleMessage, data: str
) -> BotMessage | None:
    """The bot's message that has this button. A client can send any data, so the store decides."""
    bot_messages, chat_id = ctx.bot_messages, tapped.chat.id
    if own := bot_messages.find(chat_id, message_id=tapped.message_id):
        return own if own.offers(data) else None
    markup = tapped.reply_markup if isinstance(tapped, Message) else None
    rows = markup.inline_keyboard if markup else ()
    if not any(button.callback_data == data for row in rows for button in row):
        return None
    # It is the bot's, but unrecorded: Telegram's answer to the send was lost, or has not come yet.
    own = next((each for each in bot_messages.find_all(chat_id) if each.offers(data)), None)
    if own and own.message_id is None:
        bot_messages.note_sent(chat_id, own.id, tapped.message_id)
    else:
        ctx.outbox.delete(chat_id, [tapped.message_id])
    return own
