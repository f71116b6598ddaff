from dataclasses import astuple

import pytest

from model import SHARED, Content, Example, Sender, SenderClue, Tally
from tests.model.examples import CHAT, OFFER, OTHER_CHAT, SCAM, TALK, stored_counts


def test_a_word_in_250_of_2000_spam_and_5_of_1000_ham(empty):
    with empty.transaction():
        for spam, total, holding in ((True, 2000, 250), (False, 1000, 5)):
            for number in range(total):
                word = "rolex" if number < holding else "table"
                empty.learn(CHAT, f"{word} {word} {total} {number}", spam=spam)
    empty.observe(CHAT, "a rolex")

    word = empty.word(CHAT, "Rolex")

    assert astuple(word) == (250, 5, 1, 2000, 1000, 1, pytest.approx(0.962, abs=5e-4))


@pytest.mark.parametrize("word", ["unseen", "", "?", "replica watches"])
def test_an_unseen_word_is_even(empty, word):
    empty.learn(CHAT, OFFER, spam=True)
    assert astuple(empty.word(CHAT, word)) == (0, 0, 0, 1, 0, 0, 0.5)


def test_labelling_twice_counts_once(empty):
    label = empty.learn(CHAT, OFFER, spam=True)
    counts = stored_counts(empty)
    assert empty.learn(CHAT, OFFER.upper(), spam=True) == label
    empty.learn(CHAT, OFFER, spam=True, source="file")
    assert stored_counts(empty) == counts
    assert empty.tally(CHAT) == Tally(spam=1, ham=0)


def test_ham_after_spam_equals_ham_alone(started):
    started.learn(CHAT, SCAM, spam=True)
    started.learn(CHAT, SCAM, spam=False)
    started.learn(OTHER_CHAT, SCAM, spam=False)
    assert stored_counts(started, CHAT) == stored_counts(started, OTHER_CHAT)


def test_unlearning_the_latest_label_restores_the_one_before(empty):
    first = empty.learn(CHAT, OFFER, spam=True)
    counts = stored_counts(empty)
    second = empty.learn(CHAT, OFFER, spam=False)
    assert list(empty.labels(CHAT)) == [second]
    empty.unlearn(second)
    empty.unlearn(second.id)
    assert (stored_counts(empty), list(empty.labels())) == (counts, [first])
    assert empty.label(second.id) is None
    assert empty.learn(CHAT, TALK, spam=False).id > second.id


def test_a_label_keeps_its_content_and_the_score_before_it(started):
    content = Content(SCAM + "\0", ("picture",), ("kind:photo",))
    before = started.score(CHAT, content).probability
    label = started.learn(CHAT, content, spam=True, source="chat", at=5.0)
    assert started.label(label.id) == label
    assert (label.content, label.probability, label.at) == (content, before, 5.0)
    assert started.tally(CHAT, at_least=before) == Tally(1, 0)
    assert started.tally(CHAT, at_least=before + 1e-9) == Tally(0, 0)


@pytest.mark.parametrize(("text", "spam"), [(TALK, True), (SCAM, False)])
def test_the_latest_label_decides_exact_repeats(started, text, spam):
    started.learn(CHAT, text, spam=not spam)
    started.learn(CHAT, text, spam=spam)
    verdict = started.score(CHAT, Content(f" {text.upper()}\u200b", signals=("name:bob",)))
    assert (verdict.repeat, verdict.is_spam) == (True, spam)
    assert [clue.name for clue in verdict.clues] == ["[repeat]"]
    assert not started.score(CHAT, Content(text, media=("picture",))).repeat


def test_groups_share_only_the_operators_labels_and_can_overrule_them(empty):
    empty.learn(SHARED, OFFER, spam=True)
    empty.learn(CHAT, OFFER, spam=False)
    assert not empty.score(CHAT, OFFER).is_spam
    assert empty.score(OTHER_CHAT, OFFER).is_spam
    assert empty.word(OTHER_CHAT, "replica") == empty.word(SHARED, "replica")


