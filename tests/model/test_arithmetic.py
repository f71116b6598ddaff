import numpy as np
import pytest

from model.scoring.arithmetic import PER_SPAM, logistic, prior, training_weight, weigh
from model.scoring.counts import COLUMNS, HAM, MESSAGES, OBSERVED, SPAM
from model.text.clues import FIRST_CLUE, SCRIPT, analyse
from model.types import Content

FIRST, SECOND, THIRD = range(FIRST_CLUE, FIRST_CLUE + 3)


def unknown_clues(number, script="LATIN"):
    """An analysis of that many clues, and its empty rows in the starter and in a group."""
    end = slice(FIRST_CLUE + number, FIRST_CLUE + number)
    analysis = analyse(Content(""))._replace(script=script, media=end, signals=end)
    return analysis, *np.zeros((2, end.stop, COLUMNS), np.int32)


def test_a_case_worked_by_hand():
    analysis, starter, learned = unknown_clues(4)  # Tempered by 2.6 / sqrt(4) = 1.3.
    learned[FIRST, SPAM] = 315  # ln(3.6 / 0.45) = 2.0794
    learned[SECOND, [HAM, OBSERVED]] = 20, 25  # ln(0.45 / 0.9) = -0.6931
    starter[THIRD, SPAM] = 135  # ln(1.8 / 0.45) = 1.3863
    starter[SCRIPT, MESSAGES + HAM] = 1000
    learned[SCRIPT, MESSAGES + OBSERVED] = 60  # A prior of -1.3 - 2.8 * 60 / (60 + 60).

    weights = weigh(analysis, starter, learned)

    assert weights[weights != 0] == pytest.approx([2.7033, -0.9011, 1.8022], abs=1e-4)
    assert prior(analysis, starter, learned) == pytest.approx(-2.7)
    assert logistic(-2.7 + weights.sum()) == pytest.approx(0.7119, abs=1e-4)


def test_talk_without_labels_is_balanced_by_the_starters_spam():
    analysis, starter, learned = unknown_clues(4)
    learned[[SCRIPT, FIRST, SECOND], OBSERVED] = 10_000, 5000, 5000
    starter[[FIRST, THIRD], MESSAGES + SPAM] = PER_SPAM // 2

    in_both, in_talk, in_spam, _ = weigh(analysis, starter, learned)[FIRST_CLUE:]

    assert in_both == pytest.approx(0)
    assert in_spam == pytest.approx(-in_talk) and in_spam > 0
    learned[SCRIPT, SPAM] = 10_000  # Labels take the starter's place.
    assert weigh(analysis, starter, learned)[THIRD] == 0


def test_spam_labels_count_as_far_as_there_is_ham_to_compare():
    analysis, starter, learned = unknown_clues(4)
    learned[FIRST, SPAM], learned[SCRIPT, MESSAGES + SPAM] = 5000, 50
    unchecked = weigh(analysis, starter, learned)[FIRST]
    learned[SCRIPT, MESSAGES + OBSERVED] = 1000
    assert 0 < 20 * unchecked < weigh(analysis, starter, learned)[FIRST]


@pytest.mark.parametrize(
    ("kind", "wrong", "right"), [(SPAM, -5, 5), (HAM, 5, -5), (OBSERVED, 5, -5)]
)
def test_a_surprise_teaches_more_than_what_was_expected(kind, wrong, right):
    assert training_weight(wrong, kind) > 10 * training_weight(right, kind) > 0


@pytest.mark.parametrize(("score", "probability"), [(-1e6, 0), (0, 0.5), (1e6, 1)])
def test_any_score_has_a_probability(score, probability):
    assert logistic(score) == probability
