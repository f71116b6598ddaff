"""Admins delete and ban in Telegram's own menu, and the bot learns from that."""

from dataclasses import replace

import pytest

from bot.base.clock import DAY, HOUR, MINUTE
from tests.bot.conversations.helpers import (
    badges,
    figures,
    labels,
    last,
    remove_when_sure,
    review,
    settings,
)
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


def test_a_ban_teaches_in_the_admins_name_and_waits_to_be_confirmed(
    bot, group, owner, admin, spammer, stranger
):
    remove_when_sure(owner, "delete and ban")
    pitch, sent = group.say(spammer, PITCH), len(group.bot_messages)
    bot.wait(HOUR)
    group.ban(spammer, by=admin)
    assert labels(bot, group) == [(PITCH, True)]
    assert not pitch.deleted and len(group.bot_messages) == sent
    assert "Adam (spam: 1, not spam: 0)" in settings(owner, "Who labelled what").buttons

    copy = stranger(PITCH)
    assert copy.replies and not copy.deleted
    card = review(owner)
    owner.tap(card, "Skip")
    assert "An admin banned the sender, so I learned" in card.text
    owner.tap(card, "Spam")
    assert pitch.deleted and stranger(PITCH).deleted
    assert labels(bot, group) == [(PITCH, True)]


@pytest.mark.parametrize("way", ["unban", "Undo", "Not spam"])
def test_a_ban_for_rudeness_is_taken_back(bot, group, owner, spammer, stranger, way):
    group.say(spammer, PITCH)
    group.ban(spammer)
    group.unban(spammer) if way == "unban" else owner.tap(review(owner), way)
    assert (PITCH, True) not in labels(bot, group)
    assert not stranger(PITCH).replies
    assert group.banned == (set() if way == "unban" else {spammer})


def test_an_unban_leaves_a_confirmed_label(bot, group, owner, spammer):
    group.say(spammer, PITCH)
    group.ban(spammer)
    owner.tap(review(owner), "Spam")
    group.unban(spammer)
    assert labels(bot, group) == [(PITCH, True)]


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "hello all"},
        {"text": "you idiot"},
        {"text": "/start@otherbot"},
        {"sticker": {"file_unique_id": "s"}},
    ],
)
def test_small_talk_and_stickers_teach_nothing(bot, group, owner, spammer, fields):
    group.say(spammer, **fields)
    group.ban(spammer)
    assert labels(bot, group) == []
    assert "Nothing is waiting" in review(owner).text


def test_an_old_message_or_another_bots_ban_teaches_nothing(telegram, bot, group, spammer, member):
    group.say(spammer, PITCH)
    bot.wait(DAY + MINUTE)
    group.ban(spammer)
    group.say(member, PITCH)
    group.ban(member, by=telegram.user("Captcha", is_bot=True))
    assert labels(bot, group) == []


def test_a_record_or_unlike_messages_only_raise_the_question(bot, group, owner, regular, spammer):
    for sender, text in ((regular, PITCH), (spammer, TALK[7]), (spammer, TALK[8])):
        group.say(sender, text)
    group.ban(regular), group.ban(spammer)
    assert labels(bot, group) == []
    card = review(owner)
    assert "Was this message spam?" in card.text and "Waiting: 3" in card.text


def test_greetings_and_repeats_are_not_unlike_messages(bot, group, spammer):
    for text in ("Hello everyone", PITCH, PITCH):
        group.say(spammer, text)
    group.ban(spammer)
    assert labels(bot, group) == [(PITCH, True)]


def test_a_ban_does_not_weaken_a_confirmed_label(group, owner, taught, spammer, stranger):
    group.say(spammer, PITCH)
    group.ban(spammer)
    remove_when_sure(owner, "delete")
    assert stranger(PITCH).deleted


def test_a_badged_message_goes_only_for_an_admin_who_may_delete(bot, group, member, stranger):
    group.promote(member, delete=False)
    first, second = stranger(SCAM), stranger(f"Look! {SCAM}")
    group.ban(first.sender, by=member)
    assert not first.deleted
    group.ban(second.sender)
    assert second.deleted and not second.replies


def test_a_badge_goes_once_its_message_is_found_to_be_gone(telegram, bot, group, owner, stranger):
    early, late, staying = (stranger(f"{word} {SCAM}") for word in ("One", "Two", "Three"))
    early.delete()
    bot.wait(MINUTE + 1)
    assert [badge.reply_to for badge in badges(group)] == [late, staying]
    late.delete()
    group.ban(late.sender, by=telegram.user("Guard", is_bot=True))
    bot.wait(15)
    assert [badge.reply_to for badge in badges(group)] == [staying]
    assert "Waiting: 3" in review(owner).text


@pytest.mark.faults
def test_a_server_without_the_newer_methods_holds_nothing_up(telegram, bot, group, owner, stranger):
    for method in ("setMessageReaction", "deleteAllMessageReactions"):
        telegram.fail(method, 404, times=None)
    scam, other = stranger(SCAM), stranger(f"Look! {SCAM}")
    owner.tap(scam.replies[0], "Spam and ban")
    bot.wait(10 * MINUTE)
    assert group.banned == {scam.sender} and other.replies
    assert len(telegram.calls_to("setMessageReaction", "deleteAllMessageReactions")) == 2


