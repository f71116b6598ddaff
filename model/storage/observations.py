"""Ordinary talk that nobody objected to. Its text is kept for a short time; its counts stay."""

import numpy as np

from model.scoring.counts import EMPTY, MESSAGES, OBSERVED, CountTable, look_up, total
from model.storage.training_log import TrainingLog, stored_ids
from model.text.clues import FINGERPRINT, SCRIPT, TOTALS

MOST_KEPT = 100_000  # Observed messages, or their clues, that a group keeps for good: about 5 MB.
_STEP = 100  # Observations erased in one step, which then takes about 20 ms.


class Observations(TrainingLog):
    table, variant_id_count = "model_observations", 0  # Only labels have variants.

    def expire(self, chat_id: int, before: float) -> None:
        """Erase some of a chat's old observations, and their share of the counts not worth keeping.

        Only a message's own share is ever taken out, so undoing any other stays exact.
        """
        clause = "chat_id = ? AND at < ? ORDER BY at LIMIT ?"
        segments, change = self.segments.of(chat_id), EMPTY
        full = _is_full(segments)
        for row in self.select(clause, chat_id, before, _STEP).fetchall():
            if row["counted"]:
                ids = stored_ids(row)
                if not full:  # Drop only its fingerprint, and clues that no other message had.
                    alone = look_up(segments, ids)[:, MESSAGES + OBSERVED] == 1
                    alone[[TOTALS, FINGERPRINT, SCRIPT]] = False, True, False
                    ids = ids[alone]
                change += CountTable.of_message(ids, OBSERVED, -row["weight"], -1)
            self.connection.execute("DELETE FROM model_observations WHERE id = ?", (row["id"],))
        self.segments.add(chat_id, change)


def _is_full(segments: list[CountTable]) -> bool:
    """Whether a chat keeps all that it may. Then expired messages leave no counts behind."""
    if sum(map(len, segments)) <= MOST_KEPT:
        return False
    observed = total(segments).rows[:, MESSAGES + OBSERVED]
    return bool(max(observed.max(), np.count_nonzero(observed > 1)) > MOST_KEPT)
