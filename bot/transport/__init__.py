"""Gets updates in and calls out, losing none: both wait on disk until they are done."""
