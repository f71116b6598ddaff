"""A release that changes the clues or the starter takes nothing from a group."""

import json
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace
from zlib import crc32

import pytest

from model import Content, SpamFilter, build_starter, starter
from model.storage import database, schema, upgrade
from model.text import terms
from model.text.clues import analyse
from model.text.tokens import TOKENS
from tests.model.examples import CHAT, OFFER, SCAM, TALK, made_up_word, prune_all, stored_counts

EXAMPLES = Path(__file__).parents[2] / "examples" / "model-written"


def teach(spam_filter):
    """Returns the counts of the talk that is erased, the labels and the recent observations."""
    with spam_filter.transaction():
        for number in range(3):
            spam_filter.observe(CHAT, f"{TALK} {number}", at=1)
        prune_all(spam_filter, before=2)
        erased_talk = stored_counts(spam_filter)
        recent = [spam_filter.observe(CHAT, f"see {made_up_word(n)} 💰") for n in range(450)]
        spam_filter.unobserve(spam_filter.observe(CHAT, f"{SCAM} 💰"))
        labels = [spam_filter.learn(CHAT, f"{OFFER} 💰", spam=spam) for spam in (False, True)]
    return erased_talk, labels, recent


@pytest.fixture
def next_release(monkeypatch):
    """Switches to a release in which emoji have other clues, and a step takes 200 rows."""

    def switch():
        monkeypatch.setitem(terms.CLUES_OF, "symbol", lambda s: (s, [f"new:{s}"], "", "", ""))
        monkeypatch.setattr(upgrade, "REVISION", schema.REVISION + 1)
        monkeypatch.setattr(database, "time", SimpleNamespace(monotonic=count(0, 1e-4).__next__))
        TOKENS.clear()

    yield switch
    TOKENS.clear()


def test_opening_changes_nothing_and_the_steps_keep_every_count(path, next_release):
    with SpamFilter(path) as old:
        erased_talk, labels, recent = teach(old)
        counts, words = stored_counts(old), [old.word(CHAT, word) for word in ("meeting", "💰")]
    next_release()

    with SpamFilter(path) as new:
        assert stored_counts(new) == counts
        assert new.word(CHAT, "💰").spam_count == 0
        assert len(list(new.upgrade())) > 3
        assert [new.word(CHAT, word) for word in ("meeting", "💰")] == words
        assert sorted(stored_counts(new).values()) == sorted(counts.values())
        assert list(new.upgrade()) == []

        new.unobserve(*recent)
        for label in labels:
            new.unlearn(label)
        assert new.word(CHAT, "meeting").observed_count == 3
        assert stored_counts(new) == erased_talk


def test_an_upgrade_that_is_cut_short_goes_on_where_it_stopped(path, next_release):
    with SpamFilter(path) as old:
        teach(old)
    next_release()
    starts = 0
    while True:
        starts += 1
        with SpamFilter(path) as new:
            new.observe(CHAT, "one more 💰")
            if len(list(islice(new.upgrade(), 2))) < 2:
                assert new.word(CHAT, "💰").observed_count == 450 + starts
                break
    assert starts > 2


def test_a_label_whose_fingerprint_changes_still_decides(started):
    labels = [started.learn(CHAT, TALK, spam=spam) for spam in (False, True)]
    started.db.execute("UPDATE model_labels SET fingerprint = 7")
    started.db.execute("UPDATE model_upgrade SET revision = 0")
    list(started.upgrade())
    assert started.label_on(CHAT, TALK) == labels[1]
    started.unlearn(labels[1])
    assert started.label_on(CHAT, TALK) == labels[0]


@pytest.mark.parametrize("sources", ["a", "abc"])
def test_repeated_labels_that_format_1_ignored_now_teach(started, monkeypatch, sources):
    with monkeypatch.context() as patch:
        patch.setattr("model.spam_filter.is_bare_greeting", lambda _: True)
        labels = [started.learn(CHAT, OFFER, spam=True, source=source) for source in sources]
    started.db.execute("UPDATE model_upgrade SET revision = 0")
    list(started.upgrade())
    assert started.score(CHAT, f"{OFFER} now").is_spam == (len(sources) > 1)
    for label in labels:
        started.unlearn(label)
    assert stored_counts(started) == {}


def test_a_new_starter_needs_no_work(path, tmp_path, monkeypatch):
    with SpamFilter(path) as old:
        teach(old)
        counts = stored_counts(old)
    monkeypatch.setattr(starter, "PATH", tmp_path / "starter.bin")
    try:
        build_starter({"file": [(f"{SCAM} {n}", True) for n in range(3)]})
        with SpamFilter(path) as new:
            assert (list(new.upgrade()), stored_counts(new)) == ([], counts)
    finally:
        starter.load_starter.cache_clear()


def test_the_revision_is_raised_when_the_clues_change(empty):
    """If this fails, raise `REVISION`, and put both new numbers here."""
    checksum = 0
    for file in sorted(EXAMPLES.glob("*.jsonl")):
        for line in file.read_text("utf-8").splitlines()[:200]:
            ids = empty._labels.ids_to_count(analyse(Content(json.loads(line)["text"])))
            checksum = crc32(ids.astype("<u4").tobytes(), checksum)
    assert (schema.REVISION, checksum) == (3, 678050419)
