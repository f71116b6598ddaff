"""What the bot knows of whoever sent a message, as clues for the filter."""

from collections.abc import Iterable

from bot.base.clock import day_of
from bot.context import GroupContext
from bot.reading.mentions import mentions_in
from bot.reading.message import Message
from bot.store import Store
from bot.store.members import Member
from bot.store.message import StoredMessage
from model import Sender, SenderClue

_MANY_MENTIONS = 5  # people: a member seldom thanks or calls on more than four


def sender_of(
    ctx: GroupContext, message: Message, member: Member, known: StoredMessage | None
) -> Sender:
    """An edit keeps the standing of its first version, so that the version earns it nothing."""
    mentions = mentions_in(message)
    # A label wipes its sender's record, so the clue lapses once they have earned a new one.
    spammed = not member.has_record and ctx.store.messages.has_spam(ctx.chat_id, message.sender_id)
    standing = known.sender_clues[0] if known else _standing(member, spammed=spammed)
    found = {
        standing: True,
        SenderClue.ANSWER: message.answers_a_member,
        SenderClue.EARLIER_SPAM: spammed,
        SenderClue.MANY_MENTIONS: mentions.people >= _MANY_MENTIONS,
        SenderClue.HIDDEN_MENTIONS: mentions.hidden > 0,
        SenderClue.BLOCK_LIST: message.sender_id in ctx.store.block_list,
    }
    return with_clues(ctx.store, ctx.chat_id, (clue for clue, holds in found.items() if holds))


def with_clues(store: Store, chat_id: int, clues: Iterable[SenderClue]) -> Sender:
    """A sender with these clues, to be weighed by the group's figures as they are now."""
    return Sender(tuple(clues), store.sender_tallies.of(chat_id))


def note_message(ctx: GroupContext, sender_id: int, member: Member) -> None:
    """Remember that a sender has written, so that their next message is not their first."""
    if member.is_new:
        written = member._replace(has_written=True, last_day=day_of(ctx.now))
        ctx.store.members.put(ctx.chat_id, sender_id, written)


def _standing(member: Member, *, spammed: bool) -> SenderClue:
    if member.regular:
        return SenderClue.REGULAR
    if member.messages:
        return SenderClue.SHORT_RECORD
    return SenderClue.FIRST_MESSAGE if member.is_new and not spammed else SenderClue.NO_RECORD
