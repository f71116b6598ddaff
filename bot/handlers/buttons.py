"""Which handler serves each button. Buttons outlive a release, so these names never change."""

from collections.abc import Callable

from bot.context import GroupContext
from bot.handlers import (
    forget,
    label,
    labellers,
    remove,
    report,
    review,
    settings,
    trust,
    undo,
    why,
)
from bot.handlers.requests import Answer, Tap

# Every button is for admins, and works only on a message that the bot put it on.
BUTTONS: dict[str, Callable[[GroupContext, Tap], Answer]] = {
    "spam": label.spam_button,
    "ham": label.ham_button,
    "insist": label.insist_button,
    "sweep": label.sweep_button,
    "ban": label.ban_button,
    "undo": undo.undo_button,
    "remove": remove.remove_button,
    "wave": remove.wave_button,
    "why": why.why_button,
    "word": why.word_button,
    "review": review.review_button,
    "skip": review.skip_button,
    "cards": review.subscribe_button,
    "settings": settings.settings_button,
    "option": settings.option_button,
    "preview": settings.preview_button,
    "set": settings.set_button,
    "trusted": trust.trusted_button,
    "distrust": trust.distrust_button,
    "labellers": labellers.labellers_button,
    "labels": labellers.labels_button,
    "revoke?": labellers.ask_revoke_button,
    "revoke": labellers.revoke_button,
    "report": report.report_button,
    "forget": forget.forget_button,
    "cancel": forget.cancel_button,
}

# The buttons that a link or a private command may open. Anyone can type one, so they only show.
LINKS = ("review", "settings", "report", "why")
