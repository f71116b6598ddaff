import sqlite3
import stat
from contextlib import suppress

import pytest
from sqlite_utils import Migrations

from model import DatabaseError, SpamFilter, migrate
from model.storage import segments
from tests.model.examples import CHAT, OFFER, SCAM, TALK


class Abandoned(Exception):
    pass


def test_the_files_are_for_their_owner_only(empty, path):
    empty.learn(CHAT, OFFER, spam=True)
    assert [stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()] == [0o600] * 3


def test_another_kind_of_file_is_refused_and_left_alone(path):
    path.write_text(TALK * 10)
    with pytest.raises(DatabaseError, match="not a database"):
        SpamFilter(path)
    assert path.read_text() == TALK * 10


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(DatabaseError, match=r"absent.*No such file"):
        SpamFilter(tmp_path / "absent" / "filter.db")


def test_damaged_counts_are_reported_as_corruption(empty, path):
    empty.learn(CHAT, OFFER, spam=True)
    empty.db.execute("UPDATE model_counts SET data = substr(data, 1, 20)")
    with SpamFilter(path) as reopened, pytest.raises(sqlite3.DatabaseError, match="corrupt"):
        reopened.score(CHAT, OFFER)


def test_a_database_from_a_newer_release_is_refused(empty):
    newer = Migrations("tables")
    newer(name="later")(lambda db: None)
    migrate(empty.db, newer)
    with pytest.raises(DatabaseError, match="newer release"):
        migrate(empty.db, Migrations("tables"))


def test_a_writer_blocks_no_reader_and_its_labels_count_once_committed(empty, path):
    with empty.transaction():
        empty.learn(CHAT, OFFER, spam=True)
        reader = SpamFilter(path, starter=False)
        assert not reader.score(CHAT, "replica watches").is_spam
    with reader:
        assert reader.score(CHAT, "replica watches").is_spam
        reader.learn(CHAT, OFFER, spam=False)
    assert not empty.score(CHAT, "replica watches").is_spam


def test_an_inner_rollback_keeps_the_outer_writes(empty):
    with empty.transaction():
        kept = empty.learn(CHAT, OFFER, spam=True)
        before = empty.score(CHAT, "replica bitcoin")
        with suppress(Abandoned), empty.transaction():
            empty.learn(CHAT, SCAM, spam=True)
            assert empty.score(CHAT, "replica bitcoin") != before
            raise Abandoned
    assert (list(empty.labels()), empty.score(CHAT, "replica bitcoin")) == ([kept], before)


def test_a_full_disk_is_reported_and_nothing_is_half_learned(empty):
    empty.db.execute("PRAGMA max_page_count = 1")  # No more than it has now.
    with pytest.raises(sqlite3.OperationalError, match="full"), empty.transaction():
        empty.learn(CHAT, OFFER, spam=True)
        empty.learn(CHAT, TALK * 1000, spam=False)
    assert not empty.db.conn.in_transaction
    assert (empty.score(CHAT, OFFER).clues, empty.chats()) == ((), [])


def test_the_cache_stays_bounded_and_scores_stay_right(empty, monkeypatch):
    monkeypatch.setattr(segments, "CACHE_BYTES", 10_000)
    with empty.transaction():
        for chat_id in range(1, 50):
            empty.learn(chat_id, OFFER, spam=True)
    assert len(empty._segments._cache) < 10
    assert all(empty.score(chat_id, "replica watches").is_spam for chat_id in range(1, 50))
