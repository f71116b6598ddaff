"""What a group's admins can set. Each option's menu entry, help and checks follow from here."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.moderation.scoring import THRESHOLDS
from bot.views import texts
from bot.views.language import NAMES, Language, percent


@dataclass(frozen=True)
class Option:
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
