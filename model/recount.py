"""Counting the stored messages again, after a release changes the clues or the starter."""

import sqlite3

from model.database import transaction
from model.labels import Labels
from model.observations import Observations
from model.starter import checksum
from model.values import SHARED

REVISION = 1
"""Raise it when clues or learning change in a way that leaves the starter's file the same."""


def recount_if_stale(
    connection: sqlite3.Connection, labels: Labels, observations: Observations
) -> None:
    """Rebuild all counts from the stored text, in one transaction.

    Observations whose text is gone drop out of the totals too, so a group is then as cautious as
    one that has seen only the ham that remains.
    """
    recipe = f"{REVISION}:{checksum()}"
    if _is_current(connection, recipe):
        return
    with transaction(connection):
        if not _is_current(connection, recipe):  # Another process may have been first.
            _recount(connection, labels, observations)
            connection.execute(
                "INSERT OR REPLACE INTO model_recipe (rowid, recipe) VALUES (1, ?)", (recipe,)
            )


def _is_current(connection: sqlite3.Connection, recipe: str) -> bool:
    return bool(connection.execute("SELECT recipe FROM model_recipe").fetchone() == (recipe,))


def _recount(connection: sqlite3.Connection, labels: Labels, observations: Observations) -> None:
    connection.execute("DELETE FROM model_counts")
    connection.execute("UPDATE model_labels SET counted = 0")
    # The shared layer first, then a group at a time, in the order of events. Labels keep the order
    # of their ids, which is that of their stacks, whatever time they claim.
    sql = """SELECT is_label, id FROM (
                 SELECT 1 AS is_label, id, chat_id,
                        max(at) OVER (PARTITION BY chat_id ORDER BY id) AS at FROM model_labels
                 UNION ALL SELECT 0, id, chat_id, at FROM model_observations
             ) ORDER BY chat_id != ?, chat_id, at, is_label, id"""
    for is_label, row_id in connection.execute(sql, (SHARED,)).fetchall():
        ledger = labels if is_label else observations
        if row := ledger.get(row_id):
            ledger.recount(row)
