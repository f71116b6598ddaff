"""Has the checked-out bot write a small database, for later releases to open in their tests.

python -m tests.formats.write NUMBER

It writes NUMBER.sqlite, and NUMBER.json with what Telegram and the command line showed of it.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from click.testing import CliRunner

from bot.base.clock import DAY, MINUTE
from bot.cli import main
from tests.bot.conversations.helpers import last, pass_hours, remove_when_sure, review, settings
from tests.fake_telegram import FakeTelegram
from tests.harness import RunningBot
from tests.samples import OTHER_SCAM, PITCH, PITCH_REWORDED, SCAM, TALK

FOLDER = Path(__file__).parent
PEOPLE = ("Olga", "Adam", "Rita", "Tom", "Hugo", "Quin", "Cora", "Sam", "Max", "Eve", "Ann")
OLD_TALK = [*TALK[:6], "The compost heap near the shed is steaming again this morning"]
RECENT_TALK = TALK[6:8]
HISTORY = [f"The {tool} from the north shed needs a new handle" for tool in ("rake", "hoe", "fork")]
HISTORY += ["Frost is forecast, so cover the seedlings", "Who borrowed the long ladder yesterday?"]
IMPORTED = {"Zorblax pays triple overnight, message the zorblax desk": "spam", TALK[8]: "ham"}
SHORT_SPAM = "ask @miravenna 3"
WORDS = ("the", "compost", "shed", "llama", "zorblax", "slugs", "ladder")
PROBES = (SCAM, PITCH, PITCH_REWORDED, SHORT_SPAM, *IMPORTED, *TALK)


def world(telegram):
    """The same people and groups, with the same ids, each time."""
    cast = SimpleNamespace(**{name.lower(): telegram.user(name) for name in PEOPLE})
    cast.group = telegram.group("Allotments", owner=cast.olga)
    cast.choir = telegram.group("Choir", owner=cast.adam)
    return cast


def shell(db, *arguments):
    runner = CliRunner(env={"SPAMBADGE_DB": str(db)})
    result = runner.invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def shown(db, group):
    """What the command line says of a database, but for what depends on today's date."""
    chat = "--chat", group.id, "--json"
    totals = ("title", "checked", "badged", "confirmed", "rejected", "missed", "labels")
    return {
        "labels": shell(db, "export"),
        "imports": shell(db, "imports", "--json"),
        "figures": [{key: row[key] for key in totals} for row in shell(db, "report", "--json")[0]],
        "words": [shell(db, "word", word, *chat)[0] for word in WORDS],
        "is_spam": {text: shell(db, "check", text, *chat)[0]["is_spam"] for text in PROBES},
    }


def _import_files(bot, cast):
    folder, chat_id = bot.settings.db.parent, cast.group.id
    rows = [json.dumps({"text": text, "label": label}) for text, label in IMPORTED.items()]
    (folder / "labels.jsonl").write_text("\n".join(rows))
    messages = [
        {"type": "message", "date_unixtime": str(n * DAY), "from_id": cast.hugo.id, "text": text}
        for n, text in enumerate(HISTORY, 20_000)
    ]
    export = {"name": "Allotments", "type": "private_supergroup", "id": -chat_id - 10**12}
    (folder / "result.json").write_text(json.dumps(export | {"messages": messages}))
    for name in ("result.json", "labels.jsonl"):
        shell(bot.settings.db, "import", folder / name, "--json")


def _play(bot, cast):
    group, olga = cast.group, cast.olga
    group.add_bot()
    group.promote(cast.adam)
    cast.choir.add_bot()
    _import_files(bot, cast)
    for day in range(3):
        for text in OLD_TALK[2 * day :][: 3 if day == 2 else 2]:
            group.say(cast.rita, text)
        pass_hours(bot, 24)
    group.say(olga, "/trust", reply_to=group.say(cast.tom, "Seeds for sale, write to me"))
    pass_hours(bot, 4 * 24)

    for text in RECENT_TALK:
        group.say(cast.rita, text)
    bot.wait(11 * MINUTE)
    group.say(cast.adam, "/ham", reply_to=group.say(cast.ann, TALK[9]))
    group.say(cast.adam, "/spam", reply_to=group.say(cast.eve, SHORT_SPAM))
    pitch, _ = group.say(cast.quin, PITCH), group.say(cast.cora, PITCH_REWORDED)
    group.say(olga, "/spam", reply_to=pitch)
    confirmation = next(each for each in reversed(group.bot_messages) if "Learned" in each.text)
    olga.tap(confirmation, "Ban the sender")
    bot.wait(5 * MINUTE)

    settings(olga, "A badge stays", "36")
    olga.tap(last(olga), "Send me new alerts")
    group.say(cast.sam, SCAM).edit(f"{SCAM} today")
    group.album(cast.eve, ["front", "back"], OTHER_SCAM)
    remove_when_sure(olga, "delete and mute")
    group.say(cast.max, PITCH)
    review(olga)
    for number in range(7):
        cast.choir.say(bot.telegram.user(f"Raider{number}"), SCAM)
    bot.wait(15)
    group.say(olga, "/why llama")


def _messages(chat):
    return [
        {"sender": each.sender.id, "deleted": each.deleted, "fields": each.fields}
        for each in chat.by_id.values()
    ]


def write(number):
    with TemporaryDirectory() as folder, FakeTelegram() as telegram:
        os.chdir(folder)
        bot, cast = RunningBot(telegram, Path(folder, "spambadge.db")), world(telegram)
        bot.start()
        try:
            _play(bot, cast)
        finally:
            bot.stop()
        record = {
            "now": telegram.now(),
            "last_update_id": telegram.last_update_id,
            "statuses": {user.id: status for user, status in cast.group.statuses.items()},
            "chats": {chat.id: _messages(chat) for chat in (cast.group, cast.choir, cast.olga)},
            "shown": shown(bot.settings.db, cast.group),
        }
        shutil.copyfile(bot.settings.db, FOLDER / f"{number}.sqlite")
        (FOLDER / f"{number}.json").write_text(json.dumps(record, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    write(int(sys.argv[1]))
