import math
import random
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, invariant, rule

from model import SHARED, Content, SpamFilter, fingerprint, is_substantial, near_copies
from model.scoring.counts import COLUMNS, EMPTY, MESSAGES, SPAM, CountTable
from model.storage.training_log import content_of
from model.text.clues import NOVELTY_ID, analyse
from tests.model.examples import CHAT, OFFER, SCAM, TALK, made_up_word, stored_counts

SEEDED = settings(derandomize=True, deadline=None, database=None)
TRICKY = ["\ud800", "\0", "\u200b", "\u0301", " ", "\n", "ﷺ", "İ", "免费", "@bob", "t.me/+x", "оk"]
TEXTS = st.lists(st.text() | st.sampled_from([*TRICKY, SCAM]), max_size=8).map("".join)
EXTRAS = st.lists(TEXTS, max_size=2).map(tuple)
CHATS = st.sampled_from([SHARED, CHAT])
MESSAGES_SENT = st.sampled_from([SCAM, OFFER, OFFER.upper(), TALK, "hi", Content("hi", ("p",))])


@SEEDED
@given(st.builds(Content, TEXTS, EXTRAS, EXTRAS))
@example(Content("ی\ud800\u200c"))
@example(Content("buy ㌖ " * 8000, ("p",) * 100, ("s",) * 100))
def test_any_content_has_a_finite_score_that_its_clues_add_up_to(content):
    with SpamFilter(":memory:") as spam_filter:
        spam_filter.learn(
            CHAT, Content(content.text + " x", content.media, content.signals), spam=True
        )
        verdict = spam_filter.score(CHAT, content)
        label = spam_filter.learn(CHAT, content, spam=False)
        assert fingerprint(spam_filter.label(label.id).content) == analyse(content).fingerprint
    assert math.isfinite(verdict.score)
    assert 0 <= verdict.probability <= 1
    assert verdict.prior + sum(c.weight for c in verdict.clues) == pytest.approx(verdict.score)
    copies = near_copies(content, [content])
    assert copies == [0] or not (content.media or is_substantial(content.text))


@SEEDED
@given(st.lists(st.tuples(st.sets(st.integers(0, 9)), st.sampled_from([-40_000, -1, 1, 40_000]))))
def test_tables_add_up_like_dictionaries(changes):
    table, expected = EMPTY, np.zeros((12, COLUMNS), int)
    for ids, weight in changes:
        table += CountTable.of_message(np.array(list(ids), np.uint32), SPAM, weight, 0)
        table = CountTable.from_bytes(table.to_bytes())
        expected[list(ids), SPAM] += weight
    assert table[np.arange(12, dtype=np.uint32)].tolist() == expected.tolist()
    assert len(table) == np.count_nonzero(expected)


@pytest.mark.parametrize("seed", range(3))
def test_taking_labels_back_in_any_order_restores_every_score(started, seed):
    chance = random.Random(seed)
    texts = [" ".join(made_up_word(chance.randrange(9999)) for _ in range(9)) for _ in range(150)]
    with started.transaction():
        started.learn(CHAT, texts[0], spam=True)
        before = stored_counts(started), [started.score(CHAT, text) for text in texts]
        labels = [
            started.learn(CHAT, text, spam=chance.random() < 0.5, source="later")
            for text in chance.choices(texts, k=300)
        ]
        for label in chance.sample(labels, len(labels)):
            started.unlearn(label)
    assert (stored_counts(started), [started.score(CHAT, text) for text in texts]) == before


class Teaching(RuleBasedStateMachine):
    """Whatever admins do, the counts are the sum of what the remaining messages added."""

    labels, observations = Bundle("labels"), Bundle("observations")

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.path = Path(self.cleanup.enter_context(TemporaryDirectory())) / "filter.db"
        self.filter = SpamFilter(self.path)
        self.standing = {}

    def teardown(self):
        self.filter.close()
        self.cleanup.close()

    @rule(target=labels, chat_id=CHATS, content=MESSAGES_SENT, spam=st.booleans())
    def learn(self, chat_id, content, spam):
        label = self.filter.learn(chat_id, content, spam=spam)
        self.standing[label.id] = label
        return label

    @rule(label=labels)
    def unlearn(self, label):
        self.filter.unlearn(label)
        self.standing.pop(label.id, None)

    @rule(target=observations, chat_id=CHATS, content=MESSAGES_SENT)
    def observe(self, chat_id, content):
        return self.filter.observe(chat_id, content)

    @rule(observation=observations, again=st.booleans())
    def reconsider(self, observation, again):
        (self.filter.reobserve if again else self.filter.unobserve)(observation)

    @rule(content=MESSAGES_SENT)
    def roll_back(self, content):
        before = self.filter.score(CHAT, content)
        with suppress(InterruptedError), self.filter.transaction():
            self.filter.learn(CHAT, content, spam=not before.is_spam)
            raise InterruptedError
        assert self.filter.score(CHAT, content) == before

    @rule()
    def restart(self):
        before = self.filter.score(CHAT, f"{SCAM} {OFFER} {TALK}")
        self.filter.close()
        self.filter = SpamFilter(self.path)
        assert self.filter.score(CHAT, f"{SCAM} {OFFER} {TALK}") == before

    @invariant()
    def only_the_latest_label_on_each_content_counts(self):
        latest = {(x.chat_id, fingerprint(x.content)): x for x in self.standing.values()}
        assert set(self.filter.labels()) == set(latest.values())

    @invariant()
    def counts_are_the_sum_of_what_remains(self):
        expected = {chat_id: defaultdict(lambda: [0] * COLUMNS) for chat_id in (SHARED, CHAT)}
        for log in (self.filter._labels, self.filter._observations):
            for row in self.filter.db[log.table].rows_where("counted"):
                for clue in set(log.ids_to_count(analyse(content_of(row))).tolist()):
                    expected[row["chat_id"]][clue][row["kind"]] += row["weight"]
                    expected[row["chat_id"]][clue][MESSAGES + row["kind"]] += 1
                if "novelty" in row:
                    expected[row["chat_id"]][NOVELTY_ID][row["kind"]] += row["novelty"]
                    expected[row["chat_id"]][NOVELTY_ID][MESSAGES + row["kind"]] += 1
        assert {chat_id: stored_counts(self.filter, chat_id) for chat_id in expected} == expected


TestTeaching = Teaching.TestCase
TestTeaching.settings = settings(SEEDED, max_examples=20, stateful_step_count=30)
