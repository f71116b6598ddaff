"""Accounts that never write, and react to message after message so that people look them up."""

from bot.base.clock import DAY, MINUTE
from bot.context import GroupContext
from bot.moderation import profiles, senders
from bot.moderation.scoring import score
from bot.reading.message import Message
from bot.reading.profile import profile_content
from bot.store.life_cycle import Judgement
from bot.store.message import Flag, StoredMessage
from model import Content, SenderClue

# Reactions within a while. Quiet members who catch up make a short burst too, so that gets a card
# only if the profile is an advert. After a long one, the advert may be the account's photo.
BURST, LONG_BURST = 4, 10
_WHILE = 10 * MINUTE
_ONE_CARD_IN = 30 * DAY


def count(ctx: GroupContext, sender_id: int) -> int:
    """Count a reaction. Returns the size of the burst that it completes, or 0."""
    if not ctx.store.members.get(ctx.chat_id, sender_id).is_new or ctx.admin(sender_id):
        return 0
    so_far = ctx.store.throttles.count(ctx.chat_id, f"reactions:{sender_id}", ctx.now, per=_WHILE)
    return so_far if so_far in (BURST, LONG_BURST) else 0


def flag(
    ctx: GroupContext, sender_id: int, name: str, profile: str, burst: int
) -> StoredMessage | None:
    """Store a stand-in for the message that they never wrote, if the admins are to see a card."""
    is_listed, messages = sender_id in ctx.store.block_list, ctx.store.messages
    clues = SenderClue.FIRST_MESSAGE, *([SenderClue.BLOCK_LIST] if is_listed else [])
    sender = senders.with_clues(ctx.store, ctx.chat_id, clues)
    texts = [text for text in (profile, f"{name}\n{profile}".strip()) if text]
    verdicts = {text: score(ctx.store, ctx.group, profile_content(text), sender) for text in texts}
    text = next((text for text in texts if verdicts[text].is_spam), profile)
    verdict = verdicts.get(text)
    is_advert, is_cleared = bool(verdict and verdict.is_spam), bool(verdict and verdict.repeat)
    if not (is_advert or is_listed or (burst == LONG_BURST and not is_cleared)):
        return None
    if not ctx.allow(f"reactions card:{sender_id}", per=_ONE_CARD_IN):
        return None
    nothing = Content("", signals=("kind:reactions",))
    judged = Judgement(nothing, verdict.probability if verdict else 0, False, False, clues)
    stand_in = Message({}, 0, ctx.chat_id, int(ctx.now), sender_id, name, None, None)
    stored = messages.add(stand_in, judged, ctx.now)
    messages.retire(stored)
    messages.note_profile(stored, text if is_advert or profiles.says_something(text) else "")
    return messages.flag([messages.blame_profile(stored, True)], Flag.REACTIONS)[0]
