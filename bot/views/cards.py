"""Cards: the messages that wait for an admin, as they see them in private, one at a time."""

from bot.context import GroupContext
from bot.store.message import Flag, StoredMessage
from bot.transport.bot_messages import View
from bot.views import texts
from bot.views.language import Html, clip, percent
from bot.views.layout import Button, button, headed, lines, link, paragraphs, say

_EXCERPT = 1500
_SUPERGROUP_OFFSET = -(10**12)  # links name a supergroup by its id's distance from this
_RANKS = {flag: rank for rank, flag in enumerate(Flag)}
_HEADLINES = {
    Flag.REMOVED: texts.CARD_REMOVED,
    Flag.REPORTED: texts.CARD_REPORTED,
    Flag.COPIED: texts.CARD_COPIED,
    Flag.FLOOD: texts.CARD_FLOOD,
    Flag.DOUBTFUL: texts.CARD_DOUBTFUL,
}


def headline(ctx: GroupContext, stored: StoredMessage) -> str:
    suspected = texts.BADGE if stored.badged else texts.BADGE_COPY
    return say(ctx, _HEADLINES.get(stored.flag, suspected), percent=percent(stored.probability))


def label_buttons(ctx: GroupContext, stored: StoredMessage) -> list[Button]:
    return [
        button(ctx, texts.SPAM, "spam", stored.id),
        button(ctx, texts.NOT_SPAM, "ham", stored.id),
    ]


def excerpt(ctx: GroupContext, text: str, limit: int) -> str:
    return clip(text, limit) or say(ctx, texts.NO_TEXT)


def quoted(ctx: GroupContext, stored: StoredMessage, limit: int) -> str:
    """A message's sender and text, as code: Telegram makes no link in it tappable."""
    text = excerpt(ctx, stored.text, limit)
    return say(ctx, texts.CARD_BODY, name=stored.sender_name or "?", text=text)


def card(ctx: GroupContext, stored: StoredMessage) -> View:
    edited = None if stored.edited_text is None else say(ctx, texts.CARD_EDITED)
    more = [button(ctx, texts.SKIP, "skip", stored.id)]
    if stored.message_id and not stored.deleted:
        more.insert(0, button(ctx, texts.JUST_DELETE, "remove", stored.id))
        if ctx.group.supergroup:
            address = f"https://t.me/c/{_SUPERGROUP_OFFSET - ctx.chat_id}/{stored.message_id}"
            more.append(link(say(ctx, texts.SHOW_IN_GROUP), address))
    text = headed(ctx, headline(ctx, stored), quoted(ctx, stored, _EXCERPT), edited)
    return View(text, [label_buttons(ctx, stored), more])


def subscription(ctx: GroupContext, admin_id: int) -> Button:
    subscribed = admin_id in ctx.store.subscribers.of(ctx.chat_id)
    text = texts.UNSUBSCRIBE if subscribed else texts.SUBSCRIBE
    return button(ctx, text, "cards", int(not subscribed))


def next_card(
    ctx: GroupContext, admin_id: int, done: View | None = None, after: StoredMessage | None = None
) -> View:
    """The first card, or the one `after` a message's. Below it stands what was just `done`."""
    waiting, done = ctx.store.messages.flagged(ctx.chat_id), done or View("")
    ahead = [each for each in waiting if not (after and after.flag) or _place(each) > _place(after)]
    if ahead:
        text, rows = card(ctx, min(ahead, key=_place))
        text = lines(text, say(ctx, texts.CARD_WAITING, count=len(waiting)))
    elif waiting:
        text = headed(ctx, say(ctx, texts.END_OF_REVIEW, count=len(waiting)))
        rows = [[button(ctx, texts.START_OVER, "review")]]
    else:
        text, rows = headed(ctx, say(ctx, texts.NOTHING_TO_REVIEW)), []
    if ahead and after and done.text:  # it must not be taken for news of the new card
        result = say(ctx, texts.PREVIOUS_CARD, name=after.sender_name, result=Html(done.text))
        done = View(result, done.rows)
    subscribe = [] if any(done.rows) and ahead else [subscription(ctx, admin_id)]
    return View(paragraphs(text, done.text), [*rows, *done.rows, subscribe])


def _place(stored: StoredMessage) -> tuple[int, float, int]:
    return _RANKS[stored.flag], -stored.probability, stored.id
