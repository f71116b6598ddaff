"""Scores each message and each edit, and stores it with the verdict."""

from typing import NamedTuple

from bot.context import GroupContext
from bot.moderation import talk
from bot.moderation.scoring import Action, decide, score
from bot.reading.content import contents_of, merge, without_mentioned_names
from bot.reading.message import Message
from bot.store.members import Member
from bot.store.message import Flag, Outcome, StoredMessage
from model import Content, Verdict, fingerprint, is_substantial


class Screened(NamedTuple):
    stored: StoredMessage
    action: Action = Action.PASS  # for `bot.moderation.suspects` to carry out
    first_edit: bool = False  # since it was accused, which its badge is to mention


class _Judgement(NamedTuple):
    content: Content
    probability: float
    action: Action
    regular: bool
    exempt: bool


def screen(ctx: GroupContext, message: Message, contents: list[Content]) -> Screened:
    """Judge a new message, a further part of an album, or an edit."""
    known = _find(ctx, message)
    if known and message.album:
        contents = [merge(known.content, content, edited=message.edited) for content in contents]
    if known and (known.deleted or known.shown_fingerprint in map(fingerprint, contents)):
        return Screened(known)
    judgement = _judge(ctx, message, contents)
    if known:
        return _rescreen(ctx, message, known, judgement)
    return _flag(ctx, _store(ctx, message, judgement), judgement)


def stored_for(ctx: GroupContext, message: Message) -> StoredMessage:
    """A message that someone points at. One from before the bot joined is stored now."""
    messages, known = ctx.store.messages, _find(ctx, message)
    if known and known.fingerprint:
        return known
    member = ctx.store.members.get(ctx.chat_id, message.sender_id)
    content, verdict = _choose(ctx, contents_of(message) or [Content("")], member)
    if known:
        return messages.restore(known, content, message.sender_name, ctx.now)
    return messages.add(
        message, content, verdict.probability, now=ctx.now, checked=False, regular=member.regular
    )


def _find(ctx: GroupContext, message: Message) -> StoredMessage | None:
    """A new part of an album joins the stored one, and is deleted if that has been."""
    stored = ctx.store.messages.find(message)
    if stored and message.album:
        ctx.store.messages.add_album_part(stored, message.id)
        if stored.deleted:
            ctx.outbox.delete(ctx.chat_id, [message.id])
    return stored


def _choose(ctx: GroupContext, contents: list[Content], member: Member) -> tuple[Content, Verdict]:
    """What to judge and learn: the message alone, unless its sender's name is the point."""
    scored = [(content, _score(ctx, content, member)) for content in contents]
    (body, verdict), named = scored[0], scored[-1]
    if len(scored) == 1 or verdict.is_spam:
        return body, verdict
    says_nothing = not body.media and not is_substantial(body.text)
    return named if named[1].is_spam or says_nothing else (body, verdict)


def _score(ctx: GroupContext, content: Content, member: Member) -> Verdict:
    return score(ctx.store.filter, ctx.group, content, regular=member.regular)


def _judge(ctx: GroupContext, message: Message, contents: list[Content]) -> _Judgement:
    member = ctx.store.members.get(ctx.chat_id, message.sender_id)
    content, verdict = _choose(ctx, contents, member)
    labelled = verdict.repeat or verdict.variant
    own = without_mentioned_names(message, content) if verdict.is_spam and not labelled else None
    if own:
        verdict = _score(ctx, own, member)
    action = decide(verdict.probability, ctx.group, is_spam=verdict.is_spam, regular=member.regular)
    if own and action is Action.PASS:  # a spammer can name an account too
        action = Action.DOUBT
    # An admin's spam is excused later, once Telegram has confirmed that they still are one.
    excused = not verdict.is_spam and ctx.admin(message.sender_id) is not None
    exempt = excused or member.trusted or message.anonymous_admin
    return _Judgement(content, verdict.probability, action, member.regular, exempt)


def _store(ctx: GroupContext, message: Message, judgement: _Judgement) -> StoredMessage:
    return ctx.store.messages.add(
        message,
        judgement.content,
        judgement.probability,
        now=ctx.now,
        checked=not judgement.exempt,
        regular=judgement.regular,
        learn_at=message.written_at + talk.LEARN_AFTER if judgement.action is Action.PASS else None,
    )


def _rescreen(
    ctx: GroupContext, message: Message, old: StoredMessage, judgement: _Judgement
) -> Screened:
    """Editing sheds no accusation: what was badged or reported stays stored as it was then."""
    messages, (content, probability, action, _, exempt) = ctx.store.messages, judgement
    if old.outcome is Outcome.HAM:  # the label was for the old version, and stays with it
        messages.retire(old)
        return _flag(ctx, messages.succeed(old, _store(ctx, message, judgement)), judgement)
    still_only_reported = old.flag is Flag.REPORTED and action in (Action.PASS, Action.DOUBT)
    if old.outcome or old.flag is Flag.SUSPECTED or still_only_reported:
        if not message.edited:
            return Screened(messages.extend(old, content))
        if action is Action.REMOVE and not old.outcome:
            return _flag(ctx, old, judgement)
        return Screened(messages.note_edit(old, content), first_edit=old.edited_text is None)
    talk.take_back(ctx.store, [old])
    if old.learn_at and action is Action.PASS:
        messages.set_talk(old, learn_at=ctx.now + talk.LEARN_AFTER)
    new = messages.rewrite(old, content, probability, ctx.now, checked=not exempt)
    return _flag(ctx, new, judgement)


def _flag(ctx: GroupContext, stored: StoredMessage, judgement: _Judgement) -> Screened:
    if judgement.exempt or judgement.action is Action.PASS:
        return Screened(stored)
    if judgement.action is Action.DOUBT:
        return Screened(ctx.store.messages.flag([stored], Flag.DOUBTFUL)[0], Action.DOUBT)
    return Screened(ctx.store.messages.suspect(stored), judgement.action)
