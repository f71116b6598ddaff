"""A scam that was labelled as plain text is caught wherever it hides."""

import pytest

from tests.bot.conversations.helpers import badges, figures, labels, review
from tests.samples import PITCH, TALK

ELSEWHERE = {"id": -1009, "type": "channel", "title": "News"}
ADVERT = "Earn $5000 daily 💰 guaranteed bitcoin profit, DM @fx_profits"
FILE = {"file_id": "f", "file_unique_id": "f"}


def origin(**chat):
    return {"type": "channel", "chat": ELSEWHERE | chat, "message_id": 1, "date": 1}


def keyboard(**button):
    return {"inline_keyboard": [[button]]}


def poll(question="?", option="Yes", **fields):
    return {"poll": {"id": "1", "question": question, "options": [{"text": option}], **fields}}


def rich(block):
    return {"rich_message": {"blocks": [block]}}


SPLIT = [PITCH[:9], {"type": "bold", "text": PITCH[9:30]}, PITCH[30:]]
PLACES = {
    "caption": {"photo": "p", "caption": PITCH},
    "newer kind": {"widget": {"id": "1"}, "caption": PITCH},
    "button": {"text": "👇", "reply_markup": keyboard(text=PITCH, callback_data="x")},
    "quote": {
        "text": "look",
        "quote": {"text": PITCH, "position": 0},
        "external_reply": {"origin": origin(), "chat": ELSEWHERE},
    },
    "source of a quote": {"text": "look", "external_reply": {"origin": origin(title=PITCH)}},
    "forward": {"text": PITCH, "forward_origin": origin()},
    "source of a forward": {"text": "look", "forward_origin": origin(title=PITCH)},
    "story": {"story": {"chat": ELSEWHERE | {"title": PITCH}, "id": 1}},
    "poll question": poll(question=PITCH),
    "poll option": poll(option=PITCH),
    "poll explanation": poll(explanation=PITCH),
    "checklist": {"checklist": {"title": "To do", "tasks": [{"id": 1, "text": PITCH}]}},
    "contact": {"contact": {"phone_number": "+15550100", "first_name": PITCH}},
    "venue": {"venue": {"title": "Here", "address": PITCH}},
    "file name": {"document": FILE | {"file_name": PITCH.replace(" ", "_") + ".pdf"}},
    "song": {"audio": FILE | {"title": PITCH}},
    "rich message": rich({"type": "paragraph", "text": SPLIT}),
    "rich table": rich({"type": "table", "cells": [[{"text": PITCH}]]}),
    "inline bot": {"text": "look", "via_bot": {"id": 9, "is_bot": True, "first_name": PITCH}},
    "button under a long text": {
        "text": " ".join(TALK),
        "reply_markup": keyboard(text=PITCH, callback_data="x"),
    },
}


@pytest.mark.parametrize("place", PLACES)
def test_it_is_caught_in(taught, stranger, place):
    assert stranger(**PLACES[place]).replies


@pytest.mark.parametrize("text", ["hi", TALK[0]])
def test_it_is_caught_as_a_display_name(telegram, group, taught, text):
    assert group.say(telegram.user(PITCH[:50], last_name=PITCH[51:]), text).replies


def test_it_is_caught_as_the_name_of_someone_who_joins(telegram, bot, group, taught, member):
    checked = figures(bot, group).checked
    group.join(member)
    assert figures(bot, group).checked == checked
    group.join(telegram.user(PITCH))
    assert len(badges(group)) == 1


def test_a_name_is_learned_when_the_message_says_nothing(telegram, group, owner, stranger):
    group.say(owner, "/spam", reply_to=group.say(telegram.user(PITCH), "hi"))
    assert group.say(telegram.user(PITCH), "hi").replies
    assert not stranger("hi").replies


def test_a_long_name_is_not_learned_with_a_scam(telegram, bot, group, owner):
    group.say(
        owner, "/spam", reply_to=group.say(telegram.user("Bitcoin Profit Team Leader"), TALK[0])
    )
    assert labels(bot, group) == [(TALK[0], True)]


