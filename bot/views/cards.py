"""Cards: the messages that wait for an admin, as they see them in private or in the team's chat."""

from collections.abc import Sequence

from bot.context import GroupContext, Seat
from bot.moderation import rights
from bot.moderation.badges import Recipient
from bot.store.admins import Admin
from bot.store.message import Decision, Flag, Penalty, StoredMessage
from bot.transport.bot_messages import File, Purpose, Rows, Subject, View, placement
from bot.views import texts
from bot.views.language import Html, clip, percent
from bot.views.layout import (
    PRIVATE_LIFETIME,
    Button,
    button,
    headed,
    lines,
    link,
    paragraphs,
    say,
    who,
)
from model import Content

_EXCERPT, _SHORT_EXCERPT = 1500, 120
_SUPERGROUP_OFFSET = -(10**12)  # links name a supergroup by its id's distance from this
_RANKS = {flag: rank for rank, flag in enumerate(Flag)}
_HEADLINES = {
    Flag.REMOVED: texts.CARD_REMOVED,
    Flag.REPORTED: texts.CARD_REPORTED,
    Flag.COPIED: texts.CARD_COPIED,
    Flag.FLOOD: texts.CARD_FLOOD,
    Flag.REACTIONS: texts.CARD_REACTIONS,
    Flag.BAN_ASKED: texts.CARD_BAN_ASKED,
    Flag.BAN_LEARNED: texts.CARD_BAN_LEARNED,
    Flag.DOUBTFUL: texts.CARD_DOUBTFUL,
    Flag.SWEPT: texts.CARD_SWEPT,
}
_OUTCOMES = {Decision.SPAM: texts.WAS_SPAM, Decision.HAM: texts.WAS_HAM}
_ACTED_ON = (Flag.NONE, Flag.SWEPT, Flag.BAN_LEARNED)  # /review still has the last two


def headline(ctx: GroupContext, stored: StoredMessage) -> str:
    text = _HEADLINES.get(stored.flag, texts.BADGE if stored.badged else texts.BADGE_COPY)
    if stored.flag is Flag.REPORTED and stored.announced_at:
        text = texts.BADGE_REPORTED
    regular = say(ctx, texts.REGULAR) if stored.regular else None
    is_for_profile = stored.about_profile and stored.flag is Flag.SUSPECTED
    profile = say(ctx, texts.FOR_THE_PROFILE) if is_for_profile else None
    return lines(say(ctx, text, percent=percent(stored.probability)), regular, profile)


def label_buttons(ctx: GroupContext, stored: StoredMessage) -> Rows:
    """The third has a row to itself, as three do not fit a phone in every language."""
    spam, ham = (
        button(ctx, texts.SPAM, "spam", stored.id),
        button(ctx, texts.NOT_SPAM, "ham", stored.id),
    )
    is_banned = stored.penalty is Penalty.BAN or stored.flag in (Flag.BAN_ASKED, Flag.BAN_LEARNED)
    if is_banned or rights.why_cannot_restrict(ctx, None, Penalty.BAN, stored.sender_id):
        return [[spam, ham]]
    return [[spam, ham], [button(ctx, texts.SPAM_AND_BAN, "spam_ban", stored.id)]]


def excerpt(ctx: GroupContext, content: Content, limit: int) -> str:
    """Its text or, if it has none, the text in its picture, or else what kind of message it is."""
    kinds = (texts.CLUE_NAMES.get(f"[{it}]") for it in content.signals if it.startswith("kind:"))
    read = (clip(f"🖼 {it.text}", _SHORT_EXCERPT) for it in content.pictures if it.text)
    return clip(content.text or next(read, ""), limit) or say(
        ctx, next(filter(None, kinds), texts.NO_TEXT)
    )


