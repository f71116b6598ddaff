"""Telegram is slow, down, or says no."""

from itertools import pairwise

import pytest

from bot.base.clock import DAY, MINUTE
from bot.store.report import gather
from tests.fake_telegram.methods import METHODS
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


def checked(bot, group):
    with bot.store() as store:
        return gather(store, group.id, 0).total.checked


def labels(bot, group):
    with bot.store() as store:
        return [(label.text, label.spam) for label in store.filter.labels(group.id)]


def gaps(calls):
    return [later.time - earlier.time for earlier, later in pairwise(calls)]


@pytest.mark.parametrize("method", ["getMe", "deleteWebhook", "getUpdates"])
@pytest.mark.parametrize("status", [429, 502])
def test_down_at_the_start(telegram, bot, group, spammer, method, status):
    bot.stop()
    scam = group.say(spammer, SCAM)
    telegram.fail(method, status)
    bot.start()
    assert len(scam.replies) == 1
    assert (telegram.errors[0].method, telegram.errors[0].status) == (method, status)


def test_a_failing_send_backs_off_while_scoring_goes_on(
    telegram, bot, group, spammer, member, until
):
    telegram.fail("sendMessage", 500, times=None)
    with bot.unattended():
        scam = group.say(spammer, SCAM)
        until(lambda: len(telegram.errors) >= 6)
        group.say(member, TALK[0])
        telegram.wait_for(lambda: checked(bot, group) == 2)
    telegram.heal()
    bot.settle()
    assert len(scam.replies) == 1
    for gap, least in zip(gaps(telegram.errors), (0.5, 1, 2, 4, 8), strict=False):
        assert gap >= least


def test_a_429_is_waited_out_by_its_own_group_only(telegram, bot, group, spammer):
    other = telegram.group("Beekeepers")
    other.add_bot()
    telegram.fail("sendMessage", chat=group, retry_after=15 * MINUTE)
    with bot.unattended():
        held = group.say(spammer, SCAM)
        telegram.wait_for(lambda: telegram.errors)
        elsewhere = other.say(spammer, SCAM)
        telegram.wait_for(lambda: elsewhere.replies)
        assert not held.replies
    bot.settle()
    assert len(held.replies) == 1
    assert telegram.calls_to("sendMessage")[-1].time - telegram.errors[0].time >= 15 * MINUTE


def test_one_slow_group_stalls_no_other(telegram, bot, group, owner, spammer, until):
    other = telegram.group("Beekeepers")
    other.add_bot()
    telegram.delay(600, chat=group)
    with bot.unattended():
        slow = group.say(spammer, SCAM)
        group.say(owner, "/spam", reply_to=slow)
        scam = other.say(spammer, SCAM)
        until(lambda: scam.replies)
        other.say(other.owner, "/spam", reply_to=scam)
        until(lambda: scam.deleted)
        assert not slow.deleted
        telegram.heal()
        until(lambda: slow.deleted)


@pytest.mark.parametrize(("method", "room"), [("getChatAdministrators", 1000), ("leaveChat", 1)])
def test_scoring_goes_on_while_hundreds_of_calls_hang(
    telegram, bot, group, member, logged, method, room
):
    bot.restart(max_groups=room)
    telegram.delay(600, method)
    with bot.unattended():
        for number in range(300):
            telegram.group(f"Group {number}").add_bot()
        telegram.wait_for(lambda: not telegram.unconfirmed, 30)
        for count, text in enumerate(TALK[:3], 1):
            telegram.advance(3)
            group.say(member, text)
            telegram.wait_for(lambda count=count: checked(bot, group) == count, 30)
    assert not logged("Could not")
    telegram.heal()


def test_a_send_without_an_answer_is_not_repeated(
    telegram, bot, group, owner, spammer, monkeypatch, logged, until
):
    monkeypatch.setattr("bot.transport.api._ANSWER_WAIT", 1)
    bot.restart()
    telegram.delay(600, "sendMessage")
    with bot.unattended():
        scam = group.say(spammer, SCAM)
        telegram.wait_for(lambda: logged("not sent twice"), 30)
    telegram.heal()
    (badge,) = until(lambda: scam.replies)
    owner.tap(badge, "Spam")
    assert scam.deleted
    until(lambda: "Learned" in badge.text)


def test_a_days_outage_loses_no_deletion(telegram, bot, group, owner, spammer, until):
    scam = group.say(spammer, SCAM)
    telegram.fail("deleteMessages", 503, times=None)
    with bot.unattended():
        group.say(owner, "/spam", reply_to=scam)
        until(lambda: telegram.errors)
    telegram.advance(DAY)
    telegram.heal()
    bot.settle()
    assert scam.deleted
    assert not scam.replies


@pytest.mark.parametrize("status", [429, 500])
def test_labels_wait_for_a_failing_look_up_in_order_and_across_a_restart(
    telegram, bot, group, owner, member, spammer, until, status
):
    pitch, talk = group.say(spammer, PITCH), group.say(member, TALK[0])
    telegram.fail("getChatAdministrators", status, times=None)
    with bot.unattended():
        group.say(owner, "/spam", reply_to=pitch)
        group.say(owner, "/ham", reply_to=talk)
        group.say(owner, "/undo")
        group.say(member, "/ham", reply_to=pitch)
        scam = group.say(telegram.user("Otto"), OTHER_SCAM)
        until(lambda: scam.replies)
    assert labels(bot, group) == []
    bot.stop()
    telegram.heal()
    bot.start()
    assert labels(bot, group) == [(PITCH, True)]
    assert pitch.deleted


