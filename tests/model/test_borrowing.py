"""Scoring with other chats' labels, and without some of a chat's own."""

from tests.model.examples import CHAT, OFFER, OTHER_CHAT, SCAM, TALK

PROBES = (OFFER, f"{OFFER} or tomorrow", SCAM, TALK)


def scores(spam_filter, **options):
    return [spam_filter.score(CHAT, text, **options).score for text in PROBES]


def test_another_chats_labels_count_and_its_talk_does_not(started):
    before = scores(started)
    started.observe(OTHER_CHAT, TALK)
    assert scores(started, also=[OTHER_CHAT]) == before
    started.learn(OTHER_CHAT, OFFER, spam=True)
    assert started.score(CHAT, f"{OFFER} or tomorrow", also=[OTHER_CHAT]).is_spam
    assert scores(started) == before
    assert started.word(OTHER_CHAT, "meeting").observed_count == 1


def test_a_chats_own_label_on_the_same_content_comes_first(started):
    started.learn(CHAT, OFFER, spam=False)
    started.learn(OTHER_CHAT, OFFER, spam=True)
    assert not started.score(CHAT, OFFER, also=[OTHER_CHAT]).is_spam


def test_leaving_labels_out_scores_as_unlearning_them_would(started):
    started.learn(CHAT, TALK, spam=False)
    ids = [started.learn(CHAT, text, spam=True).id for text in (OFFER, SCAM, f"{OFFER} at once")]
    without = scores(started, without=[*ids, 999])
    assert without != scores(started)
    for label_id in ids:
        started.unlearn(label_id)
    assert scores(started) == without
