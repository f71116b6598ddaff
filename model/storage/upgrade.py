"""Moving stored messages to today's clues, after a release has changed them.

Nothing is rebuilt. Each message keeps its weight, and talk whose text is gone keeps its counts, so
a new starter needs no work at all. Every step commits together with the place that it reached.
"""

import sqlite3
from collections.abc import Iterator

import numpy as np

from model.scoring.arithmetic import training_weight
from model.scoring.counts import MESSAGES, OBSERVED, SPAM, CountTable, look_up, total
from model.scoring.evidence import examine
from model.storage.database import in_steps
from model.storage.schema import REVISION
from model.storage.training_log import Labels, TrainingLog, content_of, stored_ids
from model.text.clues import EVERY_MESSAGE, NOVELTY_ID, Analysis, analyse
from model.text.small_talk import is_bare_greeting


def upgrade_steps(labels: Labels, talk: TrainingLog, starter: CountTable) -> Iterator[None]:
    """Do what is left in short transactions. If nothing is, the write lock is never taken."""
    for log in (labels, talk):
        if _last_upgraded(log) is not None:
            yield from in_steps(log.connection, _upgrade_rows(log, starter))
    for (chat_id,) in talk.connection.execute("SELECT chat_id FROM model_old_hashes").fetchall():
        yield from in_steps(talk.connection, _erase_old_hashes(talk, chat_id))


def _last_upgraded(log: TrainingLog) -> int | None:
    """The id of the log's last row that has today's clues, or None if they all have."""
    sql = "SELECT iif(revision = ?, last_id, 0) FROM model_upgrade WHERE name = ?"
    last_id: int | None = log.connection.execute(sql, (REVISION, log.table)).fetchone()[0]
    return last_id


def _upgrade_rows(log: TrainingLog, starter: CountTable) -> Iterator[None]:
    progress = "UPDATE model_upgrade SET revision = ?, last_id = ? WHERE name = ?"
    while row := log.first("id > ? ORDER BY id", _last_upgraded(log)):
        analysis = analyse(content_of(row))
        if isinstance(log, Labels):
            _upgrade_label(log, row, analysis, starter)
            row = log.get(row["id"]) or row
        log.recount(row, analysis)
        log.connection.execute(progress, (REVISION, row["id"], log.table))
        yield
    log.connection.execute(progress, (REVISION, None, log.table))


def _upgrade_label(log: Labels, row: sqlite3.Row, analysis: Analysis, starter: CountTable) -> None:
    chat_id, old, new = row["chat_id"], row["fingerprint"], analysis.fingerprint
    if new != old:  # The label's whole stack moves with it, and may join another stack.
        sql = "UPDATE model_labels SET fingerprint = ? WHERE chat_id = ? AND fingerprint = ?"
        log.connection.execute(sql, (new, chat_id, old))
        log.set_counted(log.stack(chat_id, new).fetchall()[1:], False)
    # A second spam label on an honest member's words teaches, but in database format 1 it did not.
    if row["everyday"] and not is_bare_greeting(analysis.content):
        top, *below = log.stack(chat_id, new).fetchmany(2)
        if top["id"] == row["id"] and below and below[0]["kind"] == SPAM:
            log.set_counted([top], False)
            score = examine(analysis, starter, log.segments.of(chat_id, shared=True)).score
            sql = "UPDATE model_labels SET everyday = 0, weight = ? WHERE id = ?"
            log.connection.execute(sql, (training_weight(score, SPAM), row["id"]))
            log.set_counted([log.get(row["id"])], True)


def _erase_old_hashes(talk: TrainingLog, chat_id: int) -> Iterator[None]:
    """Database format 1 kept the fingerprints of erased talk among the counts. Take them out.

    They are among the ids that were observed once and that no stored observation has.
    """
    sql, table = talk.connection.execute, total(talk.segments.of(chat_id))
    orphaned = table.rows[:, MESSAGES + OBSERVED] == 1
    (newest,) = sql("SELECT coalesce(max(id), 0) FROM model_observations").fetchone()
    stored = sql("SELECT id FROM model_observations WHERE chat_id = ?", (chat_id,)).fetchall()
    for (row_id,) in stored:
        if row := talk.get(row_id):
            orphaned[table.places(stored_ids(row))] = False
        yield
    for row in talk.select("id > ?", newest):  # These were observed between the steps.
        orphaned[table.places(stored_ids(row))] = False
    ids = table.ids[orphaned[:-1] & ~np.isin(table.ids, (EVERY_MESSAGE, NOVELTY_ID))]
    rows = look_up(talk.segments.of(chat_id), ids)
    still_once, change = rows[:, MESSAGES + OBSERVED] == 1, np.zeros_like(rows)
    change[:, [OBSERVED, MESSAGES + OBSERVED]] = -rows[:, [OBSERVED, MESSAGES + OBSERVED]]
    talk.segments.add(chat_id, CountTable.of(ids[still_once], change[still_once]))
    sql("DELETE FROM model_old_hashes WHERE chat_id = ?", (chat_id,))
