"""One module for each thing that a person does. No handler waits, and none calls Telegram."""
