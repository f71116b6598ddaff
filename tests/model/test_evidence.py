"""What the filter makes of tricks, and of groups that it does not know yet."""

import pytest

from model import Content
from tests.benchmarks.disguises import DISGUISES
from tests.model.examples import CHAT, OFFER, SCAM, TALK, made_up_word

CHATTER = (
    "I think the meeting moved to Thursday because the room is taken, but ask the others first. "
    "Yesterday my laptop would not boot again, so I never finished reading the second chapter lol"
)
SCARVES = "Handmade alpaca scarves for half the shop price, ask Pedro for the catalogue"
GREEK_TALK = [
    "Ξέρει κανείς τι ώρα ανοίγει αύριο η βιβλιοθήκη;",
    "Το μάθημα της Πέμπτης θα γίνει στην αίθουσα 204 για όλους",
    "Σας ευχαριστώ για τις σημειώσεις, θα τις διαβάσω το βράδυ από το σπίτι",
]
GREEK_SPAM = [
    f"{opening} {offer} για όλους, {ending}"
    for opening in ("Σήμερα", "Μόνο τώρα", "Προσοχή:", "Νέα ευκαιρία:", "Θα έχετε")
    for offer in ("εύκολα χρήματα από το σπίτι", "δάνεια χωρίς έλεγχο", "δωρεάν περιστροφές")
    for ending in ("στείλτε μου μήνυμα", "δείτε το προφίλ μου", "οι θέσεις είναι λίγες")
]


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_scam_is_caught_in_disguise(started, disguise):
    assert started.score(CHAT, DISGUISES[disguise](SCAM)).is_spam


@pytest.mark.parametrize("layout", ["{0} {1}", "{1} {0}", "{1} {0} {1}"])
def test_padding_hides_no_scam_and_is_no_part_of_the_reasons(started, layout):
    verdict = started.score(CHAT, layout.format(SCAM, CHATTER))
    assert verdict.is_spam
    assert "laptop" not in [clue.name for clue in verdict.clues]
    assert verdict.prior + sum(clue.weight for clue in verdict.clues) == pytest.approx(
        verdict.score
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (". " * 500, " ." * 150),
        (". " * 8000, " ." * 8000),
        ("!" * 2000, "!" * 1000),
        ("㌖" * 2000 + " ", " " + "㌖" * 1500),
        ("㌖" * 16_000 + " ", " " + "㌖" * 16_000),
        ("", " 今天天气很好我们一起去公园散步然后吃饭下午回家看书写作业晚上和朋友聊天" * 3),
        ("".join(map(chr, range(0x4E00, 0x5200))), "".join(map(chr, range(0x5200, 0x5600)))),
        (",".join(map(made_up_word, range(400))) + ",", ""),
        (f"{'💰 ' * 300}{CHATTER} {TALK} ", ""),
        (" ".join(map(made_up_word, range(2000))) + " ", f" {CHATTER}" * 80),
    ],
    ids=[
        "dots",
        "rich dots",
        "one token",
        "swelling",
        "rich swelling",
        "Chinese",
        "Han",
        "commas",
        "decoy",
        "pages of words",
    ],
)
def test_nothing_pushes_a_scam_out_of_reach(started, before, after):
    assert started.score(CHAT, f"{before}{SCAM}{after}").is_spam


def test_long_honest_talk_is_not_badged_for_a_phrase(started):
    assert not started.score(CHAT, f"{CHATTER} and the free pizza offer ended").is_spam


@pytest.mark.parametrize(
    "variant",
    [
        "Handmade alpaca scarves at a third of the shop price, ask Pedro for a catalogue",
        f"{TALK}. {SCARVES}",
    ],
)
def test_one_label_catches_a_near_copy_or_another_wrapper(started, variant):
    assert not started.score(CHAT, variant).is_spam
    started.learn(CHAT, f"Lovely weather today! {SCARVES}", spam=True)
    assert started.score(CHAT, variant).is_spam
    assert not started.score(CHAT, TALK).is_spam


@pytest.mark.parametrize("fixture", ["started", "empty"])
def test_spam_labels_alone_do_not_condemn_a_language(request, fixture):
    spam_filter = request.getfixturevalue(fixture)
    for text in GREEK_SPAM:
        assert not any(spam_filter.score(CHAT, talk).is_spam for talk in GREEK_TALK)
        spam_filter.learn(CHAT, text, spam=True)


def test_a_near_copy_is_caught_though_only_spam_was_ever_labelled(started):
    for text in GREEK_SPAM:
        started.learn(CHAT, text, spam=True)
    offer = "Πωλούνται διπλώματα οδήγησης κάθε κατηγορίας με γρήγορη παράδοση"
    started.learn(CHAT, offer, spam=True)
    assert started.score(CHAT, offer.replace("γρήγορη ", "")).is_spam


def test_ham_lifts_the_caution_only_for_its_own_script(started):
    before = [started.score(CHAT, text).prior for text in (TALK, GREEK_TALK[0])]
    started.observe(CHAT, CHATTER)
    assert started.score(CHAT, TALK).prior > before[0]
    assert started.score(CHAT, GREEK_TALK[0]).prior == before[1]


def test_a_picture_is_known_again_though_its_first_caption_gave_it_away(started):
    started.learn(CHAT, Content(f"{SCAM} {OFFER}", ("picture",)), spam=True)
    assert started.score(CHAT, Content(TALK, ("picture",))).is_spam
    assert started.score(CHAT, Content("ok", ("picture",))).is_spam


@pytest.mark.parametrize(("sightings", "badged"), [(1, True), (5, True), (50, False)])
def test_only_a_picture_in_daily_use_outlasts_a_label(started, sightings, badged):
    for number in range(sightings):
        started.observe(CHAT, Content(f"{TALK} {number}", ("picture",)))
    started.learn(CHAT, Content(OFFER, ("picture",)), spam=True)
    assert started.score(CHAT, Content(TALK, ("picture",))).is_spam == badged


def test_a_known_good_picture_excuses_no_scam(started):
    for number in range(5):
        started.observe(CHAT, Content(f"{number}", ("sticker",)))
    assert started.score(CHAT, Content(SCAM, ("sticker",))).is_spam
