"""Finds the proxy for Telegram in ALL_PROXY, HTTPS_PROXY, HTTP_PROXY and NO_PROXY."""

import urllib.request
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import httpx

from bot.base.errors import UserError
from bot.settings import parse_url, read_env_file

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
    """The address as a URL. A bare host:port means an HTTP proxy, but a bare word is refused."""
    url = address if "://" in address else f"http://{address}"
    with suppress(ValueError, httpx.InvalidURL):
        parts = urlsplit(parse_url(url, _SCHEMES))
        ends_at_port = parts.path + parts.query + parts.fragment in ("", "/")
        if ends_at_port and httpx.URL(url).host and (parts.port or url == address):
            return url
    # The error leaves the address out, because any part of a malformed one may be a password.
    raise UserError(
        f"{kind.upper()}_PROXY is not valid: set it to a SOCKS5 or HTTP proxy, such as"
        " socks5://127.0.0.1:1080, with any special character in a password percent-encoded."
    )


async def limit_handshake(request: httpx.Request) -> None:
    """A request hook that puts a time limit on the SOCKS handshake, for which httpx has none."""

    async def trace(event: str, details: dict[str, Any]) -> None:
        if event == "socks.setup_socks5_connection.started":
            stream = details["stream"]
            stream.read = partial(stream.read, timeout=_HANDSHAKE_WAIT)
        elif event == "socks.setup_socks5_connection.failed":
            # The call was not sent. A read timeout would say it may have been, and bar a retry.
            raise httpx.ProxyError(str(details["exception"]) or "The proxy does not answer")

    request.extensions["trace"] = trace
