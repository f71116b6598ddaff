from bot.reading.message import Message
from bot.store import Store
from bot.store.life_cycle import Judgement
from bot.store.message import Decision
from bot.store.report import gather
from bot.store.stats import Stats
from model import Content, SenderClue, Tally


def test_a_transition_on_an_outdated_copy_counts_once_and_loses_nothing():
    message = Message.parse({"message_id": 1, "date": 1, "chat": {"id": -1}, "from": {"id": 7}})
    with Store(":memory:") as store, store.transaction():
        judged = Judgement(Content("saddles"), 0.9, True, False, (SenderClue.FIRST_MESSAGE,))
        stored = store.messages.add(message, judged, 1)
        store.messages.suspect(stored)
        store.messages.label(stored, Decision.SPAM)
        assert store.messages.label(stored, Decision.SPAM).badged
        assert gather(store, -1, 0).total == Stats(checked=1, badged=1, confirmed=1)
        assert store.sender_tallies.of(-1) == {SenderClue.FIRST_MESSAGE: Tally(1, 0)}
