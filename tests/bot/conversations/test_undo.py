import pytest

from bot.base.clock import HOUR, MINUTE
from tests.bot.conversations.helpers import (
    badges,
    figures,
    is_regular,
    labels,
    last,
    observed,
    review,
    scores,
    settings,
)
from tests.samples import OTHER_SCAM, PITCH, PITCH_REWORDED, SCAM, TALK


@pytest.mark.parametrize("command", ["/spam", "/ham"])
def test_undo_is_exact(bot, group, owner, regular, command):
    scam = group.say(regular, SCAM)
    before = scores(bot, group), figures(bot, group)
    group.say(owner, command, reply_to=scam)
    group.say(owner, "/undo")
    assert (scores(bot, group), figures(bot, group)) == before
    assert is_regular(bot, group, regular)
    assert ("cannot come back" in last(group).text) == (command == "/spam")
    assert "Helen" in review(owner).text


def test_undo_takes_back_a_whole_sweep_and_its_ban(bot, group, owner, spammer, stranger):
    pitch = group.say(spammer, PITCH)
    stranger(PITCH), stranger(PITCH_REWORDED)
    before = scores(bot, group), figures(bot, group)
    group.say(owner, "/spam", reply_to=pitch)
    confirmation = group.bot_messages[1]
    for label in ("Delete 2 more", "Ban", "Undo"):
        owner.tap(confirmation, label)
    assert (scores(bot, group), figures(bot, group)) == before
    assert "Waiting: 2" in review(owner).text  # the copies, whose texts can be posted again
    assert not group.banned
    assert "Taken back" in confirmation.text and not confirmation.buttons


def test_undo_removes_a_sweeps_badges(group, owner, stranger):
    pitch, copy = stranger(PITCH), stranger(PITCH)
    group.say(owner, "/spam", reply_to=pitch)
    assert copy.replies
    group.say(owner, "/undo")
    assert badges(group) == []


def test_undo_takes_back_ones_own_label_unless_it_points_at_another(
    bot, group, owner, admin, stranger
):
    first, second = stranger(TALK[0]), stranger(TALK[1])
    group.say(admin, "/ham", reply_to=first)
    group.say(owner, "/ham", reply_to=second)
    group.say(admin, "/undo")
    assert labels(bot, group) == [(TALK[1], False)]
    group.say(admin, "/undo")
    assert "There is no" in last(group).text
    group.say(admin, "/undo", reply_to=second)
    assert labels(bot, group) == []


def test_undo_brings_back_the_label_before(bot, group, owner, stranger):
    scam = stranger(SCAM)
    group.say(owner, "/ham", reply_to=scam)
    before = scores(bot, group), figures(bot, group)
    group.say(owner, "/spam", reply_to=scam)
    group.say(owner, "/undo")
    assert (scores(bot, group), figures(bot, group)) == before


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_sender_is_cleared_only_with_the_last_label(bot, group, owner, admin, regular, order):
    before, admins = scores(bot, group), (owner, admin)
    for each, text in zip(admins, (SCAM, OTHER_SCAM), strict=True):
        group.say(each, "/spam", reply_to=group.say(regular, text))

    group.say(admins[order[0]], "/undo")
    assert not is_regular(bot, group, regular)
    assert observed(bot, group) == 0
    group.say(admins[order[1]], "/undo")
    assert is_regular(bot, group, regular)
    assert scores(bot, group) == before


def test_undo_does_not_relearn_a_reported_message(bot, group, owner, member, regular):
    talk = group.say(regular, TALK[7])
    bot.wait(HOUR)
    group.say(member, "/spam", reply_to=talk)
    before = scores(bot, group)
    group.say(owner, "/spam", reply_to=talk)
    group.say(owner, "/undo")
    assert scores(bot, group) == before


def test_after_undo_the_senders_fresh_talk_is_still_learned(bot, group, owner, regular):
    before = observed(bot, group)
    group.say(regular, TALK[7])
    group.say(owner, "/spam", reply_to=group.say(regular, TALK[8]))
    group.say(owner, "/undo")
    bot.wait(15 * MINUTE)
    assert observed(bot, group) == before + 1


