"""What every other part may use: the clock, errors and logging."""

from typing import Any

Json = dict[str, Any]
