"""Keeps the block list fresh. The whole list is fetched, so no member's id leaves the host."""

import asyncio
import json
import logging
import re
from pathlib import Path

import httpx
import numpy as np

from bot.base.clock import DAY, HOUR, Clock, Rest
from bot.base.errors import UserError
from bot.store import Store
from bot.store.block_list import Ids
from bot.transport.downloads import DownloadError, fetch
from bot.transport.proxy import find_proxy

log = logging.getLogger(__name__)

MAX_BYTES = 100 * 2**20  # about three million lines with a date in each
_SECONDS = 300
_ID = re.compile(r"""^[ \t"]*(-?[0-9]{1,18})"?(?=[,;\s]|$)""", re.MULTILINE)
_LINE = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)  # that is neither blank nor a comment
_LEAST_SHARE = 0.9  # of the lines must have an id, or it is something else, such as an error page


async def load(source: str | Path) -> Ids:
    proxy = find_proxy(source) if isinstance(source, str) else ""
    transport = httpx.AsyncHTTPTransport(proxy=proxy or None)
    async with httpx.AsyncClient(transport=transport, follow_redirects=True) as client:
        data = await fetch(client, source, most_bytes=MAX_BYTES, seconds=_SECONDS)
    return await asyncio.to_thread(parse, data)


def parse(data: bytes) -> Ids:
    """The ids with which the lines start. The first line may be a header.

    >>> parse(b"user_id,offenses\\r\\n42,1\\r\\n7,3\\r\\n").tolist()
    [7, 42]
    """
    text = data.decode(json.detect_encoding(data), "replace").replace("\r", "\n")
    ids = np.fromiter((int(match[1]) for match in _ID.finditer(text)), np.int64)
    if not len(ids) or len(ids) < _LEAST_SHARE * (sum(1 for _ in _LINE.finditer(text)) - 1):
        raise DownloadError("its lines do not each start with an account's id")
    ids.sort()
    return ids


class BlockListRefresher:
    def __init__(self, store: Store, source: str | Path, clock: Clock) -> None:
        self._store, self._source, self._clock, self._rest = store, source, clock, Rest(clock)

    @property
    def busy(self) -> bool:
        return bool(self._source) and not self._rest.remaining

    async def run(self) -> None:
        """A file is also read at each start, so that a restart takes in a change to it."""
        block_list, is_due = self._store.block_list, isinstance(self._source, Path)
        if not self._source and block_list.status()[0]:
            with self._store.transaction():
                block_list.clear()
        while self._source:
            source, at, _ = block_list.status()
            if is_due or source != str(self._source) or not 0 <= self._clock.now() - at < DAY:
                await self._refresh()
            is_due = False
            await self._rest.take(HOUR)

    async def _refresh(self) -> None:
        try:
            ids = await load(self._source)
        except (DownloadError, UserError) as error:
            kept = self._store.block_list.status()[2]
            log.warning("The block list was not refreshed: %s. Ids kept: %d", error, kept)
            return
        with self._store.transaction():
            self._store.block_list.replace(str(self._source), self._clock.now(), ids)
        log.info("The block list is refreshed. Ids in it: %d", len(ids))
