import subprocess
import sys

TOKEN = "123456:short-one"
CARELESS = """
import logging, sys, warnings
from telegram.request import BaseRequest
from bot.logs import configure_logging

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
