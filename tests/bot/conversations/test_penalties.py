"""The bot weakens and lifts only the mutes and bans that it imposed."""

import pytest

from bot.base.clock import DAY, HOUR
from tests.bot.conversations.helpers import last, remove_when_sure, review
from tests.samples import PITCH, SCAM


@pytest.fixture
def muting(owner, taught):
    remove_when_sure(owner, "delete and mute")


def acquit(owner):
    card = review(owner)
    owner.tap(card, "Not spam")
    return card.text


@pytest.mark.parametrize("announce", [True, False])
def test_a_mute_replaces_no_ban(telegram, bot, group, owner, spammer, muting, announce):
    bot.stop()
    group.say(spammer, PITCH)
    group.ban(spammer, by=telegram.user("Captcha", is_bot=True), announce=announce)
    bot.start()
    assert group.banned == {spammer}
    assert "that stays" in acquit(owner)
    assert group.banned == {spammer}


def test_a_ban_that_crosses_with_the_mute_stays(telegram, bot, group, spammer, muting):
    telegram.delay(60, "restrictChatMember")
    with bot.unattended():
        pitch = group.say(spammer, PITCH)
        telegram.wait_for(lambda: pitch.deleted)
        group.ban(spammer)
        telegram.wait_for(lambda: not telegram.unconfirmed)
        telegram.heal()
    bot.settle()
    assert group.banned == {spammer}


@pytest.mark.parametrize("announce", [True, False])
def test_not_spam_lifts_no_later_ban(group, owner, spammer, muting, announce):
    group.say(spammer, PITCH)
    group.ban(spammer, announce=announce)
    acquit(owner)
    assert group.banned == {spammer}


def test_not_spam_lifts_no_later_mute(group, owner, spammer, muting):
    group.say(spammer, PITCH)
    group.mute(spammer, seconds=DAY)
    assert "that stays" in acquit(owner)
    assert group.muted == {spammer}


@pytest.mark.parametrize("announce", [True, False])
@pytest.mark.parametrize("seconds", [0, HOUR])
def test_a_partial_restriction_outlives_the_mute(group, owner, spammer, muting, announce, seconds):
    group.join(spammer)
    group.mute(spammer, seconds, announce, can_send_messages=True)
    before = group.member(spammer)
    group.say(spammer, PITCH)
    assert group.muted == ({spammer} if seconds else set())
    acquit(owner)
    assert group.member(spammer) == before


@pytest.mark.parametrize("theirs", ["ban", "mute"])
def test_undoing_a_ban_leaves_what_an_admin_had_imposed(group, owner, spammer, theirs):
    scam = group.say(spammer, SCAM)
    owner.tap(scam.replies[0], "Spam")
    getattr(group, theirs)(spammer)
    before = group.member(spammer)["status"]
    owner.tap(last(group), "Ban the sender")
    assert group.banned == {spammer}
    owner.tap(last(group), "Undo")
    assert group.member(spammer)["status"] == before
    assert ("must join" in last(group).text) == (theirs == "mute")


def test_after_an_unban_the_sender_must_rejoin(group, owner, spammer):
    owner.tap(group.say(spammer, SCAM).replies[0], "Spam")
    owner.tap(last(group), "Ban the sender")
    owner.tap(last(group), "Undo")
    assert "must join the group again" in last(group).text
    assert not group.banned


def test_a_ban_that_an_admin_lifted_no_longer_counts(group, owner, spammer, muting):
    group.ban(spammer)
    group.unban(spammer)
    group.say(spammer, PITCH)
    assert group.muted == {spammer}
    assert "can write here again" in acquit(owner)
    assert not group.muted


def test_two_mutes_are_both_the_bots_own(bot, group, owner, spammer, muting):
    with bot.unattended():
        bot.stop()
        for text in (PITCH, SCAM):
            group.say(spammer, text)
    bot.start()
    acquit(owner)
    assert not group.muted | group.banned


@pytest.mark.faults
def test_a_deleted_account_cannot_be_banned_and_the_rest_goes_on(group, owner, spammer, stranger):
    owner.tap(group.say(spammer, SCAM).replies[0], "Spam")
    confirmation, (badge,) = last(group), stranger(SCAM).replies
    spammer.deactivated = True
    owner.tap(confirmation, "Ban the sender")
    owner.tap(badge, "Spam")
    assert "Learned" in badge.text


def test_the_bots_mute_stays_its_own_when_someone_is_added_back(bot, group, owner, spammer, muting):
    group.say(spammer, PITCH)
    for by, is_member in ((spammer, False), (owner, True)):
        with bot.telegram.lock:
            group.set_member(spammer, group.statuses[spammer] | {"is_member": is_member}, by)
    acquit(owner)
    assert not group.muted
