from bot.base.clock import DAY, HOUR
from bot.store.stats import Stats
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
    settings(owner, "Send me new alerts")
    scam = stranger(SCAM)

    group.say(owner, "/forget")
    owner.tap(last(group), "Yes")
    assert not scam.replies
    assert owner.inbox == []
    assert figures(bot, group) == Stats()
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


def test_a_label_keeps_no_edit_that_it_was_not_about(bot, group, owner, stranger):
    scam = stranger(SCAM)
    scam.edit(TALK[8])
    group.say(owner, "/spam", reply_to=scam)
    bot.wait(HOUR)
    bot.wait(3 * DAY)
    assert not on_disk(bot, "grandmother")


def test_after_forget_the_bot_speaks_the_owners_language(telegram, bot, member, spammer):
    owner = telegram.user("Olga", "ru")
    group = telegram.group("Allotments", owner=owner)
    group.add_bot()
    group.say(owner, "/forget")
    owner.tap(last(group), "Да")
    bot.restart()
    assert [word for word in ("Allotments", "Olga") if on_disk(bot, word)] == []
    group.say(owner, TALK[0])
    assert figures(bot, group) == Stats()  # it knows again who is an admin
    assert group.say(spammer, SCAM).replies[0].buttons == ["Спам", "Не спам", "Спам и бан"]


def test_forget_does_not_turn_out_a_group_listed_under_its_old_id(telegram, bot, owner, spammer):
    listed = telegram.group("Listed", kind="group", owner=owner)
    bot.restart(allowed_groups=frozenset({listed.id}))
    listed.add_bot()
    group = listed.upgrade()
    group.say(owner, "/forget")
    owner.tap(last(group), "Yes")
    assert group.say(spammer, SCAM).replies
