"""Something answers in Telegram's place, once."""

import pytest

from tests.harness import free_port
from tests.samples import SCAM

PAGE = "<html><h1>Try again later</h1></html>"
ODD = [
    (200, '{"ok": true}'),
    (200, '{"ok": true, "result": null}'),
    (200, '{"ok": true, "result": "yes"}'),
    (200, '{"ok": false, "description": "No"}'),
    (200, "[]"),
    (200, PAGE),
    (400, PAGE),
    (403, PAGE),
    (409, PAGE),
    (404, PAGE),
    (404, '{"ok": false, "description": "Not Found"}'),
    (401, '{"ok": false, "description": "Unauthorized"}'),
    (429, '{"ok": false, "description": "Wait", "parameters": {"retry_after": "soon"}}'),
    (500, "null"),
]
AT_THE_START = ["getMe", "deleteWebhook", "getUpdates", "setMyCommands"]
LATER = ["getChatAdministrators", "sendMessage", "deleteMessages", "answerCallbackQuery"]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("bot.transport.api._DOUBT_PAUSE", 0)
    monkeypatch.setattr("bot.transport.api._LONGEST_PAUSE", 0)


def is_served(telegram, bot, group, owner, spammer):
    bot.restart()
    scam = group.say(spammer, SCAM)
    (badge,) = scam.replies
    tap = owner.tap(badge, "Spam")
    return scam.deleted and "Learned" in badge.text and tap.answer is not None


@pytest.mark.parametrize(("status", "body"), ODD)
def test_to_every_call(telegram, bot, group, owner, spammer, status, body):
    for method in AT_THE_START + LATER:
        telegram.garble(method, body, status)
    assert is_served(telegram, bot, group, owner, spammer)
    garbled = [call.method for call in telegram.calls if call.description == body]
    assert sorted(garbled) == sorted(AT_THE_START + LATER)


@pytest.mark.parametrize(
    ("method", "status", "body"),
    [
        ("getMe", 200, '{"ok": true, "result": {}}'),
        ("getUpdates", 200, '{"ok": true, "result": true}'),
        ("getUpdates", 400, '{"ok": false, "description": "Bad Request"}'),
        ("sendMessage", 200, '{"ok": true, "result": true}'),
        ("sendMessage", 200, '{"ok": true, "result": {"message_id": "7"}}'),
        ("sendMessage", 409, '{"ok": false, "description": "Conflict"}'),
        ("deleteMessages", 200, '{"ok": true, "result": []}'),
    ],
)
def test_one_that_would_fit_another_call(
    telegram, bot, group, owner, spammer, method, status, body
):
    telegram.garble(method, body, status)
    assert is_served(telegram, bot, group, owner, spammer)


def test_to_a_webhooks_calls(telegram, bot, group, spammer, until):
    for status, body in ODD:
        telegram.garble("setWebhook", body, status)
        telegram.garble("getWebhookInfo", body, status)
    port = free_port()
    bot.restart(webhook_url=f"https://127.0.0.1:{port}/hook", webhook_listen=("127.0.0.1", port))
    until(lambda: len(telegram.calls_to("getWebhookInfo")) > len(ODD), step=5)
    assert group.say(spammer, SCAM).replies
