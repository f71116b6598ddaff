import pytest

from bot.base.clock import HOUR, MINUTE
from bot.moderation.scoring import THRESHOLDS
from bot.views.settings import OPTIONS
from tests.bot.conversations.helpers import (
    badges,
    figures,
    last,
    pass_hours,
    remove_when_sure,
    review,
    settings,
)
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


def test_settings_open_in_private_for_an_admin_only(group, owner, member):
    group.say(group.anonymous, "/settings")
    opener = last(group)
    member.tap(opener, "Open settings")
    owner.tap(opener, "Open settings")
    assert last(member).buttons == []
    assert "When very sure: only badge" in last(owner).buttons


@pytest.mark.parametrize("place", range(len(OPTIONS)))
def test_every_choice_can_be_made(group, owner, place):
    menu = settings(owner)
    owner.tap(menu, menu.buttons[place])
    for choice in range(len(menu.buttons) - 1):
        label = menu.buttons[choice]
        owner.tap(menu, label)
        if len(menu.buttons) == 2:  # a preview
            owner.tap(menu, menu.buttons[0])
        assert menu.buttons[place].endswith(label.removeprefix("✓ "))
        owner.tap(menu, menu.buttons[place])
        assert menu.buttons[choice].startswith("✓")


def test_the_threshold_decides_what_is_badged(monkeypatch, owner, stranger):
    monkeypatch.setitem(THRESHOLDS, "highest", 1.1)
    menu = settings(owner, "Threshold")
    owner.tap(menu, menu.buttons[-2])
    assert not stranger(SCAM).replies


def test_how_long_a_badge_stays(bot, owner, stranger):
    settings(owner, "A badge stays", "1 h")
    scam = stranger(SCAM)
    bot.wait(HOUR - MINUTE)
    assert scam.replies
    bot.wait(MINUTE)
    assert not scam.replies


@pytest.mark.parametrize("lost", ["blocks the bot", "is demoted"])
def test_only_admins_are_told_while_one_can_be_reached(group, admin, stranger, lost):
    settings(admin, "Badges", "only tell admins")
    assert not stranger(SCAM).replies
    assert "Helen" in last(admin).text

    admin.block() if lost == "blocks the bot" else group.demote(admin)
    assert stranger(OTHER_SCAM).replies


def test_removal_is_previewed_on_the_groups_own_labels(group, owner, taught, stranger):
    group.say(owner, "/ham", reply_to=stranger(TALK[0]))
    group.say(owner, "/spam", reply_to=stranger(TALK[1]))
    preview = settings(owner, "When very sure", "delete")
    assert "Spam: 0 of 2" in preview.text
    assert "too little" in preview.text

    repeat = stranger(PITCH)
    assert not repeat.deleted
    group.say(owner, "/ham", reply_to=repeat)
    assert "Not spam: 1 of 2" in settings(owner, "When very sure", "delete").text


@pytest.mark.parametrize("choice", ["delete", "delete and mute", "delete and ban"])
def test_what_is_removed_waits_in_review_and_can_be_put_right(
    bot, group, owner, taught, member, choice
):
    remove_when_sure(owner, choice)
    assert group.say(member, PITCH).deleted
    assert badges(group) == []
    assert (member in group.muted) == ("mute" in choice)
    assert (member in group.banned) == ("ban" in choice)

    owner.tap(review(owner), "Not spam")
    assert not group.muted | group.banned
    assert figures(bot, group).rejected == 1
    repost = last(group)
    assert PITCH in repost.text
    assert "Mia" in repost.text
    pass_hours(bot, 50)
    assert not repost.deleted


def test_lifting_a_mute_lifts_no_ban_for_another_message(group, owner, taught, spammer):
    talk = group.say(spammer, TALK[0])
    remove_when_sure(owner, "delete and mute")
    group.say(spammer, PITCH)
    group.say(owner, "/spam", reply_to=talk)
    owner.tap(last(group), "Ban")
    owner.tap(review(owner), "Not spam")
    assert group.banned == {spammer}


def test_undoing_not_spam_removes_the_repost(group, owner, taught, stranger):
    remove_when_sure(owner, "delete")
    stranger(PITCH)
    card = review(owner)
    owner.tap(card, "Not spam")
    owner.tap(card, "Undo")
    assert not any(PITCH in message.text for message in group.messages)
    assert "Removed automatically" in card.text


def test_a_regular_is_only_badged(group, owner, taught, regular):
    remove_when_sure(owner, "delete and ban")
    assert group.say(regular, PITCH).replies
    assert not group.banned


def test_a_trusted_member_is_exempt_until_struck_off(group, owner, member):
    group.say(owner, "/trust", reply_to=group.say(member, "hello"))
    assert not group.say(member, SCAM).replies
    settings(owner, "Trusted members", "Mia")
    assert group.say(member, SCAM).replies
