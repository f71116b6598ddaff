"""Who sent a message is evidence, and newcomers are people."""

import pytest

from bot.base.clock import DAY, HOUR, MINUTE
from model import SenderClue, Tally
from tests.bot.conversations.helpers import badges, last, remove_when_sure, review
from tests.samples import MILD_SCAM, PITCH, SCAM, TALK

QUOTED = SCAM.replace(" @helen_fx_profits", "")
LOG = """Traceback (most recent call last):
  File "/home/pi/water/main.py", line 41, in <module>
    valve.open(seconds=300)
OSError: [Errno 121] Remote I/O error"""
JOB = (
    "Greenway Nurseries is hiring a {} for the {} season, £{} an hour, full time. You need two "
    "years with greenhouses and a driving licence. Send your CV to jobs@greenway.example"
)


@pytest.fixture
def reasons(group, owner):
    def ask(message):
        group.say(owner, "/why", reply_to=message)
        owner.tap(last(group), "Details")
        return last(owner).text

    return ask


def tallies(bot, group):
    with bot.store() as store:
        return store.sender_tallies.of(group.id)


def mentions(telegram, text, spans):
    """Entities that mention another member at each (offset, length)."""
    users = (telegram.user(f"Member{number}").account for number in range(len(spans)))
    kinds = ({"type": "text_mention", "offset": at, "length": size} for at, size in spans)
    return {"text": text, "entities": [k | {"user": u} for k, u in zip(kinds, users, strict=True)]}


def test_why_follows_a_sender_from_their_first_message(bot, group, member, reasons):
    first = group.say(member, "Good morning")
    bot.wait(4 * DAY)  # the greeting itself is erased by then
    second = group.say(member, TALK[0])
    assert "[has said little here] +" in reasons(second)
    bot.wait(HOUR)
    assert "[has talked here before] -" in reasons(group.say(member, TALK[1]))
    assert "[has said little here]" in reasons(second)
    assert not first.replies


def test_the_same_words_are_badged_from_a_stranger_and_not_from_a_regular(
    group, regular, stranger, reasons
):
    own, strange = group.say(regular, MILD_SCAM), stranger(f"{MILD_SCAM}.")
    assert (bool(own.replies), bool(strange.replies)) == (False, True)
    assert "[a regular member] -" in reasons(own)
    assert "[first message here] +" in reasons(strange)


def test_only_a_reply_to_another_member_is_an_answer(group, member, spammer, reasons):
    welcome, own = group.bot_messages[0], group.say(spammer, "Hello")
    post, question = group.say(group.channel_feed, TALK[0]), group.say(member, TALK[5])
    for replied in (welcome, own, post, question):
        is_answer = "[an answer to a member]" in reasons(group.say(spammer, TALK[1], replied))
        assert is_answer == (replied is question)


def test_a_spam_label_counts_against_its_sender_until_it_is_undone(group, owner, spammer, reasons):
    group.say(owner, "/spam", reply_to=group.say(spammer, PITCH))
    assert "[has sent spam before] +" in reasons(group.say(spammer, TALK[0]))
    group.say(owner, "/undo")
    assert "sent spam" not in reasons(group.say(spammer, TALK[1]))


def test_an_edit_gains_nothing_from_its_first_version(bot, group, spammer, reasons):
    message = group.say(spammer, TALK[0])
    bot.wait(HOUR)
    message.edit(MILD_SCAM)
    assert "[first message here]" in reasons(message)


def test_greetings_copied_talk_and_a_reply_excuse_no_scam(bot, group, regular, spammer):
    question = group.say(regular, TALK[6])
    for text in ("Hi all", "gm", *TALK[:7]):
        group.say(spammer, text)
    bot.wait(HOUR)
    assert group.say(spammer, SCAM, reply_to=question).replies


def test_a_hijacked_regular_is_badged(group, regular, member):
    assert group.say(regular, SCAM, reply_to=group.say(member, TALK[6])).replies


def test_the_groups_figures_follow_labels_and_their_undoing(bot, group, owner, stranger):
    stranger(TALK[0])
    stranger(SCAM)  # nobody judges it, so it counts on neither side
    group.say(owner, "/spam", reply_to=stranger(PITCH))
    assert tallies(bot, group) == {SenderClue.FIRST_MESSAGE: Tally(1, 1)}
    group.say(owner, "/undo")
    assert tallies(bot, group) == {SenderClue.FIRST_MESSAGE: Tally(0, 2)}


