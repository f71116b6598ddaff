"""An album is one item, with one badge, removed whole."""

import pytest

from tests.bot.conversations.helpers import badges, figures, labels, remove_when_sure
from tests.samples import PITCH, SCAM, TALK

FILES = ["a", "b", "c"]


@pytest.mark.parametrize("command", ["/spam", "/remove"])
@pytest.mark.parametrize("part", [0, 2])
def test_any_part_stands_for_the_whole(bot, group, owner, spammer, command, part):
    album = group.album(spammer, FILES, SCAM)
    assert len(badges(group)) == 1
    group.say(owner, command, reply_to=album[part])
    assert all(message.deleted for message in album)
    assert badges(group) == []
    assert (figures(bot, group).checked, figures(bot, group).badged) == (1, 1)


def test_a_caption_on_a_later_part_is_read(group, owner, spammer):
    first = group.say(spammer, photo="a", media_group_id="1")
    second = group.say(spammer, SCAM, photo="b", media_group_id="1")
    (badge,) = badges(group)
    owner.tap(badge, "Spam")
    assert first.deleted
    assert second.deleted


def test_it_is_one_label_and_is_known_when_it_returns(bot, group, owner, spammer, stranger):
    group.say(owner, "/spam", reply_to=group.album(spammer, FILES)[1])
    assert len(labels(bot, group)) == 1
    group.album(spammer, FILES)
    assert len(badges(group)) == 1
    assert stranger(photo=FILES[2]).replies


def test_automatic_removal_takes_the_parts_that_follow(group, owner, taught, spammer):
    remove_when_sure(owner, "delete")
    assert all(message.deleted for message in group.album(spammer, FILES, PITCH))


def test_an_edited_caption_is_judged_without_the_old_one(bot, group, owner, spammer):
    album = group.album(spammer, FILES, " ".join(TALK))
    album[0].edit(SCAM)
    owner.tap(badges(group)[0], "Spam")
    assert labels(bot, group) == [(SCAM, True)]


def test_a_reaction_to_any_part_changes_nothing(group, spammer):
    album = group.album(spammer, FILES, SCAM)
    (badge,) = badges(group)
    for message in album:
        message.edit()
    assert badges(group) == [badge]
    assert "edited" not in badge.text


def test_it_is_removed_whole_after_ham_and_an_edit(group, owner, spammer):
    album = group.album(spammer, FILES)
    group.say(owner, "/ham", reply_to=album[0])
    album[1].edit(SCAM)
    owner.tap(badges(group)[0], "Spam")
    assert all(message.deleted for message in album)


def test_parts_from_before_the_bot_joined_go_as_they_are_pointed_at(telegram, bot, owner, spammer):
    group = telegram.group("Choir", owner=owner)
    album = group.album(spammer, FILES, SCAM)
    group.add_bot()
    for message in album:
        group.say(owner, "/spam", reply_to=message)
        assert message.deleted
    assert labels(bot, group) == [(SCAM, True)]
