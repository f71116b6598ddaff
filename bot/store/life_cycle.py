"""Every way in which a stored message changes. Each keeps the group's statistics in step.

    add -+-> (nobody objects) -> set_talk ----------------------------> erase
         +-> suspect, flag -> announce -+-> decide, dismiss ----------> erase
                 ^                      +-> label: kept until unlabel
                 +--------- reopen, unlabel ----------+

Edits, deletion, the sender's penalty, and what is read in its pictures or its sender's profile can
come at any point.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple
from operator import sub
from typing import Any, NamedTuple

from sqlite_utils import Database

from bot.base import Json
from bot.base.clock import DAY, day_of
from bot.reading.message import Message
from bot.store.message import KEEP_TEXT, Decision, Flag, Penalty, StoredMessage
from bot.store.messages import AMONG, Found, MessageQueries
from bot.store.sender_tallies import SenderTallies
from bot.store.stats import DailyStats, Stats, total
from model import Content, Picture, SenderClue, Tally, fingerprint, stems_of

_KEEP_BADGED = 30 * DAY  # without its text, so that a late edit earns no second badge
_FIRST_COLUMNS = StoredMessage._fields[1 : StoredMessage._fields.index("observation")]
_ADD = f"INSERT INTO messages ({', '.join(_FIRST_COLUMNS)}) VALUES (:{', :'.join(_FIRST_COLUMNS)})"


class Judgement(NamedTuple):
    """What a message is stored with. `StoredMessage` explains these fields."""

    content: Content
    probability: float
    checked: bool
    regular: bool
    sender_clues: tuple[SenderClue, ...]
    learn_at: float | None = None


class Messages(MessageQueries):
    """A transition starts from what is stored, so the copy that it is given may be outdated."""

    def __init__(self, db: Database, stats: DailyStats, tallies: SenderTallies) -> None:
        super().__init__(db)
        self._stats, self._tallies = stats, tallies

    # Arriving, and being edited

    def add(self, message: Message, judged: Judgement, now: float) -> StoredMessage:
        row: Json = {
            **_columns_of(judged.content),
            "chat_id": message.chat_id,
            "message_id": message.id,
            "album": message.album,
            "thread_id": message.thread_id,
            "sender_id": message.sender_id,
            "sender_name": message.sender_name,
            "sent_at": message.date,
            "seen_at": now,
            "probability": judged.probability,
            "checked": judged.checked,
            "regular": judged.regular,
            "sender": "\n".join(judged.sender_clues),
            "learn_at": judged.learn_at,
            "erase_at": now + KEEP_TEXT,
        }
        stored = StoredMessage(self._sql(_ADD, row).lastrowid or 0, **row)
        self._stats.add(stored.chat_id, day_of(now), stored.stats)
        self._tallies.add(stored.chat_id, stored.sender_tallies)
        return stored

    def add_album_part(self, stored: StoredMessage, message_id: int) -> None:
        sql = "REPLACE INTO album_parts (chat_id, message_id, stored_id) VALUES (?, ?, ?)"
        self._sql(sql, (stored.chat_id, message_id, stored.id))

    def extend(self, stored: StoredMessage, content: Content) -> StoredMessage:
        """More of an album has arrived, which leaves the verdict as it is."""
        return self._change_one(stored, **_columns_of(content))

    def rewrite(self, stored: StoredMessage, judged: Judgement, now: float) -> StoredMessage:
        """An edit takes the place of the old version, and starts with a clean slate."""
        new = _columns_of(judged.content) | {"erase_at": now + KEEP_TEXT}
        new |= {"probability": judged.probability, "checked": stored.checked or judged.checked}
        new["sender"] = "\n".join(judged.sender_clues)
        clean = {"flag": Flag.NONE, "edited_text": None, "edited_fingerprint": None}
        return self._change_one(stored, **new, **clean, about_profile=False)

    def note_edit(self, stored: StoredMessage, shown: Content) -> StoredMessage:
        """It was edited while it waited, so the version that was accused stays its content."""
        shown_as = fingerprint(shown)
        return self._change_one(stored, edited_text=shown.text, edited_fingerprint=shown_as)

    def note_pictures(self, stored: StoredMessage, pictures: Sequence[Picture]) -> StoredMessage:
        read = json.dumps(list(map(astuple, pictures)), ensure_ascii=False) if pictures else ""
        return self._change_one(stored, pictures=read)

    def note_profile(self, stored: StoredMessage, profile: str) -> StoredMessage:
        return self._change_one(stored, profile=profile)

    def blame_profile(self, stored: StoredMessage, blamed: bool) -> StoredMessage:
        return self._change_one(stored, about_profile=blamed)

    def rescore(self, stored: StoredMessage, probability: float) -> StoredMessage:
        return self._change_one(stored, probability=probability)

    def retire(self, stored: StoredMessage) -> None:
        """Free its id in the chat for a new version. Its label stays with the old one."""
        if stored.album and stored.message_id:
            self.add_album_part(stored, stored.message_id)
        self._change_one(stored, message_id=None, album=None)

    def take_over(self, old: StoredMessage, new: StoredMessage) -> StoredMessage:
        """Give the new version a retired one's album parts, and the fact that it had its badge."""
        self._sql("UPDATE album_parts SET stored_id = ? WHERE stored_id = ?", (new.id, old.id))
        return self._change_one(new, announced_at=old.announced_at)

    def set_talk(
        self, stored: StoredMessage, learn_at: float | None = None, observation: int | None = None
    ) -> None:
        """Say when it is to teach as ordinary talk, or what it has taught. By default, neither."""
        # Nearly every message comes through here and no statistic changes, so nothing is reread.
        sql = "UPDATE messages SET learn_at = ?, observation = ? WHERE id = ?"
        self._sql(sql, (learn_at, observation, stored.id))

    # Waiting for an admin

    def suspect(self, stored: StoredMessage) -> StoredMessage:
        return self._change_one(stored, badged=True, flag=Flag.SUSPECTED)

    def excuse(self, stored: StoredMessage) -> StoredMessage:
        """Its sender turned out to be an admin or trusted, so the verdict does not count."""
        return self._change_one(stored, badged=False, checked=False, flag=Flag.NONE)

    def flag(self, messages: Found, why: Flag) -> Found:
        return self._change(messages, flag=why)

    def announce(
        self, messages: Found, now: float, wave: int | None = None, size: int = 0
    ) -> Found:
        """Each has its badge now, or its place in a wave of that size."""
        return self._change(messages, announced_at=now, wave=wave, wave_size=size)

    def join_wave(self, messages: Found, wave: int) -> Found:
        """A wave's summary has replaced their own badges."""
        return self._change(messages, wave=wave)

    # Being decided

    def label(self, stored: StoredMessage, decision: Decision) -> StoredMessage:
        return self._change_one(stored, flag=Flag.NONE, decision=decision, erase_at=None)

    def unlabel(self, stored: StoredMessage, flag: Flag, decision: Decision) -> StoredMessage:
        """Return it to how it was before its label."""
        erase_at = stored.seen_at + KEEP_TEXT
        return self._change_one(stored, flag=flag, decision=decision, erase_at=erase_at)

    def decide(self, messages: Found, decision: Decision) -> Found:
        """They count as spam or ham, without a label of their own."""
        return self._change(messages, flag=Flag.NONE, decision=decision)

    def dismiss(self, messages: Found) -> Found:
        """They wait no longer, though nobody said what they are."""
        return self._change(messages, flag=Flag.NONE)

    def reopen(self, messages: Found, why: Flag) -> Found:
        return self._change(messages, flag=why, decision=Decision.NONE)

    def remove(self, stored: StoredMessage) -> StoredMessage:
        """The bot has deleted it on its own, and an admin is to check."""
        return self._change_one(stored, flag=Flag.REMOVED, removed=True)

    def penalise(self, messages: Found, penalty: Penalty) -> Found:
        return self._change(messages, penalty=penalty)

    def delete(self, messages: Found) -> Found:
        """They are gone from the chat. Nobody can judge an edit now, so its text is not kept."""
        self._change([stored for stored in messages if stored.edited_text], edited_text="")
        return self._change(messages, deleted=True)

    # Being forgotten

    def erase(self, stored: StoredMessage, now: float) -> None:
        """Of a message that had a badge, that fact is left for a while. Any other goes whole."""
        if stored.media:
            self._sql("DELETE FROM pictures WHERE stored_id = ?", (stored.id,))
        if stored.announced_at and stored.fingerprint:
            blank = _columns_of(Content("")) | {"fingerprint": 0, "sender_name": ""}
            blank |= {"pictures": "", "profile": "", "about_profile": False}
            shown = {"edited_text": None, "edited_fingerprint": stored.shown_fingerprint}
            self._change_one(stored, **blank, **shown, flag=Flag.NONE, erase_at=now + _KEEP_BADGED)
        else:
            self._sql("DELETE FROM album_parts WHERE stored_id = ?", (stored.id,))
            self._sql("DELETE FROM messages WHERE id = ?", (stored.id,))

    def restore(
        self, stored: StoredMessage, content: Content, name: str, now: float
    ) -> StoredMessage:
        """Someone has replied to an erased message, and so shown the bot its content again."""
        columns = _columns_of(content)
        return self._change_one(stored, **columns, sender_name=name, erase_at=now + KEEP_TEXT)

    def trim(self, chat_id: int, keep: int) -> None:
        """Make a group's unlabelled messages due for erasing, but for the latest `keep`."""
        self._sql(
            "UPDATE messages SET erase_at = 0 WHERE erase_at > 0 AND id IN (SELECT id FROM messages"
            " WHERE chat_id = ? ORDER BY message_id DESC LIMIT -1 OFFSET ?)",
            (chat_id, keep),
        )

    def lose_telegram_ids(self, chat_id: int) -> None:
        """The group has become a supergroup, where the same ids mean other messages."""
        sql = "UPDATE messages SET message_id = NULL, album = NULL WHERE chat_id = ?"
        self._sql(sql, (chat_id,))

    def _change_one(self, stored: StoredMessage, **changes: Any) -> StoredMessage:
        return self._change([stored], **changes)[0]

    def _change(self, messages: Found, **changes: Any) -> Found:
        if not messages:
            return []
        chat_id, ids = messages[0].chat_id, [stored.id for stored in messages]
        before = self.get_all(chat_id, ids)
        assignments = ", ".join(f"{name} = ?" for name in changes)
        sql = f"UPDATE messages SET {assignments} WHERE id {AMONG}"
        self._sql(sql, (*changes.values(), json.dumps(ids)))
        after = [stored._replace(**changes) for stored in before]
        self._correct_stats(chat_id, before, after)
        self._correct_tallies(chat_id, before, after)
        return after

    def _correct_stats(self, chat_id: int, before: Found, after: Found) -> None:
        corrections: dict[int, list[Stats]] = defaultdict(list)
        for old, new in zip(before, after, strict=True):
            if any(difference := Stats(*map(sub, new.stats, old.stats))):
                corrections[day_of(old.seen_at)].append(difference)
        for day, differences in corrections.items():
            self._stats.add(chat_id, day, total(differences))

    def _correct_tallies(self, chat_id: int, before: Found, after: Found) -> None:
        spam, ham = Counter[str](), Counter[str]()
        for sign, messages in ((-1, before), (1, after)):
            for stored in messages:
                for clue, tally in stored.sender_tallies.items():
                    spam[clue] += sign * tally.spam
                    ham[clue] += sign * tally.ham
        changed = (clue for clue in spam if spam[clue] or ham[clue])
        self._tallies.add(chat_id, {clue: Tally(spam[clue], ham[clue]) for clue in changed})


def _columns_of(content: Content) -> Json:
    return {
        "text": content.text,
        "media": "\n".join(content.media),
        "signals": "\n".join(content.signals),
        "fingerprint": fingerprint(content),
        "stems": stems_of(content.text),
    }
