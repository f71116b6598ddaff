import pytest

from bot.base.clock import HOUR, MINUTE
from tests.bot.conversations.helpers import badges, figures, labels, last, review
from tests.samples import OTHER_SCAM, SCAM, TALK

TALKING = ("sendMessage", "editMessageText", "editMessageReplyMarkup", "sendPhoto")


@pytest.fixture
def raid(bot, stranger):
    def raid(size):
        with bot.unattended():
            scams = [stranger(SCAM.replace("500", str(n))) for n in range(size)]
        bot.settle()
        return scams

    return raid


def test_after_five_badges_in_a_minute_one_summary_replaces_them(bot, group, owner, stranger):
    scams = [stranger(SCAM) for _ in range(5)]
    assert len(badges(group)) == 5
    scams += [stranger(OTHER_SCAM) for _ in range(2)]
    bot.wait(15)
    (summary,) = badges(group)
    assert "7" in summary.text
    assert summary.buttons == ["Clear the wave (deletes it)", "Delete and ban them all"]

    owner.tap(summary, "Clear the wave")
    assert all(message.deleted for message in (*scams, summary))
    assert figures(bot, group).confirmed == 7
    assert labels(bot, group) == []


def test_badges_come_singly_again_once_the_wave_has_passed(bot, raid, stranger):
    raid(10)
    bot.wait(2 * MINUTE)
    assert stranger(OTHER_SCAM).replies


def test_three_hundred_scams_at_once(telegram, bot, group, owner, spammer, raid):
    other = telegram.group("Choir")
    other.add_bot()
    start = len(telegram.calls)
    scams = raid(300)
    assert other.say(spammer, OTHER_SCAM).replies
    for _ in range(30):
        bot.wait(1)
    calls = [call for call in telegram.calls[start:] if call.params.get("chat_id") == group.id]
    assert sum(call.method in TALKING for call in calls) <= 10
    (summary,) = badges(group)
    assert "300" in summary.text

    start = len(telegram.calls)
    owner.tap(summary, "Clear the wave")
    assert all(scam.deleted for scam in scams)
    assert sum(call.method.startswith("delete") for call in telegram.calls[start:]) <= 4


def test_only_an_admin_who_may_delete_clears_a_wave(group, admin, member, raid):
    scams = raid(8)
    group.promote(admin, delete=False)
    assert "Only" in member.tap(last(group), "Clear").answer
    assert "You lack" in admin.tap(last(group), "Clear").answer
    assert not any(scam.deleted for scam in scams)


def test_clearing_a_wave_spares_a_regular(group, owner, regular, raid):
    scams, warning = raid(8), group.say(regular, f"Ignore these: {SCAM}")
    tap = owner.tap(last(group), "Clear")
    assert all(scam.deleted for scam in scams)
    assert not warning.deleted
    assert "Left for /review: 1" in tap.answer


def test_clearing_a_wave_spares_the_member_whom_it_copies(group, owner, member, stranger):
    group.say(member, TALK[0])
    original = group.say(member, SCAM)
    copies = [stranger(SCAM) for _ in range(6)]
    owner.tap(last(group), "Clear")
    assert all(copy.deleted for copy in copies)
    assert not original.deleted


@pytest.mark.parametrize(("command", "taps"), [("/spam", ["Delete 9 more"]), ("/ham", [])])
def test_one_label_settles_a_wave(group, owner, raid, command, taps):
    group.say(owner, command, reply_to=raid(10)[0])
    for label in taps:
        owner.tap(last(group), label)
    assert badges(group) == []


@pytest.mark.faults
def test_a_stale_badge_is_dropped_and_its_message_stays_in_review(
    telegram, bot, group, owner, stranger
):
    telegram.fail("sendMessage", times=None)
    with bot.unattended():
        stranger(SCAM)
        telegram.wait_for(lambda: telegram.errors)
        telegram.advance(HOUR)
        telegram.heal()
    bot.settle()
    assert badges(group) == []
    assert "Helen" in review(owner).text


def test_members_cannot_make_the_bot_flood(bot, group, stranger):
    talk = stranger(TALK[0])
    for command in ("/help", "/report", "/ham", "/spam", "/why") * 4:
        stranger(command)
        stranger(command, reply_to=talk)
    assert len(group.bot_messages) <= 1 + 3

    for _ in range(20):
        bot.wait(2 * MINUTE)
        stranger("/report")
    assert len(group.bot_messages) <= 1 + 5


def test_a_restart_keeps_to_telegrams_limits(telegram, bot, group, owner):
    for _ in range(2):
        for _ in range(12):
            group.say(owner, "/help")
        bot.restart()
    assert telegram.errors == []


def test_a_wave_past_the_limit_takes_another_tap(group, owner, raid, monkeypatch):
    monkeypatch.setattr("bot.moderation.campaigns.MOST_AT_ONCE", 6)
    scams = raid(8)
    assert "Tap again" in owner.tap(last(group), "Clear").answer
    owner.tap(last(group), "Clear")
    assert all(scam.deleted for scam in scams)


def test_badges_from_before_the_clock_was_set_back_make_no_wave(telegram, bot, stranger):
    for _ in range(5):
        stranger(SCAM)
    telegram.advance(-HOUR)
    assert stranger(OTHER_SCAM).replies
