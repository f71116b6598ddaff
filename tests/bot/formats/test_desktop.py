import json

import pytest

from bot.imports.formats.text_file import MAX_ROW

NEW = {
    "type": "message",
    "date": "2024-03-01T15:00:00",
    "date_unixtime": "1709294400",
    "from_id": "user42",
    "text": "Who has the key?",
}
OLD = {"type": "message", "date": "2024-03-01T12:00:00", "from_id": 42, "text": "Who has the key?"}


def chat(*messages, kind="private_supergroup", bare_id=77, name="Allotments"):
    return {"name": name, "type": kind, "id": bare_id, "messages": list(messages)}


@pytest.fixture
def export(rows):
    return lambda document, **hints: rows(json.dumps(document, indent=1), "result.json", **hints)


@pytest.mark.parametrize("message", [NEW, OLD])
@pytest.mark.parametrize("style", [{}, {"indent": 1}, {"sort_keys": True}])
def test_a_message_is_talk_with_its_sender_and_time(rows, message, style):
    (row,) = rows(json.dumps(chat(message), **style), "result.json")
    assert row.content.text == "Who has the key?"
    assert (row.spam, row.sender_id, row.at) == (None, 42, 1709294400)


@pytest.mark.parametrize(
    ("kind", "chat_id"),
    [
        ("private_group", -77),
        ("private_supergroup", -1000000000077),
        ("public_supergroup", -1000000000077),
        ("public_channel", -1000000000077),
    ],
)
def test_the_id_is_the_one_that_the_bot_sees(export, kind, chat_id):
    assert export(chat(NEW, kind=kind))[0].chat_id == chat_id


def test_the_shifted_ids_of_old_exports(export):
    person, channel = ({**OLD, "from_id": shift + 42} for shift in (2**32, 2**33))
    read = export(chat(person, channel, bare_id=2**33 + 77))
    assert [row.sender_id for row in read] == [42, None]
    assert read[0].chat_id == -1000000000077


def test_todays_large_ids_are_not_shifted(export):
    message = {**NEW, "from_id": "user7000000000"}
    (row,) = export(chat(message, kind="private_group", bare_id=5_000_000_000))
    assert (row.chat_id, row.sender_id) == (-5_000_000_000, 7_000_000_000)


def test_formatted_text_is_joined_and_hidden_links_follow_it(export):
    link = {"type": "text_link", "text": "map", "href": "https://example.org/map"}
    (row,) = export(chat({**NEW, "text": ["See the ", link, {"type": "bold", "text": "!"}]}))
    assert row.content.text == "See the map!\nhttps://example.org/map"


def test_a_rich_message(export):
    blocks = [{"type": "paragraph", "text": [{"type": "plain", "text": t}]} for t in ("One", "Two")]
    (row,) = export(chat({"type": "message", "rich_message": {"blocks": blocks}}))
    assert row.content.text.split() == ["One", "Two"]


def test_service_entries_are_no_messages_and_a_bare_photo_is_empty(export):
    read = export(chat({"type": "service", "text": ""}, {**NEW, "text": "", "photo": "a.jpg"}))
    assert [row.is_empty for row in read] == [True]


@pytest.mark.parametrize("sender", ["channel42", None])
def test_only_people_are_senders(export, sender):
    assert export(chat({**NEW, "from_id": sender}))[0].sender_id is None


ACCOUNT = {
    "contacts": {"list": [{"first_name": "Mum"}]},
    "chats": {
        "list": [
            chat({**NEW, "text": "a secret"}, kind="personal_chat", bare_id=5, name="Mum"),
            chat(NEW, kind="private_group", bare_id=6, name="Choir"),
            chat({**NEW, "text": "Seeds are in"}),
        ]
    },
    "left_chats": {"list": [chat({**NEW, "text": "Goodbye"}, bare_id=8, name="Old flat")]},
}


@pytest.mark.parametrize("wanted", [None, 5, -5])
def test_a_whole_account_lists_its_groups_and_no_private_chat(refusal, wanted):
    message = refusal(json.dumps(ACCOUNT), "result.json", group=wanted)
    assert '"Choir" (-6), "Allotments" (-1000000000077), "Old flat" (-1000000000008)' in message
    assert "Mum" not in message


@pytest.mark.parametrize(
    ("group", "text"),
    [(-6, "Who has the key?"), (-1000000000077, "Seeds are in"), (-1000000000008, "Goodbye")],
)
def test_only_the_chosen_group_is_read(export, group, text):
    assert [row.content.text for row in export(ACCOUNT, group=group)] == [text]


def test_a_private_chat_is_never_read(refusal):
    private = json.dumps(chat(NEW, kind="personal_chat"))
    assert "private chats are never read" in refusal(private, "result.json", group=-77)


def test_an_export_that_was_cut_short(refusal):
    assert "cut short" in refusal(json.dumps(chat(NEW, NEW), indent=1)[:-30], "result.json")


def test_talk_takes_no_label(refusal):
    assert "--label" in refusal(json.dumps(chat(NEW)), "result.json", spam=True)


ESCAPES = {
    r"a\x1B[0m\x00\x07b": "a\x1b[0m\x00\x07b",
    r"C:\\x1B": r"C:\x1B",
    r"a\\\x01b": "a\\\x01b",
}


@pytest.mark.parametrize("written", ESCAPES)
def test_control_characters_as_desktop_writes_them(rows, written):
    document = json.dumps(chat({**NEW, "text": "@"}), indent=1).replace("@", written)
    assert [row.content.text for row in rows(document, "result.json")] == [ESCAPES[written]]


@pytest.mark.parametrize("cut", range(1, 9))
@pytest.mark.parametrize("written", ESCAPES)
def test_an_escape_where_a_long_line_is_cut_into_pieces(rows, written, cut):
    before, after = json.dumps(chat(*[NEW] * 1000, {**NEW, "text": "@"})).split("@")
    document = "{" + before[1:].rjust(MAX_ROW - cut) + written + after
    assert rows(document, "result.json")[-1].content.text == ESCAPES[written]


def test_bytes_spelled_as_escapes_are_not_taken_for_letters(refusal):
    assert "broken" in refusal(json.dumps(chat(NEW)).replace("key", r"\xD0\xAF"), "result.json")
