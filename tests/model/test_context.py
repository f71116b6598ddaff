"""The clues that a message has only with a sender: who they are, and how it fits the talk."""

import itertools
import math

import pytest

from model import Sender, SenderClue, Tally
from model.scoring.sender import STANDINGS, weigh_sender
from tests.model.examples import CHAT, OTHER_CHAT, stored_counts
from tests.samples import MILD_SCAM, SCAM, TALK

FIRST, REGULAR = Sender((SenderClue.FIRST_MESSAGE,)), Sender((SenderClue.REGULAR,))
MILDER = "I earned $4,000 this week with Mr Collins trading signals, message him now @collins_fx"


def weights(spam_filter, text, sender=FIRST):
    return {clue.name: clue.weight for clue in spam_filter.score(CHAT, text, sender=sender).clues}


def weight_of(clue, **tallies):
    named = {SenderClue[name.upper()]: Tally(*tally) for name, tally in tallies.items()}
    return weigh_sender(Sender((clue,), named))[0].weight


def talk_about_the_garden(spam_filter):
    for one, two in itertools.permutations(TALK, 2):
        spam_filter.observe(CHAT, " ".join(one.split()[:7] + two.split()[7:]))


def test_without_a_sender_there_is_no_such_clue(started):
    talk_about_the_garden(started)
    names = {name for name in weights(started, TALK[0], None) if name.startswith("[")}
    assert names <= {"[shape]", "[length]"}


@pytest.mark.parametrize(
    "text", [SCAM, MILD_SCAM, TALK[0], "Hello everyone", "Привет, как дела у вас"]
)
@pytest.mark.parametrize("standing", STANDINGS)
def test_the_clues_add_up_to_the_score(started, text, standing):
    talk_about_the_garden(started)
    verdict = started.score(CHAT, text, sender=Sender((standing, *tuple(SenderClue)[4:6])))
    assert verdict.prior + sum(clue.weight for clue in verdict.clues) == pytest.approx(
        verdict.score
    )
    assert f"[{standing}]" in {clue.name for clue in verdict.clues}


def test_each_standing_weighs_less_than_the_one_before():
    found = [weight_of(standing) for standing in STANDINGS]
    assert found == sorted(found, reverse=True)
    assert found[0] == pytest.approx(math.log(0.55 / 0.05))


def test_a_groups_figures_move_a_clue_but_never_wear_it_away():
    first, start = SenderClue.FIRST_MESSAGE, weight_of(SenderClue.FIRST_MESSAGE)
    assert weight_of(first, first_message=(30, 10), regular=(0, 990)) > start + 0.5
    assert weight_of(first, first_message=(0, 10**6)) == pytest.approx(start - 1)


def test_standing_alone_earns_no_badge(started):
    talk_about_the_garden(started)
    worst = Sender((SenderClue.FIRST_MESSAGE, SenderClue.EARLIER_SPAM))
    for text in ("Hello everyone", "Is there a way to build it without root?", "สวัสดีครับ ขอถามหน่อย"):
        assert not started.score(CHAT, text, sender=worst, prior_shift=5).is_spam


@pytest.mark.parametrize("padding", ["", f"{TALK[0]} ", f"Hello all! {' '.join(TALK[:4])} "])
def test_nothing_excuses_a_blatant_scam(started, padding):
    talk_about_the_garden(started)
    hijacked = Sender((SenderClue.REGULAR, SenderClue.ANSWER))
    assert started.score(CHAT, padding + SCAM, sender=hijacked).is_spam


def test_talk_without_labels_leaves_the_guard_up(started):
    before = started.score(CHAT, MILD_SCAM).score
    talk_about_the_garden(started)
    assert started.score(CHAT, MILD_SCAM).score > before


def test_feeding_the_talk_a_scams_words_buys_little(started):
    words = f"{SCAM} {MILDER}".split()
    for line, start in itertools.product(TALK, range(len(words) - 3)):
        started.observe(CHAT, f"{line} {' '.join(words[start : start + 4])}")
    for sender in (FIRST, REGULAR):
        assert all(started.score(CHAT, scam, sender=sender).is_spam for scam in (SCAM, MILDER))
    assert weights(started, SCAM)["[spam elsewhere]"] > 0


def test_a_message_is_compared_with_the_groups_talk(started):
    talk_about_the_garden(started)
    on_topic = weights(started, "The compost heap near the shed is steaming")
    off_topic = weights(started, "Quarterly derivatives settlement requires collateral")
    assert on_topic["[on topic]"] < -1 < off_topic.get("[on topic]", 0)
    assert off_topic["[new words]"] > 0.5
    assert weights(started, "Подскажите, где купить семена")["[rare script]"] > 0.5


def test_a_script_that_the_group_takes_up_is_rare_no_longer(started):
    talk_about_the_garden(started)
    started.observe(CHAT, "Кто-нибудь сажал здесь картошку")
    assert "[rare script]" not in weights(started, "Подскажите, где купить семена")


def test_novelty_is_taken_back_exactly_and_stays_in_its_chat(started):
    started.observe(CHAT, TALK[0])
    before = stored_counts(started)
    started.observe(OTHER_CHAT, TALK[2])
    started.unobserve(started.observe(CHAT, TALK[1]), started.observe(CHAT, "12 345"))
    assert stored_counts(started) == before


@pytest.mark.parametrize(
    ("spam", "text", "quotes"),
    [
        (SCAM, f"Got this today: {SCAM[:70]}", True),
        (SCAM, SCAM, False),
        (SCAM, "I invested in a new wheelbarrow and received it in just a week", False),
        ("兼职刷单日赚五百加我详聊", "别信这个:兼职刷单日赚五百", True),
    ],
)
def test_quoting_is_a_run_of_labelled_words_with_something_else(started, spam, text, quotes):
    started.learn(CHAT, spam, spam=True)
    assert started.quotes_spam(CHAT, text) is quotes
    assert not started.quotes_spam(OTHER_CHAT, text)