@pytest.mark.parametrize("how", ["greeting", "nothing", "flag", "observed"])
def test_spam_on_everyday_content_gets_nobody_badged(started, how):
    text = {"greeting": "Hello everyone, have a great day!", "nothing": ""}.get(how, TALK)
    if how == "observed":
        started.observe(CHAT, text)
    before = started.score(CHAT, text)
    started.learn(CHAT, text, spam=True, everyday=how == "flag")
    assert started.score(CHAT, text) == before
    assert not before.is_spam
    assert started.tally(CHAT) == Tally(1, 0)


@pytest.mark.parametrize("everyday", [False, True])
def test_a_second_source_always_teaches_and_can_be_taken_back(started, everyday):
    started.observe(CHAT, TALK)
    labels = [
        started.learn(CHAT, TALK, spam=True, source=source, everyday=everyday) for source in "aabc"
    ]
    assert [label.everyday for label in labels] == [True, True, False, False]
    assert started.score(CHAT, f"{TALK} now", sender=Sender((SenderClue.FIRST_MESSAGE,))).is_spam
    for label in labels[2:]:
        started.unlearn(label)
    assert not started.score(CHAT, TALK).is_spam


@pytest.mark.parametrize(("text", "teaches"), [(TALK, True), ("Hello everyone", False)])
def test_insisting_teaches_anything_but_a_greeting(started, text, teaches):
    started.observe(CHAT, text)
    started.learn(CHAT, text, spam=True, insist=True)
    assert started.score(CHAT, text).is_spam == teaches


VIDEO = "https://www.youtube.com/watch?v=Xk3vQ9aLm20"


@pytest.mark.parametrize(
    ("labelled", "variant", "other"),
    [
        ("money", "Money!", "I left the money for the seeds in the shed"),
        ("money", "💰 MONEY 💰", "honey"),
        ("@miravenna 3", "@miravenna 12", "@gardener 3"),
        ("ring 555 0100", "Ring: +555-0100", "Ring 911!"),
        ("meeting at 7 🔞", "Meeting at 7 🔞!!", "Meeting at 7"),
        ("https://shop.example/?ref=12", "shop.example?ref=12&utm_id=1", "shop.example"),
        ("app.example/#pool/12", "https://app.example/#pool/12", "app.example/#help"),
        ("https://youtu.be/Xk3vQ9", "https://youtu.be/Xk3vQ9?t=1234", "youtu.be/Pw7vQ9?t=1234"),
        (VIDEO, f"{VIDEO}&feature=share", VIDEO.replace("Xk3", "Pw7")),
        (VIDEO, "m.youtube.com/watch?si=7Hq&v=Xk3vQ9aLm20&t=40s", "youtube.com"),
        ("https://youtu.be/Xk3vQ9", "https://youtu.be/Xk3vQ9?feature=share", "youtu.be/Pw7vQ9"),
        ("saddles.example", "https://saddles.example?utm_source=x", "apples.example"),
        ("forum.example/view?t=71", "forum.example/view?t=71&fbclid=x", "forum.example/view?t=72"),
        ("看简介", "看简介！！", "看书"),
    ],
)
def test_a_label_catches_a_light_variant_and_nothing_else(started, labelled, variant, other):
    for _ in range(40):
        started.observe(CHAT, f"{TALK} and the money went to youtube.com/@choir, so ring 12 times")
    label = started.learn(CHAT, labelled, spam=True)
    verdict = started.score(CHAT, variant, prior_shift=-2)
    assert (verdict.is_spam, verdict.variant) == (True, True)
    assert verdict.prior + sum(c.weight for c in verdict.clues) == pytest.approx(verdict.score)
    assert not started.score(CHAT, other).is_spam
    started.unlearn(label)
    assert not started.score(CHAT, variant).variant


