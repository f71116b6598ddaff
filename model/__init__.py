"""The spam filter: text in, verdict out. It knows nothing of Telegram."""

from model.replay import Feedback, Outcome, replay
from model.scoring.arithmetic import DOUBT, THRESHOLD, logistic
from model.scoring.sender import Sender, SenderClue
from model.scoring.verdict import Verdict
from model.spam_filter import SpamFilter
from model.starter import build_starter, picture_starter_path
from model.storage.database import DatabaseError, check_sqlite, in_steps, migrate, run_in_steps
from model.text.clues import fingerprint
from model.text.copies import Sketch, Sketches, near_copies, stems_of
from model.text.normalise import MAX_TEXT
from model.text.small_talk import is_bare_greeting, is_small_talk, is_substantial
from model.text.tokenizer import addresses, has_address
from model.types import SHARED, Clue, Content, Example, Label, Picture, Tally, Word

__all__ = [
    "DOUBT", "MAX_TEXT", "SHARED", "THRESHOLD", "Clue", "Content", "DatabaseError", "Example",
    "Feedback", "Label", "Outcome", "Picture", "Sender", "SenderClue", "Sketch", "Sketches",
    "SpamFilter", "Tally", "Verdict", "Word", "addresses", "build_starter", "check_sqlite",
    "fingerprint", "has_address", "in_steps", "is_bare_greeting", "is_small_talk", "is_substantial",
    "logistic", "migrate", "near_copies", "picture_starter_path", "replay", "run_in_steps",
    "stems_of",
]  # fmt: skip
