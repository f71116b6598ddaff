"""The proxy that leads to Telegram, named by the variables that most programs read."""

import urllib.request
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import httpx

from bot.base.errors import UserError
from bot.settings import read_env_file

_SCHEMES = ("socks5", "socks5h", "http", "https")
_HANDSHAKE_WAIT = 30  # seconds for each of a SOCKS proxy's answers: Tor can take that long


def find_proxy(url: str) -> str:
    """The address of the proxy for this server, or "". The environment wins over `.env`."""
    saved = {name.lower(): value.strip() for name, value in read_env_file().items() if value}
    kinds, system = ("all", "http", "https", "no"), urllib.request.getproxies()
    given = {kind: system.get(kind, "").strip() or saved.get(f"{kind}_proxy", "") for kind in kinds}
    server, exempt = urlsplit(url), {"no": given.pop("no")}
    host = f"{server.hostname}:{server.port or ''}"
    if urllib.request.proxy_bypass_environment(host, exempt):  # type: ignore[attr-defined]
        return ""
    proxies = {kind: _checked(kind, address) for kind, address in given.items() if address}
    return proxies.get(server.scheme) or proxies.get("all", "")


def _checked(kind: str, address: str) -> str:
    full = address if "://" in address else f"http://{address}"
    try:
        parts = urlsplit(full)
        usable = (
            parts.scheme in _SCHEMES
            and httpx.URL(full).host
            and (parts.port or (parts.port is None and full == address))  # a bare word is no host
            and parts.path + parts.query + parts.fragment in ("", "/")
            and " " not in full
        )
    except (ValueError, httpx.InvalidURL):
        usable = False
    if not usable:  # The address is left out: there is no telling which part is a password.
        raise UserError(
            f"{kind.upper()}_PROXY is not valid: set it to a SOCKS5 or HTTP proxy, such as"
            " socks5://127.0.0.1:1080, with any special character in a password percent-encoded."
        )
    return full


async def limit_handshake(request: httpx.Request) -> None:
    """A request hook. Without it, httpx waits for a silent SOCKS proxy for ever."""

    async def trace(event: str, details: dict[str, Any]) -> None:
        if event == "socks.setup_socks5_connection.started":
            stream = details["stream"]
            stream.read = partial(stream.read, timeout=_HANDSHAKE_WAIT)
        elif event == "socks.setup_socks5_connection.failed":
            # Never a read timeout, which would mean that the call itself may have arrived.
            raise httpx.ProxyError(str(details["exception"]) or "The proxy does not answer")

    request.extensions["trace"] = trace
