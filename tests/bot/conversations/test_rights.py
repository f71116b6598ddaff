"""Only admins teach, and the bot lends nobody its own rights."""

import pytest

from bot.base.clock import MINUTE
from tests.bot.conversations.helpers import labels, last, remove_when_sure, review, settings
from tests.samples import OTHER_SCAM, PITCH, SCAM


@pytest.mark.parametrize(
    "command", ["/ham", "/remove", "/why", "/undo", "/trust", "/review", "/settings", "/forget"]
)
def test_a_member_cannot_use_an_admins_command(bot, group, member, stranger, command):
    scam = stranger(SCAM)
    group.say(member, command, reply_to=scam)
    assert "Only this group's admins" in last(group).text
    assert scam.replies
    assert labels(bot, group) == []


def test_a_members_tap_gets_a_private_notice(group, member, stranger):
    (badge,) = stranger(SCAM).replies
    assert "Only this group's admins" in member.tap(badge, "Not spam").answer
    assert last(group) is badge


def test_another_groups_admin_is_a_member_here(telegram, group, member, stranger):
    telegram.group("Choir", owner=member).add_bot()
    scam = stranger(SCAM)
    member.tap(scam.replies[0], "Spam")
    assert not scam.deleted


def test_a_demoted_admin_has_lost_the_right_at_once(bot, group, admin, stranger):
    scam = stranger(SCAM)
    card, menu = review(admin), settings(admin)
    group.demote(admin, announce=False)

    group.say(admin, "/spam", reply_to=scam)
    for message, label in ((scam.replies[0], "Spam"), (card, "Spam"), (menu, "Language")):
        assert "Only this group's admins" in admin.tap(message, label).answer
    assert labels(bot, group) == []


def test_forged_button_data_does_nothing(telegram, bot, group, owner, member, stranger):
    own = telegram.group("Choir", owner=member)
    own.add_bot()
    (own_badge,) = own.say(telegram.user("Pal"), SCAM).replies
    (badge,), (other,) = stranger(SCAM).replies, stranger(OTHER_SCAM).replies
    real = badge.keyboard[0]["callback_data"]

    member.forge(own_badge, real)
    owner.forge(other, real)
    for data in ("", "spam", "spam:x:y", f"forget:{group.id}:0", f"set:{group.id}:when_sure:ban"):
        owner.forge(badge, data)
    assert labels(bot, group) == labels(bot, own) == []
    assert not badge.deleted


def test_a_forwarded_command_is_not_obeyed(group, owner, member, stranger):
    pitch = stranger(PITCH)
    group.say(owner, "/spam", reply_to=pitch, forward_origin={**member.origin, "date": 1})
    assert not pitch.deleted


def test_an_admin_who_cannot_delete_teaches_but_deletes_nothing(group, owner, member, stranger):
    group.promote(member, delete=False)
    scam, copy = stranger(SCAM), stranger(SCAM)
    assert "You lack" in member.tap(review(member), "Just delete").answer
    group.say(member, "/remove", reply_to=scam)
    group.say(member, "/spam", reply_to=scam)
    assert "Learned" in last(group).text
    assert "You lack" in last(group).text
    assert "You lack" in member.tap(last(group), "Delete 1 more").answer
    assert not scam.deleted
    assert not copy.deleted

    group.say(owner, "/spam", reply_to=scam)
    assert scam.deleted


def test_an_admin_who_cannot_ban_neither_bans_nor_unbans(group, owner, member, spammer):
    group.promote(member, restrict=False)
    member.tap(group.say(spammer, SCAM).replies[0], "Spam")
    confirmation = last(group)
    assert "You lack" in member.tap(confirmation, "Ban").answer
    assert not group.banned

    owner.tap(confirmation, "Ban")
    member.tap(confirmation, "Undo")
    assert "You lack" in last(group).text
    assert group.banned == {spammer}


def test_a_sender_who_has_become_an_admin_is_not_banned(group, owner, member):
    owner.tap(group.say(member, SCAM).replies[0], "Spam")
    group.promote(member)
    assert "is an admin" in owner.tap(last(group), "Ban").answer


@pytest.mark.parametrize(
    ("lacks", "choice"),
    [
        ("delete", "delete"),
        ("delete", "delete and ban"),
        ("restrict", "delete and mute"),
        ("restrict", "delete and ban"),
    ],
)
def test_switching_removal_on_takes_the_rights_for_it(group, admin, lacks, choice):
    previewed = settings(admin, "When very sure", choice)
    group.promote(admin, **{lacks: False})
    assert "You lack" in admin.tap(previewed, "Switch on").answer
    assert "You lack" in admin.tap(settings(admin, "When very sure"), choice).answer
    assert "When very sure: only badge" in settings(admin).buttons


def test_a_right_that_the_bot_lacks_is_explained_once(bot, group, owner, stranger):
    group.add_bot(delete=False)
    said = []
    for text in (SCAM, PITCH):
        group.say(owner, "/spam", reply_to=stranger(text))
        said.append("can't delete" in last(group).text)
    assert said == [True, False]
    assert len(labels(bot, group)) == 2


def test_removal_falls_back_to_a_badge_without_the_right(bot, group, owner, taught, stranger):
    remove_when_sure(owner, "delete and ban")
    group.add_bot(delete=False, restrict=False)
    bot.wait(MINUTE)
    assert stranger(PITCH).replies
    assert stranger(PITCH).replies
    assert sum("can't delete" in message.text for message in group.bot_messages) == 1
