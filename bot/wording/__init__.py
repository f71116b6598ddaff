"""Everything that the bot says in Telegram, and its translations."""
