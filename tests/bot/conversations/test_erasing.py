from bot.clock import DAY, HOUR
from bot.store.figures import Counts
from tests.bot.conversations.helpers import figures, labels, last, on_disk, review, settings
from tests.samples import PITCH, SCAM, TALK


def test_only_the_owner_forgets_and_only_after_confirming(bot, group, owner, admin, taught):
    group.say(admin, "/forget")
    assert "Only this group's owner" in last(group).text

    group.say(group.anonymous, "/forget")
    question = last(group)
    assert "Only this group's owner" in admin.tap(question, "Yes").answer
    owner.tap(question, "Cancel")
    assert question.deleted
    assert labels(bot, group) == [(PITCH, True)]


def test_forget_leaves_nothing_of_this_group_and_all_of_another(
    telegram, bot, group, owner, taught, regular, spammer, stranger
):
    other = telegram.group("Choir")
    other.add_bot()
    other.say(other.owner, "/ham", reply_to=other.say(spammer, TALK[9]))
    group.say(owner, "/trust", reply_to=group.say(regular, TALK[7]))
    settings(owner, "Send me new cards")
    scam = stranger(SCAM)

    group.say(owner, "/forget")
    owner.tap(last(group), "Yes")
    assert not scam.replies
    assert owner.inbox == []
    assert figures(bot, group) == Counts()
    bot.wait(5)
    words = ("Zorbek", "Helen", "eggshells", "tomatoes", "Allotments", "Rita", "Olga")
    assert [word for word in words if on_disk(bot, word)] == []
    assert labels(bot, other) == [(TALK[9], False)]
    assert not stranger(PITCH).replies


def test_unlabelled_text_is_erased_after_three_days(bot, group, owner, taught, regular, stranger):
    group.say(regular, TALK[7])
    stranger(SCAM).edit(TALK[8])
    group.say(owner, "/ham", reply_to=stranger(TALK[9]))
    group.say(owner, "/undo")
    for _ in range(2):
        bot.wait(DAY)
    assert on_disk(bot, "Helen")

    bot.wait(DAY + HOUR)
    words = ("eggshells", "Helen", "grandmother", "wheelbarrow", "Newcomer2", "Zorbek")
    assert [word for word in words if on_disk(bot, word)] == ["Zorbek"]
    assert "Nothing is waiting" in review(owner).text
