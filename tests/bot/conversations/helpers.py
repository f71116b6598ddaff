"""What an admin does in several steps, and what they can find out."""

from bot.base.clock import HOUR
from bot.store.report import gather
from tests.samples import OTHER_SCAM, PITCH, PITCH_REWORDED, SCAM, TALK


def pass_hours(bot, hours):
    """In steps, so that the bot removes its own messages while Telegram still lets it."""
    for _ in range(hours):
        bot.wait(HOUR)


def last(chat):
    """The bot's latest message in a group or a private chat."""
    return chat.bot_messages[-1]


def badges(group):
    return [message for message in group.bot_messages if message.text.startswith("🚩")]


def review(admin):
    admin.say("/review")
    return last(admin)


def settings(admin, *taps):
    """Open /settings in private and tap these buttons. Returns the menu."""
    admin.say("/settings")
    menu = last(admin)
    for label in taps:
        admin.tap(menu, label)
    return menu


def remove_when_sure(admin, choice):
    settings(admin, "When very sure", choice, "Switch on")


def figures(bot, group):
    with bot.store() as store:
        return gather(store, group.id, 0).total


def labels(bot, group):
    """Each label that counts, as its text and whether it is spam."""
    with bot.store() as store:
        return [(label.text, label.spam) for label in store.filter.labels(group.id)]


def scores(bot, group):
    with bot.store() as store:
        texts = (SCAM, OTHER_SCAM, PITCH, PITCH_REWORDED, *TALK)
        return [store.filter.score(group.id, text).score for text in texts]


def observed(bot, group):
    """How many messages the bot has learned from as ordinary talk."""
    with bot.store() as store:
        return store.filter.word(group.id, "the").observed_total


def is_regular(bot, group, user):
    with bot.store() as store:
        return store.members.get(group.id, user.id).regular


def on_disk(bot, word):
    files = bot.settings.db.parent.glob(f"{bot.settings.db.name}*")
    return any(word.encode() in file.read_bytes() for file in files)
