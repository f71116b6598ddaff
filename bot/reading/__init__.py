"""From Telegram's JSON to a message and its content."""
