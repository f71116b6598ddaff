"""An update, a call or a chore that goes wrong costs one log line, and the next is served."""

import pytest

from bot.base.clock import DAY, HOUR
from bot.handlers.updates import on_update
from bot.store.report import gather
from tests.samples import OTHER_SCAM, PITCH, SCAM, TALK


def malformed(message):
    return [
        {},
        {"business_message": message},
        {"message": None},
        {"message": SCAM},
        {"message": [message]},
        {"message": {"text": SCAM}},
        {"message": message | {"chat": {"id": "x", "type": "group"}, "from": None}},
        {"message": message | {"chat": {"id": -(2**70), "type": "group"}}},
        {"message": message | {"from": None}},
        {"message": message | {"text": 7}},
        {"callback_query": {"id": "1"}},
        {"my_chat_member": {"chat": message["chat"]}},
    ]


def test_malformed_and_unknown_updates(telegram, bot, group, member, spammer, logged):
    message = group.say(member, TALK[0]).raw | {"text": PITCH}
    for number in range(len(malformed(message))):
        update_id = telegram.push(malformed(message | {"message_id": 1000 + number})[number])
        assert len(logged(f"update {update_id}")) == 1, number
    assert group.say(spammer, SCAM).replies
    assert not logged("llama") + logged("Helen")


def test_half_a_character_stops_nothing(telegram, bot, group, spammer):
    group.say(telegram.user("Half \ud83d"), f"{OTHER_SCAM} \ud83d")
    assert group.say(spammer, SCAM).replies


def raise_quoting(ctx, update):
    raise ValueError(str(update))


def run_wrong_sql(ctx, update):
    ctx.store.db.execute("SELECT * FROM no_such_table")


@pytest.mark.parametrize("go_wrong", [raise_quoting, run_wrong_sql])
def test_a_handler_that_raises_changes_nothing(bot, group, spammer, monkeypatch, logged, go_wrong):
    def handle_then_go_wrong(ctx, update):
        on_update(ctx, update)
        go_wrong(ctx, update)

    with monkeypatch.context() as patch:
        patch.setattr("bot.app.on_update", handle_then_go_wrong)
        skipped = group.say(spammer, SCAM)
    bot.restart()
    assert group.say(spammer, OTHER_SCAM).replies
    assert not skipped.replies
    assert len(logged("Skipped update")) == 1
    assert not logged("Helen")
    with bot.store() as store:
        assert gather(store, group.id, 0).total.checked == 1


def test_a_chart_that_cannot_be_drawn(bot, group, owner, spammer, monkeypatch, logged):
    monkeypatch.setattr("bot.views.chart.draw", lambda **_: 1 / 0)
    bot.restart()
    group.say(spammer, OTHER_SCAM)
    group.say(owner, "/report")
    assert group.say(spammer, SCAM).replies
    assert len(logged("Skipped sendPhoto")) == 1


def test_a_message_that_cannot_be_learned_from(bot, group, member, spammer, monkeypatch, logged):
    monkeypatch.setattr("bot.moderation.talk._add_to_record", lambda *_: 1 / 0)
    group.say(member, TALK[0])
    bot.wait(HOUR)
    bot.wait(HOUR)
    assert group.say(spammer, SCAM).replies
    assert len(logged("Skipped learning")) == 1


def test_an_update_that_comes_twice_counts_once(telegram, bot, group, owner, member):
    for text in TALK[:2]:
        group.say(owner, "/ham", reply_to=group.say(member, text))
    undo = group.say(owner, "/undo")
    bot.restart()
    telegram.push({"update_id": telegram.last_update_id, "message": undo.raw})
    with bot.store() as store:
        assert store.filter.tally(group.id).ham == 1


def test_ids_that_start_again_after_an_idle_week(telegram, bot, group, spammer):
    bot.wait(7 * DAY)
    bot.stop()
    telegram.updates.last_id = 0
    scam = group.say(spammer, SCAM)
    bot.start()
    assert scam.replies
