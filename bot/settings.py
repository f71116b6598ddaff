"""The operator's settings, from the environment or from `.env` in the working folder."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from dotenv import dotenv_values, set_key

from bot.base.errors import UserError
from bot.base.logs import redact

ENV_FILE = Path(".env")
TOKEN_VARIABLE = "TELEGRAM_BOT_TOKEN"


def parse_token(value: str) -> str:
    if not re.fullmatch(r"\d+:[\w-]+", value, re.ASCII):
        raise ValueError
    return value


def parse_url(value: str, schemes: tuple[str, ...] = ("http", "https")) -> str:
    parts = urlsplit(value)
    has_blanks = " " in value or not value.isprintable()
    if has_blanks or parts.scheme not in schemes or not parts.hostname or parts.port == 0:
        raise ValueError
    return value


def _server_root(value: str) -> str:
    if re.search(r"[?#]|[^/]/bot(\d+:.*|/)?$", value):  # The bot itself adds /bot and the token.
        raise ValueError
    return parse_url(value).rstrip("/")


def _address(value: str) -> tuple[str, int]:
    parts = urlsplit(f"//{value}")
    if not parts.hostname or not parts.port:
        raise ValueError
    return parts.hostname, parts.port


def _port_or_address(value: str) -> tuple[str, int]:
    port = value.removeprefix(":")
    return _address(f"127.0.0.1:{port}" if port.isdecimal() else value)


def _path(value: str) -> Path:
    if "://" in value:  # Errors show the path, so a database URL's password would leak.
        raise ValueError
    return Path(value).expanduser()


def _group_ids(value: str) -> frozenset[int]:
    ids = frozenset(map(int, value.replace(",", " ").split()))
    if max(ids) >= 0:  # Every group's id is negative.
        raise ValueError
    return ids


def _path_or_url(value: str) -> Path | str:
    return parse_url(value) if "://" in value else _path(value)


_COUNT = click.IntRange(min=1)
# What each parser accepts, in the words of the error that follows when it refuses a value.
_EXPECTED: dict[Callable[[str], object], str] = {
    parse_token: "the token from @BotFather, such as 123456:ABC-def",
    parse_url: "a public address, such as https://bot.example.org/hook",
    _server_root: "a server's root without /bot, such as http://localhost:8081",
    _address: "a host and a port, such as 127.0.0.1:8080",
    _port_or_address: "a port, such as 9464, or a host and a port",
    _path: "a file's path",
    _group_ids: "group ids, such as -1001234,-1005678",
    _COUNT: "a whole number from 1",
    _path_or_url: "a file's path, or an address that starts with https://",
    click.BOOL: "on or off",
}


def _setting(variable: str, parse: Callable[[str], object], default: object) -> Any:
    return field(default=default, metadata={"variable": variable, "parse": parse})


@dataclass(frozen=True, repr=False)  # A repr would show the token and the passwords in addresses.
class Settings:
    token: str = _setting(TOKEN_VARIABLE, parse_token, "")
    api_url: str = _setting("TELEGRAM_API_URL", _server_root, "https://api.telegram.org")
    db: Path = _setting("SPAMBADGE_DB", _path, Path("spambadge.db"))  # noqa: RUF009
    max_groups: int = _setting("SPAMBADGE_MAX_GROUPS", _COUNT, 100)
    max_groups_each: int | None = _setting("SPAMBADGE_MAX_GROUPS_EACH", _COUNT, None)
    allowed_groups: frozenset[int] = _setting("SPAMBADGE_ALLOWED_GROUPS", _group_ids, frozenset())
    webhook_url: str = _setting("SPAMBADGE_WEBHOOK_URL", parse_url, "")
    webhook_listen: tuple[str, int] = _setting(
        "SPAMBADGE_WEBHOOK_LISTEN", _address, ("127.0.0.1", 8080)
    )
    metrics_listen: tuple[str, int] | None = _setting(
        "SPAMBADGE_METRICS_LISTEN", _port_or_address, None
    )
    pictures: bool = _setting("SPAMBADGE_PICTURES", click.BOOL, True)
    profiles: bool = _setting("SPAMBADGE_PROFILES", click.BOOL, True)
    block_list: Path | str = _setting("SPAMBADGE_BLOCK_LIST", _path_or_url, "")  # noqa: RUF009
    # Only the commands that call Telegram fill this in, so a bad proxy stops no other command.
    proxy: str = ""

    @property
    def groups_for_one_account(self) -> int:
        return self.max_groups_each or max(3, self.max_groups // 10)

    @property
    def server(self) -> str:
        """The addresses of the Bot API server and of any proxy, without secrets, for messages."""
        return redact(self.api_url + (f" through the proxy {self.proxy}" if self.proxy else ""))


_DECLARED = {setting.name: setting.metadata for setting in fields(Settings) if setting.metadata}
VARIABLES: tuple[str, ...] = tuple(setting["variable"] for setting in _DECLARED.values())


def load_settings() -> Settings:
    """Read every setting. The environment wins over `.env`, and an empty value counts as unset."""
    saved = read_env_file()
    values = {}
    for name, setting in _DECLARED.items():
        variable, parse = setting["variable"], setting["parse"]
        if text := (os.environ.get(variable) or saved.get(variable) or "").strip():
            try:
                values[name] = parse(text)
            except (ValueError, click.BadParameter, RuntimeError):  # ~nosuchuser raises the last.
                # The value is left out: it may be a token, pasted into the wrong place.
                raise UserError(f"{variable} is not valid: set it to {_EXPECTED[parse]}.") from None
    return Settings(**values)


def read_env_file() -> dict[str, str | None]:
    """The variables in `.env`. An unknown SPAMBADGE_ name is an error, as it is likely a typo."""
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