def quoted(ctx: GroupContext, stored: StoredMessage, limit: int) -> str:
    """A message's sender and text, as code: Telegram makes no link in it tappable."""
    text = excerpt(ctx, stored.with_pictures, limit)
    body = say(ctx, texts.CARD_BODY, name=stored.sender_name or "?", text=text)
    if not (stored.profile and stored.about_profile):
        return body
    return lines(body, say(ctx, texts.CARD_PROFILE, text=clip(stored.profile, limit)))


def picture_of(ctx: GroupContext, stored: StoredMessage) -> File | None:
    """Of an album, the one whose text is the most like spam."""
    pictures = ctx.store.pictures.of(stored)
    if len(pictures) > 1:
        pictures.sort(key=lambda it: -ctx.store.filter.score(ctx.chat_id, it.text).score)
    return File(pictures[0].kind, pictures[0].file_id) if pictures else None


def card(ctx: GroupContext, stored: StoredMessage, *, skippable: bool) -> View:
    edited = None if stored.edited_text is None else say(ctx, texts.CARD_EDITED)
    more = [button(ctx, texts.SKIP, "skip", stored.id)] if skippable else []
    if stored.flag is Flag.BAN_LEARNED:
        record = ctx.store.label_records.last(ctx.chat_id, stored_id=stored.id)
        more[:0] = [button(ctx, texts.UNDO_LEARNING, "undo", record.id)] if record else []
    elif stored.message_id and not stored.deleted:
        more.insert(0, button(ctx, texts.JUST_DELETE, "remove", stored.id))
        if ctx.group.supergroup:
            address = f"https://t.me/c/{_SUPERGROUP_OFFSET - ctx.chat_id}/{stored.message_id}"
            more.append(link(say(ctx, texts.SHOW_IN_GROUP), address))
    known = say(ctx, texts.CARD_KNOWN) if _is_known_spam(ctx, stored) else None
    text = headed(ctx, headline(ctx, stored), quoted(ctx, stored, _EXCERPT), edited, known)
    rows = [*label_buttons(ctx, stored), more]
    return View(text, rows, _subject(ctx, stored), picture_of(ctx, stored))


def send(ctx: GroupContext, to: Recipient, stored: StoredMessage) -> None:
    """In the team's chat, a message that the bot has dealt with itself makes no sound."""
    ctx = ctx.speaking(to.language or ctx.group.language)
    view, quiet = card(ctx, stored, skippable=False), to.chat_id < 0 and stored.deleted
    where = placement() if quiet else {}
    ctx.bot_messages.post(to.chat_id, view, where, lifetime=PRIVATE_LIFETIME, purpose=Purpose.CARD)


def decided(
    ctx: GroupContext,
    stored: StoredMessage,
    admin: Admin | None,
    done: View | None,
    *,
    private: bool,
) -> View:
    """A card once its message is dealt with: who did what. After an undo, it waits again."""
    if done and stored.flag not in _ACTED_ON:
        view = card(ctx, stored, skippable=False)
        return view._replace(text=paragraphs(view.text, done.text))
    done = done or View(_outcome(ctx, stored))
    by = say(ctx, texts.DECIDED_BY, who=who(ctx, admin)) if admin else None
    text = headed(ctx, quoted(ctx, stored, _SHORT_EXCERPT), done.text, by)
    onward = [button(ctx, texts.OPEN_REVIEW, "review")] if private else []
    return View(text, [*done.rows, onward], _subject(ctx, stored))


def refresh(ctx: GroupContext, admin: Admin | None) -> None:
    """After an admin or the bot has acted, bring up to date every card that this has outdated."""
    for here in (ctx, *ctx.teammates):
        shown = ctx.bot_messages.cards_of(here.chat_id)
        found = ctx.store.messages.get_all(here.chat_id, (own.subject_id for own in shown))
        by_id = {stored.id: stored for stored in found}
        for own in shown:
            if (stored := by_id.get(own.subject_id)) and _state(here, stored) != own.word:
                there = here.speaking(own.language or here.language)
                if stored.flag in _ACTED_ON:
                    view = decided(there, stored, admin, None, private=own.chat_id > 0)
                else:
                    view = card(there, stored, skippable=own.purpose == Purpose.PRIVATE)
                    if admin and _is_known_spam(here, stored):
                        by = say(there, texts.DECIDED_BY, who=who(there, admin))
                        view = view._replace(text=lines(view.text, by))
                ctx.bot_messages.revise(own, view)


