"""The owner comments as the group's linked channel."""

from tests.bot.conversations.helpers import badges, labels, last, remove_when_sure, settings
from tests.samples import PITCH, SCAM


def test_it_is_never_badged_swept_or_banned(telegram, group, owner, taught, stranger):
    remove_when_sure(owner, "delete and ban")
    comments = [group.say(group.linked_channel, text) for text in (PITCH, SCAM)]
    group.say(owner, "/spam", reply_to=comments[0])
    assert not any(comment.deleted for comment in comments)
    assert badges(group) == []

    other = telegram.channel("Deals")
    assert group.say(other, PITCH).deleted
    assert group.banned == {other}


def test_it_labels_deletes_and_undoes_under_its_title(bot, group, owner, stranger):
    pitch, other = stranger(PITCH), stranger(SCAM)
    group.say(group.linked_channel, "/spam", reply_to=pitch)
    group.say(group.linked_channel, "/remove", reply_to=other)
    assert (pitch.deleted, other.deleted, labels(bot, group)) == (True, True, [(PITCH, True)])
    assert "Allotments news" in settings(owner, "Who labelled what").buttons[0]
    group.say(group.linked_channel, "/undo")
    assert labels(bot, group) == []


def test_it_changes_no_setting_and_no_ban(bot, group, owner, spammer, member):
    group.say(group.linked_channel, "/trust", reply_to=group.say(member, "hi"))
    assert "cannot change my settings" in last(group).text
    assert group.say(member, SCAM).replies
    group.say(group.linked_channel, "/forget")
    assert "Only this group's owner" in last(group).text

    group.say(group.linked_channel, "/spam", reply_to=group.say(spammer, PITCH))
    owner.tap(last(group), "Ban the sender")
    group.say(group.linked_channel, "/undo")
    assert group.banned == {spammer}


def test_another_channel_is_a_member(telegram, bot, group, stranger):
    group.say(group.linked_channel, "hi")
    group.say(telegram.channel("Deals"), "/spam", reply_to=stranger(PITCH))
    assert labels(bot, group) == []
