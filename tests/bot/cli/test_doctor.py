from pathlib import Path

import httpx
import pytest

from bot.store import Store
from tests.fake_telegram import FakeTelegram


@pytest.fixture
def telegram(shell, monkeypatch):
    with FakeTelegram() as telegram:
        monkeypatch.setenv("TELEGRAM_API_URL", telegram.url)
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", telegram.token)
        yield telegram


@pytest.fixture
def group(telegram):
    group = telegram.group("Choir")
    group.add_bot()
    with Store("spambadge.db") as store, store.transaction():
        store.groups.add(group.id, group.title, supergroup=True, language="en")
    return group


@pytest.fixture
def problem(shell, telegram):
    """The one problem that the doctor finds, with its fix."""

    def find():
        result = shell.run("doctor")
        assert (result.exit_code, result.stderr) == (1, "Error: Found 1 problem.\n")
        assert telegram.token not in result.output
        return " ".join(result.stdout.partition("PROBLEM")[2].splitlines()[:2])

    return find


def test_a_healthy_bot(shell, telegram, group):
    output = shell.ok("doctor")
    assert f"@{telegram.bot_username}" in output
    assert f"Choir ({group.id}): the bot can read, delete, mute and ban." in output
    assert {call.method for call in telegram.calls} == {"getMe", "getWebhookInfo", "getChatMember"}


def test_a_new_install_is_told_what_comes_next(shell, telegram):
    assert "?startgroup=" in shell.ok("doctor")
    assert list(Path().iterdir()) == []


def test_no_token(problem, monkeypatch):
    monkeypatch.delenv("TELEGRAM_BOT_TOKEN")
    assert "@BotFather" in problem()


def test_a_revoked_token(problem, telegram):
    telegram.revoke_token()
    assert "does not accept the token" in problem()


def test_a_server_that_is_down(problem, telegram):
    telegram.fail("getMe", 502)
    assert "TELEGRAM_API_URL" in problem()


def test_a_webhook_is_in_the_way_unless_it_is_the_bots_own(shell, problem, telegram, monkeypatch):
    url = f"{telegram.url}/{telegram.token}"
    httpx.post(f"{telegram.url}/bot{telegram.token}/setWebhook", data={"url": url}, trust_env=False)
    assert "A webhook sends" in problem()
    monkeypatch.setenv("SPAMBADGE_WEBHOOK_URL", url)
    assert "The webhook is set." in shell.ok("doctor")


@pytest.mark.parametrize(
    ("rights", "privacy", "words"),
    [
        ({"admin": False}, True, "cannot read messages (privacy mode)"),
        ({"admin": False}, False, "not an admin, so it cannot delete"),
        ({"delete": False}, True, '"Delete messages"'),
    ],
)
def test_missing_rights(problem, telegram, group, rights, privacy, words):
    telegram.privacy = privacy
    group.add_bot(**rights)
    assert words in problem()


def test_the_right_to_ban_is_optional(shell, group):
    group.add_bot(restrict=False)
    assert '"Ban users"' in shell.ok("doctor")


def test_a_group_that_removed_the_bot(problem, group):
    group.remove_bot()
    assert f"forget --chat {group.id}" in problem()


def test_a_damaged_database(problem, group):
    with Store("spambadge.db") as store:
        sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'members'"
        page, size = (store.db.execute(q).fetchone()[0] for q in (sql, "PRAGMA page_size"))
    with Path("spambadge.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert "backup" in problem()


def test_a_mistyped_database(problem, monkeypatch):
    monkeypatch.setenv("SPAMBADGE_DB", "typo.db")
    assert "typo.db" in problem()
