"""The list of admins takes so long that a chat's later updates go ahead of a command or a tap."""

from contextlib import contextmanager

import pytest

from bot.views import texts
from tests.bot.conversations.helpers import last, remove_when_sure
from tests.samples import PITCH, SCAM, TALK


@pytest.fixture
def slow_list(telegram, bot, monkeypatch):
    """All that is done inside is handled before the list comes."""

    @contextmanager
    def slowly():
        monkeypatch.setattr("bot.transport.jobs._LATE_AFTER", 0.01)
        with bot.unattended(), bot.store() as store:
            telegram.delay(30, "getChatAdministrators")
            yield
            (stranger := telegram.user("Last")).say("/start")
            telegram.wait_for(lambda: stranger.inbox and not store.db["inbox"].count)
        telegram.heal()
        bot.settle()

    return slowly


def test_a_sender_who_is_trusted_meanwhile_is_left_alone(telegram, bot, group, owner, slow_list):
    group.say(owner, "/spam", reply_to=group.say(telegram.user("Spammer"), PITCH))
    remove_when_sure(owner, "and ban")
    channel = telegram.channel("Partner")
    talk = group.say(channel, TALK[0])
    with slow_list():
        group.say(owner, "/trust", reply_to=talk)
        pitch = group.say(channel, PITCH)
    assert (pitch.deleted, pitch.replies, list(group.banned)) == (False, [], [])


def test_what_follows_a_forget_is_still_answered(bot, group, owner, slow_list):
    group.say(owner, "/forget")
    question = last(group)
    with slow_list():
        owner.tap(question, "Yes")
        group.say(owner, "/help")
        late_tap = owner.tap(question, "Cancel")
    assert "/spam" in last(group).text
    assert late_tap.answer is not None


def test_a_tap_is_answered_though_its_group_is_upgraded_meanwhile(telegram, bot, owner, slow_list):
    group = telegram.group("Basic", owner=owner, kind="group")
    group.add_bot()
    (badge,) = group.say(telegram.user("Spammer"), SCAM).replies
    with slow_list():
        tap = owner.tap(badge, "Spam")
        group.upgrade()
    assert tap.answer == texts.EXPIRED
