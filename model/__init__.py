"""The spam filter: text in, verdict out. It knows nothing of Telegram."""

from model.arithmetic import DOUBT, THRESHOLD, logistic
from model.clues import fingerprint
from model.copies import near_copies
from model.database import DatabaseError, migrate
from model.everyday import is_substantial
from model.replay import Feedback, Outcome, replay
from model.spam_filter import SpamFilter
from model.starter import build_starter
from model.values import SHARED, Clue, Content, Label, Tally, Word
from model.verdict import Verdict

__all__ = [
    "DOUBT",
    "SHARED",
    "THRESHOLD",
    "Clue",
    "Content",
    "DatabaseError",
    "Feedback",
    "Label",
    "Outcome",
    "SpamFilter",
    "Tally",
    "Verdict",
    "Word",
    "build_starter",
    "fingerprint",
    "is_substantial",
    "logistic",
    "migrate",
    "near_copies",
    "replay",
]
