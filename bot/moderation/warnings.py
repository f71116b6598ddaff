"""Tells a member's warning about a scam from the scam that it quotes, well enough to spare it."""

import re

from bot.context import GroupContext
from bot.reading.content import separate_lines
from model import Content, Verdict, has_address

_WARNING_WORDS = re.compile(
    r"scam|spam|fraud|phish|fake|beware|careful|warning|watch out|fall for|not trust|n.t trust"
    r"|скам|спам|мошен|развод|обман|лохотрон|осторожн|ведитесь|шахра|обережн"
    r"|estafa|timo\b|cuidado|golpe|betrug|vorsicht|arnaque|truffa|oszust|oplicht|dolandır|penipu"
    r"|lừa đảo|احتيال|نصب|کلاهبردار|[骗騙]|小心|警惕",
    re.IGNORECASE,
)


def may_be_a_warning(ctx: GroupContext, content: Content, verdict: Verdict) -> bool:
    """Whether it leads nowhere, and either calls something a scam or quotes a labelled one.

    A spammer gains little by posing as a warning: the message is still badged.
    """
    is_the_spam_itself = (verdict.repeat or verdict.variant) and not separate_lines(content)
    if is_the_spam_itself or has_address(content.text):
        return False
    warns = _WARNING_WORDS.search(content.text) is not None
    return warns or ctx.store.filter.quotes_spam(ctx.chat_id, content.text)
