"""Groups that are linked to their admins' chat."""

import pytest

from bot.base.clock import MINUTE
from bot.moderation.scoring import score
from model import Content, Sender, SenderClue
from tests.bot.conversations.helpers import badges, labels, last, settings
from tests.samples import OTHER_SCAM, PITCH, PITCH_REWORDED, SCAM, TALK


@pytest.fixture
def choir(telegram, bot, owner):
    choir = telegram.group("Choir", owner=owner)
    choir.add_bot()
    return choir


@pytest.fixture
def chat(telegram, bot, owner):
    chat = telegram.group("Admins", owner=owner)
    chat.add_bot()
    return chat


@pytest.fixture
def team(chat, group, choir, owner):
    """The list, on which both groups are linked."""
    chat.say(owner, "/team")
    listed = last(chat)
    for title in ("Allotments", "Choir"):
        owner.tap(listed, title)
    return listed


def post(telegram, group, text):
    return group.say(telegram.user("Stranger"), text)


def cards(chat, word):
    return [message for message in chat.bot_messages if word in message.text]


def scores(bot, group):
    with bot.store() as store:
        known, first = store.groups.get(group.id), Sender((SenderClue.FIRST_MESSAGE,))
        return [score(store, known, Content(text), first).score for text in (PITCH_REWORDED, *TALK)]


def remove_in(owner, title):
    settings(owner, title, "When very sure", "delete and ban", "Switch on")


def test_the_list_warns_and_only_a_groups_owner_links(chat, group, choir, owner, admin):
    chat.promote(admin)
    chat.say(admin, "/team")
    assert "Only this chat's owner" in last(chat).text
    chat.say(owner, "/team")
    listed = last(chat)
    assert "Everyone here will see quoted messages" in listed.text
    assert listed.buttons == ["Link Allotments", "Link Choir"]
    assert "owner" in admin.tap(listed, "Allotments").answer
    owner.tap(listed, "Allotments")
    assert listed.buttons == ["✓ Allotments (tap to unlink)", "Link Choir"]
    assert "owner" in admin.tap(listed, "Allotments").answer


def test_a_public_chat_or_one_with_labels_is_refused(group, chat, owner, taught):
    group.say(owner, "/team")
    assert "I protect this group" in last(group).text
    chat.username = "allotment_admins"
    chat.say(owner, "/team")
    assert "This chat is public" in last(chat).text


def test_another_owners_group_needs_approval(telegram, bot, team, chat, group, owner, member):
    chess = telegram.group("Chess", owner=member)
    chess.add_bot()
    group.say(owner, "/spam", reply_to=post(telegram, group, PITCH))
    chat.say(member, "/team")
    member.tap(last(chat), "Link Chess")
    request = last(chat)
    assert "admins" in member.tap(request, "Approve").answer
    assert not post(telegram, chess, PITCH).replies
    owner.tap(request, "Approve")
    assert "Chess is linked" in request.text
    assert post(telegram, chess, PITCH).replies


def test_the_teams_chat_is_not_moderated(telegram, bot, team, chat, owner):
    scam = post(telegram, chat, SCAM)
    chat.say(owner, "/spam", reply_to=scam)
    assert not (scam.replies or scam.deleted) and labels(bot, chat) == []
    assert settings(owner).buttons == ["Allotments", "Choir"]


def test_labels_are_shared_and_talk_is_not(telegram, bot, team, group, choir, owner, request):
    outside = telegram.group("Chess")
    outside.add_bot()
    before = scores(bot, choir)
    request.getfixturevalue("regular")
    assert scores(bot, choir) == before
    copy, unrelated = post(telegram, choir, PITCH), post(telegram, outside, PITCH)
    group.say(owner, "/spam", reply_to=post(telegram, group, PITCH))
    assert "Copies in your linked groups: 1." in last(group).text
    assert copy.replies and post(telegram, choir, PITCH_REWORDED).replies
    assert not (unrelated.replies or post(telegram, outside, PITCH).replies)
    group.say(owner, "/undo")
    assert not copy.replies and scores(bot, choir) == before


def test_anothers_label_never_removes_nor_counts_against_a_regular(
    telegram, team, group, choir, owner, regular
):
    remove_in(owner, "Allotments")
    choir.say(owner, "/spam", reply_to=post(telegram, choir, PITCH))
    copy = post(telegram, group, PITCH)
    assert copy.replies and not copy.deleted
    assert not group.say(regular, PITCH).replies
    assert post(telegram, group, SCAM).deleted


@pytest.mark.parametrize("own", [PITCH, PITCH_REWORDED])
def test_a_groups_own_label_wins(telegram, team, group, choir, owner, own):
    group.say(owner, "/ham", reply_to=post(telegram, group, own))
    earlier = post(telegram, group, PITCH)
    choir.say(owner, "/spam", reply_to=post(telegram, choir, PITCH))
    assert not (earlier.replies or post(telegram, group, PITCH).replies)
    assert post(telegram, choir, PITCH).replies and post(telegram, choir, own).replies


def test_a_ban_reaches_the_groups_where_that_admin_may_ban(
    telegram, team, chat, group, choir, owner, admin, spammer
):
    chess = telegram.group("Chess", owner=owner)
    chess.add_bot()
    chat.say(owner, "/team")
    owner.tap(last(chat), "Link Chess")
    choir.promote(admin), chess.promote(admin)
    chess.demote(admin, announce=False)
    (badge,) = group.say(spammer, SCAM).replies
    admin.tap(badge, "Spam")
    admin.tap(badge, "Ban in all linked groups")
    assert [spammer in each.banned for each in (group, choir, chess)] == [True, True, False]
    admin.tap(badge, "Undo")
    assert not group.banned | choir.banned


