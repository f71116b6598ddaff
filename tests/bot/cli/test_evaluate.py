"""evaluate and build-starter, which read files and leave the database alone."""

import json
from pathlib import Path

import pytest

from bot.base.clock import DAY
from model import build_starter
from tests.bot.cli.conftest import SCAM, TALK, write_rows
from tests.bot.cli.test_check import INVESTMENT
from tests.samples import MILD_SCAM, PITCH
from tests.samples import SCAM as BLATANT
from tests.samples import TALK as GARDEN

START = 1_780_000_000

# The starter is wrong about both texts, and a label puts each right for its second appearance.
SURPRISES = [(TALK, "spam"), (TALK, "spam"), (INVESTMENT, "ham"), (INVESTMENT, "ham")]


@pytest.mark.parametrize(
    ("feedback", "expected"),
    [("none", [0, 2, 2, 0]), ("corrections", [1, 1, 1, 0.5]), ("all", [1, 1, 1, 0.5])],
)
def test_each_file_is_replayed_from_the_starter(shell, feedback, expected):
    files = write_rows("a.jsonl", *SURPRISES), write_rows("b.jsonl", *SURPRISES)
    result = shell.json("evaluate", *files, "--feedback", feedback)
    names = ("caught", "missed", "false_badges", "precision")
    assert [[file[name] for name in names] for file in result["files"]] == [expected, expected]
    assert result["total"]["missed"] == 2 * expected[1]
    assert not Path("spambadge.db").exists()


def test_the_mistakes_are_listed_above_the_table(shell):
    lines = shell.ok("evaluate", write_rows("a.jsonl", *SURPRISES), "--mistakes").splitlines()
    assert "missed" in lines[1] and lines[1].endswith(TALK)
    assert "false badge" in lines[2] and lines[2].endswith(INVESTMENT)
    assert lines[-1].split() == ["2", "2", "1", "1", "1", "50.0%", "a.jsonl"]


def test_with_no_badge_there_is_no_precision(shell):
    assert (
        shell.json("evaluate", write_rows("a.jsonl", (TALK, "ham")))["total"]["precision"] is None
    )


def test_the_starter_is_built_from_every_labelled_file_below_a_folder(shell):
    Path("data/more").mkdir(parents=True)
    Path("data/README.md").write_text("Where these came from")
    spam = [f"{SCAM} {word}" for word in ("now", "today", "soon")]
    write_rows("data/a.jsonl", *((text, "spam") for text in spam))
    Path("data/more/b.csv").write_text(f"{TALK},ham")
    shell.ok("build-starter", "data", "--output", "built.bin")
    sources = {"data/a.jsonl": [(text, True) for text in spam], "data/more/b.csv": [(TALK, False)]}
    build_starter(sources, Path("expected.bin"))
    assert Path("built.bin").read_bytes() == Path("expected.bin").read_bytes()


def test_a_folder_with_no_labelled_files_is_an_error(shell):
    assert "no labelled files" in shell.error("build-starter", ".", "--output", "built.bin")


def history(*rows, name="group.jsonl"):
    keys = ("time", "sender", "text", "label", "reply")
    Path(name).write_text(
        "".join(f"{json.dumps(dict(zip(keys, r, strict=False)))}\n" for r in rows)
    )
    return name


def counts(result):
    return [result["total"][name] for name in ("caught", "missed", "false_badges")]


@pytest.mark.parametrize(
    ("feedback", "expected"), [("none", [0, 3, 0]), ("corrections", [1, 2, 0]), ("all", [1, 2, 0])]
)
def test_in_a_history_the_bot_sees_a_label_only_once_the_admin_acts(shell, feedback, expected):
    rows = [(START + after, after, PITCH, "spam") for after in (0, 14 * 60, 15 * 60)]
    for file in history(*rows), history(*reversed(rows), name="newest-first.jsonl"):
        assert counts(shell.json("evaluate", file, "--feedback", feedback)) == expected
    assert not Path("spambadge.db").exists()


def test_a_history_is_judged_by_its_senders_and_replies(shell):
    talk = [(START + n * DAY / 2, "rita", text, "ham") for n, text in enumerate(GARDEN)]
    end = START + 9 * DAY
    posts = [(end, "rita", MILD_SCAM, "spam"), (end + 1, "sam", MILD_SCAM, "spam", False)]
    file = history(*talk, *posts, (end + 2, "tom", MILD_SCAM, "spam", True))
    (result,) = shell.json("evaluate", file, "--feedback", "none", "--mistakes")["files"]
    by_regular, as_answer = result["mistakes"]
    assert result["caught"] == 1
    assert by_regular["probability"] < as_answer["probability"]
    alone = shell.json("evaluate", file, "--text-only", "--mistakes")["files"][0]
    assert (alone.keys(), alone["removed_ham"]) == (result.keys(), None)


