import os
import select
import stat
from contextlib import suppress

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import VARIABLES
from tests.fake_telegram.methods import METHODS
from tests.harness import webhook_variables
from tests.samples import SCAM

WRONG_TOKEN = "4242424242:a-token-that-nobody-gave-out"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


class Terminal:
    def __init__(self):
        self.keyboard, self.line = os.openpty()
        self.shown = ""

    def shows(self, text):
        with suppress(OSError):
            while select.select([self.keyboard], [], [], 0)[0]:
                self.shown += os.read(self.keyboard, 4096).decode()
        return text in self.shown

    def type(self, text):
        os.write(self.keyboard, f"{text}\n".encode())


@pytest.fixture
def terminal(telegram, host):
    """The terminal of a first run, once it asks for the token."""
    terminal = Terminal()
    env_file = host.folder / ".env"
    env_file.write_text("# Mine\nTELEGRAM_BOT_TOKEN=\nSPAMBADGE_MAX_GROUPS=7\n")
    env_file.chmod(0o644)
    host.launch(terminal=terminal.line, TELEGRAM_BOT_TOKEN="")
    telegram.wait_for(lambda: terminal.shows("Paste the token"), 60)
    yield terminal
    os.close(terminal.keyboard)
    os.close(terminal.line)


def test_the_first_run_asks_for_the_token_and_the_second_does_not(telegram, host, terminal):
    assert terminal.shows("/newbot to @BotFather")
    terminal.type("my password")
    telegram.wait_for(lambda: terminal.shows("not a token") and terminal.shown.count("Paste") == 2)
    terminal.type(f" {telegram.token} ")
    telegram.wait_for(lambda: terminal.shows("admin=delete_messages+restrict_members"), 60)
    assert not terminal.shows(telegram.token)
    saved = (host.folder / ".env").read_text()
    assert saved == f"# Mine\nTELEGRAM_BOT_TOKEN={telegram.token}\nSPAMBADGE_MAX_GROUPS=7\n"
    for name in (".env", "spambadge.db", "spambadge.db-wal", "spambadge.db-shm"):
        assert mode(host.folder / name) == 0o600
    host.stop()

    host.start(TELEGRAM_BOT_TOKEN="")
    assert f"@{telegram.bot_username} is running" in host.log


def test_a_rejected_token_is_not_saved(telegram, host, terminal):
    terminal.type(WRONG_TOKEN)
    assert host.process.wait(timeout=60) == 1
    assert terminal.shows("rejected the token")
    assert WRONG_TOKEN not in terminal.shown + (host.folder / ".env").read_text()


def test_a_wrong_token_gets_one_line(host):
    host.launch(TELEGRAM_BOT_TOKEN=WRONG_TOKEN)
    assert "@BotFather" in host.last_words()
    assert host.log.count("\n") == 1
    assert WRONG_TOKEN not in host.log


def test_a_server_that_is_not_telegram_gets_one_line(host, monkeypatch):
    monkeypatch.setitem(METHODS, "getme", lambda *_: {"hello": "world"})
    host.launch()
    assert "check TELEGRAM_API_URL" in host.last_words()


@pytest.mark.parametrize(
    ("variable", "value", "advice"),
    [
        ("TELEGRAM_BOT_TOKEN", "", "/newbot to @BotFather"),
        ("TELEGRAM_BOT_TOKEN", "a token", "the token from @BotFather"),
        ("SPAMBADGE_MAX_GROUPS", "many", "a whole number"),
        ("SPAMBADGE_ALLOWED_GROUPS", WRONG_TOKEN, "group ids"),
        ("SPAMBADGE_DB", "nowhere/spambadge.db", "no folder nowhere"),
    ],
)
def test_a_wrong_setting_gets_one_line(telegram, tmp_path, monkeypatch, variable, value, advice):
    monkeypatch.chdir(tmp_path)
    env = dict.fromkeys(VARIABLES) | {"TELEGRAM_API_URL": telegram.url}
    env |= {"TELEGRAM_BOT_TOKEN": telegram.token, variable: value}
    result = CliRunner().invoke(main, ["run"], env=env)
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert variable in line
    assert advice in line
    assert WRONG_TOKEN not in line
    assert telegram.calls == []
    assert list(tmp_path.iterdir()) == []


def test_the_log_of_a_bad_day_holds_no_token_and_no_text(telegram, host, owner, spammer):
    group = telegram.group("Allotments", owner=owner)
    telegram.fail("getMe", 502, detail=f"no answer to /bot{telegram.token}/getMe")
    group.add_bot()
    group.say(spammer, SCAM).delete()
    telegram.push({"message": {"chat": group.raw, "text": SCAM}})
    host.start()
    host.wait_to_log("Skipped update")
    host.wait_to_log("replied not found")
    telegram.revoke_token()
    assert "rejected the token" in host.last_words()
    assert "/bot<token>/getMe" in host.log
    assert "Helen" not in host.log


def test_no_line_shows_a_secret_in_an_address(telegram, host):
    hook = webhook_variables()
    hook["SPAMBADGE_WEBHOOK_URL"] += "/hunter2"
    telegram.fail("getMe", 502)
    telegram.fail("setWebhook", 400, detail=f"bad webhook {hook['SPAMBADGE_WEBHOOK_URL']}")
    host.launch(TELEGRAM_API_URL=telegram.url.replace("//", "//me:hunter2@"), **hook)
    assert "webhook https://127.0.0.1" in host.last_words()
    assert f"Could not reach {telegram.url}" in host.log
    assert "hunter2" not in host.log
