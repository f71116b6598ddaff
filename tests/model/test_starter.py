import zlib

import numpy as np
import pytest

from model import build_starter, replay, starter
from model.scoring.counts import CountTable
from model.text.words import lookup_ids
from tests.model.examples import CHAT, OFFER, SCAM, TALK


def test_a_scam_is_badged_before_any_label_and_talk_is_not(started):
    assert started.score(CHAT, SCAM).is_spam
    assert not started.score(CHAT, TALK).is_spam


def test_the_shipped_starter_is_small():
    assert starter.PATH.stat().st_size <= 3_000_000


def test_a_starter_keeps_nothing_rare_or_personal_and_ignores_order(tmp_path):
    contacts = "@anna_k anna@mail.example t.me/annabel +15550100123"
    endings = ("once", "twice", "twice again", "TWICE")
    rows = [(f"prize {contacts} {ending}", True) for ending in endings]
    first, second = tmp_path / "first", tmp_path / "second"
    build_starter({"file": rows}, first)
    build_starter({"file": reversed(rows)}, second)

    table = CountTable.from_bytes(zlib.decompress(first.read_bytes()))
    words = ["prize", "twice", "@anna_k", "anna@mail.example", "anna", "@annabel", "annabel"]
    kept = [word for word in words if np.isin(lookup_ids(word), table.ids).any()]
    assert kept == ["prize"]
    assert first.read_bytes() == second.read_bytes()


def test_a_starter_is_the_same_whichever_phone_number_it_saw(tmp_path):
    numbers = ("+15550100123", "+15550177456")
    for number in numbers:
        rows = [(f"prize {number} {ending}", True) for ending in ("now", "today", "at once")]
        build_starter({"file": rows}, tmp_path / number)

    assert len({(tmp_path / number).read_bytes() for number in numbers}) == 1


@pytest.mark.parametrize(
    ("feedback", "second"), [("none", False), ("corrections", True), ("all", True)]
)
def test_replay_scores_each_message_before_it_learns_from_it(feedback, second):
    examples = [(TALK, False), (OFFER, True), (OFFER + " now", True)]
    outcomes = replay(examples, feedback, starter=False)
    assert [outcome.badged for outcome in outcomes] == [False, False, second]
