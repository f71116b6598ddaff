import socket

import httpx
import pytest
from telegram.error import Conflict

from bot.base.errors import UserError
from bot.transport.api import FATAL
from tests.harness import free_port, webhook_variables
from tests.samples import SCAM


@pytest.fixture
def address(bot):
    """Where the bot listens, once it has changed over to a webhook."""
    port = free_port()
    bot.restart(webhook_url=f"https://127.0.0.1:{port}/hook", webhook_listen=("127.0.0.1", port))
    return f"http://127.0.0.1:{port}/hook"


def post(address, body, secret=None):
    headers = {} if secret is None else {"X-Telegram-Bot-Api-Secret-Token": secret}
    return httpx.post(address, content=body, headers=headers, trust_env=False).status_code


def secret_of(telegram):
    return telegram.calls_to("setWebhook")[-1].params["secret_token"]


def test_changing_modes_loses_no_update(telegram, bot, address, group, owner, spammer):
    scam = group.say(spammer, SCAM)
    assert scam.replies
    bot.stop()
    owner.tap(scam.replies[0], "Spam")
    bot.start(webhook_url="")
    assert scam.deleted


def test_only_the_secret_is_let_in(telegram, bot, address):
    body = '{"update_id": 900}'
    assert len(secret_of(telegram)) >= 32
    assert telegram.token not in secret_of(telegram)
    assert [post(address, body, secret) for secret in (None, "", "guess", b"\xe9")] == [403] * 4
    with bot.store() as store:
        assert store.db["seen_updates"].count == 0
    assert post(address, body, secret_of(telegram)) == 200


def test_a_call_that_holds_no_update(telegram, bot, address, group, spammer):
    ids = ("null", '"7"', "1.5", "9" * 30)
    bodies = ["", "[]", "{}", b"\xff", "[" * 100_000, *(f'{{"update_id": {n}}}' for n in ids)]
    assert {post(address, body, secret_of(telegram)) for body in bodies} == {400}
    assert group.say(spammer, SCAM).replies


def test_a_revoked_token_is_noticed(telegram, bot, address):
    telegram.revoke_token()
    telegram.advance(31)
    assert isinstance(bot.failure(), FATAL)


def test_a_webhook_that_was_taken_away_is_noticed(telegram, bot, address):
    telegram.webhook.set({})
    telegram.advance(31)
    assert isinstance(bot.failure(), Conflict)


def test_a_quiet_webhook_keeps_running(telegram, bot, address, group, spammer, until):
    until(lambda: len(telegram.calls_to("getWebhookInfo")) > 12, step=30)
    assert group.say(spammer, SCAM).replies


def test_a_webhook_that_telegram_cannot_reach_does_not_look_alive(telegram, bot, member, until):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"https://127.0.0.1:{deaf.getsockname()[1]}/hook"
        bot.restart(webhook_url=url, webhook_listen=("127.0.0.1", free_port()))
        with bot.unattended():
            member.say("/start")
        until(lambda: bot.has_ended, step=30)
    error = bot.failure()
    assert isinstance(error, UserError)
    assert "Connection refused" in str(error)
    assert len(telegram.unconfirmed) == 1


def test_an_address_that_telegram_refuses_gets_one_line(telegram, host):
    telegram.fail("setWebhook", 400, detail="bad webhook: An HTTPS URL must be provided")
    host.launch(**webhook_variables())
    assert "refused SPAMBADGE_WEBHOOK_URL" in host.last_words()
    assert host.log.count("\n") == 1


def test_a_port_in_use_gets_one_line(telegram, host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        listen = {"SPAMBADGE_WEBHOOK_LISTEN": f"127.0.0.1:{taken.getsockname()[1]}"}
        host.launch(**webhook_variables() | listen)
        assert "change SPAMBADGE_WEBHOOK_LISTEN" in host.last_words()
    assert host.log.count("\n") == 1
    assert not telegram.calls_to("setWebhook")
