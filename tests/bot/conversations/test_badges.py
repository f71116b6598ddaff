import pytest

from bot.base.clock import HOUR, MINUTE
from tests.bot.conversations.helpers import badges, last, review
from tests.samples import OTHER_SCAM, SCAM, TALK


def test_a_badge_is_one_silent_line_that_repeats_nothing(bot, group, spammer):
    scam = group.say(spammer, SCAM)
    (badge,) = scam.replies
    assert badge.silent
    assert badge.buttons == ["Spam", "Not spam", "Spam and ban"]
    assert "\n" not in badge.text
    assert spammer.name not in badge.text
    assert "Helen" not in badge.text
    assert not scam.deleted
    assert not group.banned | group.muted


def test_ordinary_talk_gets_no_answer(group, stranger):
    for text in (*TALK, "hello everyone", "👍"):
        stranger(text)
    assert len(group.bot_messages) == 1


def test_a_badge_and_its_confirmation_go_in_the_topic(telegram, bot, owner, spammer):
    forum = telegram.group("Forum", owner=owner, forum=True)
    forum.add_bot()
    topic = forum.topic("Seeds")
    (badge,) = forum.say(spammer, SCAM, topic=topic).replies
    assert badge.topic is topic
    owner.tap(badge, "Spam")
    assert last(forum).topic is topic
    assert forum.say(spammer, OTHER_SCAM).replies[0].topic is None


def test_admins_and_the_linked_channel_are_never_badged(group, owner, admin):
    for sender in (owner, admin, group.anonymous, group.channel_feed, group.linked_channel):
        group.say(sender, SCAM)
        group.say(sender, "hello").edit(OTHER_SCAM)
    assert badges(group) == []


def test_it_notices_a_promotion_or_a_demotion_that_it_was_not_told_of(bot, group, admin, member):
    group.promote(member, announce=False)
    group.demote(admin, announce=False)
    bot.wait(2 * MINUTE)
    assert not group.say(member, SCAM).replies
    assert group.say(admin, SCAM).replies


def test_a_badge_stays_a_day_across_restarts(bot, owner, stranger):
    scam = stranger(SCAM)
    bot.wait(23 * HOUR)
    bot.restart()
    assert scam.replies
    bot.wait(HOUR)
    assert not scam.replies
    assert not scam.deleted
    assert "Helen" in review(owner).text


def test_a_badge_still_works_after_a_restart(bot, owner, stranger):
    scam = stranger(SCAM)
    bot.wait(MINUTE)
    bot.restart()
    owner.tap(scam.replies[0], "Spam")
    assert scam.deleted


@pytest.mark.parametrize("command", ["/start", "/help", "/spam", "/report", "/why"])
def test_a_command_hides_no_scam(group, stranger, command):
    assert stranger(f"{command} {SCAM}").replies
    assert len(group.bot_messages) == 2


def test_a_reply_to_the_bot_is_scored(group, stranger):
    assert stranger(SCAM, reply_to=last(group)).replies


def test_someone_posting_as_a_channel_is_that_channel(telegram, group, owner):
    channel, other = telegram.channel("Signals"), telegram.channel("Recipes")
    recipe = group.say(other, TALK[0])
    owner.tap(group.say(channel, SCAM).replies[0], "Spam")
    confirmation = last(group)
    assert confirmation.buttons == ["Ban the sender", "Undo"]

    owner.tap(confirmation, "Ban")
    assert group.banned == {channel}
    owner.tap(confirmation, "Undo")
    assert not group.banned
    assert not recipe.deleted


def test_nobody_answers_for_what_they_reply_to_or_quote(telegram, bot, member, spammer):
    forum = telegram.group("Forum", forum=True)
    forum.add_bot()
    seeds, tools = forum.topic("Seeds"), forum.topic("Tools")
    scam = forum.say(spammer, SCAM, topic=seeds)
    quote = {"text": SCAM, "position": 0}
    forum.say(member, "what is this", reply_to=scam)
    forum.say(member, "what is this", reply_to=scam, quote=quote)
    forum.say(member, "what is this", reply_to=scam, quote=quote, topic=tools)
    assert badges(forum) == scam.replies


def test_a_hijacked_regulars_scam_is_badged(group, regular):
    assert group.say(regular, SCAM).replies
