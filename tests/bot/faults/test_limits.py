"""Anyone can add the bot to a group, so everything that a group can take is bounded."""

import re
import subprocess

from bot.clock import DAY, HOUR, MINUTE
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


def test_a_label_past_the_limit_is_refused(bot, group, owner, member, monkeypatch):
    monkeypatch.setattr("bot.moderation.teaching.MAX_LABELS", 2)
    for text in TALK[:3]:
        group.say(owner, "/ham", reply_to=group.say(member, text))
    assert "limit of 2 labels" in group.bot_messages[-1].text
    with bot.store() as store:
        assert [label.text for label in store.filter.labels(group.id)] == TALK[:2]


def test_a_flood_is_trimmed_but_for_its_labels(telegram, bot, group, owner, monkeypatch):
    monkeypatch.setattr("bot.janitor.MAX_RECENT", 4)
    monkeypatch.setattr("bot.janitor.MAX_MEMBERS", 3)
    said = [group.say(telegram.user("Someone"), text) for text in TALK]
    group.say(owner, "/ham", reply_to=said[0])
    bot.wait(11 * MINUTE)
    with bot.store() as store:
        assert [row["text"] for row in store.db["items"].rows] == [TALK[0], *TALK[-4:]]
        assert store.db["members"].count == 3
        assert store.figures.total(group.id).checked == len(TALK)


def test_unlabelled_text_leaves_the_file_after_72_hours(telegram, bot, group, owner, regular):
    owner.say("/review")
    owner.tap(owner.inbox[-1], "Send me new cards")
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
        assert store.db["items"].count == 1
    kept = {"groups", "admins", "days", "items", "rulings", "model_labels", "model_counts"}
    assert used - {"model_recipe", "sqlite_sequence", "_sqlite_migrations"} == kept
