from itertools import product

import pytest

from bot.moderation.scoring import SURE, THRESHOLDS, Action, decide, prior_shift
from bot.store import Store
from model import DOUBT, THRESHOLD

with Store(":memory:") as store, store.transaction():
    NEW = store.groups.add(-1, "Allotments", supergroup=True, language="en")


def with_spam(newcomers, regulars):
    """A group with this much spam in a thousand messages from each kind of sender."""
    totals = {"newcomer_messages": 1000, "regular_messages": 1000}
    return NEW._replace(newcomer_spam=newcomers, regular_spam=regulars, **totals)


@pytest.mark.parametrize(
    ("probability", "is_spam", "when_sure", "regular", "action"),
    [
        (DOUBT / 2, False, "ban", False, Action.PASS),
        (DOUBT, False, "ban", False, Action.DOUBT),
        (THRESHOLD, True, "ban", False, Action.BADGE),
        (1.0, True, "nothing", False, Action.BADGE),
        (SURE, True, "delete", False, Action.REMOVE),
        (1.0, True, "ban", True, Action.BADGE),
    ],
)
def test_decide(probability, is_spam, when_sure, regular, action):
    group = NEW._replace(when_sure=when_sure)
    assert decide(probability, group, is_spam=is_spam, regular=regular) is action


def test_the_thresholds_on_offer_lie_in_order_between_doubt_and_certainty():
    assert THRESHOLDS["normal"] == THRESHOLD
    steps = [DOUBT, *THRESHOLDS.values(), SURE]
    assert steps == sorted(set(steps))


def test_a_new_group_judges_a_newcomer_as_the_filter_does():
    assert prior_shift(NEW, regular=False) == pytest.approx(0)


def test_the_prior_follows_the_groups_own_rates():
    quiet, busy = with_spam(1, 0), with_spam(400, 0)
    assert prior_shift(quiet, regular=False) < 0 < prior_shift(busy, regular=False)
    hijacked = with_spam(400, 400)
    assert prior_shift(busy, regular=True) < prior_shift(hijacked, regular=True)


@pytest.mark.parametrize(("newcomers", "regulars"), list(product([0, 90, 1000], repeat=2)))
def test_standing_only_lowers_the_prior_and_never_far(newcomers, regulars):
    group = with_spam(newcomers, regulars)
    assert -3 < prior_shift(group, regular=True) < prior_shift(group, regular=False) < 1
