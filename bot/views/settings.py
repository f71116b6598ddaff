"""A group's options, and their menus. An option's entry, help and choices all follow from here."""

from collections.abc import Callable
from typing import NamedTuple

from bot.context import GroupContext
from bot.moderation.scoring import SURE, THRESHOLDS
from bot.store.admins import Admin
from bot.transport.bot_messages import View
from bot.views import cards, texts
from bot.views.language import NAMES, Html, Language, clip, language, percent
from bot.views.layout import MOST_LISTED, back, button, headed, paragraphs, say
from bot.views.report import ENOUGH


class Option(NamedTuple):
    title: str
    help: str
    choices: Callable[[Language], dict[str, str]]  # each stored value, and how it reads


def _thresholds(language: Language) -> dict[str, str]:
    labels = {name: percent(threshold) for name, threshold in THRESHOLDS.items()}
    return {**labels, "normal": language.say(texts.DEFAULT_CHOICE, value=labels["normal"])}


def _worded(**choices: str) -> Callable[[Language], dict[str, str]]:
    return lambda language: {value: language.say(text) for value, text in choices.items()}


def _hours(language: Language) -> dict[str, str]:
    # All under 48, past which the bot could no longer remove its own badge.
    return {str(hours): language.say(texts.HOURS, count=hours) for hours in (1, 6, 24, 36)}


# By the name of its field in `Group`.
OPTIONS = {
    "threshold": Option(texts.THRESHOLD, texts.THRESHOLD_HELP, _thresholds),
    "announce": Option(
        texts.ANNOUNCE, texts.ANNOUNCE_HELP, _worded(group=texts.IN_GROUP, admins=texts.ONLY_ADMINS)
    ),
    "badge_hours": Option(texts.BADGE_HOURS, texts.BADGE_HOURS_HELP, _hours),
    "when_sure": Option(
        texts.WHEN_SURE,
        texts.WHEN_SURE_HELP,
        _worded(
            nothing=texts.DO_NOTHING, delete=texts.DO_DELETE, mute=texts.DO_MUTE, ban=texts.DO_BAN
        ),
    ),
    "language": Option(texts.LANGUAGE, texts.LANGUAGE_HELP, lambda _: NAMES),
}


def removes(name: str, value: str) -> bool:
    """Whether a choice has the bot delete on its own, which needs rights and gets a preview."""
    return name == "when_sure" and value != "nothing"


def menu(ctx: GroupContext, admin: Admin) -> View:
    rows = [[button(ctx, texts.AS_IS, "option", name, text=current(ctx, name))] for name in OPTIONS]
    rows.append([button(ctx, texts.TRUSTED_MEMBERS, "trusted")])
    rows.append([button(ctx, texts.WHO_LABELLED, "labellers")] if admin.owner else [])
    if admin.owner and (chat := ctx.team_chat):
        rows.append([button(ctx, texts.UNLINK_FROM, "unlink", title=clip(chat.title, 30))])
    return View(headed(ctx, say(ctx, texts.SETTINGS)), [*rows, [cards.subscription(ctx, admin.id)]])


def choices(ctx: GroupContext, name: str) -> View:
    rows = []
    for value, text in marked_choices(ctx, name).items():
        action = "preview" if removes(name, value) else "set"
        rows.append([button(ctx, texts.AS_IS, action, name, value, text=text)])
    about = say(ctx, OPTIONS[name].help, percent=percent(SURE))
    return View(headed(ctx, current(ctx, name), about), [*rows, back(ctx)])


def preview(ctx: GroupContext, name: str, value: str) -> View:
    """What automatic removal would have done, by the scores given before each label."""
    labelled = ctx.store.filter.tally(ctx.chat_id)
    sure = ctx.store.filter.tally(ctx.chat_id, at_least=SURE)
    totals = {"spam_total": labelled.spam, "ham_total": labelled.ham}
    text = paragraphs(
        headed(ctx, say(ctx, texts.PREVIEW, spam=sure.spam, ham=sure.ham, **totals)),
        say(ctx, texts.PREVIEW_TOO_LITTLE) if labelled.spam + labelled.ham < ENOUGH else None,
    )
    confirm = button(ctx, texts.SWITCH_ON, "set", name, value, value=_choices(ctx, name)[value])
    return View(text, [[confirm], back(ctx)])


def trusted(ctx: GroupContext) -> View:
    members = list(ctx.store.members.trusted(ctx.chat_id).items())[:MOST_LISTED]
    rows = [
        [button(ctx, texts.DISTRUST, "distrust", id_, name=clip(name, 40))] for id_, name in members
    ]
    return View(headed(ctx, say(ctx, texts.TRUSTED_HELP)), [*rows, back(ctx)])


def marked_choices(ctx: GroupContext, name: str) -> dict[str, Html]:
    """How each value reads, with a tick on the current one."""
    chosen, labels = getattr(ctx.group, name), _choices(ctx, name).items()
    return {value: Html(f"✓ {label}" if value == chosen else label) for value, label in labels}


def current(ctx: GroupContext, name: str) -> Html:
    value = _choices(ctx, name)[getattr(ctx.group, name)]
    return say(ctx, texts.OPTION, name=say(ctx, OPTIONS[name].title), value=value)


def _choices(ctx: GroupContext, name: str) -> dict[str, str]:
    return OPTIONS[name].choices(language(ctx.language))
