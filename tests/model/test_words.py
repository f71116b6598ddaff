"""`word` counts the messages that hold a word as it was asked for, and no others."""

import pytest

from tests.model.examples import CHAT

TEXTS = [
    "Don’t wait: send $500 by e-mail, or 7,800 to t.me/zorbek (50% off)!",
    "快来领取免费礼品吧，加QQ群12345",
    "see https://www.tube.example/watch?v=abc&feature=share and/or log4j beside neo4j-db",
]
HELD = "don't Don’t $500 500 e-mail E-Mail! mail 7,800 50% t.me/zorbek https://t.me/zorbek/ t.me"
HELD += " 免费礼品 免费礼 领取免费礼品 免费 礼 qq群 12345 tube.example tube.example/watch?v=abc"
HELD += " and/or log4j neo4j"
UNSEEN = "731 $731 €500 5,500 60% t.me/x t.me/zorbek/7 g-mail won't 54321 礼品免费 免费领取 vx群"
UNSEEN += " tube.example/watch?v=abd log5j"


@pytest.mark.parametrize(
    ("word", "count"), [*((w, 1) for w in HELD.split()), *((w, 0) for w in UNSEEN.split())]
)
def test_a_word_is_counted_as_it_is_written(empty, word, count):
    for text in TEXTS:
        empty.learn(CHAT, text, spam=True)
        empty.learn(CHAT, f"ok {text}", spam=False)
        empty.observe(CHAT, f"so {text}")
    found = empty.word(CHAT, word)
    assert (found.spam_count, found.ham_count, found.observed_count) == (count,) * 3


def test_pieces_in_different_messages_make_no_word(empty):
    for text in ("免费礼", "费礼品", "e", "mail"):
        empty.learn(CHAT, text, spam=True)
        empty.observe(CHAT, text)
    found = [empty.word(CHAT, word) for word in ("免费礼品", "e-mail")]
    assert [word.spam_count + word.observed_count for word in found] == [0, 0]
