"""Messages (model-written) and helpers that the filter's tests share."""

from model.scoring.counts import EMPTY
from model.storage.segments import Segments

CHAT, OTHER_CHAT = -1001, -1002

SCAM = (
    "I invested $500 with Mrs Anna and earned $7,000 profit in one week trading bitcoin. "
    "Message her on WhatsApp now"
)
OFFER = "Genuine replica watches at half price, order today"
TALK = "The meeting moved to Thursday because the room is taken"


def stored_counts(spam_filter, chat_id=CHAT):
    """A chat's counts by clue id, read from the database and not from the filter's cache."""
    table = sum(Segments(spam_filter.db.conn).of(chat_id), EMPTY)
    return dict(zip(table.ids.tolist(), table.rows[:-1].tolist(), strict=True))


def prune_all(spam_filter, before):
    while spam_filter.prune(before):
        pass


def made_up_word(number):
    return "zq" + "".join(chr(ord("a") + int(digit)) for digit in str(number))
