"""What a handler works with while it serves one update."""

from dataclasses import dataclass, replace

from telegram import User

from bot.base.clock import MINUTE
from bot.settings import Settings
from bot.store import Store
from bot.store.admins import Admin
from bot.store.groups import Group
from bot.transport.admin_lists import Lookups
from bot.transport.outbox import Outbox
from bot.views.language import Html, Language, language

_RECENT = MINUTE  # Telegram announces promotions only to a bot that is an admin itself


@dataclass(frozen=True, slots=True)
class Turn:
    store: Store
    outbox: Outbox
    lookups: Lookups
    settings: Settings
    me: User
    received_at: float
    now: float

    def within(self, group: Group) -> "GroupTurn":
        return GroupTurn(
            self.store,
            self.outbox,
            self.lookups,
            self.settings,
            self.me,
            self.received_at,
            self.now,
            group,
            group.id,
        )


@dataclass(frozen=True, slots=True)
class GroupTurn(Turn):
    """A turn that concerns one group, whether it takes place there or in private."""

    group: Group
    chat_id: int

    @property
    def speaker(self) -> Language:
        return language(self.group.language)

    def say(self, text: str, /, **values: object) -> Html:
        return self.speaker.say(text, **values)

    def check_admins(self) -> None:
        """Have the stored admins be what Telegram said after this update arrived."""
        self.lookups.require(self.chat_id, since=self.received_at)

    def refresh_admins(self) -> None:
        """Have the stored admins be recent, unless that would hold up the scoring."""
        if not self.store.admins.known(self.chat_id):
            self.check_admins()
        elif self.chat_id not in self.lookups.overdue:
            self.lookups.require(self.chat_id, since=self.received_at - _RECENT)

    def admin(self, sender_id: int) -> Admin | None:
        """A sender's rights, as stored. Whoever posts as the group is an anonymous admin."""
        if sender_id == self.chat_id:
            return Admin(sender_id, "", can_delete=True)
        admin = self.store.admins.get(self.chat_id, sender_id)
        # In a basic group, every admin may delete.
        return replace(admin, can_delete=True) if admin and not self.group.supergroup else admin

    @property
    def my_rights(self) -> Admin:
        return self.admin(self.me.id) or Admin(self.me.id, "")

    def deep_link(self, action: str, *arguments: int) -> str:
        """A link that opens one of `bot.handlers.routes.LINKS` in the private chat."""
        payload = "_".join(map(str, (action, self.chat_id, *arguments)))
        return f"https://t.me/{self.me.username}?start={payload}"
