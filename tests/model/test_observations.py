import pytest

from model import SpamFilter, fingerprint
from model.storage import training_log
from tests.model.examples import CHAT, OFFER, TALK, made_up_word, prune_all, stored_counts


def test_an_observation_is_undone_and_redone_exactly(started):
    observation = started.observe(CHAT, TALK)
    counts = stored_counts(started)
    for _ in range(2):
        started.unobserve(observation)
        assert stored_counts(started) == {}
    for _ in range(2):
        started.reobserve(observation)
        assert stored_counts(started) == counts != {}


def test_pruning_erases_old_text_from_the_file(path):
    with SpamFilter(path) as spam_filter:
        spam_filter.observe(CHAT, "an old secret", at=1)
        spam_filter.observe(CHAT, "a recent remark", at=3)
        spam_filter.learn(CHAT, OFFER, spam=True, at=1)
        assert not spam_filter.prune(before=2)
    data = path.read_bytes()
    assert b"secret" not in data
    assert b"remark" in data
    assert OFFER.encode() in data


def test_pruning_drops_only_rare_observed_clues(empty):
    empty.learn(CHAT, "rare label", spam=False)
    erased = empty.observe(CHAT, "common rare", at=1)
    recent = empty.observe(CHAT, "common words", at=3)
    prune_all(empty, before=2)
    empty.unobserve(erased)
    empty.unobserve(recent)

    rare, common = empty.word(CHAT, "rare"), empty.word(CHAT, "common")
    assert (rare.ham_count, rare.observed_count) == (1, 0)
    assert (common.observed_count, common.observed_total) == (1, 1)


@pytest.mark.parametrize("times", [1, 2])
def test_pruning_leaves_no_hash_of_a_whole_message(empty, times):
    for _ in range(times):
        empty.observe(CHAT, TALK, at=1)
    assert fingerprint(TALK) & 0xFFFFFFFF in stored_counts(empty)
    prune_all(empty, before=2)
    assert fingerprint(TALK) & 0xFFFFFFFF not in stored_counts(empty)


def test_a_groups_observed_counts_stop_growing(empty, monkeypatch):
    monkeypatch.setattr(training_log, "MOST_KEPT", 200)
    sizes = []
    for day in range(12):
        with empty.transaction():
            for number in range(240):
                empty.observe(CHAT, made_up_word(f"{day}{number // 2}"), at=day)
        prune_all(empty, before=day + 1)
        sizes.append(len(stored_counts(empty)))
    assert 0 < sizes[-1] == sizes[-4] < 600
