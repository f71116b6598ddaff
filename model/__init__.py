"""The spam filter: text in, verdict out. It knows nothing of Telegram."""

from model.arithmetic import DOUBT, THRESHOLD, logistic
from model.clues import fingerprint
from model.copies import Sketch, Sketches, near_copies, stems_of
from model.database import DatabaseError, check_sqlite, in_steps, migrate, run_in_steps
from model.everyday import is_bare_greeting, is_substantial
from model.normalise import MAX_TEXT
from model.replay import Feedback, Outcome, replay
from model.spam_filter import SpamFilter
from model.starter import build_starter
from model.values import SHARED, Clue, Content, Label, Tally, Word
from model.verdict import Verdict

__all__ = [
    "DOUBT",
    "MAX_TEXT",
    "SHARED",
    "THRESHOLD",
    "Clue",
    "Content",
    "DatabaseError",
    "Feedback",
    "Label",
    "Outcome",
    "Sketch",
    "Sketches",
    "SpamFilter",
    "Tally",
    "Verdict",
    "Word",
    "build_starter",
    "check_sqlite",
    "fingerprint",
    "in_steps",
    "is_bare_greeting",
    "is_substantial",
    "logistic",
    "migrate",
    "near_copies",
    "replay",
    "run_in_steps",
    "stems_of",
]
