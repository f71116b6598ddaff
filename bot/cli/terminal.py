"""What reaches the terminal. Text that came from a user is shown, never obeyed."""

import re

# C0 and C1 controls, line separators, overrides of text direction and lone surrogates.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    r"""The text with each control character spelled out.

    >>> print(one_line("red\x1b[31m\nline"))
    red\x1b[31m\nline
    """
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
