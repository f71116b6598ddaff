"""The operator's settings, from the environment or from `.env` in the working folder."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv import dotenv_values, set_key

from bot.base.errors import UserError
from bot.base.logs import redact

ENV_FILE = Path(".env")
TOKEN_VARIABLE = "TELEGRAM_BOT_TOKEN"


def parse_token(value: str) -> str:
    if not re.fullmatch(r"\d+:[\w-]+", value, re.ASCII):
        raise ValueError
    return value


def _url(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError
    if not value.isprintable() or " " in value:
        raise ValueError
    return value


def _server_root(value: str) -> str:
    if re.search(r"[?#]|[^/]/bot(\d+:.*|/)?$", value):
        raise ValueError
    return _url(value).rstrip("/")


def _address(value: str) -> tuple[str, int]:
    parts = urlsplit(f"//{value}")
    if not parts.hostname or not parts.port:
        raise ValueError
    return parts.hostname, parts.port


def _path(value: str) -> Path:
    if "://" in value:  # a database server's address, whose password would show in each error
        raise ValueError
    return Path(value).expanduser()


def _count(value: str) -> int:
    if int(value) < 1:
        raise ValueError
    return int(value)


def _group_ids(value: str) -> frozenset[int]:
    ids = frozenset(map(int, value.replace(",", " ").split()))
    if max(ids) >= 0:
        raise ValueError
    return ids


def _setting(variable: str, parse: Callable[[str], object], expected: str) -> dict[str, Any]:
    return {"variable": variable, "parse": parse, "expected": expected}


@dataclass(frozen=True)
class Settings:
    token: str = field(
        default="",
        repr=False,
        metadata=_setting(
            TOKEN_VARIABLE, parse_token, "the token from @BotFather, such as 123456:ABC-def"
        ),
    )
    api_url: str = field(
        default="https://api.telegram.org",
        repr=False,
        metadata=_setting(
            "TELEGRAM_API_URL",
            _server_root,
            "a server's root without /bot, such as http://localhost:8081",
        ),
    )
    db: Path = field(
        default=Path("spambadge.db"),
        metadata=_setting("SPAMBADGE_DB", _path, "a file's path"),
    )
    max_groups: int = field(
        default=100, metadata=_setting("SPAMBADGE_MAX_GROUPS", _count, "a whole number from 1")
    )
    max_groups_each: int | None = field(
        default=None,
        metadata=_setting("SPAMBADGE_MAX_GROUPS_EACH", _count, "a whole number from 1"),
    )
    allowed_groups: frozenset[int] = field(
        default=frozenset(),
        metadata=_setting(
            "SPAMBADGE_ALLOWED_GROUPS", _group_ids, "group ids, such as -1001234,-1005678"
        ),
    )
    webhook_url: str = field(
        default="",
        repr=False,
        metadata=_setting(
            "SPAMBADGE_WEBHOOK_URL", _url, "a public address, such as https://bot.example.org/hook"
        ),
    )
    webhook_listen: tuple[str, int] = field(
        default=("127.0.0.1", 8080),
        metadata=_setting(
            "SPAMBADGE_WEBHOOK_LISTEN", _address, "a host and a port, such as 127.0.0.1:8080"
        ),
    )
    # Only the commands that call Telegram fill this in, so that a bad proxy stops no other.
    proxy: str = field(default="", repr=False)

    @property
    def groups_for_one_account(self) -> int:
        return self.max_groups_each or max(3, self.max_groups // 10)

    @property
    def server(self) -> str:
        """The way to the Bot API server as it may be shown: without any secret in it."""
        return redact(self.api_url + (f" through the proxy {self.proxy}" if self.proxy else ""))


_DECLARED = [setting for setting in fields(Settings) if setting.metadata]
VARIABLES: tuple[str, ...] = tuple(setting.metadata["variable"] for setting in _DECLARED)


def load_settings() -> Settings:
    """Read every setting. The environment wins over `.env`, and an empty value is no value."""
    saved = read_env_file()
    values = {}
    for setting in _DECLARED:
        variable = setting.metadata["variable"]
        if text := (os.environ.get(variable) or saved.get(variable) or "").strip():
            try:
                values[setting.name] = setting.metadata["parse"](text)
            except (ValueError, RuntimeError):  # the latter from the ~ of an unknown user
                # The value is left out: it may be a token, pasted into the wrong place.
                expected = setting.metadata["expected"]
                raise UserError(f"{variable} is not valid: set it to {expected}.") from None
    return Settings(**values)


def read_env_file() -> dict[str, str | None]:
    try:
        saved = dotenv_values(ENV_FILE, encoding="utf-8-sig")
    except UnicodeError:
        raise UserError(f"{ENV_FILE} is not UTF-8 text: save it in that encoding.") from None
    for name in saved:
        if re.fullmatch("SPAMBADGE_[A-Z_]+", name) and name not in VARIABLES:
            raise UserError(f"{name} in {ENV_FILE} is not a setting: use {', '.join(VARIABLES)}.")
    return saved


def save_token(token: str) -> None:
    """Write the token to `.env`, which only its owner can then read."""
    ENV_FILE.touch(mode=0o600)
    ENV_FILE.chmod(0o600)
    set_key(ENV_FILE, TOKEN_VARIABLE, token, quote_mode="never")
