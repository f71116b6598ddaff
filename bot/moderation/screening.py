"""Scores each message and each edit, and acts on the decision."""

from dataclasses import dataclass

from bot.context import GroupTurn
from bot.moderation import badges, cards, penalties
from bot.moderation.scoring import THRESHOLDS, Action, decide, prior_shift
from bot.moderation.talk import RIPENING, withdraw_credit
from bot.reading.content import merge, parts, readings, without_mentioned_names
from bot.reading.message import Post
from bot.store.members import Member
from bot.store.message import Flag, Item
from bot.store.messages import KEEP_TEXT, content_columns
from model import Content, Verdict, fingerprint, is_substantial


@dataclass(frozen=True, slots=True)
class _Judgement:
    content: Content
    probability: float
    action: Action
    regular: bool
    exempt: bool


def score(turn: GroupTurn, content: Content, *, regular: bool) -> Verdict:
    """The verdict on the whole, unless a link, a button or the like repeats labelled spam."""
    shift, threshold = prior_shift(turn.group, regular=regular), THRESHOLDS[turn.group.threshold]

    def judge(what: Content | str) -> Verdict:
        return turn.store.filter.score(turn.chat_id, what, prior_shift=shift, threshold=threshold)

    whole = judge(content)
    if whole.is_spam or whole.repeat:
        return whole
    spam = (part for part in map(judge, parts(content)) if part.is_spam)
    return next((part for part in spam if part.repeat or part.variant), whole)


def screen(turn: GroupTurn, post: Post, contents: list[Content]) -> Item:
    """Judge a new message, a further part of an album, or an edit, by its readings."""
    known = _find(turn, post)
    if known and post.album:
        contents = [merge(known.content, content, edited=post.edited) for content in contents]
    if known and (known.gone or known.shown_digest in map(fingerprint, contents)):
        return known
    judgement = _judge(turn, post, contents)
    if known:
        return _rescreen(turn, post, known, judgement)
    return _act(turn, _record(turn, post, judgement), judgement)


def item_for(turn: GroupTurn, post: Post) -> Item:
    """The item for a message that someone points at, even one from before the bot joined."""
    items = turn.store.items
    known = _find(turn, post)
    if known and known.digest:
        return known
    member = turn.store.members.get(turn.chat_id, post.sender_id)
    content, verdict = _choose(turn, readings(post) or [Content("")], member)
    if known:
        changes = {"sender_name": post.sender_name, "erase_at": turn.now + KEEP_TEXT}
        return items.update(known, **content_columns(content), **changes)
    return items.add(
        post, content, verdict.probability, now=turn.now, checked=False, regular=member.regular
    )


def _find(turn: GroupTurn, post: Post) -> Item | None:
    """A message's item. A part of an album joins it, and follows it if it has been deleted."""
    item = turn.store.items.find(post)
    if item and post.album:
        turn.store.items.add_part(item, post.id)
        if item.gone:
            turn.outbox.delete(turn.chat_id, [post.id])
    return item


def _choose(turn: GroupTurn, contents: list[Content], member: Member) -> tuple[Content, Verdict]:
    """The reading to judge and learn: the message alone, unless its sender's name is the point."""
    scored = [(content, score(turn, content, regular=member.regular)) for content in contents]
    (body, verdict), named = scored[0], scored[-1]
    if len(scored) == 1 or verdict.is_spam:
        return body, verdict
    says_nothing = not body.media and not is_substantial(body.text)
    return named if named[1].is_spam or says_nothing else (body, verdict)


def _judge(turn: GroupTurn, post: Post, contents: list[Content]) -> _Judgement:
    member = turn.store.members.get(turn.chat_id, post.sender_id)
    content, verdict = _choose(turn, contents, member)
    labelled = verdict.repeat or verdict.variant
    own = without_mentioned_names(post, content) if verdict.is_spam and not labelled else None
    if own:
        verdict = score(turn, own, regular=member.regular)
    action = decide(
        verdict.probability, turn.group, is_spam=verdict.is_spam, regular=member.regular
    )
    if own and action is Action.PASS:  # a spammer can name an account too
        action = Action.DOUBT
    if action is not Action.PASS and post.sender_id < 0 and not turn.admin(post.sender_id):
        turn.check_admins()  # Telegram does not announce that a channel was linked
    elif verdict.is_spam:
        turn.refresh_admins()
    exempt = member.trusted or turn.admin(post.sender_id) is not None
    return _Judgement(content, verdict.probability, action, member.regular, exempt)


def _record(turn: GroupTurn, post: Post, judgement: _Judgement) -> Item:
    return turn.store.items.add(
        post,
        judgement.content,
        judgement.probability,
        now=turn.now,
        checked=not judgement.exempt,
        regular=judgement.regular,
        ripe_at=post.written_at + RIPENING if judgement.action is Action.PASS else None,
    )


def _rescreen(turn: GroupTurn, post: Post, item: Item, judgement: _Judgement) -> Item:
    """An edit sheds nothing: what was badged or reported stays as it was then."""
    items = turn.store.items
    if item.outcome == "ham":  # the label was for the old version, and stays with it
        items.retire(item)
        return _act(turn, items.succeed(item, _record(turn, post, judgement)), judgement)
    suspect = judgement.action in (Action.BADGE, Action.REMOVE)
    if item.outcome or item.flag == Flag.SUSPECTED or (item.flag == Flag.REPORTED and not suspect):
        return _keep(turn, post, item, judgement)
    withdraw_credit(turn.store, [item])
    item = items.update(
        item,
        **content_columns(judgement.content),
        probability=judgement.probability,
        checked=item.checked or not judgement.exempt,
        flag="",
        edited_text=None,
        edited_digest=None,
        ripe_at=turn.now + RIPENING if item.ripe_at and judgement.action is Action.PASS else None,
        erase_at=turn.now + KEEP_TEXT,
    )
    return _act(turn, item, judgement)


def _keep(turn: GroupTurn, post: Post, item: Item, judgement: _Judgement) -> Item:
    if not post.edited:  # the rest of a badged album
        return turn.store.items.update(item, **content_columns(judgement.content))
    if judgement.action is Action.REMOVE and not item.outcome:
        return _act(turn, item, judgement)
    if item.edited_text is None:
        badges.mark_edited(turn, item)
    shown = judgement.content
    return turn.store.items.update(item, edited_text=shown.text, edited_digest=fingerprint(shown))


def _act(turn: GroupTurn, item: Item, judgement: _Judgement) -> Item:
    items = turn.store.items
    if judgement.exempt or judgement.action is Action.PASS:
        return item
    if judgement.action is Action.DOUBT:
        return items.update(item, flag=Flag.DOUBTFUL)
    if judgement.action is Action.REMOVE and (removed := penalties.remove_unasked(turn, item)):
        item = items.update(removed, badged=True, flag=Flag.REMOVED)
        badges.withdraw(turn, [item])
        cards.notify(turn, item)
        return item
    item = items.update(item, badged=True, flag=Flag.SUSPECTED)
    badges.announce(turn, [item])
    return item
