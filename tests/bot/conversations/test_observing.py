"""What the bot learns from talk that nobody labels."""

from bot.base.clock import DAY, HOUR, MINUTE
from bot.moderation.talk import DAILY_CAP
from tests.bot.conversations.helpers import is_regular, observed, scores
from tests.samples import PITCH, SCAM, TALK


def test_a_members_talk_is_learned_within_the_hour_after_a_delay(bot, group, member):
    for text in TALK[:5]:
        group.say(member, text)
    bot.wait(MINUTE)
    assert observed(bot, group) == 0
    bot.wait(15 * MINUTE)
    assert observed(bot, group) == 2


def test_fifty_scams_after_three_greetings_each_teach_nothing(telegram, bot, group):
    before = scores(bot, group)
    with bot.unattended():
        for n in range(50):
            account = telegram.user(f"Account{n}")
            for text in ("hi", "hello everyone", "good morning all", f"{PITCH} {n}"):
                group.say(account, text)
    bot.settle()
    bot.wait(HOUR)
    assert scores(bot, group) == before


def test_repeating_oneself_or_others_earns_no_record(bot, group, member, spammer):
    for n, text in enumerate(TALK[:3]):
        group.say(member, text)
        group.say(spammer, text)
        group.say(spammer, f"{PITCH} {n}")
    group.say(spammer, TALK[9])
    bot.wait(HOUR)
    assert observed(bot, group) == 0


def test_what_is_badged_reported_or_removed_is_never_learned(bot, group, owner, member, regular):
    before = observed(bot, group)
    group.say(regular, SCAM)
    group.say(member, "/spam", reply_to=group.say(regular, TALK[7]))
    group.say(owner, "/remove", reply_to=group.say(regular, TALK[8]))
    bot.wait(HOUR)
    assert observed(bot, group) == before


def test_a_late_edit_waits_its_own_delay(bot, group, regular):
    before, message = observed(bot, group), group.say(regular, "/help")
    bot.wait(HOUR)
    message.edit(TALK[7])
    bot.wait(MINUTE)
    assert observed(bot, group) == before


def test_one_sender_teaches_only_so_much_a_day(telegram, bot, group, regular):
    bot.wait(DAY - telegram.now() % DAY)
    before = observed(bot, group)
    for n in range(DAILY_CAP + 5):
        group.say(regular, f"{TALK[n % 10]}, {TALK[n // 10]}")
    bot.wait(HOUR)
    assert observed(bot, group) == before + DAILY_CAP


def test_standing_takes_days_and_spam_takes_it_all_back(bot, group, owner, member, regular):
    for text in TALK:
        group.say(member, f"{text}, I would say")
    bot.wait(HOUR)
    assert not is_regular(bot, group, member)
    assert is_regular(bot, group, regular)

    for sender in (member, regular):
        group.say(owner, "/spam", reply_to=group.say(sender, SCAM))
    assert not is_regular(bot, group, regular)
    assert observed(bot, group) == 0
