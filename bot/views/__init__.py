"""Every message, card, menu and chart that the bot shows, and their wording."""
