"""One label settles a campaign, and accuses no member."""

import pytest

from bot.base.clock import DAY, MINUTE
from tests.bot.conversations.helpers import badges, figures, labels, last, remove_when_sure, review
from tests.samples import PITCH, PITCH_REWORDED, SCAM, TALK


def confirmation(group):
    return next(each for each in reversed(group.bot_messages) if "Learned" in each.text)


def test_spam_badges_the_near_copies_and_offers_to_remove_them(
    bot, group, owner, spammer, stranger
):
    hello, pitch = group.say(spammer, "hello all"), group.say(spammer, PITCH)
    copies, talk = [stranger(PITCH), stranger(PITCH_REWORDED)], stranger(TALK[0])
    group.say(owner, "/spam", reply_to=pitch)
    assert all(copy.replies and not copy.deleted for copy in copies)

    owner.tap(confirmation(group), "Delete 3 more")
    assert all(message.deleted for message in (hello, *copies))
    assert not talk.deleted
    assert badges(group) == []
    assert labels(bot, group) == [(PITCH, True)]
    assert figures(bot, group).missed == 3

    owner.tap(confirmation(group), "Ban the sender")
    assert group.banned == {spammer}
    assert confirmation(group).buttons == ["Undo"]


@pytest.mark.parametrize("copies", [2, 8])
def test_the_confirmation_comes_before_the_sweeps_badges(group, owner, stranger, copies):
    pitch, *_ = [stranger(PITCH) for _ in range(copies + 1)]
    group.say(owner, "/help")  # so that the bot must pause before its next message
    group.say(owner, "/spam", reply_to=pitch)
    assert confirmation(group).id < badges(group)[0].id


def test_ham_clears_the_near_copies_badges(bot, group, owner, stranger):
    scams = [stranger(SCAM.replace("500", amount)) for amount in ("300", "400", "600")]
    owner.tap(scams[0].replies[0], "Not spam")
    assert badges(group) == []
    assert len(labels(bot, group)) == 1
    assert "Nothing is waiting" in review(owner).text


def test_one_card_settles_the_copies_that_were_removed(group, owner, taught, stranger):
    remove_when_sure(owner, "delete")
    for _ in range(3):
        stranger(PITCH)
    card = review(owner)
    owner.tap(card, "Spam")
    assert "Nothing is waiting" in card.text
    owner.tap(card, "Undo")
    assert "Waiting: 3" in card.text


def test_a_sweep_spares_regulars_and_admins(group, owner, admin, regular, stranger):
    pitch, copy = stranger(PITCH), stranger(PITCH)
    warnings = [group.say(sender, f"Beware: {PITCH}") for sender in (regular, admin)]
    group.say(owner, "/spam", reply_to=pitch)
    owner.tap(confirmation(group), "Delete 1 more")
    assert copy.deleted
    assert not any(warning.deleted or warning.replies for warning in warnings)


def test_a_sweep_spares_someone_trusted_since_it_was_offered(group, owner, stranger):
    pitch, copy = stranger(PITCH), stranger(PITCH)
    group.say(owner, "/spam", reply_to=pitch)
    group.say(owner, "/trust", reply_to=copy)
    owner.tap(confirmation(group), "Delete 1 more")
    assert not copy.deleted


def test_a_hijacked_regulars_own_talk_is_not_offered(group, owner, regular):
    group.say(regular, TALK[7])
    owner.tap(group.say(regular, SCAM).replies[0], "Spam")
    assert confirmation(group).buttons == ["Ban the sender", "Undo"]


def test_a_sweep_spares_the_newcomers_message_that_was_copied(group, owner, stranger):
    original = stranger(TALK[0])
    first, second = (stranger(f"{TALK[0]} t.me/zorbek") for _ in range(2))
    group.say(owner, "/spam", reply_to=second)
    owner.tap(confirmation(group), "Delete 1 more")
    assert first.deleted
    assert not original.deleted
    assert not original.replies


@pytest.mark.parametrize("text", ["Hello everyone!", "Всем привет"])
def test_spam_on_a_warm_up_gets_nobody_badged(bot, group, owner, member, stranger, text):
    original = group.say(member, text)
    bot.wait(MINUTE)
    warm_up = stranger(text)
    group.say(owner, "/spam", reply_to=warm_up)
    assert "learned nothing" in last(group).text
    assert "greeting" in last(group).text
    assert "Learn it anyway" not in last(group).buttons
    stranger(text)
    assert warm_up.deleted
    assert not original.deleted
    assert badges(group) == []


