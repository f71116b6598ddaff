"""Scores each message and each edit, and stores it with the verdict."""

from typing import NamedTuple

from bot.context import GroupContext
from bot.moderation import floods, senders, talk
from bot.moderation.scoring import Action, decide, is_sure_by_itself, score
from bot.moderation.warnings import may_be_a_warning
from bot.reading.attachments import Attachment, attachments_of
from bot.reading.content import contents_of, merge, without_mentioned_names
from bot.reading.forward import Forward
from bot.reading.message import Message
from bot.store.life_cycle import Judgement
from bot.store.message import Decision, Flag, StoredMessage
from bot.transport.outbox import SENDER
from model import Content, Sender, SenderClue, Verdict, fingerprint, is_substantial


class Screened(NamedTuple):
    stored: StoredMessage
    action: Action = Action.PASS  # for `bot.moderation.suspects` to carry out
    first_edit: bool = False  # since it was accused, which its badge is to mention
    other_reason: bool = False  # it was badged for its sender's profile, and is now spam itself


def screen(ctx: GroupContext, message: Message, contents: list[Content]) -> Screened:
    """Judge a new message, a further part of an album, or an edit."""
    known = _find(ctx, message)
    if known and message.album:
        contents = [merge(known.as_sent, content, edited=message.edited) for content in contents]
        if known.deleted and not known.decision:  # "Not spam" is to bring all of it back
            return Screened(ctx.store.messages.extend(known, contents[0]))
    if known and (known.deleted or known.shown_fingerprint in map(fingerprint, contents)):
        return Screened(known)
    judged, action = _judge(ctx, message, contents, known)
    if known:
        return _rescreen(ctx, message, known, judged, action)
    stored = ctx.store.messages.add(message, judged, ctx.now)
    ctx.store.groups.note_seen(ctx.chat_id, ctx.now)
    passes = judged.checked and action in (Action.PASS, Action.DOUBT)
    if passes and (flood := floods.earlier_posts(ctx, stored)):
        stored = floods.flag_once(ctx, stored, flood)
        return Screened(stored, Action.CARD if stored.flag else Action.PASS)
    return _flag(ctx, stored, judged, action)


def stored_for(ctx: GroupContext, message: Message) -> StoredMessage:
    """A message that someone points at. One from before the bot joined is stored now."""
    return note_pictures(ctx, _stored_for(ctx, message), message)


def _stored_for(ctx: GroupContext, message: Message) -> StoredMessage:
    messages, known = ctx.store.messages, _find(ctx, message)
    if known and known.fingerprint:
        return known
    member = ctx.store.members.get(ctx.chat_id, message.sender_id)
    sender = senders.sender_of(ctx, message, member, known)
    content, verdict = _choose(ctx, contents_of(message) or [Content("")], sender)
    if known:
        return messages.restore(known, content, message.sender_name, ctx.now)
    judged = Judgement(content, verdict.probability, False, member.regular, sender.clues)
    return messages.add(message, judged, ctx.now)


def stored_for_forward(ctx: GroupContext, forward: Forward) -> StoredMessage:
    """The message that an admin has forwarded. If it is not stored, it counts as gone."""
    messages, content = ctx.store.messages, forward.content
    posted = [
        it for it in messages.with_fingerprint(ctx.chat_id, fingerprint(content)) if it.checked
    ]
    own = [it for it in posted if forward.is_from(it.sender_id, it.sender_name)]
    # Telegram names only a forward's first writer, so someone else may have posted it here.
    if found := own or [stored for stored in posted if not (stored.regular or stored.decision)]:
        return found[0]
    # Nobody is to be banned for what they never posted here. An admin's words are never spam.
    sender_id = forward.sender_id if ctx.admin(forward.sender_id) else 0
    sent = forward.sent_at, sender_id, forward.sender_name
    sender = senders.with_clues(ctx.store, ctx.chat_id, [SenderClue.FIRST_MESSAGE])
    probability = score(ctx.store, ctx.group, content, sender).probability
    judged = Judgement(content, probability, False, False, sender.clues)
    stored = messages.add(Message({}, 0, ctx.chat_id, *sent, None, None), judged, ctx.now)
    messages.retire(stored)
    ctx.store.pictures.put(stored, map(Attachment._make, forward.attachments))
    return messages.delete([stored])[0]


def choose_action(
    ctx: GroupContext, content: Content, verdict: Verdict, sender: Sender, *, regular: bool
) -> Action:
    """What the verdict calls for, but only a badge where a removal could be a mistake."""
    action = decide(verdict, ctx.group, regular=regular)
    if action is Action.REMOVE and (
        may_be_a_warning(ctx, content, verdict)
        or not is_sure_by_itself(ctx.store, ctx.group, content, sender)
    ):
        return Action.BADGE
    return action


