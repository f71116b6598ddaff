"""What a handler works with while it serves one update, or one job's event."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from telegram import User

from bot.base import Json
from bot.settings import Settings
from bot.store import Store
from bot.store.admins import Admin
from bot.store.groups import Group
from bot.transport.admin_lists import ADMINS, ADMINS_OF_SEVERAL
from bot.transport.bot_messages import BotMessages
from bot.transport.jobs import Event, Jobs, Question
from bot.transport.outbox import Outbox


@dataclass
class Context:
    store: Store
    outbox: Outbox
    bot_messages: BotMessages
    jobs: Jobs
    settings: Settings
    me: User
    now: float
    received_at: float  # when the update came, in steady time: it says how new a result must be

    def within(self, group: Group) -> "GroupContext":
        values: Json = {**vars(self), "group": group, "chat_id": group.id}
        values["language"] = group.language
        return GroupContext(**values)

    def within_known(self, chat_id: int) -> "GroupContext | None":
        group = self.store.groups.get(chat_id)
        return self.within(group) if group else None

    def within_current(self, chat_id: int) -> "GroupContext | None":
        """A group by an id from earlier, since when it may have become a supergroup."""
        group = self.store.groups.get(chat_id) or self.store.groups.successor(chat_id)
        return self.within(group) if group else None

    def ask_for_admins(
        self,
        group_id: int,
        event: str,
        data: Json,
        *,
        chat_id: int | None = None,
        max_age: float = 0,
        patient: bool = True,
        also: Sequence[int] = (),
    ) -> None:
        """Have a group's admins listed and stored, and then go on with one of `updates.EVENTS`.

        By default the list is newer than this update, and however long it takes, the event waits.
        `chat_id` is where the update came from, if that is not the group. `also` names more groups
        to list, and `listed` then tells which of them all Telegram answered for.
        """
        question, since = Question(ADMINS, group_id), self.received_at - max_age
        if also:
            question = Question(ADMINS_OF_SEVERAL, ",".join(map(str, (group_id, *also))))
        self.jobs.add(question, chat_id or group_id, event, data, patient, since)


@dataclass
class GroupContext(Context):
    """The context of something that concerns one group, whether it happens there or in private."""

    group: Group
    chat_id: int
    language: str  # in which to speak: the group's, unless this is for a private or a team's chat

    def speaking(self, language: str) -> "GroupContext":
        return replace(self, language=language)

    @property
    def team_chat(self) -> Group | None:
        return self.store.groups.get(self.group.team_id) if self.group.team_id else None

    @property
    def teammates(self) -> list["GroupContext"]:
        """The other groups of its team."""
        return list(filter(None, map(self.within_known, self.store.teams.teammates(self.group))))

    def admin(self, sender_id: int) -> Admin | None:
        """A sender's rights, as stored. Whoever posts as the group is an anonymous admin."""
        if sender_id == self.chat_id:
            return Admin(sender_id, "", can_delete=True)
        admin = self.store.admins.get(self.chat_id, sender_id)
        # In a basic group, every admin may delete.
        return admin._replace(can_delete=True) if admin and not self.group.supergroup else admin

    @property
    def my_rights(self) -> Admin:
        return self.admin(self.me.id) or Admin(self.me.id, "")

    def in_background(self, question: Question, event: str, data: Json, *, max_age: float) -> None:
        """Leave a job for the background, and go on with that event once it is done or given up."""
        self.jobs.add(question, self.chat_id, event, data, True, self.received_at - max_age)

    def allow(self, key: str, *, per: float, times: int = 1) -> bool:
        """Whether something that may happen only that often in this group may happen now."""
        return self.store.throttles.allow(self.chat_id, key, self.now, per=per, times=times)


class Seat(NamedTuple):
    """A group, and someone's rights as one of its admins."""

    ctx: GroupContext
    admin: Admin


def listed(event: Event) -> dict[int, bool]:
    """The groups whose admins `ask_for_admins` asked for, each with whether Telegram told them."""
    kind, subject = event.job.question
    if kind == ADMINS:
        return {subject: event.result is not None}
    told = event.result if isinstance(event.result, list) else []
    return {chat_id: chat_id in told for chat_id in map(int, subject.split(","))}
