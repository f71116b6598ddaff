"""What is read in pictures."""

import pytest

from model import Content, Picture, Sender, SenderClue, SpamFilter, fingerprint
from tests.samples import PITCH, SCAM, TALK

CHAT = -1
NEWCOMER = Sender((SenderClue.FIRST_MESSAGE,))


@pytest.fixture
def spam_filter():
    with SpamFilter(":memory:") as spam_filter:
        yield spam_filter


def showing(*texts, caption=""):
    return Content(caption, ("file",), pictures=tuple(Picture("", text) for text in texts))


def test_the_worst_picture_decides_whatever_stands_beside_it(spam_filter):
    verdict = spam_filter.score(CHAT, showing(TALK[0], SCAM, caption=" ".join(TALK)))
    assert (verdict.is_spam, verdict.picture) == (True, 1)
    assert verdict.prior + sum(clue.weight for clue in verdict.clues) == pytest.approx(
        verdict.score
    )
    assert spam_filter.score(CHAT, showing(TALK[0], caption=SCAM)).picture is None


def test_a_label_on_the_message_holds_whatever_is_read_in_it(spam_filter):
    assert fingerprint(showing(SCAM)) == fingerprint(showing())
    spam_filter.learn(CHAT, showing(), spam=False)
    assert not spam_filter.score(CHAT, showing(SCAM)).is_spam


def test_the_chats_talk_has_no_say_on_a_picture(spam_filter):
    before = spam_filter.score(CHAT, showing(SCAM), sender=NEWCOMER)
    for number in range(100):
        spam_filter.observe(CHAT, f"{TALK[number % 10]} {number}")
    assert spam_filter.score(CHAT, showing(SCAM), sender=NEWCOMER).score == before.score


def test_pictures_added_to_a_label_are_taught_and_unlearned_with_it(spam_filter):
    before = spam_filter.score(CHAT, PITCH).score
    label = spam_filter.learn(CHAT, showing(), spam=True)
    spam_filter.add_pictures(label.id, [Picture("ab12", PITCH)])
    assert spam_filter.score(CHAT, PITCH).is_spam
    assert spam_filter.score(CHAT, Content("", ("new",), pictures=(Picture("ab12", ""),))).is_spam
    spam_filter.unlearn(label)
    assert spam_filter.score(CHAT, PITCH).score == before