@pytest.mark.parametrize("pitch", [PITCH, f"{PITCH} t.me/zorbek"])
def test_an_earlier_copy_stops_no_learning_and_waits_in_review(group, owner, stranger, pitch):
    first, second, third = stranger(pitch), stranger(pitch), stranger(pitch)
    group.say(owner, "/spam", reply_to=third)
    assert "wrote it first" in confirmation(group).text
    owner.tap(confirmation(group), "Delete 1 more")
    assert (first.deleted, first.replies, second.deleted) == (False, [], True)

    card = review(owner)
    assert "Newcomer1" in card.text
    assert "later copy" in card.text
    assert stranger(pitch).replies


def test_the_first_writer_is_in_no_wave_and_leaves_review_on_undo(group, owner, stranger):
    first, *copies = [stranger(PITCH) for _ in range(9)]
    group.say(owner, "/spam", reply_to=copies[-1])
    owner.tap(last(group), "Clear the wave")
    assert [message.deleted for message in (first, *copies)] == [False] + [True] * 8
    group.say(owner, "/undo")
    assert "Waiting: 7" in review(owner).text  # only what the wave deleted


def test_a_first_writer_who_was_badged_is_swept(group, owner, stranger):
    first, second = stranger(SCAM), stranger(SCAM)
    group.say(owner, "/spam", reply_to=second)
    owner.tap(confirmation(group), "Delete 1 more")
    assert first.deleted


@pytest.fixture
def copied(bot, group, owner, regular, stranger):
    """A stranger has copied a regular's words, and the owner has called that spam."""
    original = group.say(regular, TALK[7])
    bot.wait(20 * MINUTE)
    copy = stranger(TALK[7])
    group.say(owner, "/spam", reply_to=copy)
    assert copy.deleted
    yield copy
    assert (original.deleted, original.replies) == (False, [])


def test_a_regulars_exact_words_are_spared_and_the_bot_says_so(group, copied, stranger):
    assert "learned nothing" in last(group).text
    assert "regular" in last(group).text
    assert not stranger(TALK[7]).replies


def test_they_are_learned_anyway_on_request_until_that_is_undone(group, owner, copied, stranger):
    owner.tap(last(group), "Learn it anyway")
    learned = confirmation(group)
    assert stranger(TALK[7]).replies
    owner.tap(learned, "Undo")
    assert not stranger(TALK[7]).replies


def test_a_second_label_on_them_teaches(group, owner, copied, stranger):
    group.say(owner, "/spam", reply_to=stranger(TALK[7]))
    assert "Learned as spam" in last(group).text
    assert stranger(TALK[7]).replies


def test_they_can_be_learned_anyway_from_a_card(group, owner, member, regular, stranger):
    group.say(regular, TALK[7])
    group.say(member, "/spam", reply_to=stranger(TALK[7]))
    card = review(owner)
    owner.tap(card, "Spam")
    owner.tap(card, "Learn it anyway")
    assert "Learned as spam" in card.text
    assert stranger(TALK[7]).replies


@pytest.mark.parametrize("case", ["their own", "reported", "no regular", "long ago"])
def test_other_observed_words_are_learned(bot, group, owner, member, regular, stranger, case):
    writer = member if case == "no regular" else regular
    for text in TALK[6:9]:
        group.say(member, text)
    original = group.say(writer, PITCH)
    bot.wait(4 * DAY if case == "long ago" else 20 * MINUTE)
    if case == "reported":
        group.say(member, "/spam", reply_to=original)
    again = group.say(regular, PITCH) if case == "their own" else stranger(PITCH)
    group.say(owner, "/spam", reply_to=again)
    assert stranger(PITCH).replies


def test_clearing_the_first_writer_clears_no_copy(group, owner, stranger):
    stranger(TALK[7])
    copy, labelled = (stranger(f"{TALK[7]} t.me/zorbek{n}") for n in "ab")
    group.say(owner, "/spam", reply_to=labelled)
    card = review(owner)
    owner.tap(card, "Skip")
    assert "later copy" in card.text
    owner.tap(card, "Not spam")
    assert copy.replies
