import re

from bot.base.clock import DAY, HOUR
from tests.bot.conversations.helpers import last
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


def test_figures_come_from_the_verdict_before_the_label(group, owner, member, stranger):
    stranger(TALK[0])
    group.say(owner, TALK[1])
    group.say(owner, "/spam", reply_to=stranger(SCAM))
    group.say(owner, "/ham", reply_to=stranger(OTHER_SCAM))
    group.say(owner, "/spam", reply_to=stranger(PITCH))
    stranger(PITCH)

    group.say(member, "/report")
    report = last(group)
    for line in (
        "Messages checked: 5",
        "Badges given: 3",
        "confirmed: 1",
        "rejected: 1",
        "undecided: 1",
        "Spam missed: 1",
        "Learned from admins: 2 spam, 1 not spam",
        "Too few decisions",
    ):
        assert line in report.text
    assert "%" not in report.text
    assert report.photo.startswith(b"\x89PNG")


def test_it_tells_today_from_the_week_and_the_month(bot, group, owner, stranger):
    for days in (25, 10, 3, 0):
        stranger(TALK[0])
        bot.wait(days * DAY)
    group.say(owner, "/report")
    assert re.findall(r"checked:? (\d+)", last(group).text) == ["4", "1", "2", "3"]


def test_percentages_stand_beside_their_counts(group, owner, stranger):
    for n in range(10):
        group.say(owner, "/spam" if n else "/ham", reply_to=stranger(SCAM if n else OTHER_SCAM))
    group.say(owner, "/report")
    assert "right: 9 of 10 (90%)" in last(group).text


def test_it_says_when_a_message_was_last_seen(bot, group, owner, stranger):
    group.say(owner, "/report")
    assert "seen no message" in last(group).text
    stranger(TALK[0])
    bot.wait(3 * HOUR)
    owner.say("/report")
    assert "3 h ago" in last(owner).text


def test_a_member_who_keeps_asking_is_answered_once(group, member):
    for _ in range(3):
        group.say(member, "/report")
    assert sum("checked" in message.text for message in group.bot_messages) == 1
