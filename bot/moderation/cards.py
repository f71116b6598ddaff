"""Cards: a waiting message as an admin sees it in private."""

from bot.base.clock import DAY, HOUR, MINUTE
from bot.context import GroupTurn
from bot.store.message import QUIET_FLAGS, Flag, Item
from bot.transport.outbox import Notice
from bot.views import texts
from bot.views.language import clip, percent
from bot.views.layout import Button, Screen, button, lines, link

PRIVATE_LIFETIME = 47 * HOUR  # the bot removes its menus and cards while it still can

_PER_MINUTE = 5  # a raid of varied texts must not bury an admin's phone
_COMPARED = 50  # waiting messages among which a campaign's first is looked for
_EXCERPT = 1500
_SUPERGROUP_OFFSET = -(10**12)
_HEADLINES = {
    Flag.REMOVED: texts.CARD_REMOVED,
    Flag.REPORTED: texts.CARD_REPORTED,
    Flag.COPIED: texts.CARD_COPIED,
    Flag.DOUBTFUL: texts.CARD_DOUBTFUL,
}


def private_key(chat_id: int, item_id: int = 0) -> str:
    """The key of a private notice about a group, by which /forget finds it."""
    return f"private:{chat_id}:{item_id}"


def subject(notice: Notice) -> tuple[int, int]:
    """The group and the item in a private notice's key."""
    _, chat_id, item_id = notice.key.split(":")
    return int(chat_id), int(item_id)


def heading(turn: GroupTurn) -> str:
    return turn.say(texts.HEADING, title=turn.group.title)


def headline(turn: GroupTurn, item: Item) -> str:
    suspected = texts.BADGE if item.badged else texts.BADGE_COPY
    return turn.say(_HEADLINES.get(Flag(item.flag), suspected), percent=percent(item.probability))


def label_buttons(turn: GroupTurn, item: Item) -> list[Button]:
    return [
        button(turn.say(texts.SPAM), "spam", turn.chat_id, item.id),
        button(turn.say(texts.NOT_SPAM), "ham", turn.chat_id, item.id),
    ]


def excerpt(turn: GroupTurn, text: str, limit: int) -> str:
    return clip(text, limit) or turn.say(texts.NO_TEXT)


def quoted(turn: GroupTurn, item: Item, limit: int) -> str:
    """An item's sender and text, as code: Telegram makes no link in it tappable."""
    text = excerpt(turn, item.text, limit)
    return turn.say(texts.CARD_BODY, name=item.sender_name or "?", text=text)


def card(turn: GroupTurn, item: Item) -> Screen:
    text = lines(
        heading(turn),
        headline(turn, item),
        quoted(turn, item, _EXCERPT),
        None if item.edited_text is None else turn.say(texts.CARD_EDITED),
    )
    more = [button(turn.say(texts.SKIP), "skip", turn.chat_id, item.id)]
    if item.message_id and not item.gone:
        more.insert(0, button(turn.say(texts.JUST_DELETE), "remove", turn.chat_id, item.id))
        if turn.group.supergroup:
            address = f"https://t.me/c/{_SUPERGROUP_OFFSET - turn.chat_id}/{item.message_id}"
            more.append(link(turn.say(texts.SHOW_IN_GROUP), address))
    return Screen(text, [label_buttons(turn, item), more])


def notify(turn: GroupTurn, item: Item) -> bool:
    """Send a card to the admins who asked, one for each campaign. False if there are none."""
    subscribers = turn.store.subscribers
    if not subscribers.of(turn.chat_id) or turn.chat_id in turn.lookups.overdue:
        return False
    turn.check_admins()
    admins = subscribers.of(turn.chat_id)
    if admins and _starts_a_campaign(turn, item) and _within_limit(turn):
        for admin_id in admins:
            key = private_key(turn.chat_id, item.id)
            turn.outbox.post(admin_id, card(turn, item), {}, key=key, lifetime=PRIVATE_LIFETIME)
    return bool(admins)


def _starts_a_campaign(turn: GroupTurn, item: Item) -> bool:
    if item.flag == Flag.SUSPECTED and not item.badged:  # found by a label's sweep
        return False
    waiting = [
        other
        for other in turn.store.items.flagged(turn.chat_id, _COMPARED)
        if other.id != item.id and other.flag not in QUIET_FLAGS and other.seen_at > turn.now - DAY
    ]
    if any(other.digest == item.digest for other in waiting):
        return False
    return not item.copies_among(waiting)


def _within_limit(turn: GroupTurn) -> bool:
    throttles = turn.store.throttles
    return throttles.allow(turn.chat_id, "cards", turn.now, per=MINUTE, times=_PER_MINUTE)
