import numpy as np
import pytest

from model.arithmetic import Evidence, lesson, logistic, weigh
from model.clues import FIRST_CLUE, Reading
from model.table import COLUMNS, HAM, OBSERVED, SPAM


def unknown_clues(number):
    size = FIRST_CLUE + number
    reading = Reading(np.arange(size, dtype=np.uint32), 0, slice(size, size), slice(size, size))
    return Evidence(reading, *np.zeros((2, size, COLUMNS), np.int32))


def test_a_case_worked_by_hand():
    evidence = unknown_clues(32)  # 3 / 32^0.4 = 0.75
    first, second, third = range(FIRST_CLUE, FIRST_CLUE + 3)
    evidence.learned[first, SPAM] = 700  # ln(8 / 1) = 2.0794
    evidence.learned[second, [HAM, OBSERVED]] = 50  # ln(1 / 2) = -0.6931
    evidence.starter[third, SPAM] = 1000  # At 0.3 of its weight: ln(4 / 1) = 1.3863

    weights = weigh(evidence)

    assert weights[weights != 0] == pytest.approx([1.5596, -0.5199, 1.0397], abs=1e-4)
    assert logistic(-2.5 + weights.sum()) == pytest.approx(0.3964, abs=1e-4)


def test_a_surprise_teaches_more_than_what_was_expected():
    assert lesson(unknown_clues(10), SPAM) > lesson(unknown_clues(10), HAM) > 0


@pytest.mark.parametrize(("score", "probability"), [(-1e6, 0), (0, 0.5), (1e6, 1)])
def test_any_score_has_a_probability(score, probability):
    assert logistic(score) == probability
