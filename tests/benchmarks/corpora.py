"""Folders of labelled messages, as JSON Lines with a "text" and a "label" of spam or ham."""

import json


def read_folder(folder):
    """The (text, is spam) rows of each file, by its name."""
    files = {}
    for path in sorted(folder.glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            rows = map(json.loads, lines)
            files[path.stem] = [(row["text"], row["label"] == "spam") for row in rows]
    return files


def pooled(files):
    return [row for rows in files.values() for row in rows]
