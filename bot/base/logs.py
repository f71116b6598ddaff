"""Logging that never shows the token or a secret in an address, nor anyone's message."""

import logging
import re
import sys
import traceback
from typing import Any

_TOKEN = re.compile(r"\d+(?::|%3A)[\w-]{20,}", re.ASCII)
# The login, the host and the rest of an address, which ends before a sentence's punctuation.
_ADDRESS = re.compile(r"""://(?:[^\s/?#]*@)?([^\s/?#]*?)([/?#]\S*?)?(?=[.,:;)'"]{0,3}(?:\s|$))""")


def redact(text: str, token: str = "") -> str:
    """The text without this token or anything shaped like one, and with only addresses' hosts."""
    text = _ADDRESS.sub(_host_only, text)
    return _TOKEN.sub("<token>", text.replace(token, "<token>") if token else text)


def _host_only(address: re.Match[str]) -> str:
    """A path or a query can be a secret too, as a webhook's often is."""
    host, rest = address.groups("")
    if "@" in rest:  # a password with a slash in it, whose start looks like the host
        return "://..."
    return f"://{host}/..." if rest.strip("/") else f"://{host}"


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._token)

    def formatException(self, exc_info: Any) -> str:
        kind, _, stack = exc_info
        return f"Traceback:\n{''.join(traceback.format_tb(stack))}{kind.__name__}"


def configure_logging(token: str) -> None:
    """Send logs, warnings and uncaught tracebacks to standard error, all redacted."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("telegram").setLevel(logging.CRITICAL)  # it quotes a cut-off answer in full
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: logging.critical("Unexpected error", exc_info=error)