@pytest.mark.parametrize(
    ("labelled", "other"), [("hi 💰", "Hi!"), ("hi 5550100", "hi 2"), ("7", "8")]
)
def test_small_talk_is_no_variant(started, labelled, other):
    started.learn(CHAT, labelled, spam=True)
    assert not started.score(CHAT, other).variant


def test_ham_on_one_variant_clears_the_others(started):
    started.learn(CHAT, "money", spam=True)
    started.learn(CHAT, "Money?", spam=False)
    assert [started.score(CHAT, text).is_spam for text in ("money", "Money!")] == [True, False]


def test_a_greeting_is_not_blamed_for_the_scams_that_open_with_it(empty):
    for ending in ("buy", "sell", "invest", "win"):
        empty.learn(CHAT, f"Hello everyone! {ending}", spam=True)
    assert not empty.score(CHAT, "Hello everyone!").is_spam


def test_a_greeting_under_a_picture_is_not_everyday(empty):
    content = Content("Hello", media=("picture",))
    empty.learn(CHAT, content, spam=True)
    assert empty.score(CHAT, content).repeat


def test_taking_back_an_import_restores_what_it_replaced(empty):
    empty.learn(CHAT, OFFER, spam=True)
    counts = stored_counts(empty)
    with empty.transaction():
        empty.learn(CHAT, OFFER, spam=False, source="file")
        empty.learn(CHAT, OFFER, spam=True, source="file")
        for number in range(250):
            empty.observe(CHAT, f"{TALK} {number}", source="file")
    assert empty.take_back("file") == 252
    assert stored_counts(empty) == counts


def test_moving_merges_two_chats_and_the_latest_label_wins(empty):
    empty.learn(OTHER_CHAT, OFFER, spam=False)
    latest = empty.learn(CHAT, OFFER, spam=True)
    empty.observe(CHAT, TALK)
    counts = stored_counts(empty)
    empty.move(CHAT, OTHER_CHAT)
    assert (empty.chats(), stored_counts(empty, OTHER_CHAT)) == ([OTHER_CHAT], counts)
    empty.unlearn(latest)
    assert empty.tally(OTHER_CHAT) == Tally(0, 1)


def test_forgetting_a_chat_leaves_the_others(empty):
    for chat_id in (CHAT, OTHER_CHAT):
        empty.learn(chat_id, OFFER, spam=True)
        empty.observe(chat_id, TALK)
    empty.forget(CHAT)
    assert empty.chats() == [OTHER_CHAT]
    assert empty.score(CHAT, OFFER).clues == ()


def test_a_batch_learns_what_its_labels_would_one_by_one_but_for_their_weights(empty):
    empty.learn(CHAT, TALK, spam=True, source="earlier")
    before = stored_counts(empty)
    examples = [(OFFER, True), (TALK, False), ("Hello", True), (SCAM, False), (SCAM, True)]
    empty.learn_all(CHAT, [Example(Content(text), spam) for text, spam in examples], source="all")
    learned = {label.text: (label.spam, label.everyday) for label in empty.labels(CHAT)}
    spam, ham = (True, False), (False, False)
    assert learned == {OFFER: spam, TALK: ham, "Hello": (True, True), SCAM: spam}
    assert empty.word(CHAT, "replica").spam_count == 1
    assert empty.take_back("all") == len(examples)
    assert stored_counts(empty) == before


def test_a_full_chat_learns_new_words_from_a_batch_but_no_new_pairs(empty, monkeypatch):
    monkeypatch.setattr("model.learning._FULL", 0)
    empty.learn(CHAT, "replica watches for sale", spam=True)
    before = stored_counts(empty)
    empty.learn_all(CHAT, [Example(Content(OFFER), spam=True)], source="all")
    counts = {clue.name: clue.spam_count for clue in empty.score(CHAT, f"{OFFER} and more").clues}
    assert (counts["genuine"], counts["replica watches"], counts.get("half price")) == (1, 2, None)
    empty.take_back("all")
    assert stored_counts(empty) == before
