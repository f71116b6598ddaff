"""The counts that every group starts from, and how they are built."""

import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import numpy as np

from model.arithmetic import Evidence, lesson
from model.clues import Reading, personal_ids, read
from model.table import COLUMNS, HAM, MESSAGES, SPAM, Table
from model.values import Content

PATH = Path(__file__).parent / "data" / "starter.bin"
FEWEST_MESSAGES = 3  # A rarer clue could give away a message or its author.


@cache
def load() -> Table:
    return Table.from_bytes(zlib.decompress(PATH.read_bytes()))


@cache
def checksum() -> int:
    return zlib.crc32(PATH.read_bytes())


def build_starter(
    sources: Mapping[str, Iterable[tuple[str, bool]]], path: Path | None = None
) -> None:
    """Count files of (text, is spam) rows into a starter. The order of the rows does not matter."""
    rows = sorted({row for source in sources.values() for row in source})
    readings = [(read(Content(text)), SPAM if spam else HAM) for text, spam in rows]
    if not readings:
        raise ValueError("There are no messages to build a starter from.")
    # One message per content, in the order of a hash: a shuffle that is the same every time.
    distinct = {reading.fingerprint: (reading, kind) for reading, kind in readings}
    table = _learn([distinct[fingerprint] for fingerprint in sorted(distinct)])
    counts = table.rows[:-1]
    personal = [clue for text, _ in rows for clue in personal_ids(text)]
    keep = (counts[:, MESSAGES:].sum(axis=1) >= FEWEST_MESSAGES) & ~np.isin(table.ids, personal)
    starter = Table.of(table.ids[keep], counts[keep])
    (path or PATH).write_bytes(zlib.compress(starter.to_bytes(), level=9))
    load.cache_clear()
    checksum.cache_clear()


def _learn(messages: list[tuple[Reading, int]]) -> Table:
    """Label each message in turn, as a group would."""
    ids = np.unique(np.concatenate([reading.ids for reading, _ in messages]))
    counts = np.zeros((len(ids), COLUMNS), np.int32)
    for reading, kind in messages:
        places = ids.searchsorted(reading.ids)
        known = counts[places]
        counts[places, kind] += lesson(Evidence(reading, np.zeros_like(known), known), kind)
        counts[places, MESSAGES + kind] += 1
    return Table.of(ids, counts)