def test_a_campaign_across_groups_is_one_card_and_one_tap(
    telegram, team, chat, group, choir, owner
):
    posts = [post(telegram, each, SCAM) for each in (group, choir, choir)]
    (card,) = cards(chat, "Helen")
    assert not card.silent
    owner.tap(card, "Spam")
    owner.tap(card, "ban all senders")
    assert all(each.deleted for each in posts) and not badges(group) + badges(choir)
    assert (len(group.banned), len(choir.banned)) == (1, 2)
    assert "Decided by Olga" in card.text


def test_a_tap_counts_only_from_that_groups_admin(telegram, team, chat, group, choir, member):
    chat.promote(member), choir.promote(member)
    scam = post(telegram, group, SCAM)
    assert "Only this group's admins" in member.tap(last(chat), "Spam").answer
    assert not scam.deleted


def test_removals_and_settings_are_quiet_and_no_reporter_is_named(
    telegram, team, chat, group, owner, member
):
    remove_in(owner, "Allotments")
    assert last(chat).silent
    assert last(chat).text == "Allotments\n⚙️ Changed by Olga:\nWhen very sure: delete and ban"
    post(telegram, group, SCAM)
    assert last(chat).silent and "Removed automatically" in last(chat).text
    group.say(member, "/spam", reply_to=post(telegram, group, PITCH))
    assert not last(chat).silent and "Reported" in last(chat).text
    assert "Mia" not in last(chat).text


def test_a_raid_keeps_to_telegrams_pace(telegram, bot, team, chat, group, choir):
    telegram.limits = True
    for number in range(30):
        post(
            telegram, (group, choir)[number % 2], f"{(SCAM, OTHER_SCAM)[number % 3 == 0]} {number}"
        )
    bot.wait(MINUTE)
    assert len(cards(chat, "Possible spam")) == 2


@pytest.mark.parametrize(
    "way", ["unlink", "forget", "bot leaves", "public", "settings", "owner goes"]
)
def test_parting_takes_the_sharing_and_the_cards_back(
    telegram, bot, team, chat, group, choir, owner, way
):
    before, copy = scores(bot, choir), post(telegram, choir, PITCH)
    group.say(owner, "/spam", reply_to=post(telegram, group, PITCH))
    post(telegram, group, SCAM)
    assert copy.replies
    assert scores(bot, choir) != before and cards(chat, "Helen")
    if way == "unlink":
        owner.tap(team, "Allotments")
    elif way == "settings":
        settings(owner, "Allotments", "Unlink from Admins")
    elif way == "owner goes":
        chat.leave(owner)
    elif way == "forget":
        group.say(owner, "/forget")
        owner.tap(last(group), "Yes")
    elif way == "public":
        chat.username = "allotment_admins"
        chat.say(owner, "We are public now")
    else:
        chat.remove_bot()
    bot.wait(10)
    assert scores(bot, choir) == before and not copy.replies
    assert way == "bot leaves" or not cards(chat, "Helen")
    assert labels(bot, group) == ([] if way == "forget" else [(PITCH, True)])


def test_a_team_outlasts_its_chats_becoming_a_supergroup(telegram, bot, group, owner):
    basic = telegram.group("Admins", owner=owner, kind="group")
    basic.add_bot()
    basic.say(owner, "/team")
    owner.tap(last(basic), "Allotments")
    basic.upgrade()
    post(telegram, group, SCAM)
    assert "Helen" in last(basic).text


@pytest.mark.faults
def test_if_the_team_cannot_be_told_the_group_gets_its_badge(telegram, team, chat, group, owner):
    settings(owner, "Allotments", "Badges", "only tell admins")
    assert not post(telegram, group, SCAM).replies
    chat.mute(telegram.bot)
    assert post(telegram, group, OTHER_SCAM).replies


def test_spam_never_stands_with_neither_a_badge_nor_a_card(
    telegram, team, chat, group, choir, owner
):
    remove_in(owner, "Allotments")
    settings(owner, "Choir", "Badges", "only tell admins")
    post(telegram, group, SCAM), post(telegram, choir, SCAM)
    assert last(chat).text.startswith("Choir\n🚩") and not last(chat).silent


def test_a_chat_that_has_become_public_gets_no_link_and_keeps_no_card(
    telegram, bot, chat, group, choir, owner
):
    chat.say(owner, "/team")
    listed = last(chat)
    owner.tap(listed, "Allotments")
    chat.username = "allotment_admins"
    assert "This chat is public" in owner.tap(listed, "Choir").answer
    post(telegram, group, SCAM)
    bot.wait(10)
    assert not cards(chat, "Helen")


def test_a_card_outlasts_its_groups_becoming_a_supergroup(telegram, bot, chat, owner):
    basic = telegram.group("Chess", owner=owner, kind="group")
    basic.add_bot()
    chat.say(owner, "/team")
    owner.tap(last(chat), "Chess")
    post(telegram, basic, SCAM)
    basic.upgrade()
    owner.tap(last(chat), "Spam")
    assert labels(bot, basic) == [(SCAM, True)]


def test_a_campaigns_card_says_so_when_another_copy_is_decided(telegram, team, chat, group, owner):
    first, second = post(telegram, group, SCAM), post(telegram, group, SCAM)
    (card,), (badge,) = cards(chat, "Helen"), second.replies
    owner.tap(badge, "Spam")
    assert card.text.endswith("An admin has called the same text spam.\nDecided by Olga.")
    owner.tap(badge, "Undo")
    assert card.text.endswith(first.text)
