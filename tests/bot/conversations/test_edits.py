import pytest

from bot.base.clock import DAY, MINUTE
from tests.bot.conversations.helpers import (
    badges,
    figures,
    labels,
    last,
    observed,
    pass_hours,
    review,
)
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


@pytest.mark.parametrize("before", ["hello", "/help", TALK[7]])
def test_a_message_edited_into_a_scam_is_badged_and_counts_once(bot, group, stranger, before):
    message = stranger(before)
    message.edit(SCAM)
    assert message.replies
    assert (figures(bot, group).checked, figures(bot, group).badged) == (1, 1)


def test_a_regulars_edit_is_rescored_and_no_longer_taken_for_talk(bot, group, regular):
    before, message = observed(bot, group), group.say(regular, TALK[7])
    bot.wait(DAY)
    message.edit(SCAM)
    assert message.replies
    assert observed(bot, group) == before


def test_editing_a_badged_message_sheds_nothing(bot, group, owner, stranger):
    scam = stranger(SCAM)
    (badge,) = scam.replies
    for text in ("hello", OTHER_SCAM, "good morning"):
        scam.edit(text)
    assert scam.replies == [badge]
    assert "edited" in badge.text
    assert "Helen" in review(owner).text

    group.say(owner, "/spam", reply_to=scam)
    assert labels(bot, group) == [(SCAM, True)]


def test_editing_a_reported_message_sheds_nothing(bot, group, owner, member, stranger):
    pitch = stranger(PITCH)
    group.say(member, "/spam", reply_to=pitch)
    pitch.edit("hello")
    owner.tap(review(owner), "Spam")
    assert labels(bot, group) == [(PITCH, True)]


def test_ham_on_a_harmless_edit_does_not_clear_the_scam(bot, group, owner, stranger):
    scam = stranger(SCAM)
    scam.edit(TALK[0])
    owner.tap(scam.replies[0], "Not spam")
    assert labels(bot, group) == [(TALK[0], False)]

    before = figures(bot, group)
    scam.edit()
    assert figures(bot, group) == before

    scam.edit(SCAM)
    assert "Helen" in review(owner).text
    assert not badges(group)


def test_ham_is_no_licence_to_edit_a_scam_in(group, owner, stranger):
    message = stranger(TALK[0])
    group.say(owner, "/ham", reply_to=message)
    message.edit(SCAM)
    assert message.replies


@pytest.mark.parametrize("hours", [0, 25, 73])
def test_a_reaction_repeats_no_badge_and_no_card(telegram, bot, group, owner, stranger, hours):
    owner.tap(review(owner), "Send me new alerts")
    scam = stranger(SCAM)
    pass_hours(bot, hours)
    sent, before = telegram.calls_to("sendMessage", "editMessageText"), figures(bot, group)
    scam.edit()
    assert telegram.calls_to("sendMessage", "editMessageText") == sent
    assert figures(bot, group) == before


def test_a_reaction_repeats_no_command(bot, group, member):
    command = group.say(member, "/report")
    report = last(group)
    bot.wait(MINUTE)
    command.edit()
    assert last(group) is report


def test_a_polls_author_does_not_answer_for_an_added_option(group, member, spammer):
    poll = {"id": "1", "question": "Which day suits you?", "options": [{"text": "Friday"}]}
    message = group.say(member, poll=poll)
    added = group.say(spammer, poll_option_added={"option_text": SCAM})
    option = {"text": SCAM, "added_by_user": spammer.account}
    message.edit(poll=poll | {"options": [*poll["options"], option]})
    assert badges(group) == added.replies != []