def test_hidden_mentions_and_a_burst_of_them_are_clues(telegram, stranger, reasons):
    text = "🎉 Hi" + "\u200b" * 8
    hidden = stranger(**mentions(telegram, text, [(5 + n, 1) for n in range(8)]))
    assert hidden.replies
    assert "[hidden mentions] +" in reasons(hidden)
    shown = stranger("Thanks @anna_a @bert_b @carl_c @dora_d @emil_e for the seeds")
    assert "[many mentions] +" in reasons(shown)
    assert "hidden" not in reasons(stranger(**mentions(telegram, "🎉 Anna, welcome", [(3, 4)])))


def test_a_newcomers_link_in_answer_and_their_log_are_not_badged(group, regular, taught, stranger):
    question = group.say(regular, "Does anybody have the manual for this pump?")
    for link in ("https://pumps.example/manuals/p200.pdf", "https://youtu.be/a1B2c3D4e5F"):
        stranger(link, reply_to=question)
    stranger(LOG)
    assert badges(group) == []


def test_a_members_job_advert_is_not_badged_where_there_are_such(bot, group, regular):
    for job in (("driver", "spring", 13), ("grower", "summer", 15), ("packer", "autumn", 12)):
        group.say(regular, JOB.format(*job))
        bot.wait(HOUR)
    assert badges(group) == []


@pytest.mark.parametrize(
    "lead", ["Careful, this is a scam:", "Got this today:", "Осторожно:", "Tämä on huijaus:"]
)
def test_a_warning_that_quotes_a_scam_is_never_removed(group, owner, stranger, lead):
    group.say(owner, "/spam", reply_to=stranger(SCAM))
    remove_when_sure(owner, "delete and ban")
    warning = stranger(f"{lead} {QUOTED}")
    assert not warning.deleted and not group.banned
    assert stranger(f"{lead} {SCAM}").deleted


@pytest.mark.parametrize(
    "form",
    ["@admin scam! {}", "Careful, a scam: {} @xxxxx", "Fraud: {} See https://police.example/a"],
)
def test_a_warning_may_hold_other_addresses_than_the_scams(group, owner, stranger, form):
    group.say(owner, "/spam", reply_to=stranger(SCAM))
    remove_when_sure(owner, "delete")
    assert not stranger(form.format(QUOTED)).deleted
    assert stranger(f"Look: {QUOTED} at helen-profits.com").deleted


def test_a_warning_about_a_scam_that_nobody_labelled_stays_too(group, owner, regular, stranger):
    remove_when_sure(owner, "delete")
    assert not stranger(f"Beware: {QUOTED}").deleted
    assert stranger(QUOTED).deleted


@pytest.mark.parametrize("text", [PITCH, "see my page"])
def test_a_dozen_identical_posts_earn_one_card(bot, group, owner, stranger, text):
    owner.tap(review(owner), "Send me new alerts")
    posts = [stranger(text) for _ in range(11)]
    assert len(owner.inbox) == 1
    posts += [stranger(text) for _ in range(9)]
    _, card = owner.inbox
    assert "a dozen times" in card.text and text in card.text
    assert "Waiting: 1\n" in f"{review(owner).text}\n"
    assert badges(group) == []

    owner.tap(card, "Spam")
    owner.tap(card, "Delete 18 more")  # whoever wrote it first waits in /review
    assert [post.deleted for post in posts] == [False] + [True] * 19


def test_a_floods_card_outlasts_an_edit_and_does_not_return_once_it_is_ham(bot, owner, stranger):
    [stranger("count me in please") for _ in range(12)][-1].edit("never mind")
    owner.tap(review(owner), "Not spam")
    bot.wait(DAY)
    for _ in range(12):
        stranger("count me in please")
        stranger("/price")
    assert "Nothing is waiting" in review(owner).text


def test_greetings_and_slow_repeats_are_no_flood(bot, owner, stranger):
    for _ in range(14):
        stranger("Good morning everyone")
        stranger(TALK[0])
        bot.wait(3 * HOUR + MINUTE)
    assert "Nothing is waiting" in review(owner).text
