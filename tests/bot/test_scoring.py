import pytest

from bot.moderation.scoring import SURE, THRESHOLDS, Action, decide
from bot.store import Store
from model import DOUBT, THRESHOLD, Verdict

with Store(":memory:") as store, store.transaction():
    NEW = store.groups.add(-1, "Allotments", supergroup=True, language="en")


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
    verdict = Verdict(probability, is_spam, 0, 0, False, list)
    assert decide(verdict, group, regular=regular) is action


def test_the_thresholds_on_offer_lie_in_order_between_doubt_and_certainty():
    assert THRESHOLDS["normal"] == THRESHOLD
    steps = [DOUBT, *THRESHOLDS.values(), SURE]
    assert steps == sorted(set(steps))
