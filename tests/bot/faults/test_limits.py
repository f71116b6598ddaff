"""Anyone can add the bot to a group, so everything that a group can take is bounded."""

import re
import subprocess

import pytest
from click.testing import CliRunner

from bot.base.clock import DAY, HOUR, MINUTE
from bot.cli import main
from bot.store.report import gather
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


def joined(telegram, **options):
    group = telegram.group("Strangers", **options)
    group.add_bot()
    return group


def known(bot):
    with bot.store() as store:
        return {group.id for group in store.groups.all()}


def on_disk(bot):
    """Read by another process: closing the file here would drop the bot's locks on it."""
    return subprocess.check_output(["cat", bot.settings.db, f"{bot.settings.db}-wal"])


def test_one_group_too_many_is_left_politely_until_there_is_room(telegram, bot, group, spammer):
    bot.restart(max_groups=1)
    extra = joined(telegram)
    (goodbye,) = extra.bot_messages
    assert str(extra.id) in goodbye.text
    assert not extra.has_bot
    assert known(bot) == {group.id}

    group.remove_bot()
    extra.add_bot()
    assert extra.say(spammer, SCAM).replies


def test_a_lower_limit_turns_out_no_group(telegram, bot, group, spammer):
    other = joined(telegram)
    bot.restart(max_groups=1)
    assert group.say(spammer, SCAM).replies
    assert other.say(spammer, SCAM).replies


def test_a_group_that_forbids_the_goodbye_is_left_all_the_same(telegram, bot, group):
    bot.restart(max_groups=1)
    telegram.fail("sendMessage", 400, detail="not enough rights to send text messages to the chat")
    assert not joined(telegram).has_bot


def test_the_list_names_the_only_groups(telegram, bot, group, spammer):
    listed = telegram.group("Listed", kind="group")
    bot.restart(allowed_groups=frozenset({listed.id}))
    listed.add_bot()
    assert not joined(telegram).has_bot
    assert not group.say(spammer, SCAM).replies
    assert not group.has_bot
    assert listed.upgrade().say(spammer, SCAM).replies


def test_a_crowd_of_strange_groups_gets_few_goodbyes(telegram, bot, group):
    bot.restart(max_groups=1)
    with bot.unattended():
        crowd = [joined(telegram) for _ in range(50)]
    bot.settle()
    assert not any(each.has_bot for each in crowd)
    assert sum(len(each.bot_messages) for each in crowd) == 30


def test_adding_and_removing_the_bot_piles_up_no_groups(telegram, bot, member):
    bot.restart(max_groups=2)
    groups = []
    for _ in range(5):
        groups.append(joined(telegram))
        groups[-1].say(member, TALK[0])
        groups[-1].remove_bot()
    bot.wait(11 * MINUTE)
    assert known(bot) == {group.id for group in groups[-2:]}
    bot.wait(3 * DAY)
    assert known(bot) == set()


def test_former_groups_with_labels_take_up_room(telegram, bot, member):
    bot.restart(max_groups=1)
    for _ in range(2):
        group = joined(telegram)
        group.say(group.owner, "/spam", reply_to=group.say(member, PITCH))
        group.remove_bot()
    assert not joined(telegram).has_bot
    group.add_bot()
    assert group.has_bot


def test_one_account_cannot_take_every_place(telegram, bot, owner, spammer):
    theirs = [joined(telegram, owner=spammer) for _ in range(12)]
    assert [group.has_bot for group in theirs] == [True] * 10 + [False] * 2
    assert joined(telegram, owner=owner).has_bot

    bot.restart(max_groups_each=11)
    theirs[-1].add_bot()
    assert theirs[-1].has_bot


def test_nor_can_it_by_leaving_labels_behind_or_staying_anonymous(telegram, bot, member, spammer):
    bot.restart(max_groups_each=1)
    first = joined(telegram, owner=spammer)
    first.say(spammer, "/spam", reply_to=first.say(member, PITCH))
    first.remove_bot()
    anonymous = telegram.user("Group", id=1087968824, is_bot=True)
    second = telegram.group("Strangers", owner=spammer)
    second.add_bot(by=anonymous)
    first.add_bot()
    assert (first.has_bot, second.has_bot) == (True, False)


@pytest.mark.parametrize(
    ("admin", "talked", "days", "gives_way"),
    [
        (False, False, 0, True),
        (True, False, 0.5, False),
        (True, False, 2, True),
        (True, True, 29, False),
        (True, True, 31, True),
    ],
)
def test_an_unused_group_gives_way(telegram, bot, member, admin, talked, days, gives_way):
    bot.restart(max_groups=1)
    old = telegram.group("Strangers")
    old.add_bot(admin=admin)
    if talked:
        old.say(old.owner, "/ham", reply_to=old.say(member, TALK[0]))
    bot.wait(days * DAY)
    new = joined(telegram)
    assert (old.has_bot, new.has_bot) == (not gives_way, gives_way)
    assert ("seem to be unused" in old.bot_messages[-1].text) == gives_way
    with bot.store() as store:
        assert store.filter.tally(old.id).ham == talked


def test_a_group_that_teaches_the_bot_keeps_its_place_without_making_it_an_admin(
    telegram, bot, member
):
    bot.restart(max_groups=1)
    old = telegram.group("Choir")
    old.add_bot(admin=False)
    old.say(old.owner, "/spam", reply_to=old.say(member, PITCH))
    assert not joined(telegram).has_bot


