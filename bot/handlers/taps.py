"""A tap on a button: is the button real, and is whoever tapped it an admin right now?"""

from bot.context import GroupTurn, Turn
from bot.handlers.requests import Answer, Refusal, Tap
from bot.handlers.routes import BUTTONS
from bot.moderation.cards import private_key
from bot.transport.api import Json
from bot.transport.outbox import Notice
from bot.views import texts
from bot.views.language import language, supported


def on_tap(turn: Turn, query: Json) -> None:
    user, data, message = query["from"], query.get("data", ""), query.get("message")
    answer = Answer(language(supported(user.get("language_code"))).say(texts.EXPIRED))
    if message and (notice := _notice(turn, message, data)):
        action, chat_id, *arguments = data.split(":")
        if group := turn.store.groups.get(int(chat_id)):
            answer = press(turn.within(group), action, arguments, user, notice)
            if answer.screen:
                turn.outbox.revise(notice, answer.screen, key=private_key(group.id))
    turn.outbox.answer(user["id"], query["id"], answer.text, alert=answer.alert)


def press(
    turn: GroupTurn, action: str, arguments: list[str], user: Json, notice: Notice | None = None
) -> Answer:
    """Run a button's handler for a user. Without a notice, they came by a private link."""
    private = not notice or notice.chat_id == user["id"]
    turn.check_admins()
    admin = turn.admin(user["id"])
    # Once the bot has lost the group, it cannot tell who is still an admin there.
    if not admin or (private and turn.chat_id in turn.lookups.refused):
        return Answer(turn.say(texts.ADMINS_ONLY), alert=True)
    tap = Tap(admin, supported(user.get("language_code")), arguments, private, notice)
    try:
        return BUTTONS[action](turn, tap)
    except Refusal as refusal:
        return Answer(str(refusal), alert=True)


def _notice(turn: Turn, message: Json, data: str) -> Notice | None:
    """The notice that has this button. A client can send any data, so the store decides."""
    outbox, chat_id, message_id = turn.outbox, message["chat"]["id"], message["message_id"]
    if notice := outbox.notice(chat_id, message_id=message_id):
        return notice if notice.offers(data) else None
    keyboard = message.get("reply_markup", {}).get("inline_keyboard", [])
    if not any(button.get("callback_data") == data for row in keyboard for button in row):
        return None
    # Ours, but unrecorded: Telegram's answer to the send was lost, or has not come yet.
    notice = next((each for each in outbox.notices(chat_id) if each.offers(data)), None)
    if notice and notice.message_id is None:
        outbox.sent(chat_id, notice.id, message_id)
        return outbox.notice(chat_id, id=notice.id)
    outbox.delete(chat_id, [message_id])
    return notice
