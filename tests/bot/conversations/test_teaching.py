import pytest

from bot.base.clock import DAY, MINUTE
from bot.moderation import labelling
from tests.bot.conversations.helpers import figures, labels, last, scores
from tests.samples import PITCH, SCAM, TALK


def by_reply(group, admin, message, label):
    group.say(admin, f"/{label}", reply_to=message)


def by_reply_to_the_badge(group, admin, message, label):
    group.say(admin, f"/{label}", reply_to=message.replies[0])


def anonymously(group, admin, message, label):
    group.say(group.anonymous, f"/{label}", reply_to=message)


def by_button(group, admin, message, label):
    admin.tap(message.replies[0], {"spam": "Spam", "ham": "Not spam"}[label])


@pytest.mark.parametrize("teach", [by_reply, by_reply_to_the_badge, anonymously, by_button])
@pytest.mark.parametrize("label", ["spam", "ham"])
def test_a_label_is_learned_and_leaves_the_group_tidy(bot, group, admin, stranger, teach, label):
    welcome, scam = last(group), stranger(SCAM)
    teach(group, admin, scam, label)
    assert labels(bot, group) == [(SCAM, label == "spam")]
    assert "Learned" in last(group).text

    bot.wait(2 * MINUTE)
    assert group.messages == ([welcome] if label == "spam" else [welcome, scam])


def test_each_label_changes_the_very_next_score(group, owner, stranger):
    first = stranger(PITCH)
    assert not first.replies
    group.say(owner, "/spam", reply_to=first)
    second = stranger(PITCH)
    assert second.replies
    group.say(owner, "/ham", reply_to=second)
    assert not stranger(PITCH).replies


def test_a_message_from_before_the_bot_joined_can_be_labelled(telegram, bot, owner, spammer):
    group = telegram.group("Choir", owner=owner)
    pitch = group.say(spammer, PITCH)
    group.add_bot()
    group.say(owner, "/spam", reply_to=pitch)
    assert pitch.deleted
    assert figures(bot, group).missed == 0
    assert group.say(spammer, PITCH).replies


def test_a_message_without_text_can_be_labelled_and_condemns_no_other(group, owner, stranger):
    place = stranger(location={"latitude": 1.0, "longitude": 2.0})
    group.say(owner, "/spam", reply_to=place)
    assert place.deleted
    assert not stranger(location={"latitude": 3.0, "longitude": 4.0}).replies
    assert not stranger(dice={"emoji": "🎲", "value": 3}).replies


def test_labelling_twice_counts_once(bot, group, owner, admin, stranger):
    scam = stranger(SCAM)
    group.say(owner, "/ham", reply_to=scam)
    once = scores(bot, group), figures(bot, group)
    group.say(admin, "/ham", reply_to=scam)
    assert (scores(bot, group), figures(bot, group)) == once


def test_ham_after_spam_equals_ham_alone(bot, group, owner, member, regular):
    group.promote(member, delete=False)
    talk = group.say(regular, TALK[7])
    bot.wait(15 * MINUTE)
    group.say(owner, "/ham", reply_to=talk)
    alone = scores(bot, group), figures(bot, group)
    group.say(owner, "/undo")

    group.say(member, "/spam", reply_to=talk)
    group.say(owner, "/ham", reply_to=talk)
    assert (scores(bot, group), figures(bot, group)) == alone


@pytest.mark.parametrize("command", ["/spam", "/ham", "/remove", "/trust", "/why"])
def test_a_command_without_a_target_gets_a_hint(bot, group, owner, command):
    group.say(owner, command)
    assert f"Send {command} as a reply" in last(group).text
    assert labels(bot, group) == []


def test_a_bare_command_in_a_topic_has_no_target(telegram, bot, owner):
    forum = telegram.group("Forum", owner=owner, forum=True)
    forum.add_bot()
    topic = forum.topic("Seeds")
    forum.say(owner, "/spam", topic=topic)
    assert "as a reply" in last(forum).text
    assert last(forum).topic is topic
    assert labels(bot, forum) == []


@pytest.mark.parametrize("command", ["/spam", "/remove"])
def test_admins_and_the_linked_channel_are_protected(bot, group, owner, admin, command):
    senders = {admin: "An admin", group.anonymous: "An admin", group.channel_feed: "channel"}
    for sender, reason in senders.items():
        message = group.say(sender, SCAM)
        group.say(owner, command, reply_to=message)
        assert not message.deleted
        assert reason in last(group).text
    assert labels(bot, group) == []


def test_too_late_to_delete_is_explained_and_the_label_counts(bot, group, owner, stranger):
    pitch = stranger(PITCH)
    bot.wait(2 * DAY)
    group.say(owner, "/spam", reply_to=pitch)
    assert "48 hours" in last(group).text
    assert labels(bot, group) == [(PITCH, True)]


def test_remove_teaches_nothing(bot, group, owner, stranger):
    before, scam = scores(bot, group), stranger(SCAM)
    (badge,) = scam.replies
    group.say(owner, "/remove", reply_to=scam)
    assert scam.deleted
    assert badge.deleted
    assert scores(bot, group) == before


def test_a_label_past_the_limit_is_refused(monkeypatch, bot, group, owner, taught, stranger):
    monkeypatch.setattr(labelling, "MAX_LABELS", 1)
    group.say(owner, "/spam", reply_to=stranger(SCAM))
    assert "limit" in last(group).text
    assert labels(bot, group) == [(PITCH, True)]
