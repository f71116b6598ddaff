"""/why: the reasons for a score. The group sees only a button, which checks whoever taps it."""

from bot.context import GroupContext
from bot.handlers.requests import Answer, Command, Refusal, Tap, tapped_message, target
from bot.moderation import senders
from bot.moderation.scoring import score
from bot.transport.bot_messages import Purpose
from bot.views import texts
from bot.views import why as reasons
from bot.views.layout import A_WHILE, say, tell


def why(ctx: GroupContext, command: Command) -> None:
    thread_id, word = command.message.thread_id, command.argument
    if len(word.split()) == 1 and len(word) <= reasons.LONGEST_WORD:
        tell(ctx, thread_id, reasons.prompt(ctx, None), A_WHILE, purpose=Purpose.WHY, word=word)
    elif command.message.reply:
        tell(ctx, thread_id, reasons.prompt(ctx, target(ctx, command)), A_WHILE)
    else:
        raise Refusal(say(ctx, texts.WHY_NEEDS_TARGET))


def word_button(ctx: GroupContext, tap: Tap) -> Answer:
    text = tap.on.word if tap.on else ""
    return Answer(reasons.of_word(ctx, text, ctx.store.filter.word(ctx.chat_id, text)), alert=True)


def why_button(ctx: GroupContext, tap: Tap) -> Answer:
    stored = tapped_message(ctx, tap)
    sender = senders.with_clues(ctx.store, ctx.chat_id, stored.sender_clues)
    verdict = score(ctx.store, ctx.group, stored.content, sender)
    if tap.private:
        return Answer(view=reasons.in_full(ctx, stored, verdict))
    return Answer(reasons.in_brief(ctx, stored, verdict), alert=True)
