"""The welcome, and the three steps of setting a group up."""

from bot.context import GroupContext
from bot.moderation.scoring import SURE
from bot.transport.bot_messages import View
from bot.views import settings, texts
from bot.views.language import percent
from bot.views.layout import button, headed, link, paragraphs, private_link, say

# Each choice with the group's `announce`, and whether this admin is alerted in private.
_WAYS_TO_TELL = (
    (texts.TELL_BOTH, "group", 1),
    (texts.TELL_PRIVATELY, "admins", 1),
    (texts.TELL_IN_GROUP, "group", 0),
)


def welcome(ctx: GroupContext) -> View:
    return View(say(ctx, texts.WELCOME), [[private_link(ctx, texts.SET_UP, "setup")]])


def where_to_tell(ctx: GroupContext) -> View:
    rows = [[button(ctx, text, "setup_tell", *choice)] for text, *choice in _WAYS_TO_TELL]
    return View(headed(ctx, say(ctx, texts.STEP_TELL)), rows)


def when_sure(ctx: GroupContext) -> View:
    labels = settings.marked_choices(ctx, "when_sure").items()
    rows = [[button(ctx, texts.AS_IS, "setup_sure", value, text=text)] for value, text in labels]
    about = say(ctx, texts.WHEN_SURE_HELP, percent=percent(SURE))
    return View(paragraphs(headed(ctx, say(ctx, texts.STEP_SURE)), about), rows)


def link_groups(ctx: GroupContext) -> View:
    add = link(say(ctx, texts.ADD_TO_TEAM_CHAT), f"https://t.me/{ctx.me.username}?startgroup=team")
    text = paragraphs(headed(ctx, say(ctx, texts.STEP_TEAM)), say(ctx, texts.HOW_TO_LINK))
    return View(text, [[add], [button(ctx, texts.FINISH, "setup_done")]])


def done(ctx: GroupContext) -> View:
    chosen = (settings.current(ctx, name) for name in ("announce", "when_sure"))
    text = headed(ctx, say(ctx, texts.ALL_SET), *chosen)
    return View(text, [[button(ctx, texts.OPEN_SETTINGS, "settings")]])
