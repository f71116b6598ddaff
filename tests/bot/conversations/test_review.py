import pytest

from bot.base.clock import HOUR, MINUTE
from bot.moderation.scoring import THRESHOLDS
from tests.bot.conversations.helpers import badges, labels, last, review, scores, settings
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


def test_review_opens_in_private_for_an_admin_only(group, owner, member, stranger):
    stranger(SCAM)
    group.say(group.anonymous, "/review")
    opener = last(group)
    member.tap(opener, "Open review")
    owner.tap(opener, "Open review")
    assert "Only this group's admins" in last(member).text
    assert "Helen" in last(owner).text


def test_one_card_at_a_time_and_one_tap_each(bot, group, owner, member, stranger):
    scam, talk = stranger(SCAM), stranger(TALK[0])
    group.say(member, "/spam", reply_to=talk)
    card = review(owner)
    assert "Reported" in card.text
    owner.tap(card, "Not spam")
    assert "Helen" in card.text
    owner.tap(card, "Spam")
    assert "Nothing is waiting" in card.text
    assert owner.inbox == [card]
    assert labels(bot, group) == [(TALK[0], False), (SCAM, True)]
    assert scam.deleted
    assert badges(group) == []


def test_what_falls_just_short_of_the_threshold_waits_too(monkeypatch, owner, stranger):
    monkeypatch.setitem(THRESHOLDS, "normal", 1.1)
    assert not stranger(SCAM).replies
    assert "unsure" in review(owner).text


def test_skip_moves_on_and_comes_round(owner, stranger):
    stranger(SCAM), stranger(OTHER_SCAM)
    card = review(owner)
    first = card.text
    owner.tap(card, "Skip")
    assert card.text != first
    owner.tap(card, "Skip")
    owner.tap(card, "Start over")
    assert card.text == first


def test_the_previous_cards_buttons_name_whom_they_concern(group, owner, member, spammer, stranger):
    stranger(SCAM)
    group.say(spammer, "hello")
    group.say(member, "/spam", reply_to=group.say(spammer, PITCH))
    card = review(owner)
    owner.tap(card, "Spam")
    assert "Helen" in card.text
    assert "The previous message, from Sam" in card.text
    assert card.buttons[-3:] == ["Sam: Delete 1 more", "Sam: Ban the sender", "Sam: Undo"]

    owner.tap(card, "Ban")
    assert group.banned == {spammer}
    assert "Helen" in card.text


def test_a_sweep_from_a_card_leaves_one_more_tap_to_settle_the_copies(owner, stranger):
    scams = [stranger(SCAM) for _ in range(3)]
    card = review(owner)
    owner.tap(card, "Spam")
    owner.tap(card, "Delete 2 more")
    assert all(scam.deleted for scam in scams)
    assert "Deleted along with spam" in card.text
    owner.tap(card, "Spam")
    assert "Nothing is waiting" in card.text


@pytest.mark.parametrize("label", ["Spam", "Just delete"])
def test_a_card_that_another_admin_has_decided_does_nothing(owner, admin, stranger, label):
    scam = stranger(SCAM)
    card = review(owner)
    (data,) = (button["callback_data"] for button in card.keyboard if button["text"] == label)
    admin.tap(scam.replies[0], "Not spam")
    assert card.text.endswith("✅ Not spam.\nDecided by Adam.")
    assert "no longer available" in owner.forge(card, data).answer
    assert not scam.deleted


@pytest.mark.parametrize("command", ["/spam", "/report"])
def test_a_members_report_goes_to_review_and_never_trains(
    bot, group, owner, member, stranger, command
):
    before, pitch = scores(bot, group), stranger(PITCH)
    group.say(member, command, reply_to=pitch)
    assert "Thank you" in last(group).text
    bot.wait(HOUR)
    assert "Zorbek" in review(owner).text
    assert not pitch.deleted
    assert not pitch.replies
    assert scores(bot, group) == before


def test_a_members_report_on_a_badge_is_not_a_call_for_statistics(group, member, stranger):
    group.say(member, "/report", reply_to=stranger(SCAM).replies[0])
    assert "Thank you" in last(group).text


def test_reports_are_throttled_per_member(group, owner, member, stranger):
    talk = [stranger(text) for text in TALK]
    for message in talk[:-1]:
        group.say(member, "/spam", reply_to=message)
    stranger("/spam", reply_to=talk[-1])
    assert "Waiting: 6" in review(owner).text


def test_cards_come_as_they_arrive_one_for_each_campaign(bot, group, admin, member, stranger):
    menu = settings(admin, "Send me new alerts")
    for text in (SCAM, SCAM.replace("500", "900"), OTHER_SCAM, SCAM):
        stranger(text)
    group.say(member, "/spam", reply_to=stranger(PITCH))
    assert len(admin.inbox) == 1 + 3

    admin.tap(menu, "Stop sending")
    group.say(member, "/spam", reply_to=stranger(TALK[0]))
    assert len(admin.inbox) == 1 + 3


def test_a_demoted_admin_gets_no_more_cards(bot, group, admin, stranger):
    menu = settings(admin, "Send me new alerts")
    group.demote(admin, announce=False)
    bot.wait(MINUTE)
    stranger(SCAM)
    assert admin.inbox == [menu]


def test_an_admin_of_two_groups_chooses_whose_settings(telegram, group, owner):
    telegram.group("Choir", owner=owner).add_bot()
    menu = settings(owner)
    assert menu.buttons == ["Allotments", "Choir"]
    owner.tap(menu, "Choir")
    assert menu.text.startswith("Choir")


def test_asking_for_cards_on_two_menus_counts_once(owner, group, stranger):
    for menu in [review(owner), review(owner)]:
        owner.tap(menu, "Send me new alerts")
        assert "I will write to you here" in menu.text
    stranger(SCAM)
    assert len(owner.inbox) == 3
