"""The rules. They change the store and owe Telegram actions, return data, and know no wording."""
