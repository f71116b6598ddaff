import subprocess
import sys

import pytest

from bot.base.logs import redact

TOKEN = "123456:short-one"
CARELESS = """
import logging, sys, warnings
from telegram.request import BaseRequest
from bot.base.logs import configure_logging

token, text = sys.argv[1:]
configure_logging(token)
logging.getLogger("httpx").warning("POST /bot%s/getMe", token)
warnings.warn("/file/bot654321%3Aanother-token-of-the-usual-length")
try:
    BaseRequest.parse_json_payload(f'{{"text": "{text}'.encode())
finally:
    raise ValueError(text + token)
"""


def test_no_library_and_no_traceback_shows_the_token_or_a_text():
    text = "a private remark"
    log = subprocess.run(
        [sys.executable, "-c", CARELESS, TOKEN, text], capture_output=True, text=True
    ).stderr
    assert "POST /bot<token>/getMe" in log
    assert "/file/bot<token>" in log
    assert log.endswith("ValueError\n")
    assert TOKEN not in log
    assert text not in log


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("at https://example.org: down", "at https://example.org: down"),
        ("at http://me:secret@localhost:8081/.", "at http://localhost:8081."),
        ("(socks5://me:s@e:c,r)et@[::1]:1080)", "(socks5://[::1]:1080)"),
        ("to https://example.org/hook/secret.", "to https://example.org/...."),
        ("URL('https://example.org?key=secret')", "URL('https://example.org/...')"),
        ("http://me:12/secret@localhost and more", "http://... and more"),
    ],
)
def test_an_address_shows_only_its_host(text, shown):
    assert redact(text) == shown
