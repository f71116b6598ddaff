"""Telegram's error answers."""

from http import HTTPStatus


class Refusal(Exception):
    def __init__(self, status, detail="", **parameters):
        phrase = HTTPStatus(status).phrase
        self.status, self.parameters = status, parameters
        self.description = f"{phrase}: {detail}" if detail else phrase

    @property
    def body(self):
        body = {"ok": False, "error_code": self.status, "description": self.description}
        return body | ({"parameters": self.parameters} if self.parameters else {})


def require(condition, detail, status=400):
    if not condition:
        raise Refusal(status, detail)


def too_many_requests(seconds):
    return Refusal(429, f"retry after {seconds}", retry_after=seconds)
