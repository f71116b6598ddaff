"""Tells a member's warning about a scam from the scam that it quotes, well enough to spare it."""

import re
from itertools import islice

from bot.context import GroupContext
from bot.reading.content import separate_lines
from model import Content, Verdict, addresses

_WARNING_WORDS = re.compile(
    r"scam|spam|fraud|phish|fake|beware|careful|warning|watch out|fall for|not trust|n.t trust"
    r"|скам|спам|мошен|развод|обман|лохотрон|осторожн|ведитесь|шахра|обережн"
    r"|estafa|timo\b|cuidado|golpe|betrug|vorsicht|arnaque|truffa|oszust|oplicht|dolandır|penipu"
    r"|lừa đảo|احتيال|نصب|کلاهبردار|[骗騙]|小心|警惕",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"(?=.*[?？؟]).{1,60}", re.DOTALL)  # such as "Is this real?" under a picture
_CALLS_FOR_HELP = {"@admin", "@admins"}
_MOST_ADDRESSES = 50  # that are looked up, so that a page of links holds nobody up


def may_be_a_warning(ctx: GroupContext, content: Content, verdict: Verdict) -> bool:
    """Whether it calls something a scam or quotes a labelled one, and does not lead to it.

    A spammer gains little by posing as a warning: the message is still badged.
    """
    is_labelled = (verdict.repeat or verdict.variant) and verdict.picture is None
    if is_labelled and not separate_lines(content):
        return False
    if content.media and _QUESTION.fullmatch(content.text) and not addresses(content.text):
        return True
    spam_filter, text = ctx.store.filter, content.text
    warns, quotes = bool(_WARNING_WORDS.search(text)), spam_filter.quotes_spam(ctx.chat_id, text)
    found = set(addresses(text)) - _CALLS_FOR_HELP
    if warns and quotes:  # it may say where to report the scam, or mask the scam's own handle
        checked = islice(sorted(found), _MOST_ADDRESSES)
        return not any(spam_filter.word(ctx.chat_id, address).spam_count for address in checked)
    return (warns or quotes) and not found
