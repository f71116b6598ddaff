"""What each release stored opens whole, and the bot carries on where that release stopped."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.base.clock import MINUTE
from model import SpamFilter, fingerprint
from tests.bot.conversations.helpers import badges, is_regular, labels, last, review, settings
from tests.fake_telegram import FakeTelegram, Message
from tests.formats.write import FOLDER, HISTORY, OLD_TALK, RECENT_TALK, shell, shown, world
from tests.harness import RunningBot
from tests.model.examples import stored_counts
from tests.samples import PITCH, PITCH_REWORDED, SCAM, TALK


@pytest.fixture(params=sorted(path.stem for path in FOLDER.glob("*.sqlite")))
def number(request):
    return request.param


@pytest.fixture
def record(number):
    return json.loads((FOLDER / f"{number}.json").read_text("utf-8"))


@pytest.fixture
def db(number, tmp_path):
    return shutil.copyfile(FOLDER / f"{number}.sqlite", tmp_path / "spambadge.db")


@pytest.fixture
def telegram(record):
    with FakeTelegram() as telegram:
        telegram.advance(record["now"] - telegram.now())
        telegram.updates.last_id = record["last_update_id"]
        yield telegram
        assert telegram.errors == []


@pytest.fixture
def cast(telegram, record):
    """The people and the chats, as that release left them."""
    cast = world(telegram)
    cast.olga.started = True
    cast.group.statuses = {telegram.chats[int(id)]: it for id, it in record["statuses"].items()}
    cast.choir.statuses[telegram.bot] = cast.group.statuses[telegram.bot]
    for chat_id, messages in record["chats"].items():
        for old in messages:
            sender = telegram.chats.get(old["sender"]) or telegram.user("Raider", id=old["sender"])
            Message(telegram.chats[int(chat_id)], sender, old["fields"]).deleted = old["deleted"]
    telegram.next_id = iter(range(5000, 6000)).__next__
    return cast


@pytest.fixture
def bot(telegram, cast, db):
    bot = RunningBot(telegram, db)
    bot.start()
    bot.wait(10)
    yield bot
    bot.stop()


def said(chat, sender):
    return [message for message in chat.history if message.sender is sender]


def badge_on(group, message):
    return next(badge for badge in badges(group) if badge.id > message.id)


def test_the_command_line_shows_the_same_and_moves_no_clue(db, cast, record):
    def counts():
        with closing(sqlite3.connect(db)) as connection:
            return connection.execute("SELECT * FROM model_counts").fetchall()

    before = counts()
    assert shown(db, cast.group) == record["shown"]
    assert counts() == before


def test_it_shows_the_same_once_the_bot_has_upgraded_it(bot, db, cast, record):
    with SpamFilter(db) as spam_filter:
        assert list(spam_filter.upgrade()) == []
        assert spam_filter.score(cast.group.id, "Ask @miravenna 12!").variant
        assert spam_filter.word(cast.group.id, "hand-knitted").spam_count == 1
    assert shown(db, cast.group) == record["shown"]


def test_the_hashes_of_erased_talk_go_and_its_counts_stay(bot, db, cast):
    with SpamFilter(db) as spam_filter:
        counts = stored_counts(spam_filter, cast.group.id)
        assert spam_filter.word(cast.group.id, "shed").observed_count == 5
    texts = OLD_TALK + HISTORY + RECENT_TALK
    assert [text for text in texts if fingerprint(text) & 0xFFFFFFFF in counts] == RECENT_TALK


def test_members_and_settings_are_kept(bot, cast):
    assert is_regular(bot, cast.group, cast.rita)
    assert is_regular(bot, cast.group, cast.hugo)
    assert not cast.group.say(cast.tom, SCAM).replies
    buttons = settings(cast.olga).buttons
    assert {"A badge stays: 36 h", "When very sure: delete and mute"} <= set(buttons)
    assert "🔕 Stop sending me alerts" in buttons


def test_waiting_badges_cards_and_waves_still_work(bot, cast):
    group, olga = cast.group, cast.olga
    assert "In spam: 1 of 3" in olga.tap(last(group), "Show").answer

    (scam,) = said(group, cast.sam)
    badge = badge_on(group, scam)
    olga.tap(badge, "Spam")
    assert scam.deleted and "Learned" in badge.text
    assert (SCAM, True) in labels(bot, group)

    album = said(group, cast.eve)[-2:]
    olga.tap(next(card for card in olga.inbox[1:] if "AIRDROP" in card.text), "Just delete")
    assert all(part.deleted for part in album)

    assert group.muted == {cast.max}
    olga.tap(review(olga), "Not spam")
    assert not group.muted

    cast.adam.tap(last(cast.choir), "Clear the wave")
    assert SCAM not in [message.text for message in cast.choir.messages]


def test_old_labels_and_imports_can_be_taken_back(bot, db, cast):
    group = cast.group
    (copy,) = said(group, cast.cora)
    badge = badge_on(group, copy)
    group.say(cast.olga, "/undo")
    assert badge.deleted
    assert not group.banned
    assert PITCH not in dict(labels(bot, group))
    assert not group.say(cast.ann, PITCH_REWORDED).replies

    assert shell(db, "imports", "--undo", 2, "--json")[0]["undone"] == 2
    assert TALK[8] not in [row["text"] for row in shell(db, "export")]


def test_old_messages_expire_and_forget_finds_old_cards(bot, cast):
    question = last(cast.group)
    bot.wait(3 * MINUTE)
    assert question.deleted
    cast.group.say(cast.olga, "/forget")
    cast.olga.tap(last(cast.group), "Yes")
    assert cast.olga.inbox == badges(cast.group) == []
