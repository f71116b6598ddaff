"""A message as the bot remembers it, with what became of it. An album is one item."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.stats import Counts
from model import Content, Sketch, Sketches, stems_of

_PASSED, _MISSED = Counts(checked=1), Counts(checked=1, missed=1)


class Flag(StrEnum):
    """Why an item waits for an admin, most pressing first."""

    REMOVED = "removed"
    REPORTED = "reported"
    SUSPECTED = "suspected"
    COPIED = "copied"  # the first of its kind, of which a later one was labelled spam
    DOUBTFUL = "doubtful"


QUIET_FLAGS = (Flag.COPIED, Flag.DOUBTFUL)  # no badge or card makes these known


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    chat_id: int
    message_id: int | None  # None once the id means another version, or another chat
    album: str | None
    thread_id: int | None
    sender_id: int
    sender_name: str
    sent_at: float
    seen_at: float
    text: str
    media: str
    signals: str
    digest: int  # the content's fingerprint; 0 once it is erased
    stems: bytes | None  # for finding its near-copies; None if it is from database format 1
    probability: float  # as scored before any label
    checked: bool  # it counts in the figures: the bot judged it, and could have badged it
    regular: bool
    ripe_at: float | None  # when it earns its sender credit, unless it is challenged
    erase_at: float | None  # None while it carries a label
    badged: bool = False  # the verdict was spam
    announced_at: float | None = None  # when it had its one badge
    flag: str = ""
    outcome: str = ""  # "spam" or "ham", once an admin has decided
    gone: bool = False
    penalty: str = ""  # "mute" or "ban", while its sender bears one for it; then "unmuted"
    observation: int | None = None
    wave: int | None = None  # the id of the item that set its wave off
    wave_size: int = 0  # as it joined
    edited_text: str | None = None  # what it shows now, if it was edited while it waited
    edited_digest: int | None = None  # the fingerprint of what it shows, if that is not stored

    @property
    def shown_digest(self) -> int:
        return self.edited_digest or self.digest

    @property
    def content(self) -> Content:
        return Content(self.text, tuple(self.media.splitlines()), tuple(self.signals.splitlines()))

    @property
    def sketch(self) -> Sketch:
        stems = stems_of(self.text) if self.stems is None else self.stems
        return Sketch(stems, tuple(self.media.splitlines()))

    def copies_among(self, others: "list[Item]") -> "list[Item]":
        """Its near-copies among other items."""
        found = Sketches([other.sketch for other in others]).copies_of(self.sketch)
        return [others[index] for index in found if others[index].id != self.id]

    def is_of_kind(self, kind: str) -> bool:
        """Whether the message had this field of Telegram's, such as "poll"."""
        return f"kind:{kind}" in self.signals.splitlines()

    @property
    def names_a_topic(self) -> bool:
        return self.is_of_kind("forum_topic_created")

    @property
    def lasting_topic(self) -> int | None:
        """The topic in which to speak of it: its own, unless deleting it deletes that too."""
        return None if self.names_a_topic else self.thread_id

    @property
    def counts(self) -> Counts:
        """What it adds to its day's figures."""
        if not self.checked:
            return Counts()
        spam, ham = self.outcome == "spam", self.outcome == "ham"
        if self.badged:
            return Counts(checked=1, badged=1, confirmed=spam, rejected=ham)
        return _MISSED if spam else _PASSED
