"""A message as the bot remembers it, with what became of it. An album is stored as one message."""

import json
from dataclasses import replace
from enum import StrEnum
from itertools import starmap
from typing import NamedTuple

from bot.base.clock import HOUR
from bot.reading.profile import profile_content
from bot.store.stats import Stats
from model import (
    DOUBT,
    Content,
    Picture,
    SenderClue,
    Sketch,
    Sketches,
    Tally,
    fingerprint,
    stems_of,
)

KEEP_TEXT = 72 * HOUR  # how long an unlabelled message is stored, and so can wait in /review


class Flag(StrEnum):
    """Why a message waits for an admin, most pressing first."""

    REMOVED = "removed"
    REPORTED = "reported"
    SUSPECTED = "suspected"
    COPIED = "copied"  # the first of its kind, of which a later one was labelled spam
    FLOOD = "flood"  # it stands for many identical posts by newcomers
    REACTIONS = "reactions"  # it stands for a burst of them, by someone who has never written
    BAN_ASKED = "ban asked"  # an admin banned its sender by hand, perhaps for something else
    BAN_LEARNED = "ban learned"  # the same, and it has a provisional label
    DOUBTFUL = "doubtful"
    SWEPT = "swept"  # deleted along with others, though it may be a bystander's
    NONE = ""

    @property
    def accuses(self) -> bool:
        """Whether the bot or a member has called it spam, and is not merely unsure."""
        return self in (Flag.REMOVED, Flag.REPORTED, Flag.SUSPECTED)


class Decision(StrEnum):
    """What an admin decided, by a label on the message or on one of its near-copies."""

    SPAM = "spam"
    HAM = "ham"
    NONE = ""


class Penalty(StrEnum):
    """What the bot has done to the sender for this message."""

    MUTE = "mute"
    BAN = "ban"
    UNMUTED = "unmuted"
    NONE = ""


class StoredMessage(NamedTuple):
    """`bot.store.life_cycle` has every way in which one can change."""

    # Where and when it was sent.
    id: int
    chat_id: int
    message_id: int | None  # Telegram's; None once that means another version, or another chat
    album: str | None
    thread_id: int | None
    sender_id: int
    sender_name: str
    sent_at: float
    seen_at: float
    # What it holds.
    text: str
    media: str
    signals: str
    fingerprint: int  # 0 once its content is erased
    stems: bytes | None  # for finding its near-copies; None if it is from database format 1
    # How it was judged.
    probability: float  # as scored before any label
    checked: bool  # it counts in the stats: the bot judged it, and could have badged it
    regular: bool
    sender: str  # its sender clues, a line each; empty if it is from before the bot had any
    # What time will bring.
    learn_at: float | None  # when it counts as ordinary talk, unless it is challenged first
    erase_at: float | None  # None while it carries a label
    observation: int | None = None  # the filter's id for it, once it has taught as ordinary talk
    # What was read after it arrived.
    pictures: str = ""  # the id and the text of each, as JSON
    profile: str = ""  # its sender's, if that says something
    about_profile: bool = False  # it is accused for that profile, and not for what it says
    # What has been done about it.
    badged: bool = False  # the verdict was spam
    announced_at: float | None = None  # when it had its one badge, or joined a wave
    wave: int | None = None  # the id of the message that set its wave off
    wave_size: int = 0  # how many messages its wave had when it joined
    deleted: bool = False
    removed: bool = False  # it was the bot that deleted it, on its own
    edited_text: str | None = None  # what it shows now, if it was edited while it waited
    edited_fingerprint: int | None = None  # the fingerprint of that edited version
    flag: Flag = Flag.NONE
    decision: Decision = Decision.NONE
    penalty: Penalty = Penalty.NONE

    @property
    def content(self) -> Content:
        """What it is judged by, and what a label on it teaches."""
        return profile_content(self.profile) if self.about_profile else self.with_pictures

    @property
    def as_sent(self) -> Content:
        return Content(self.text, tuple(self.media.splitlines()), tuple(self.signals.splitlines()))

    @property
    def with_pictures(self) -> Content:
        return replace(self.as_sent, pictures=self.read_pictures) if self.pictures else self.as_sent

    @property
    def read_pictures(self) -> tuple[Picture, ...]:
        return tuple(starmap(Picture, json.loads(self.pictures))) if self.pictures else ()

    @property
    def content_fingerprint(self) -> int:
        return fingerprint(self.profile) if self.about_profile else self.fingerprint

    @property
    def sender_clues(self) -> list[SenderClue]:
        """The first is its sender's standing."""
        unknown = SenderClue.REGULAR if self.regular else SenderClue.NO_RECORD
        return list(map(SenderClue, self.sender.splitlines())) or [unknown]

    @property
    def shown_fingerprint(self) -> int:
        return self.edited_fingerprint or self.fingerprint

    @property
    def has_label(self) -> bool:
        return self.erase_at is None

    @property
    def taken_for_spam(self) -> bool:
        """Whether an admin called it spam, or the bot did and no admin disagreed."""
        return self.decision is Decision.SPAM or (self.badged and self.decision is not Decision.HAM)

    @property
    def sketch(self) -> Sketch:
        if self.about_profile:
            return Sketch(stems_of(self.profile), ())
        stems = stems_of(self.text) if self.stems is None else self.stems
        return Sketch(stems, self.with_pictures.known_by if self.media else ())

    def copies_among(self, others: "list[StoredMessage]") -> "list[StoredMessage]":
        """Its near-copies among other messages."""
        found = Sketches([other.sketch for other in others]).copies_of(self.sketch)
        return [others[index] for index in found if others[index].id != self.id]

    def is_of_kind(self, kind: str) -> bool:
        """Whether the message had this field of Telegram's, such as "poll"."""
        return f"kind:{kind}" in self.signals.splitlines()

    @property
    def is_reactions(self) -> bool:
        """Whether it only stands for someone's reactions, and never was a message in the chat."""
        return self.is_of_kind("reactions")

    @property
    def opens_a_topic(self) -> bool:
        return self.is_of_kind("forum_topic_created")

    @property
    def lasting_topic(self) -> int | None:
        """The topic in which to speak of it: its own, unless deleting it deletes that too."""
        return None if self.opens_a_topic else self.thread_id

    @property
    def stats(self) -> Stats:
        """What it adds to its day's statistics."""
        banned = self.penalty is Penalty.BAN
        if not self.checked:
            return Stats(banned=banned)
        spam, ham = self.decision is Decision.SPAM, self.decision is Decision.HAM
        if not self.badged:
            return Stats(checked=1, missed=spam, banned=banned)
        return Stats(1, 1, spam, ham, 0, self.removed, self.removed and not self.decision, banned)

    @property
    def sender_tallies(self) -> dict[str, Tally]:
        """What it adds to its sender clues. A suspect that nobody judged counts on neither side."""
        ham = self.decision is Decision.HAM if self.decision else self.probability < DOUBT
        tally = Tally(self.decision is Decision.SPAM, ham)
        return dict.fromkeys(self.sender.splitlines(), tally) if self.checked else {}
