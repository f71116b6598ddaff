"""A bounded cache that is as quick to read as a dict, and can serve `str.translate` as a table."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key", str, int)
Value = TypeVar("Value")

_LONGEST_KEY = 24  # Longer texts seldom come again, and would let the memory grow without bound.
_SIZE = 20_000  # More than all the characters, or the common words, that a group uses.


class Memo(dict[Key, Value]):
    """`memo[key]` is `function(key)`, computed once. A memo that reaches its size starts afresh."""

    def __init__(self, function: Callable[[Key], Value], size: int = _SIZE) -> None:
        self._function: Callable[[Key], Value] = function
        self._size = size

    def __missing__(self, key: Key) -> Value:
        value = self._function(key)
        if isinstance(key, int) or len(key) <= _LONGEST_KEY:
            if len(self) >= self._size:
                self.clear()
            self[key] = value
        return value
