"""Spam in the title of a topic or of the group."""

import pytest

from tests.bot.conversations.helpers import last, remove_when_sure
from tests.samples import SCAM, TALK

TITLE = SCAM[:128]


@pytest.fixture
def group(telegram, bot, owner):
    forum = telegram.group("Allotments", owner=owner, forum=True)
    forum.add_bot()
    return forum


@pytest.mark.parametrize("how", ["tap", "/spam", "/remove"])
def test_the_spammers_own_topic_is_deleted(group, owner, spammer, how):
    topic = group.topic(TITLE, by=spammer)
    group.say(spammer, "hi", topic=topic)
    badge = last(group)
    if how == "tap":
        owner.tap(badge, "Spam")
    else:
        group.say(owner, how, reply_to=badge)
    assert group.topics == {}
    assert "Learned" in last(group).text or "Deleted" in last(group).text


def test_a_topic_with_other_peoples_messages_stays_and_the_bot_says_so(
    group, owner, spammer, member
):
    topic = group.topic(TITLE, by=spammer)
    badge, talk = last(group), group.say(member, TALK[0], topic=topic)
    owner.tap(badge, "Spam")
    assert "keeps its title" in last(group).text
    assert not talk.deleted


def test_removal_takes_a_new_topic_but_only_badges_a_renamed_one(group, owner, spammer):
    old = group.topic("Apples")
    remove_when_sure(owner, "delete")
    group.topic(SCAM, by=spammer)
    assert group.rename_topic(old, SCAM, by=spammer).replies
    assert list(group.topics.values()) == [old]


def test_the_groups_title_is_not_reported_as_deleted(group, owner, spammer):
    owner.tap(group.say(spammer, new_chat_title=TITLE).replies[0], "Spam")
    assert "rename it yourself" in last(group).text


def test_a_renamed_topic_stays_even_if_nobody_else_wrote_there(group, owner, member):
    topic = group.topic("My seed diary", by=member)
    talk = group.say(member, TALK[0], topic=topic)
    group.say(owner, "/remove", reply_to=group.rename_topic(topic, SCAM, by=member))
    assert "keeps its title" in last(group).text
    assert not talk.deleted


def test_after_a_pause_no_topic_is_removed_unasked(telegram, bot, group, owner, spammer, member):
    remove_when_sure(owner, "delete")
    bot.stop()
    talk = group.say(member, TALK[0], topic=group.topic(SCAM, by=spammer))
    telegram.advance(60)
    bot.start()
    assert not talk.deleted