def test_a_basic_groups_removal_counts_as_a_ban(telegram, bot, owner, member, spammer):
    basic = telegram.group("Choir", owner=owner, kind="group")
    basic.add_bot()
    basic.say(member, TALK[0])
    basic.ban(member, by=spammer)  # whoever invited them can, and is no admin
    basic.say(spammer, PITCH)
    basic.ban(spammer)
    assert labels(bot, basic) == [(PITCH, True)]


def test_a_ban_that_overtakes_its_message_teaches_all_the_same(telegram, bot, group, spammer):
    bot._app.core._settings = replace(bot.settings, webhook_url="https://bot.example/hook")
    hello = group.say(spammer, "hello")
    group.ban(spammer)
    telegram.push({"message": hello.raw | {"message_id": 900, "text": PITCH}})
    assert labels(bot, group) == [(PITCH, True)]


def test_an_admin_forwards_spam_and_picks_the_group(telegram, bot, group, owner, spammer, stranger):
    choir = telegram.group("Choir", owner=owner)
    choir.add_bot()
    posted = group.say(spammer, PITCH)
    for title in ("Choir", "Allotments"):
        owner.say(PITCH, forward_origin=spammer.origin | {"date": 1})
        question = last(owner)
        assert question.buttons == ["Allotments", "Choir"]
        owner.tap(question, title)
        assert "Learned as spam" in question.text and "48 hours" not in question.text
        assert posted.deleted == (title == "Allotments")
    assert labels(bot, choir) == labels(bot, group) == [(PITCH, True)]
    assert choir.say(telegram.user("Cora"), PITCH).replies
    owner.tap(question, "Undo")
    assert labels(bot, group) == []


def test_only_an_admins_forward_is_learned(bot, group, admin, member):
    hidden = {"type": "hidden_user", "sender_user_name": "Quin", "date": 1}
    member.say(PITCH, forward_origin=hidden)
    assert "Which group" not in last(member).text
    admin.say(PITCH, forward_origin=hidden)
    group.demote(admin, announce=False)
    assert "Only this group's admins" in admin.tap(last(admin), "Allotments").answer
    assert labels(bot, group) == []


@pytest.mark.faults
def test_a_probe_drops_no_badge_that_has_yet_to_be_sent(telegram, bot, group, stranger):
    telegram.fail("sendMessage", retry_after=90)
    scam = stranger(SCAM)
    bot.wait(2 * MINUTE)
    assert scam.replies


def test_what_was_removed_stays_restorable_through_a_ban_and_an_unban(
    group, owner, spammer, stranger
):
    remove_when_sure(owner, "delete")
    stranger(SCAM), group.say(spammer, TALK[0]), group.say(spammer, OTHER_SCAM)
    group.ban(stranger(SCAM).sender)
    group.ban(spammer), group.unban(spammer)
    card = review(owner)
    for _ in range(2):
        assert "Removed automatically" in card.text
        owner.tap(card, "Not spam")
        assert "by mistake" in last(group).text


def test_confirming_is_the_confirmers_own_latest_label(bot, group, owner, admin, spammer, stranger):
    group.say(spammer, PITCH)
    group.ban(spammer, by=admin)
    owner.tap(stranger(PITCH).replies[0], "Not spam")
    scam = stranger(SCAM)
    owner.tap(scam.replies[0], "Spam and ban")
    owner.tap(review(owner), "Spam")
    assert (PITCH, True) in labels(bot, group)
    group.say(owner, "/undo")
    assert scam.sender in group.banned and (PITCH, True) not in labels(bot, group)


def test_an_unban_takes_back_just_that_ban(bot, group, spammer, stranger):
    for _ in range(3):
        group.say(spammer, PITCH)
    other = stranger(PITCH).sender
    before = figures(bot, group)
    group.ban(spammer), group.ban(other), group.unban(spammer)
    assert labels(bot, group) == [(PITCH, True)]
    group.unban(other)
    assert (labels(bot, group), figures(bot, group)) == ([], before)


def test_a_ban_after_clearing_a_wave_teaches(bot, group, owner, stranger):
    raid = [stranger(SCAM) for _ in range(6)]
    owner.tap(last(group), "Clear the wave")
    group.ban(raid[0].sender)
    assert labels(bot, group) == [(SCAM, True)]


def test_a_forwarded_forward_is_pinned_on_whoever_posted_it_here(group, owner, member, spammer):
    origin = member.origin | {"date": 1}
    posted = group.say(spammer, PITCH, forward_origin=origin)
    for text in (OTHER_SCAM, PITCH):
        owner.say(text, forward_origin=origin)
        owner.tap(last(owner), "Allotments")
        assert ("Ban the sender" in last(owner).buttons) == (text == PITCH)
    owner.tap(last(owner), "Ban the sender")
    assert posted.deleted and group.banned == {spammer}
