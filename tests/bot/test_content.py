"""The extractor, on messages in the shapes that the Bot API documents."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading.content import KINDS, contents_of, merge
from bot.reading.message import Message
from model import MAX_TEXT, Content

CHAT = {"id": -1001, "type": "supergroup", "title": "Allotments"}
ANN = {"id": 7, "is_bot": False, "first_name": "Ann"}
SAID = "cheap saddles sold here today"
SAYER = {"id": 8, "is_bot": False, "first_name": SAID}
CHANNEL = {"id": -1002, "type": "channel", "title": SAID}
MENTION = [{"type": "text_mention", "offset": 0, "length": 1, "user": SAYER}]
LINKED = [{"type": "text_link", "offset": 0, "length": 1, "url": SAID}]


def read(**fields):
    raw = {"message_id": 1, "date": 1, "chat": CHAT, "from": ANN}
    given = {key: value for key, value in fields.items() if value is not None}
    return contents_of(Message.parse(raw | given))


def file(unique_id="f", **fields):
    return {"file_id": "changes", "file_unique_id": unique_id, **fields}


def rich(**block):
    return {"rich_message": {"blocks": [block]}}


def button(**fields):
    return {"text": ".", "reply_markup": {"inline_keyboard": [[{"text": ".", **fields}]]}}


@pytest.mark.parametrize(
    "fields",
    [
        {"text": SAID},
        {"text": ".", "entities": LINKED},
        {"text": SAID, "entities": MENTION},
        {"newer_kind": {"id": "1"}, "caption": SAID},
        {"newer_kind": {"pages": [{"title": SAID}]}},
        button(text=SAID) | {"text": None},
        {"text": ".", "link_preview_options": {"url": SAID}},
        {"voice": file(), "caption": SAID},
        {"paid_media": {"paid_media": []}, "caption": ".", "caption_entities": LINKED},
        button(text=SAID),
        button(url=SAID),
        button(web_app={"url": SAID}),
        button(login_url={"url": SAID}),
        button(copy_text={"text": SAID}),
        {"text": ".", "forward_origin": {"sender_user": SAYER}},
        {"text": ".", "forward_origin": {"sender_user_name": SAID}},
        {"text": ".", "forward_origin": {"sender_chat": CHANNEL}},
        {"text": ".", "forward_origin": {"chat": CHAT, "author_signature": SAID}},
        {"text": ".", "external_reply": {"origin": {}}, "quote": {"text": SAID}},
        {"text": ".", "external_reply": {"origin": {"chat": CHANNEL}}},
        {"text": ".", "external_reply": {"origin": {}, "poll": {"question": SAID}}},
        {"text": ".", "reply_to_story": {"chat": CHANNEL}},
        {"text": ".", "via_bot": SAYER},
        {"text": ".", "from": SAYER, "guest_bot_caller_user": ANN},
        {"text": ".", "from": SAYER},
        {"text": ".", "sender_chat": CHANNEL},
        {"text": ".", "sender_tag": SAID},
        {"new_chat_members": [SAYER], "from": SAYER},
        {"story": {"chat": CHANNEL}},
        {"poll": {"description": SAID}},
        {"poll": {"media": {"link": {"url": SAID}}}},
        {"poll": {"options": [{"text": ".", "text_entities": LINKED}]}},
        {"poll_option_added": {"option_text": SAID}},
        {"checklist": {"title": SAID}},
        {"checklist_tasks_added": {"tasks": [{"text": SAID}]}},
        {"contact": {"first_name": "cheap saddles", "last_name": "sold here today"}},
        {"contact": {"vcard": f"BEGIN:VCARD\nNOTE:{SAID}\nEND:VCARD"}},
        {"venue": {"title": SAID}},
        {"audio": file(performer=SAID)},
        {"video": file(file_name="cheap_saddles_sold_here_today.mp4")},
        {"document": file(file_name=f"Look. {SAID}")},
        {"game": {"description": SAID}},
        {"invoice": {"title": SAID}},
        {"giveaway": {"prize_description": SAID}},
        {"giveaway": {"chats": [CHANNEL]}},
        {"gift": {"text": SAID}},
        {"forum_topic_created": {"name": SAID}},
        {"new_chat_title": SAID},
        rich(text=["cheap sad", {"type": "bold", "text": ["dles ", {"text": "sold here today"}]}]),
        rich(text={"type": "url", "text": ".", "url": SAID}),
        rich(text={"type": "custom_emoji", "alternative_text": SAID}),
        rich(items=[{"blocks": [{"text": SAID}]}]),
        rich(summary=SAID, blocks=[]),
        rich(photo=[file()], caption={"text": ".", "credit": SAID}),
        rich(expression=SAID),
    ],
    ids=str,
)
def test_it_reads_what_the_sender_controls(fields):
    assert SAID in read(**fields)[-1].text


@pytest.mark.parametrize(
    "fields",
    [
        {"text": ".", "reply_to_message": {"text": SAID}, "quote": {"text": SAID}},
        {"text": ".", "external_reply": {"chat": CHAT, "origin": {}}, "quote": {"text": SAID}},
        {"text": ".", "chat": CHANNEL},
        {"poll_option_added": {"poll_message": {"text": SAID}}},
        {"poll": {"options": [{"text": SAID, "added_by_user": SAYER}]}},
        {"checklist_tasks_added": {"checklist_message": {"text": SAID}}},
        {"checklist": {"tasks": [{"completed_by_user": SAYER}]}},
        {"giveaway_winners": {"winners": [SAYER]}},
        {"text": ".", "entities": MENTION},
        rich(text={"type": "text_mention", "text": ".", "user": SAYER}),
        {"text": ".", "newer_field": {"title": SAID}},
        {"pinned_message": {"text": SAID}},
        {"chat_shared": {"title": SAID}},
        {"new_chat_photo": [file(SAID)]},
        {"forum_topic_closed": {}, "reply_to_message": {"text": SAID}},
        {"new_chat_members": [SAYER]},
    ],
    ids=str,
)
def test_it_leaves_out_other_peoples_words(fields):
    assert SAID not in str(read(**fields))


@pytest.mark.parametrize("name", ["Ann", "Ana María López", "Иван 1990", "王小明"])
def test_a_plain_name_is_only_a_signal(name):
    (content,) = read(text="hi", **{"from": ANN | {"first_name": name}})
    assert content == Content("hi", signals=(f"name:{name.lower()}",))


@pytest.mark.parametrize("name", ["Earn $500 daily", "DM @tips", "t.me/tips", "免费领取红包"])
def test_a_name_that_says_something_makes_a_second_reading(name):
    both = read(text="hi", **{"from": ANN | {"first_name": name}})
    assert [content.text for content in both] == ["hi", f"{name}\nhi"]


def test_files_are_media_and_kinds_are_signals():
    sticker = file("s", set_name="Cats", custom_emoji_id="5", thumbnail=file("t"))
    (content,) = read(sticker=sticker)
    assert (content.text, content.media) == ("", ("s",))
    assert {"kind:sticker", "stickers:cats", "emoji:5"} <= set(content.signals)
    assert read(photo=[file("small"), file("large")])[0].media == ("large",)


@pytest.mark.parametrize(
    ("second", "edited", "text"),
    [("", False, "one"), ("two", False, "one\ntwo"), ("two", True, "two"), ("", True, "one")],
)
def test_an_albums_parts_merge(second, edited, text):
    merged = merge(Content("one", ("a",)), Content(second, ("b",)), edited=edited)
    assert merged == Content(text, ("a", "b"))


def test_the_longest_message_is_read_whole_and_more_is_cut():
    assert read(**rich(text="a" * 32_768))[0].text == "a" * 32_768
    assert len(read(**rich(text="a" * 2 * MAX_TEXT))[0].text) == MAX_TEXT


def test_long_addresses_crowd_out_no_words():
    links = [{"type": "url", "text": ".", "url": f"x.example/{n}{'a' * 2000}"} for n in range(30)]
    (content,) = read(rich_message={"blocks": [{"text": links}, {"text": SAID}]})
    assert SAID in content.text


_KEYS = st.sampled_from(
    ["text", "caption", "url", "blocks", "photo", "file_name", "vcard", "set_name", "newer_field"]
)
_JSON = st.recursive(
    st.text() | st.integers() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=4),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from(sorted(KINDS)), _JSON, st.text(), st.text(min_size=1))
def test_nothing_else_in_a_message_hides_its_caption_or_breaks_storage(kind, value, name, caption):
    contents = read(**{kind: value, "caption": caption, "from": ANN | {"first_name": name}})
    assert len(contents) in (1, 2)
    for content in contents:
        assert caption.strip() in content.text
        assert "\n".join(content.signals).splitlines() == list(content.signals)
