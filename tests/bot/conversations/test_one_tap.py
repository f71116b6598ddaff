"""One tap finishes a spammer, and costs the group no further message."""

import pytest

from bot.base.clock import HOUR, MINUTE
from tests.bot.conversations.helpers import badges, figures, labels, last, remove_when_sure, review
from tests.samples import OTHER_SCAM, PITCH, PITCH_REWORDED, SCAM, TALK


def sent_to(telegram, chat):
    calls = telegram.calls_to("sendMessage", "sendPhoto")
    return sum(call.params["chat_id"] == chat.id for call in calls)


@pytest.mark.parametrize("by_command", [False, True])
def test_spam_and_ban_does_it_all(telegram, bot, group, admin, spammer, by_command):
    hello, scam = group.say(spammer, "Hello all"), group.say(spammer, SCAM)
    if by_command:
        group.say(admin, "/spam ban", reply_to=scam)
    else:
        admin.tap(scam.replies[0], "Spam and ban")
    assert labels(bot, group) == [(SCAM, True)]
    assert hello.deleted and scam.deleted and group.banned == {spammer}
    (cleared,) = telegram.calls_to("deleteAllMessageReactions")
    assert cleared.params["user_id"] == spammer.id
    assert "The sender is banned." in last(group).text and last(group).buttons == ["Undo"]
    admin.tap(last(group), "Undo")
    assert not group.banned and labels(bot, group) == []


def test_a_tap_posts_nothing_new_and_the_result_goes(telegram, bot, group, admin, stranger):
    before = sent_to(telegram, group)
    (badge,) = stranger(SCAM).replies
    for label in ("Spam", "Ban the sender", "Undo"):
        admin.tap(badge, label)
        assert badge.text.endswith("Decided by Adam.")
    assert sent_to(telegram, group) == before + 1
    bot.wait(2 * MINUTE)
    assert badge.deleted


def test_an_anonymous_admins_tap_does_not_unmask_them(group, owner, member, stranger):
    group.promote(member, anonymous=True)
    owner.tap(review(owner), "Send me new alerts")
    (badge,) = stranger(SCAM).replies
    member.tap(badge, "Spam")
    for shown in (badge, last(owner)):
        assert "Decided by an admin." in shown.text and "Mia" not in shown.text


def test_a_regulars_ban_needs_a_second_tap(group, owner, regular):
    talk, other, scam = (group.say(regular, text) for text in (TALK[8], OTHER_SCAM, SCAM))
    (badge,) = scam.replies
    assert "a regular member" in badge.text
    owner.tap(badge, "Spam and ban")
    assert scam.deleted and not group.banned and "tap again" in badge.text
    owner.tap(badge, "Ban the sender")
    assert group.banned == {regular} and other.deleted and not talk.deleted


def test_nobody_borrows_the_right_to_ban(bot, group, member, stranger):
    group.promote(member, restrict=False)
    (badge,) = stranger(SCAM).replies
    member.tap(badge, "Spam and ban")
    assert not group.banned and "You lack the Ban users right" in badge.text
    group.add_bot(restrict=False)
    assert stranger(OTHER_SCAM).replies[0].buttons == ["Spam", "Not spam"]


def test_a_wave_is_deleted_and_banned_in_one_tap_which_teaches_once(
    bot, group, owner, regular, stranger
):
    raid = [stranger(f"{SCAM} {number}") for number in range(12)]
    own, summary = group.say(regular, SCAM), last(group)
    owner.tap(summary, "Delete and ban them all")
    assert all(post.deleted for post in raid) and not own.deleted
    assert group.banned == {post.sender for post in raid}
    assert len(labels(bot, group)) == 1 and figures(bot, group).banned == 12
    assert "Senders banned: 12." in summary.text
    owner.tap(summary, "Undo")
    assert not group.banned and labels(bot, group) == []
    assert "Bans lifted: 12." in summary.text
    card = review(owner)
    while "Deleted along with spam" not in card.text:
        owner.tap(card, "Skip")
    owner.tap(card, "Not spam")
    assert "by mistake" in last(group).text


def test_a_campaign_is_deleted_and_banned_and_a_bystander_restored(group, owner, stranger):
    first, *copies = [stranger(f"{PITCH} {word}") for word in ("now", "today", "soon")]
    group.say(owner, "/spam", reply_to=first)
    owner.tap(group.bot_messages[1], "ban all senders")
    assert group.banned == {post.sender for post in (first, *copies)}

    card = review(owner)
    (bystander,) = (post for post in copies if post.text in card.text)
    owner.tap(card, "Not spam")
    assert bystander.sender not in group.banned and len(group.banned) == 2
    assert bystander.text in last(group).text


def test_slow_copies_share_one_summary(telegram, bot, group, stranger):
    before = sent_to(telegram, group)
    for _ in range(30):
        stranger(SCAM)
        bot.wait(15)
    (summary,) = badges(group)
    assert "so far: 30" in summary.text
    assert sent_to(telegram, group) - before == 6