def test_the_owner_sees_who_labelled_what_and_takes_it_all_back(
    bot, group, owner, admin, taught, regular, stranger
):
    talk, scam = group.say(regular, TALK[7]), stranger(SCAM)
    before = scores(bot, group), figures(bot, group)
    group.say(admin, "/spam", reply_to=talk)
    group.say(admin, "/ham", reply_to=scam)
    assert "Who labelled what" not in settings(admin).buttons

    menu = settings(owner, "Who labelled what", "Adam (spam: 1, not spam: 1)")
    assert TALK[7] in menu.text
    owner.tap(menu, "Take back all 2")
    assert len(labels(bot, group)) == 3
    owner.tap(menu, "Yes")
    assert (scores(bot, group), figures(bot, group)) == before
    assert labels(bot, group) == [(PITCH, True)]


def test_taking_back_an_admin_who_changed_their_mind_is_exact(telegram, bot, group, owner, regular):
    junior = telegram.user("Jo")
    group.promote(junior, delete=False)
    talk = group.say(regular, TALK[7])
    before = scores(bot, group)
    for command in ("/spam", "/ham"):
        group.say(junior, command, reply_to=talk)
    settings(owner, "Who labelled what", "Jo", "Take back all", "Yes")
    assert is_regular(bot, group, regular)
    assert scores(bot, group) == before


def test_the_owner_sees_the_version_that_was_labelled(group, owner, stranger):
    scam = stranger(SCAM)
    scam.edit(TALK[0])
    owner.tap(scam.replies[0], "Not spam")
    assert f"Not spam: {TALK[0]}" in settings(owner, "Who labelled what", "Olga").text


def test_undo_names_what_it_takes_back_and_asks_first_if_that_is_old(bot, group, owner, stranger):
    group.say(owner, "/spam", reply_to=stranger(f"@helen_fx t.me/helen {SCAM}"))
    bot.wait(2 * HOUR)
    group.say(owner, "/ham", reply_to=stranger("Rain at last"))
    group.say(owner, "/undo")
    assert (
        last(group).text == "↩️ Taken back: “Not spam”, said just now about Newcomer2: Rain at last"
    )
    group.say(owner, "/undo")
    question = last(group)
    assert question.text.startswith("Take back “Spam”, said 2 h ago about Newcomer1: I invested")
    assert len(labels(bot, group)) == 1
    owner.tap(question, "Yes")
    assert "A deleted message cannot come back." in question.text
    assert labels(bot, group) == []


def test_the_owner_takes_back_a_single_label_of_anyones(bot, group, owner, admin, stranger):
    for text in (SCAM, OTHER_SCAM, PITCH):
        group.say(admin, "/spam", reply_to=stranger(text))
    menu = settings(owner, "Who labelled what", "Adam", "↩️ 2")
    assert labels(bot, group) == [(SCAM, True), (PITCH, True)]
    assert "Taken back" in menu.text and "Take back all 2" in menu.buttons


def test_a_sender_banned_twice_is_let_back_with_the_last_undo(group, owner, spammer):
    scams = [group.say(spammer, SCAM), group.say(spammer, OTHER_SCAM)]
    for scam in scams:
        owner.tap(scam.replies[0], "Spam")
    for scam in scams:
        owner.tap(scam.replies[0], "Ban")
    group.say(owner, "/undo")
    assert group.banned == {spammer}
    assert "stays banned" in last(group).text
    group.say(owner, "/undo")
    assert not group.banned


def test_undo_lets_no_copy_off_that_was_edited_meanwhile(group, owner, stranger):
    pitch, copy = stranger(PITCH), stranger(PITCH)
    group.say(owner, "/spam", reply_to=pitch)
    copy.edit(SCAM)
    group.say(owner, "/undo")
    assert copy.replies
    assert "edited since" in review(owner).text
