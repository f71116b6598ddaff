import json
from pathlib import Path

import pytest

from bot.store import Store

GROUP = -1001234567890
SCAM = "Zorblax pays triple overnight, message the zorblax desk"
TALK = "The ladder is back in the shed behind plot nine"


@pytest.fixture
def store(shell):
    """The running bot's view of the database, with one group in it."""
    with Store("spambadge.db") as store:
        with store.transaction():
            store.groups.add(GROUP, "Allotments", supergroup=True, language="en")
        yield store


def write_rows(name, *rows):
    lines = [json.dumps({"text": text, "label": label}) + "\n" for text, label in rows]
    Path(name).write_text("".join(lines))
    return name
