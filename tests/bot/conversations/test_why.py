import re

import pytest

from bot.base.clock import MINUTE
from bot.reading.content import KINDS
from bot.views.texts import CLUE_NAMES
from tests.bot.conversations.helpers import last
from tests.samples import SCAM, TALK


def test_the_reasons_are_for_admins_and_are_not_left_in_the_group(
    bot, group, owner, member, stranger
):
    scam = stranger(SCAM)
    before = group.messages
    group.say(group.anonymous, "/why", reply_to=scam.replies[0])
    prompt = last(group)
    assert "%" not in prompt.text
    assert "%" not in member.tap(prompt, "Show").answer
    member.tap(prompt, "Details")
    assert "%" not in last(member).text

    answer = owner.tap(prompt, "Show").answer
    assert re.match(r"Chance of spam: \d+%\nFor spam: .*profit", answer)
    assert "[first message here]" in answer and "…" not in answer
    bot.wait(5 * MINUTE)
    assert group.messages == before


def test_the_details_name_words_with_their_counts(group, owner, taught, stranger):
    group.say(owner, "/ham", reply_to=stranger(TALK[1]))
    group.say(owner, "/why", reply_to=stranger("Zorbek tomatoes"))
    owner.tap(last(group), "Details")
    details = last(owner).text.lower()
    assert re.search(r"for spam:.*zorbek \+\S+ \(spam: 1, not spam: 0\)", details, re.DOTALL)
    assert re.search(r"against:.*tomatoes -\S+ \(spam: 0, not spam: 1\)", details, re.DOTALL)


def test_a_word_is_counted_in_spam_ham_and_all_talk(group, owner, taught, stranger):
    group.say(owner, "/ham", reply_to=stranger("Our llama has eaten the roses again"))
    group.say(owner, "/ham", reply_to=stranger(TALK[0]))
    command = group.say(owner, "/why Llama")
    assert command.deleted
    assert "Llama" not in last(group).text
    answer = owner.tap(last(group), "Show").answer
    assert re.findall(r"\d+ of \d+", answer) == ["1 of 1", "1 of 2", "2 of 3"]


def test_a_link_shows_no_other_groups_message(telegram, group, owner, member, stranger):
    own = telegram.group("Choir", owner=member)
    own.add_bot()
    group.say(owner, "/why", reply_to=stranger(SCAM))
    payload = last(group).keyboard[1]["url"].partition("=")[2]
    member.say(f"/start {payload.replace(str(group.id), str(own.id))}")
    assert "no longer available" in last(member).text


def test_a_clue_that_only_the_starter_knows_has_no_counts(group, owner, stranger):
    group.say(owner, "/why", reply_to=stranger(SCAM))
    owner.tap(last(group), "Details")
    assert re.search(r"^profit \+\d\.\d$", last(owner).text, re.MULTILINE)
    assert "spam: 0" not in last(owner).text


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"dice": {"emoji": "🎲", "value": 3}}, "[a game]"),
        ({"document": {"file_name": "R&D.apk"}}, "[file: r&d]"),
        ({"sticker": {"set_name": "Llamas"}}, "[stickers: llamas]"),
    ],
)
def test_a_signal_is_named_in_words(group, owner, spammer, fields, name):
    group.say(owner, "/spam", reply_to=group.say(spammer, caption=TALK[0], **fields))
    group.say(owner, "/why", reply_to=group.say(spammer, **fields))
    owner.tap(last(group), "Details")
    assert name in last(owner).text
    assert "[sent by sam]" in last(owner).text


def test_every_kind_of_message_has_a_name():
    kinds = KINDS - {"text"} | {"quote", "join", "composite"}
    assert {f"[kind:{kind}]" for kind in kinds} - CLUE_NAMES.keys() == set()
