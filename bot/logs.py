"""Logging that never shows the token, nor what an error quotes of someone's message."""

import logging
import re
import sys
import traceback
from typing import Any

_TOKEN = re.compile(r"\d+(?::|%3A)[\w-]{20,}", re.ASCII)


def redact(text: str, token: str = "") -> str:
    """The text without this token, or anything shaped like one."""
    return _TOKEN.sub("<token>", text.replace(token, "<token>") if token else text)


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