def note_pictures(ctx: GroupContext, stored: StoredMessage, message: Message) -> StoredMessage:
    """Remember where Telegram has a message's pictures, so that they can be read and shown."""
    if stored.media:
        ctx.store.pictures.put(stored, attachments_of(message, stored.as_sent))
    return stored


def _find(ctx: GroupContext, message: Message) -> StoredMessage | None:
    """A new part of an album joins the stored one, and is deleted if that has been."""
    stored = ctx.store.messages.find(message)
    if stored and message.album:
        ctx.store.messages.add_album_part(stored, message.id)
        if stored.deleted:
            ctx.outbox.delete(ctx.chat_id, [message.id], **{SENDER: message.sender_id})
    return stored


def _choose(ctx: GroupContext, contents: list[Content], sender: Sender) -> tuple[Content, Verdict]:
    """What to judge and learn: the message, plus its sender's name if only that says much."""
    scored = [(content, score(ctx.store, ctx.group, content, sender)) for content in contents]
    (body, verdict), named = scored[0], scored[-1]
    if len(scored) == 1 or verdict.is_spam:
        return body, verdict
    says_nothing = not body.media and not is_substantial(body.text)
    return named if named[1].is_spam or says_nothing else (body, verdict)


def _judge(
    ctx: GroupContext, message: Message, contents: list[Content], known: StoredMessage | None
) -> tuple[Judgement, Action]:
    member = ctx.store.members.get(ctx.chat_id, message.sender_id)
    sender = senders.sender_of(ctx, message, member, known)
    senders.note_message(ctx, message.sender_id, member)
    content, verdict = _choose(ctx, contents, sender)
    labelled = verdict.repeat or verdict.variant
    rest = without_mentioned_names(message, content) if verdict.is_spam and not labelled else None
    if rest:  # someone else's name may be all that looks like spam
        verdict = score(ctx.store, ctx.group, rest, sender)
    action = choose_action(ctx, rest or content, verdict, sender, regular=member.regular)
    if rest and action is Action.PASS:  # yet a spammer can advertise by a mention, so admins look
        action = Action.DOUBT
    # For spam the stored list of admins is not enough: `suspects.act` excuses it after a look-up.
    excused = not verdict.is_spam and ctx.admin(message.sender_id) is not None
    exempt = excused or member.trusted or message.anonymous_admin
    learn_at = message.written_at + talk.LEARN_AFTER if action is Action.PASS else None
    about = not exempt, member.regular, sender.clues, learn_at
    return Judgement(content, verdict.probability, *about), action


def _rescreen(
    ctx: GroupContext, message: Message, old: StoredMessage, judged: Judgement, action: Action
) -> Screened:
    """Editing sheds no accusation: what was badged or reported stays stored as it was then."""
    messages, content = ctx.store.messages, judged.content
    if old.decision is Decision.HAM:  # the label was for the old version, and stays with it
        messages.retire(old)
        new = messages.take_over(old, messages.add(message, judged, ctx.now))
        return _flag(ctx, new, judged, action)
    if old.about_profile and not old.decision and action in (Action.BADGE, Action.REMOVE):
        screened = _flag(ctx, messages.rewrite(old, judged, ctx.now), judged, action)
        return screened._replace(other_reason=True)
    still_waits = old.flag in (Flag.REPORTED, Flag.FLOOD) and action in (Action.PASS, Action.DOUBT)
    if old.decision or old.flag is Flag.SUSPECTED or still_waits:
        if not message.edited:
            return Screened(messages.extend(old, content))
        if action is Action.REMOVE and not old.decision:
            return _flag(ctx, old, judged, action)
        return Screened(messages.note_edit(old, content), first_edit=old.edited_text is None)
    talk.take_back(ctx.store, [old])
    if old.learn_at and action is Action.PASS:
        messages.set_talk(old, learn_at=ctx.now + talk.LEARN_AFTER)
    return _flag(ctx, messages.rewrite(old, judged, ctx.now), judged, action)


def _flag(ctx: GroupContext, stored: StoredMessage, judged: Judgement, action: Action) -> Screened:
    if action is Action.PASS or not judged.checked:
        return Screened(stored)
    if action is Action.DOUBT:
        return Screened(ctx.store.messages.flag([stored], Flag.DOUBTFUL)[0], action)
    return Screened(ctx.store.messages.suspect(stored), action)
