"""A history that holds spam keeps no label from teaching, and its regulars are still spared."""

import json

import pytest

from bot.base.clock import DAY
from tests.bot.conversations.helpers import last
from tests.formats.write import shell
from tests.samples import PITCH, TALK


@pytest.fixture
def imported(bot, group, member, spammer, tmp_path):
    said = [*((member, text) for text in TALK[:6]), (spammer, PITCH)]
    messages = [
        {"date_unixtime": str(day * DAY), "from_id": f"user{sender.id}", "text": text}
        for day, (sender, text) in enumerate(said, 20_000)
    ]
    export = {"name": "", "type": "private_supergroup", "id": -group.id - 10**12}

    def run(name, content):
        (tmp_path / name).write_text(json.dumps(content))
        return shell(bot.settings.db, "import", tmp_path / name, "--chat", group.id, "--json")[0]

    assert run("result.json", export | {"messages": messages})["observed"] == 7
    return run


def test_spam_in_the_history_is_learned_and_a_regulars_words_are_not(
    group, owner, imported, stranger
):
    group.say(owner, "/spam", reply_to=stranger(PITCH))
    assert stranger(PITCH).replies
    group.say(owner, "/spam", reply_to=stranger(TALK[0]))
    assert "Learn it anyway" in last(group).buttons
    assert not stranger(TALK[0]).replies


@pytest.mark.parametrize("text", [PITCH, TALK[0]])
def test_an_imported_label_teaches(imported, stranger, text):
    imported("labels.json", [{"text": text, "label": "spam"}])
    assert stranger(text).replies


def test_importing_an_export_seconds_no_label(bot, group, owner, imported, stranger):
    group.say(owner, "/spam", reply_to=stranger(TALK[0]))
    imported("labels.json", shell(bot.settings.db, "export"))
    assert not stranger(TALK[0]).replies