@pytest.mark.parametrize("place", ["hidden link", "button", "preview"])
def test_a_labelled_address_is_caught_behind_a(group, owner, stranger, place):
    url = "https://zorbek-saddles.example/autumn"
    group.say(owner, "/spam", reply_to=stranger(url))
    hidden = {
        "hidden link": {"entities": [{"type": "text_link", "offset": 0, "length": 4, "url": url}]},
        "button": {"reply_markup": keyboard(text="Open", url=url)},
        "preview": {"link_preview_options": {"url": url}},
    }
    assert stranger("nice weather", **hidden[place]).replies


def test_ham_on_the_whole_outweighs_a_labelled_part(group, owner, taught, stranger):
    group.say(owner, "/ham", reply_to=stranger(**PLACES["quote"]))
    assert not stranger(**PLACES["quote"]).replies


def test_whoever_calls_a_guest_bot_answers_for_it(telegram, group, owner, taught, spammer):
    guest = telegram.user("Guest", is_bot=True, username="guest_bot")
    group.join(spammer)
    pitch = group.say(guest, PITCH, guest_bot_caller_user=spammer.account)
    owner.tap(pitch.replies[0], "Spam")
    owner.tap(group.bot_messages[-1], "Ban")
    assert group.banned == {spammer}


@pytest.mark.parametrize("kind", ["sticker", "animation", "video"])
def test_a_labelled_file_is_known_and_its_kind_is_no_verdict(group, owner, stranger, kind):
    group.say(owner, "/spam", reply_to=stranger(**{kind: FILE}))
    assert stranger(**{kind: FILE}).replies
    assert not stranger(**{kind: {"file_id": "g", "file_unique_id": "g"}}).replies


@pytest.mark.parametrize("caption", [None, "look at this"])
def test_a_labelled_picture_is_known_under_any_caption(group, owner, stranger, caption):
    group.say(owner, "/spam", reply_to=stranger(photo="flyer"))
    assert stranger(caption, photo="flyer").replies
    assert not stranger(caption, photo="kitten").replies


def test_a_picture_labelled_under_a_caption_is_known_without_it(group, owner, stranger):
    group.say(owner, "/spam", reply_to=stranger(PITCH, photo="flyer"))
    assert stranger(photo="flyer").replies


def test_a_labelled_story_is_known_again_and_another_is_not(group, owner, stranger):
    group.say(owner, "/spam", reply_to=stranger(story={"chat": ELSEWHERE, "id": 1}))
    assert stranger(story={"chat": ELSEWHERE, "id": 1}).replies
    assert not stranger(story={"chat": ELSEWHERE, "id": 2}).replies


def test_a_labelled_link_is_known_with_tracking_among_many_buttons(group, owner, stranger):
    url = "https://youtu.be/Xk3vQ9aLm20"
    group.say(owner, "/spam", reply_to=stranger(url))
    rows = [[{"text": "Open", "url": f"{url}?feature=share"}]]
    rows += [[{"text": text, "callback_data": "x"}] for text in TALK]
    assert stranger("nice weather", reply_markup={"inline_keyboard": rows}).replies


def mention(user, text, shown):
    entity = {"type": "text_mention", "offset": text.index(shown), "length": len(shown)}
    return {"text": text, "entities": [entity | {"user": user.account}]}


@pytest.mark.parametrize("shown", ["him", ADVERT])
def test_pointing_at_an_account_with_an_advert_for_a_name_is_no_spam(telegram, stranger, shown):
    assert not stranger(
        **mention(telegram.user(ADVERT), f"admins, please remove {shown}", shown)
    ).replies


def test_an_advert_is_not_excused_by_making_it_a_mention(telegram, group, owner, stranger):
    advertiser = telegram.user(ADVERT)
    stranger(**mention(advertiser, f"look at {ADVERT}", ADVERT))
    owner.tap(review(owner), "Spam")
    for text in (f"Look at {ADVERT}!", f"hi {ADVERT}"):
        assert stranger(**mention(advertiser, text, ADVERT)).replies