def test_a_history_shows_what_automatic_removal_would_take(shell):
    file = history(
        (START, 1, BLATANT, "spam"), (START + 1, 2, BLATANT, "ham"), (START, 3, "/help", "ham")
    )
    lines = shell.ok("evaluate", file, "--mistakes").splitlines()
    assert "false removal" in lines[1]
    assert lines[-1].endswith("would have taken 1 spam and 1 ham.")


@pytest.mark.parametrize(
    "times",
    [
        (START, START + 900),
        (f"{START}000", f"{START + 900}000"),
        ("2026-05-04 09:30", "2026-05-04T11:45:00+02:00"),
        ("04.05.2026 09:30", "4 May 2026 09:45:00"),
        ("2026/05/04", "2026/05/04 00:15"),
        (46146.39583333, 46146.40625),
        (0, 900.5),
    ],
)
def test_a_table_is_a_history_too(shell, times):
    rows = [f"{time};{name};{PITCH};spam;" for time, name in zip(times, "ab", strict=True)]
    Path("group.csv").write_text("\n".join(["Time;Sender;Text;Label;Reply", *rows]))
    result = shell.json("evaluate", "group.csv")
    assert (counts(result), result["total"]["removed_spam"]) == ([1, 1, 0], 1)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (("04/05/2026", 1, TALK, "ham"), '"04/05/2026" is not a time'),
        ((-5, 1, TALK, "ham"), '"-5" is not a time'),
        ((START, None, TALK, "ham"), "the sender is missing"),
        ((START, 1, TALK, "ham", "maybe"), '"maybe" does not say whether it is a reply'),
    ],
)
def test_a_bad_time_or_sender_is_named_and_stops_only_a_history(shell, row, fault):
    file = history((START, 1, PITCH, "spam"), row)
    assert f"line 2: {fault}" in shell.error("evaluate", file)
    assert shell.json("evaluate", file, "--text-only")["total"]["ham"] == 1
    assert shell.json("import", file)["ham"] == 1


def test_a_desktop_export_goes_through_the_bot(shell):
    posts = [
        {"from_id": "channel77", "forwarded_from": "News", "text": BLATANT},  # the linked channel
        {"from_id": "channel5", "text": BLATANT},  # an anonymous admin
        *({"from_id": "user1", "text": text} for text in GARDEN),
        {"from_id": "user2", "text": MILD_SCAM, "reply_to_message_id": 2},
        {"from_id": "user3", "text": f"{MILD_SCAM}!", "reply_to_message_id": 0},
    ]
    messages = [
        {"id": n, "type": "message", "date_unixtime": str(START + n * DAY), "from": "Ann", **post}
        for n, post in enumerate(posts)
    ]
    chat = {"name": "Allotments", "type": "public_supergroup", "id": 5, "messages": messages}
    Path("result.json").write_text(json.dumps(chat, indent=1))
    (result,) = shell.json("evaluate", "result.json", "--mistakes")["files"]
    assert result["ham"] == len(GARDEN) + 2
    assert [mistake["text"] for mistake in result["mistakes"]] == [f"{MILD_SCAM}!"]


def test_an_export_is_not_taught_that_its_spam_is_ham(shell):
    post = {"type": "message", "text": BLATANT}
    messages = [{**post, "from_id": f"user{n}", "date_unixtime": START + n * DAY} for n in range(6)]
    chat = {"name": "Allotments", "type": "public_supergroup", "id": 5, "messages": messages}
    Path("result.json").write_text(json.dumps(chat, indent=1))
    shown = shell.ok("evaluate", "result.json", "--mistakes")
    assert ["6", "6", "6", "result.json"] in map(str.split, shown.splitlines())
    assert "false" not in shown.lower()
    assert shell.json("evaluate", "result.json")["feedback"] == "none"


def test_an_admin_who_only_bans_teaches_too(shell):
    file = history(*((START + n * 900, n, PITCH, "spam") for n in range(3)))
    result = shell.json("evaluate", file, "--feedback", "bans")
    assert (counts(result), result["total"]["removed_spam"]) == ([2, 1, 0], 0)
    texts = write_rows("a.jsonl", (TALK, "ham"))
    assert "a.jsonl has no senders" in shell.error("evaluate", texts, "--feedback", "bans")


def test_pictures_and_profiles_count_only_in_a_starter_of_their_own(shell):
    for folder, word in (("all/talk", "prize"), ("all/pictures-and-profiles", "voucher")):
        Path(folder).mkdir(parents=True)
        write_rows(f"{folder}/a.jsonl", *[(f"{word} {end}", "spam") for end in "abc"])
    shell.ok("build-starter", "all/talk", "--output", "talk.bin")
    shell.ok("build-starter", "all", "--output", "both.bin")
    talk, both, pictures = (
        Path(f"{n}.bin").read_bytes() for n in ("talk", "both", "both-pictures")
    )
    assert talk == both != pictures
