"""The host's clock is set back, while the bot runs or between two runs."""

import pytest

from bot.base.clock import DAY, HOUR, MINUTE
from bot.store import Store
from bot.views.layout import BRIEFLY, CONFIRMING
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


@pytest.fixture(params=["running", "stopped"])
def set_back(request, telegram, bot):
    """Set the clock back an hour. Returns a stopwatch, started at that moment."""

    def set_back():
        if request.param == "stopped":
            bot.stop()
        telegram.advance(-HOUR)
        start = telegram.steady()
        if request.param == "stopped":
            bot.start()
        return lambda: telegram.steady() - start

    return set_back


def test_badges_deletions_and_answers_go_out_at_once(group, owner, spammer, set_back):
    group.say(spammer, OTHER_SCAM)
    elapsed = set_back()
    scam = group.say(spammer, SCAM)
    (badge,) = scam.replies
    assert owner.tap(badge, "Spam").answer is not None
    assert scam.deleted
    assert "Learned" in badge.text
    assert elapsed() < BRIEFLY


def test_a_clock_set_forward_and_back(telegram, bot, group, spammer):
    bot.wait(365 * DAY)
    group.say(spammer, OTHER_SCAM)
    telegram.advance(-365 * DAY)
    start = telegram.steady()
    assert group.say(spammer, SCAM).replies
    assert telegram.steady() - start < BRIEFLY


@pytest.mark.parametrize("method", ["sendMessage", "deleteMessages"])
def test_a_back_off_keeps_its_length(telegram, bot, group, owner, spammer, set_back, method):
    pitch = group.say(spammer, PITCH)
    told = len(group.bot_messages)
    telegram.fail(method, retry_after=10)
    with bot.unattended():
        group.say(owner, "/spam", reply_to=pitch)
        telegram.wait_for(lambda: telegram.errors)
    elapsed = set_back()
    bot.settle()
    assert pitch.deleted
    assert len(group.bot_messages) == told + 1
    assert elapsed() < BRIEFLY


def test_a_confirmation_goes_on_time(bot, group, owner, spammer, set_back):
    group.say(owner, "/spam", reply_to=group.say(spammer, PITCH))
    confirmation = group.bot_messages[-1]
    set_back()
    assert not confirmation.deleted
    bot.wait(CONFIRMING + 1)
    assert confirmation.deleted


def test_rights_are_looked_up_afresh(bot, group, member, spammer, set_back):
    group.promote(member)
    first, second = group.say(spammer, PITCH), group.say(spammer, TALK[0])
    group.say(member, "/spam", reply_to=first)
    set_back()
    group.demote(member, announce=False)
    group.say(member, "/spam", reply_to=second)
    assert (first.deleted, second.deleted) == (True, False)


def test_waiting_commands_keep_their_order_across_a_restart(telegram, bot, group, owner, spammer):
    pitch = group.say(spammer, PITCH)
    telegram.fail("getChatAdministrators", times=None)
    with bot.unattended():
        for command, reply_to in (("/spam", pitch), ("/undo", None)):
            group.say(owner, command, reply_to=reply_to)
            telegram.wait_for(lambda: not telegram.unconfirmed)
            telegram.advance(-HOUR)
    bot.stop()
    telegram.heal()
    bot.start()
    assert pitch.deleted
    with bot.store() as store:
        assert store.filter.tally(group.id).spam == 0


def test_a_throttle_opens_and_goes_on_counting():
    with Store(":memory:") as store:
        moments = (DAY, DAY + 1, DAY - HOUR, DAY - HOUR + 1, DAY - HOUR + MINUTE)
        allowed = [store.throttles.allow(-1, "answers", now, per=MINUTE) for now in moments]
    assert allowed == [True, False, True, False, True]
