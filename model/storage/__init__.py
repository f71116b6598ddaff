"""The SQLite file: the counts, and the labels and observations that they came from."""