def test_every_card_says_who_did_what(bot, group, owner, admin, stranger):
    for each in (owner, admin):
        each.tap(review(each), "Send me new alerts")
    scam = stranger(SCAM)
    owners, admins = last(owner), last(admin)
    admin.tap(admins, "Spam and ban")
    assert owners.text.endswith(
        "✅ Spam. The message is deleted. The sender is banned.\nDecided by Adam."
    )
    assert owners.buttons == ["Open review"] and not scam.replies
    admin.tap(admins, "Undo")
    assert "Not spam" in owners.buttons and "Not spam" in admins.buttons


def test_three_regulars_reports_badge_a_message(telegram, bot, group, owner, stranger):
    regulars = [telegram.user(f"Regular{number}") for number in range(3)]
    with bot.store() as store:
        for user in regulars:
            store.members.vouch(group.id, user.id, "test")
    pitch = stranger(PITCH)
    for reporter in (*regulars[:2], regulars[0], telegram.user("New"), telegram.user("Newer")):
        assert group.say(reporter, "/spam", reply_to=pitch).deleted
    assert not pitch.replies
    raid = [stranger(SCAM) for _ in range(6)]
    group.say(regulars[2], "/spam", reply_to=pitch)
    (badge,) = pitch.replies
    assert "Three regular members" in badge.text and "Olga" in badge.text and not badge.silent
    assert not pitch.deleted and labels(bot, group) == []
    raid.append(stranger(SCAM))
    owner.tap(next(it for it in badges(group) if "wave" in it.text), "Clear the wave")
    assert all(post.deleted for post in raid) and not pitch.deleted and pitch.replies

    group.say(owner, "/ham", reply_to=pitch)
    trusted = stranger(TALK[0])
    group.say(owner, "/trust", reply_to=trusted)
    for spared in (stranger(PITCH), trusted, group.say(owner, TALK[1])):
        for reporter in regulars:
            group.say(reporter, "/spam", reply_to=spared)
        assert not spared.replies


def test_trust_takes_the_badge_away(group, owner, stranger):
    scam = stranger(SCAM)
    group.say(owner, "/trust", reply_to=scam)
    assert badges(group) == [] and "Nothing is waiting" in review(owner).text


def test_the_report_counts_removals_and_bans_and_clears_itself(bot, group, owner, stranger):
    remove_when_sure(owner, "delete and ban")
    for number in range(9):
        stranger(f"{SCAM} {number}")
    group.say(owner, "/spam", reply_to=stranger(PITCH))
    group.say(owner, "/report")
    report = last(group)
    for line in ("Removed automatically: 9", "Bans given: 9", "caught: 9 of 10 (90%)"):
        assert line in report.text
    bot.wait(HOUR + 1)
    assert report.deleted


def test_the_welcome_leads_through_three_choices(group, owner, member, stranger):
    (welcome,) = group.bot_messages
    (label,) = welcome.buttons
    member.tap(welcome, label)
    assert "Only this group's admins" in last(member).text
    owner.tap(welcome, label)
    menu = last(owner)
    for step, choice in enumerate(("and alert me here", "delete and mute", "Done"), 1):
        assert f"{step} of 3" in menu.text
        owner.tap(menu, choice)
    assert "When very sure: delete and mute" in menu.text
    assert stranger(SCAM).deleted and "Removed automatically" in last(owner).text


def test_private_menus_speak_the_admins_language_and_the_group_its_own(telegram, group, stranger):
    rosa = telegram.user("Rosa", language="es")
    group.promote(rosa)
    rosa.tap(review(rosa), "🔔")
    copy, _ = stranger(PITCH_REWORDED), stranger(SCAM)
    assert last(rosa).buttons[:2] == ["Spam", "No es spam"]
    rosa.say(PITCH, forward_origin={"type": "hidden_user", "sender_user_name": "Q", "date": 1})
    rosa.tap(last(rosa), "Allotments")
    assert "Lo decidió Rosa" in last(rosa).text
    assert copy.replies[0].text == "🚩 A copy of known spam"


def test_review_is_one_queue_over_the_groups_that_are_still_theirs(
    telegram, group, admin, stranger
):
    others = [telegram.group(title) for title in ("Choir", "Chess")]
    for other in others:
        other.add_bot()
        other.promote(admin)
        other.say(telegram.user("Sam"), OTHER_SCAM)
    stranger(SCAM)
    others[1].demote(admin, announce=False)
    card, titles = review(admin), []
    assert "Waiting: 2" in card.text
    for _ in range(2):
        titles.append(card.text.splitlines()[0])
        admin.tap(card, "Spam")
    assert sorted(titles) == ["Allotments", "Choir"] and "Nothing is waiting" in card.text


def test_the_result_goes_to_general_if_the_topic_went_with_its_spammer(
    telegram, bot, owner, spammer
):
    forum = telegram.group("Forum", owner=owner, forum=True)
    forum.add_bot()
    scam = forum.say(spammer, SCAM, topic=forum.topic("A question", by=spammer))
    owner.tap(scam.replies[0], "Spam and ban")
    assert "The sender is banned" in last(forum).text and last(forum).topic is None
