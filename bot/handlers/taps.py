"""A tap on a button: is the button real, and is whoever tapped it an admin right now?"""

from telegram import CallbackQuery, MaybeInaccessibleMessage, Message, User
from telegram.constants import CallbackQueryLimit

from bot.base import Json
from bot.context import Context, GroupContext, Seat, listed
from bot.handlers.buttons import BUTTONS
from bot.handlers.requests import Answer, Refusal, Tap
from bot.reading.message import is_public
from bot.transport.bot_messages import BotMessage, Subject, View
from bot.transport.jobs import Event
from bot.views import cards, texts
from bot.views.language import clip, language, supported, without_markup
from bot.views.layout import say, tell_admin

_MOST_GROUPS = 20  # whose admins one tap has listed, besides its own group's


def on_tap(ctx: Context, raw: Json) -> None:
    query = CallbackQuery.de_json(raw)
    own = query.message and query.data and _message_offering(ctx, query.message, query.data)
    if own and (here := ctx.within_current(int(raw["data"].split(":")[1]))):
        data = {"query": raw, "bot_message_id": own.id}
        check_rights(here, query.from_user, own.chat_id, "tap", data)
    else:
        _answer(ctx, query, None)


def check_rights(ctx: GroupContext, user: User, chat_id: int, event: str, data: Json) -> None:
    """List the admins of the button's group, and of each other one that the tap may reach.

    Those are the user's groups in the same team and, in private, all with something to review.
    """
    team_id, private = ctx.group.team_id, chat_id == user.id
    theirs = ctx.store.groups.administered_by(user.id) if team_id or private else []
    also = [
        group.id
        for group in theirs
        if group.id != ctx.chat_id
        and ((team_id and group.team_id == team_id) or (private and _waits(ctx, group.id)))
    ]
    ctx.ask_for_admins(ctx.chat_id, event, data, chat_id=chat_id, also=also[:_MOST_GROUPS])


def on_checked_tap(ctx: Context, event: Event) -> None:
    """The button may have gone while Telegram was asked, as when two admins tap at once."""
    query, job, answer = CallbackQuery.de_json(event.job.data["query"]), event.job, None
    own = ctx.bot_messages.find(job.chat_id, id=job.data["bot_message_id"])
    action, _, *arguments = (data := query.data or "").split(":")
    if own and own.offers(data) and action in BUTTONS:
        public = job.chat_id < 0 and is_public(job.data["query"]["message"]["chat"])
        answer = press(ctx, event, query.from_user, action, arguments, own, public)
    _answer(ctx, query, answer)


def press(
    ctx: Context,
    event: Event,
    user: User,
    action: str,
    arguments: list[str],
    own: BotMessage | None = None,
    public: bool = False,
) -> Answer | None:
    """Run a button's handler for a user. Without a message of the bot's, they came by a link."""
    chat_id, told = event.job.chat_id, listed(event)
    if not (here := ctx.within_known(next(iter(told)))):
        return None
    chat = ctx.store.groups.get(chat_id)
    here = here.speaking(chat.language if chat else supported(user.language_code, here.language))
    # Once Telegram refuses to list the admins, a former one could go on reading outside the group.
    groups = [ctx.within_known(each) for each in told if told[each] or each == chat_id]
    seats = [
        Seat(group.speaking(here.language), admin)
        for group in groups
        if group and (admin := group.admin(user.id))
    ]
    if seats and action == "review":  # the queue is of whichever groups are still theirs
        here = seats[0].ctx
    if not seats or seats[0].ctx.chat_id != here.chat_id:
        return Answer(say(here, texts.ADMINS_ONLY), alert=True)
    try:
        with ctx.store.transaction():  # a refusal changes nothing
            tap = Tap(seats, supported(user.language_code), arguments, chat_id, own, public)
            answer = BUTTONS[action](here, tap)
    except Refusal as refusal:
        return Answer(str(refusal), alert=True)
    if view := answer.view:
        _show(here, tap, view)
    cards.refresh(here, tap.admin)
    return answer


def _show(ctx: GroupContext, tap: Tap, view: View) -> None:
    if tap.private and not view.subject:  # it is now about this group, and no one message's card
        view = view._replace(subject=Subject(ctx.chat_id))
    if tap.on:
        ctx.bot_messages.revise(tap.on, view)
    else:
        tell_admin(ctx, tap.chat_id, view, ctx.chat_id)


def _waits(ctx: Context, chat_id: int) -> bool:
    return bool(ctx.store.messages.flagged(chat_id, 1))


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
