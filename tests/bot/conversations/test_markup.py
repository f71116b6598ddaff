"""Names and text break neither markup nor limits. The fake refuses any message that they do."""

import pytest

from bot.views.language import NAMES
from tests.bot.conversations.helpers import last, remove_when_sure, review, settings

NAME = "<b>&amp;</i> {name} " + "🚩" * 22
TEXT = "</pre></blockquote><a href='x'> {text} & zorbek " + "𝐬𝐚𝐝𝐝𝐥𝐞𝐬 🦙 " * 220


@pytest.mark.parametrize("code", NAMES)
def test_every_screen_shows_them_as_written(telegram, bot, code):
    owner, sender = telegram.user(NAME, last_name=NAME), telegram.user(NAME, last_name=NAME)
    group = telegram.group(NAME * 2, owner=owner)
    group.add_bot()
    remove_when_sure(owner, "delete")
    labelled = settings(owner)
    trusted = settings(owner)
    settings(owner, "Language", NAMES[code])

    message = group.say(sender, TEXT)
    for command in ("/why", f"/why {'<&🚩' * 13}"):
        group.say(owner, command, reply_to=message)
        for label in last(group).buttons:
            owner.tap(group.bot_messages[-1], label)
    assert TEXT[:100] in last(owner).text

    group.say(owner, "/spam", reply_to=message)
    group.say(sender, TEXT), group.say(sender, TEXT)
    card = review(owner)
    assert NAME * 2 in card.text
    owner.tap(card, card.buttons[1])
    assert NAME in card.text
    assert any(TEXT[:100] in each.text for each in group.bot_messages)

    group.say(owner, "/trust", reply_to=group.say(sender, "hello"))
    owner.tap(trusted, "Trusted members")
    assert NAME[:20] in trusted.buttons[0]
    owner.tap(labelled, "Who labelled what")
    owner.tap(labelled, labelled.buttons[0])
    assert TEXT[:40] in labelled.text
    owner.say("/report")
    assert NAME * 2 in last(owner).text
