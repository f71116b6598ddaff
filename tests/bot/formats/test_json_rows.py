import json

import pytest

from bot.imports.formats.text_file import MAX_ROW

SCAM, TALK = "Win a phone today", "À demain"
OBJECTS = [{"id": 0, "text": SCAM, "label": "spam"}, {"label": "ham", "id": 1, "text": TALK}]


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


FORMS = {
    "lines": lines(*OBJECTS),
    "lines with gaps": "\n" + lines(*OBJECTS).replace("\n", "\r\n\r\n"),
    "an array on one line": json.dumps(OBJECTS),
    "an indented array": json.dumps(OBJECTS, indent=2),
    "indented objects": "\n".join(json.dumps(value, indent=2) for value in OBJECTS),
    "an array inside an object": json.dumps({"version": 2, "messages": OBJECTS}),
    "booleans": lines({"message": SCAM, "spam": True}, {"message": TALK, "spam": False}),
    "arrays": json.dumps([[SCAM, 1], [TALK, 0]]),
    "arrays under a header": lines(["label", "text"], ["spam", SCAM], ["ham", TALK]),
    "PowerShell's encoding": json.dumps(OBJECTS, ensure_ascii=False).encode("utf-16"),
    "a byte-order mark": lines(*OBJECTS).encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", ["rows.json", "rows"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(pairs, form, name):
    assert pairs(FORMS[form], name) == [(SCAM, True), (TALK, False)]


@pytest.mark.parametrize("key", ["text", "messages"])
def test_a_single_row(pairs, key):
    assert pairs(lines({key: SCAM, "label": 1, "links": [{"at": 0}]}), "one.jsonl") == [
        (SCAM, True)
    ]


def test_an_array_of_texts_takes_the_label_given(pairs):
    assert pairs(json.dumps([SCAM, TALK]), "a.json", spam=True) == [(SCAM, True), (TALK, True)]


def test_an_array_on_one_line_may_be_longer_than_a_row(pairs):
    assert len(pairs(json.dumps(OBJECTS * 5000), "long.json")) == 10_000


@pytest.mark.parametrize("missing", [{"text": None}, {"text": float("nan")}, {"text": " "}, {}])
def test_a_missing_text_is_an_empty_row(rows, missing):
    read = rows(lines({**missing, "label": "spam"}, *OBJECTS), "rows.jsonl")
    assert [row.is_empty for row in read] == [True, False, False]


def test_half_an_emoji_is_replaced(pairs):
    assert pairs(lines({"text": "cut \ud83d", "label": "ham"}), "a.jsonl") == [("cut ?", False)]


def test_another_programs_fields_mean_nothing_here(rows):
    (row,) = rows(lines({**OBJECTS[0], "chat_id": -5, "media": "photo"}), "rows.jsonl")
    assert (row.chat_id, row.content.media) == (None, ())


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        (lines(*OBJECTS) + '{"text": "cut', ["line 3", "cut"]),
        ('{"text": "cut\n' + lines(*OBJECTS), ["line 1", "not JSON"]),
        (lines(*OBJECTS, {"text": "hm", "label": "maybe"}), ["line 3", '"maybe"']),
        (lines(*OBJECTS, {"text": ["a"], "label": "ham"}), ["line 3", "not a text"]),
        (lines(*OBJECTS, 17), ["line 3", "not a row"]),
        (json.dumps([*OBJECTS, {"text": "hm", "label": 7}], indent=1), ["line 12", '"7"']),
        (json.dumps(OBJECTS, indent=1)[:-8], ["line 10", "cut short"]),
        ("// notes\n" + lines(*OBJECTS), ["line 1", "broken"]),
        (json.dumps([*OBJECTS, {"text": "x" * 2 * MAX_ROW}]), ["200,000"]),
        ("[" * 5000, ["too deeply"]),
        (json.dumps({"spam": OBJECTS, "ham": OBJECTS}), ["several arrays"]),
        (lines({**OBJECTS[0], "labelled_at": "soon"}), ["line 1", '"soon"']),
        ("[]", ["no messages"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_refusal_names_the_cause(refusal, content, parts):
    message = refusal(content, "rows.json")
    assert [part for part in parts if part not in message] == []


@pytest.mark.parametrize(
    ("second", "cause"),
    [("1.5", "not a row"), ('{"text": [1.5]}', "not a text"), ("1e" + "9" * 30, "too large")],
)
def test_a_number_in_the_wrong_place_is_named(refusal, second, cause):
    message = refusal(f'[{{"text": "Hello all", "label": 0}},\n{second}]', "rows.json")
    assert "line 2" in message
    assert cause in message
