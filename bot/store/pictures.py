"""The pictures of stored messages: where Telegram has each, and what was read. Never the image."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from bot.reading.attachments import Attachment
from bot.store.message import StoredMessage
from bot.store.messages import AMONG


class StoredPicture(NamedTuple):
    unique_id: str  # the first four are those of an `Attachment`
    kind: str
    file_id: str
    image_id: str
    hash: bytes | None  # None until it has been read, and empty if it is blank
    known_as: str  # the id that it shares with its copies. It starts with the first one's hash
    text: str
    side: int  # the longer one, in pixels


_SELECT = f"SELECT {', '.join(f'pictures.{name}' for name in StoredPicture._fields)} FROM pictures"


class Pictures:
    def __init__(self, db: Database) -> None:
        self._sql = db.conn.execute

    def _select(self, clause: str, *values: object) -> list[StoredPicture]:
        return list(map(StoredPicture._make, self._sql(f"{_SELECT} {clause}", values)))

    def put(self, stored: StoredMessage, attachments: Iterable[Attachment]) -> None:
        """Add a message's pictures, and drop any that an edit has replaced."""
        for attachment in attachments:
            self._sql(
                "INSERT OR IGNORE INTO pictures (chat_id, stored_id, unique_id, kind, file_id,"
                " image_id) VALUES (?, ?, ?, ?, ?, ?)",
                (stored.chat_id, stored.id, *attachment),
            )
        sql = f"DELETE FROM pictures WHERE stored_id = ? AND unique_id NOT {AMONG}"
        self._sql(sql, (stored.id, json.dumps(stored.as_sent.media)))

    def note_read(self, stored: StoredMessage, read: StoredPicture) -> None:
        self._sql(
            "UPDATE pictures SET hash = ?, known_as = ?, text = ?, side = ?"
            " WHERE stored_id = ? AND unique_id = ?",
            (read.hash, read.known_as, read.text, read.side, stored.id, read.unique_id),
        )

    def of(self, stored: StoredMessage) -> list[StoredPicture]:
        return self._select("WHERE stored_id = ? ORDER BY id", stored.id) if stored.media else []

    def image_id(self, unique_id: str) -> str:
        """The id by which to download a file, if a message with it is still stored."""
        found = self._select("WHERE unique_id = ? ORDER BY id DESC LIMIT 1", unique_id)
        return found[0].image_id if found else ""

    def already_read(self, chat_id: int, unique_id: str) -> StoredPicture | None:
        clause = "WHERE unique_id = ? AND +chat_id = ? AND hash NOT NULL LIMIT 1"
        return next(iter(self._select(clause, unique_id, chat_id)), None)

    def labelled(self, chat_ids: Sequence[int], limit: int) -> list[StoredPicture]:
        """The latest of these groups' labelled pictures that have a hash."""
        labels = f"SELECT stored_id FROM label_records WHERE chat_id {AMONG}"
        clause = f"WHERE stored_id IN ({labels}) AND known_as != '' ORDER BY id DESC LIMIT ?"
        return self._select(clause, json.dumps(chat_ids), limit)

    def cleared(self, chat_id: int, known_as: str) -> StoredPicture | None:
        """The group's last labelled picture with this id, if that label is "not spam".

        An edited message does not count, as the admin may have seen another picture in it.
        """
        last = self._sql(
            "SELECT spam, pictures.id FROM pictures JOIN label_records USING (stored_id)"
            " WHERE pictures.chat_id = ? AND known_as = ? AND known_as != ''"
            " AND (SELECT edited_text IS NULL FROM messages WHERE id = stored_id)"
            " ORDER BY label_records.id DESC LIMIT 1",
            (chat_id, known_as),
        ).fetchone()
        return self._select("WHERE id = ?", last[1])[0] if last and not last[0] else None

    def originals(self, chat_ids: Sequence[int], limit: int) -> list[StoredPicture]:
        """The latest of these groups' pictures that were no copy of an earlier one."""
        clause = f"WHERE chat_id {AMONG} AND known_as != '' AND instr(known_as, lower(hex(hash)))"
        return self._select(f"{clause} ORDER BY id DESC LIMIT ?", json.dumps(chat_ids), limit)