def test_a_tap_waits_for_a_failing_look_up_for_longer_than_its_answer_can(
    telegram, bot, group, owner, spammer, until
):
    scam = group.say(spammer, SCAM)
    telegram.fail("getChatAdministrators", 500, times=12)
    with bot.unattended():
        owner.tap(scam.replies[0], "Spam")
        until(lambda: scam.deleted, step=5)
    assert labels(bot, group) == [(SCAM, True)]


def test_a_refused_look_up_falls_back_on_the_admins_last_seen(
    telegram, bot, group, owner, member, spammer
):
    pitch = group.say(spammer, PITCH)
    telegram.fail("getChatAdministrators", 400, times=None, detail="member list is inaccessible")
    group.say(owner, "/spam", reply_to=pitch)
    group.say(member, "/ham", reply_to=group.say(member, TALK[0]))
    assert labels(bot, group) == [(PITCH, True)]


def test_a_garbled_list_of_admins_is_like_a_refusal(
    bot, group, owner, spammer, monkeypatch, logged
):
    pitch = group.say(spammer, PITCH)
    monkeypatch.setitem(METHODS, "getchatadministrators", lambda *_: [{"status": "creator"}])
    group.say(owner, "/spam", reply_to=pitch)
    assert labels(bot, group) == [(PITCH, True)]
    assert logged("Skipped the admins job")


def test_a_closed_topic(telegram, bot, spammer, logged):
    forum = telegram.group("Forum", forum=True)
    forum.add_bot()
    topic = forum.topic("Seeds")
    topic.close()
    forum.say(spammer, SCAM, topic=topic)
    assert forum.say(spammer, OTHER_SCAM).replies
    assert len(logged("Topic_closed")) == len(telegram.errors) == 1


def test_a_message_that_is_gone_before_its_badge(telegram, bot, group, spammer, logged):
    bot.stop()
    group.say(spammer, SCAM).delete()
    other = group.say(spammer, OTHER_SCAM)
    bot.start()
    assert other.replies
    assert len(logged("replied not found")) == len(telegram.errors) == 1


def test_one_undeletable_message_spares_no_other(telegram, bot, group, owner, spammer):
    scam = group.say(spammer, SCAM)
    (badge,) = scam.replies
    telegram.fail("deleteMessages", 400, detail="message can't be deleted")
    scam.delete()
    command = group.say(owner, "/spam", reply_to=badge)
    assert badge.deleted
    assert command.deleted


def test_labels_survive_removal(telegram, bot, group, owner, spammer, logged):
    group.say(owner, "/spam", reply_to=group.say(spammer, PITCH))
    group.remove_bot()
    assert len(logged("Removed from chat")) == 1
    bot.wait(30 * DAY)
    bot.restart()
    group.add_bot()
    assert group.say(telegram.user("Quin"), PITCH).replies
    assert telegram.errors == []


def test_removed_with_badges_still_owed(telegram, bot, group, spammer, logged):
    telegram.fail("sendMessage", 502, times=None)
    with bot.unattended():
        for text in (SCAM, OTHER_SCAM):
            group.say(spammer, text)
        telegram.wait_for(lambda: checked(bot, group) == 2)
    bot.stop()
    telegram.heal()
    group.remove_bot()
    telegram.advance(MINUTE)
    telegram.updates.queue.clear()  # as if the news had expired
    bot.start()
    assert (
        1 <= len(logged("bot was kicked")) <= 2
    )  # a badge and its probe may be on their way at once
    with bot.store() as store:
        assert store.groups.get(group.id).left_at


def test_a_refusal_to_ban_a_deleted_account_drops_nothing_else(
    telegram, bot, group, owner, spammer
):
    scam, other = group.say(spammer, SCAM), group.say(telegram.user("Otto"), OTHER_SCAM)
    (confirmation,), (badge,) = scam.replies, other.replies
    owner.tap(confirmation, "Spam")
    telegram.fail("banChatMember", 403, detail="user is deactivated")
    owner.tap(confirmation, "Ban")
    assert [call.method for call in telegram.errors] == ["banChatMember"]
    owner.tap(badge, "Spam")
    bot.wait(10 * MINUTE)
    assert other.deleted
    assert confirmation.deleted


@pytest.mark.parametrize(
    ("detail", "lost"),
    [
        ("bot was kicked from the supergroup chat", True),
        ("bot is not a member of the group chat", True),
        ("the group chat was deleted", True),
        ("user is deactivated", False),
        ("for a reason that is new", False),
    ],
)
def test_only_a_refusal_about_the_chat_drops_what_it_is_owed(
    telegram, bot, group, spammer, detail, lost
):
    bot.stop()
    group.say(spammer, SCAM)
    second = group.say(spammer, OTHER_SCAM)
    telegram.fail("sendMessage", 403, detail=detail)
    bot.start()
    assert bool(second.replies) != lost
    with bot.store() as store:
        assert bool(store.groups.get(group.id).left_at) == lost
