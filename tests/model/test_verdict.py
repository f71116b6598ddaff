import pytest

from model import Content
from tests.model.examples import CHAT, OFFER, SCAM, TALK


def test_an_empty_model_calls_nothing_spam(empty):
    verdict = empty.score(CHAT, SCAM, prior_shift=5)
    assert (verdict.is_spam, verdict.clues, verdict.score) == (False, (), verdict.prior)


def test_the_prior_shift_is_added_to_the_score(started):
    shifted = started.score(CHAT, SCAM, prior_shift=-2)
    assert shifted.score == pytest.approx(started.score(CHAT, SCAM).score - 2)


def test_the_threshold_decides(started):
    probability = started.score(CHAT, SCAM).probability
    assert started.score(CHAT, SCAM, threshold=probability).is_spam
    assert not started.score(CHAT, SCAM, threshold=probability + 1e-9).is_spam


def test_clues_have_names_that_a_person_recognises_and_whole_counts(empty):
    empty.learn(CHAT, Content("Rolex at https://shop.example/1", ("p",), ("kind:poll",)), spam=True)
    empty.observe(CHAT, "my rolex broke")

    clues = empty.score(CHAT, Content("rolex shop.example", ("p",), ("kind:poll",))).clues

    counts = {clue.name: (clue.spam_count, clue.ham_count) for clue in clues}
    assert counts["rolex"] == (1, 1)
    assert counts["shop.example"] == counts["[picture]"] == counts["[kind:poll]"] == (1, 0)
    strengths = [abs(clue.weight) for clue in clues]
    assert strengths == sorted(strengths, reverse=True)


def test_clues_describe_the_moment_of_scoring(empty):
    empty.learn(CHAT, OFFER, spam=True)
    expected = empty.score(CHAT, "replica watches").clues
    verdict = empty.score(CHAT, "replica watches")
    empty.learn(CHAT, "replica watches are discussed here", spam=False)
    assert verdict.clues == expected != empty.score(CHAT, "replica watches").clues


def test_a_labelled_picture_is_badged_under_a_new_caption(empty):
    empty.learn(CHAT, Content("", media=("picture",)), spam=True)
    assert empty.score(CHAT, Content("look", media=("picture",))).is_spam
    assert not empty.score(CHAT, Content("look", media=("another",))).is_spam


def test_signals_count_but_never_earn_a_badge_alone(empty):
    signals = tuple(f"name:{number}" for number in range(10))
    for number in range(20):
        empty.learn(CHAT, Content("", (str(number),), signals), spam=True)
    verdict = empty.score(CHAT, Content(TALK, signals=signals), prior_shift=0.5)
    assert verdict.score > verdict.prior
    assert not verdict.is_spam