def test_coming_back_to_label_gets_round_no_limit(telegram, bot, member, spammer):
    bot.restart(max_groups_each=1)
    groups = []
    for _ in range(2):
        groups.append(joined(telegram, owner=spammer))
        groups[-1].remove_bot()
    first, second = groups
    first.add_bot()
    first.say(spammer, "/spam", reply_to=first.say(member, PITCH))
    first.remove_bot()
    second.add_bot()
    assert not second.has_bot


def test_no_group_gives_way_without_need(telegram, bot, owner, member):
    bot.restart(max_groups=3)
    basic = joined(telegram, owner=owner, kind="group")
    first, second = telegram.group("First"), telegram.group("Second")
    for unused in (first, second):
        unused.add_bot(admin=False)
    basic.upgrade(join_first=True)
    assert first.has_bot
    bot.stop()
    joined(telegram)
    first.say(member, f"/help@{telegram.bot_username}")
    bot.start()
    assert (basic.has_bot, first.has_bot, second.has_bot) == (True, False, True)


def test_a_channel_that_posts_keeps_its_groups_place(telegram, bot, group):
    bot.restart(max_groups=1)
    group.say(group.channel_feed, TALK[0])
    bot.wait(7 * DAY)
    assert not joined(telegram).has_bot


def test_forget_in_the_group_keeps_its_place(telegram, bot, group, owner, spammer):
    joined(telegram, owner=owner)
    bot.restart(max_groups=1, max_groups_each=1)
    group.say(owner, "/forget")
    owner.tap(group.bot_messages[-1], "Yes")
    assert group.say(spammer, SCAM).replies


@pytest.mark.parametrize("options", [[], ["--stay"]])
def test_the_operators_forget_makes_the_bot_leave(bot, group, spammer, options):
    (badge,) = group.say(spammer, SCAM).replies
    runner = CliRunner(env={"SPAMBADGE_DB": str(bot.settings.db)})
    assert not runner.invoke(main, ["forget", "--chat", str(group.id), "-y", *options]).exit_code
    bot.wait(10)
    assert (badge.deleted, group.has_bot, known(bot)) == (True, bool(options), set())


def test_at_the_limit_of_labels_spam_is_still_deleted_and_ham_cleared(
    telegram, bot, group, owner, member, spammer, monkeypatch
):
    monkeypatch.setattr("bot.moderation.labelling.MAX_LABELS", 0)
    scam, honest = group.say(spammer, SCAM), group.say(member, OTHER_SCAM)
    group.say(owner, "/spam", reply_to=scam)
    owner.tap(honest.replies[0], "Not spam")
    assert (scam.deleted, scam.replies, honest.deleted) == (True, [], False)
    assert ["did not learn" in reply.text for reply in honest.replies] == [True]


def test_a_label_past_the_limit_is_refused(bot, group, owner, member, monkeypatch):
    monkeypatch.setattr("bot.moderation.labelling.MAX_LABELS", 2)
    for text in TALK[:3]:
        group.say(owner, "/ham", reply_to=group.say(member, text))
    assert "limit of 2 labels" in group.bot_messages[-1].text
    with bot.store() as store:
        assert [label.text for label in store.filter.labels(group.id)] == TALK[:2]


def test_a_flood_is_trimmed_but_for_its_labels(telegram, bot, group, owner, monkeypatch):
    monkeypatch.setattr("bot.maintenance.MAX_RECENT", 4)
    monkeypatch.setattr("bot.maintenance.MAX_MEMBERS", 3)
    said = [group.say(telegram.user("Someone"), text) for text in TALK]
    group.say(owner, "/ham", reply_to=said[0])
    bot.wait(11 * MINUTE)
    with bot.store() as store:
        assert [row["text"] for row in store.db["messages"].rows] == [TALK[0], *TALK[-4:]]
        assert store.db["members"].count == 3
        assert gather(store, group.id, 0).total.checked == len(TALK)


def test_unlabelled_text_leaves_the_file_after_72_hours(telegram, bot, group, owner, regular):
    owner.say("/review")
    owner.tap(owner.inbox[-1], "Send me new alerts")
    group.say(regular, "The greengages by the north wall are nearly ripe now")
    group.say(telegram.user("Samwise"), SCAM)
    group.say(telegram.user("Otto"), OTHER_SCAM).edit("Marigolds everywhere")
    group.say(owner, "/spam", reply_to=group.say(telegram.user("Quin"), PITCH))
    regular.say("A whispered question")
    passing = re.compile(rb"greengages|Samwise|helen_fx|Marigolds|AIRDROP|whispered", re.IGNORECASE)

    bot.wait(71 * HOUR)
    assert len({word.lower() for word in passing.findall(on_disk(bot))}) == 5
    bot.wait(HOUR + MINUTE)
    assert passing.findall(on_disk(bot)) == []
    assert PITCH.encode() in on_disk(bot)


def test_in_time_only_labels_and_figures_are_left(bot, group, owner, regular, spammer):
    group.say(spammer, SCAM)
    group.say(owner, "/ham", reply_to=group.say(regular, TALK[9]))
    for days in (2, 2, 31, 181):
        bot.wait(days * DAY)
    with bot.store() as store:
        used = {table.name for table in store.db.tables if table.count}
        assert store.db["messages"].count == 1
    kept = {
        "sender_tallies",
        "groups",
        "admins",
        "daily_stats",
        "messages",
        "label_records",
        "model_labels",
        "model_counts",
    }
    assert used - {"model_upgrade", "sqlite_sequence", "_sqlite_migrations"} == kept