def subscription(ctx: GroupContext, admin_id: int) -> Button:
    subscribed = admin_id in ctx.store.subscribers.of(ctx.chat_id)
    text = texts.UNSUBSCRIBE if subscribed else texts.SUBSCRIBE
    return button(ctx, text, "cards", int(not subscribed))


def next_card(
    seats: Sequence[Seat], done: View | None = None, after: StoredMessage | None = None
) -> View:
    """The first card of all an admin's groups, or the one `after` a message's.

    Below it stands what was just `done`, which was in the first of these groups.
    """
    (ctx, admin), done = seats[0], done or View("")
    groups = {here.chat_id: here for here, _ in seats}
    waiting = [stored for chat_id in groups for stored in ctx.store.messages.flagged(chat_id)]
    ahead = [each for each in waiting if not (after and after.flag) or _place(each) > _place(after)]
    if ahead:
        first = min(ahead, key=_place)
        ctx = groups[first.chat_id]
        view = card(ctx, first, skippable=True)
        view = view._replace(
            text=lines(view.text, say(ctx, texts.CARD_WAITING, count=len(waiting)))
        )
    elif waiting:
        again = button(ctx, texts.START_OVER, "review")
        view = View(say(ctx, texts.END_OF_REVIEW, count=len(waiting)), [[again]])
    else:
        view = View(say(ctx, texts.NOTHING_TO_REVIEW))
    if ahead and after and done.text:  # it must not be taken for news of the new card
        result = say(ctx, texts.PREVIOUS_CARD, name=after.sender_name, result=Html(done.text))
        done = View(result, done.rows)
    subscribe = [] if any(done.rows) and ahead else [subscription(ctx, admin.id)]
    text = view.text if ahead else headed(ctx, view.text)
    return view._replace(text=paragraphs(text, done.text), rows=[*view.rows, *done.rows, subscribe])


def _outcome(ctx: GroupContext, stored: StoredMessage) -> str:
    facts = (
        _OUTCOMES.get(stored.decision),
        texts.WAS_DELETED if stored.deleted and stored.decision is not Decision.HAM else None,
        texts.BANNED if stored.penalty is Penalty.BAN or stored.flag is Flag.BAN_LEARNED else None,
    )
    return " ".join(say(ctx, fact) for fact in facts if fact) or say(ctx, texts.WAITS_NO_MORE)


def _subject(ctx: GroupContext, stored: StoredMessage) -> Subject:
    return Subject(ctx.chat_id, stored.id, _state(ctx, stored), ctx.language)


def _state(ctx: GroupContext, stored: StoredMessage) -> str:
    """All that a card shows of what has become of its message."""
    known, read = (
        _is_known_spam(ctx, stored),
        "+" * len(stored.read_pictures) + "@" * stored.about_profile,
    )
    return f"{stored.flag}:{stored.decision}:{stored.penalty}:{stored.deleted:d}:{known:d}{read}"


def _is_known_spam(ctx: GroupContext, stored: StoredMessage) -> bool:
    """Whether it still waits, though an admin has called another message with its content spam."""
    if stored.flag is not Flag.SUSPECTED:
        return False
    chat_ids = ctx.chat_id, *ctx.store.teams.teammates(ctx.group)
    labels = (ctx.store.filter.label_on(chat_id, stored.content) for chat_id in chat_ids)
    return next((label.spam for label in labels if label), False)


def _place(stored: StoredMessage) -> tuple[int, float, int]:
    return _RANKS[stored.flag], -stored.probability, stored.id
