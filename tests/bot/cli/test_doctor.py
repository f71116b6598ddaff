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
        monkeypatch.setenv("SPAMBADGE_PICTURES", "off")  # starting the reader takes a second
        telegram.after_action = telegram.updates.queue.clear  # as if the bot had handled them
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


def test_the_bot_needs_no_rights_in_a_teams_chat(shell, telegram, group):
    chat = telegram.group("Admins")
    chat.add_bot(admin=False)
    with Store("spambadge.db") as store, store.transaction():
        store.groups.add(chat.id, chat.title, supergroup=True, language="en")
        store.teams.link(group.id, chat.id)
    assert "a team's chat, where the bot needs no rights" in shell.ok("doctor")
    assert "Admins (a team's chat)" in shell.ok("report")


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


@pytest.mark.parametrize("status", [401, 502])
def test_a_password_in_the_servers_address_is_not_shown(shell, telegram, monkeypatch, status):
    monkeypatch.setattr("bot.transport.api._DOUBT_PAUSE", 0)
    monkeypatch.setenv("TELEGRAM_API_URL", telegram.url.replace("//", "//me:hunter2@"))
    telegram.fail(status=status, times=None)
    output = shell.run("doctor").output
    assert telegram.url in output
    assert "hunter2" not in output


def test_a_secret_in_a_webhooks_address_is_not_shown(problem, telegram):
    telegram.webhook.set({"url": f"{telegram.url}/hunter2?key=hunter2"})
    found = problem()
    assert telegram.url in found
    assert "hunter2" not in found


@pytest.mark.parametrize("command", ["doctor", "run", "export"])
def test_an_old_sqlite_is_not_taken_for_a_broken_database(shell, group, monkeypatch, command):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr("bot.cli.run.configure_logging", lambda _: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    result = shell.run(command)
    assert result.exit_code == 1
    assert "has SQLite 3.36.0, and spambadge needs 3.37 or newer: upgrade" in result.output
    assert "backup" not in result.output


def test_an_old_sqlite_is_found_before_the_first_run(problem, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    assert "needs 3.37" in problem()


def test_it_says_what_can_be_read_in_pictures(shell, group, monkeypatch, tmp_path):
    assert "Pictures are not read" in shell.ok("doctor")
    monkeypatch.delenv("SPAMBADGE_PICTURES")
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    output = shell.ok("doctor")
    assert "but not Cyrillic" in output
    assert "apt install tesseract-ocr-rus" in output
    assert "Bot-to-Bot" in output


def test_it_tries_the_block_list(shell, group, problem, monkeypatch):
    monkeypatch.setenv("SPAMBADGE_BLOCK_LIST", "list.csv")
    assert "No such file" in problem()
    Path("list.csv").write_text("user_id\n5\n6\n")
    assert "Ids in it: 2" in shell.ok("doctor")
