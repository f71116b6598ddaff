import re
import stat
from pathlib import Path

import pytest

from bot.base.errors import UserError
from bot.settings import ENV_FILE, VARIABLES, Settings, load_settings, save_token

ROOT = Path(__file__).parents[2]
TOKEN = "123456:ABC-def_ghi"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in VARIABLES:
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        (f'export TELEGRAM_BOT_TOKEN=" {TOKEN} "', "token", TOKEN),
        (f"\ufeffTELEGRAM_BOT_TOKEN={TOKEN}\r\n", "token", TOKEN),
        ("TELEGRAM_API_URL=http://localhost:8081/", "api_url", "http://localhost:8081"),
        ("TELEGRAM_API_URL=http://bot", "api_url", "http://bot"),
        ("TELEGRAM_API_URL=http://me:secret@localhost/api", "server", "http://localhost/..."),
        ("SPAMBADGE_DB=~/spam.db", "db", Path.home() / "spam.db"),
        ("SPAMBADGE_MAX_GROUPS=", "max_groups", 100),
        ("SPAMBADGE_ALLOWED_GROUPS=-1, -2 -3,", "allowed_groups", {-1, -2, -3}),
        ("SPAMBADGE_WEBHOOK_LISTEN=[::1]:80", "webhook_listen", ("::1", 80)),
    ],
)
def test_good_values(line, name, value):
    ENV_FILE.write_text(line, encoding="utf-8")
    assert getattr(load_settings(), name) == value


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", f"bot{TOKEN}"),
        ("TELEGRAM_API_URL", "localhost:8081"),
        ("TELEGRAM_API_URL", "http://localhost:99999"),
        ("TELEGRAM_API_URL", "http://local host"),
        ("TELEGRAM_API_URL", "http://localhost/bot"),
        ("TELEGRAM_API_URL", f"http://localhost/bot{TOKEN}/"),
        ("SPAMBADGE_DB", "~nobody-by-this-name/spam.db"),
        ("SPAMBADGE_DB", f"postgres://me:{TOKEN}@localhost/spam"),
        ("SPAMBADGE_MAX_GROUPS", "0"),
        ("SPAMBADGE_ALLOWED_GROUPS", "1001234"),
        ("SPAMBADGE_ALLOWED_GROUPS", "@mygroup"),
        ("SPAMBADGE_ALLOWED_GROUPS", ","),
        ("SPAMBADGE_WEBHOOK_URL", "example.org/hook"),
        ("SPAMBADGE_WEBHOOK_LISTEN", "8080"),
        ("SPAMBADGE_ALLOWED_GROUP", "-1"),
    ],
)
def test_wrong_values_are_named_and_not_shown(variable, value):
    ENV_FILE.write_text(f"{variable}={value}")
    with pytest.raises(UserError, match=f"^{variable} ") as caught:
        load_settings()
    assert TOKEN not in str(caught.value)


@pytest.mark.parametrize("variable", VARIABLES)
def test_every_setting_says_what_it_expects(monkeypatch, variable):
    monkeypatch.setenv(variable, "://hunter2")
    with pytest.raises(UserError, match=f"^{variable} is not valid: set it to .+[.]$") as caught:
        load_settings()
    assert "hunter2" not in str(caught.value)


def test_a_file_in_another_encoding():
    ENV_FILE.write_text(f"TELEGRAM_BOT_TOKEN={TOKEN}", encoding="utf-16")
    with pytest.raises(UserError, match="UTF-8"):
        load_settings()


def test_the_environment_wins(monkeypatch):
    ENV_FILE.write_text("SPAMBADGE_MAX_GROUPS=5")
    monkeypatch.setenv("SPAMBADGE_MAX_GROUPS", "6")
    assert load_settings().max_groups == 6


def test_a_saved_token_is_private():
    save_token(TOKEN)
    assert stat.S_IMODE(ENV_FILE.stat().st_mode) == 0o600
    assert load_settings().token == TOKEN
    assert TOKEN not in repr(load_settings())


def test_the_example_lists_every_setting_with_its_default():
    lines = re.findall(r"^#?(([A-Z_]+)=.*)", (ROOT / ".env.example").read_text(), re.MULTILINE)
    ENV_FILE.write_text("\n".join(line for line, _ in lines))
    assert tuple(variable for _, variable in lines) == (*VARIABLES, "ALL_PROXY")
    assert load_settings() == Settings()


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert tuple(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == VARIABLES
