"""The jobs that download a picture and have it read. Their subject is its file's unique id."""

import logging
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

import httpx
from telegram import Bot
from telegram.error import NetworkError

from bot.pictures.reader import PictureReader
from bot.pictures.scan import MAX_BYTES, ReaderFailed, Scan, Unreadable
from bot.settings import Settings
from bot.store import Store
from bot.transport.api import REFUSED
from bot.transport.downloads import DownloadError, TemporaryDownloadError, fetch
from bot.transport.jobs import Background, Worker
from bot.transport.turns import Turns

log = logging.getLogger(__name__)

PICTURE = "picture"
LABELLED_PICTURE = "labelled picture"  # it has a queue of its own, so that no flood sheds it

DOWNLOAD_TIME = 20  # seconds
_AT_ONCE = 3  # one is read while the next are downloaded
_MOST_WAITING = 200  # about two minutes' work
_RESULTS_KEPT = 64  # of 40 kB each. They serve a campaign that is posted in many groups


def picture_jobs(work: Worker) -> dict[str, Background]:
    return {
        PICTURE: Background(work, Turns(_AT_ONCE, _MOST_WAITING), _RESULTS_KEPT),
        LABELLED_PICTURE: Background(work, Turns(1, _MOST_WAITING), 0),
    }


class PictureFiles:
    def __init__(self, bot: Bot, store: Store, settings: Settings, reader: PictureReader) -> None:
        self._bot, self._store, self._settings, self._reader = bot, store, settings, reader

    async def scan(self, unique_id: str) -> Scan | None:
        """A picture that can never be read counts as blank. None: it may be, another time."""
        if not (self._settings.pictures and (image_id := self._store.pictures.image_id(unique_id))):
            return None
        try:
            file = await self._bot.do_api_request("getFile", {"file_id": image_id})
            source = self._source(file.get("file_path"))
            data = await fetch(self._client, source, most_bytes=MAX_BYTES, seconds=DOWNLOAD_TIME)
            return await self._reader.read(data)
        except TemporaryDownloadError as error:
            raise NetworkError(str(error)) from None  # which the job tries again
        except (DownloadError, Unreadable, *REFUSED) as error:
            log.warning("A picture was not read: %s", error)
            is_lasting = isinstance(error, Unreadable) and not isinstance(error, ReaderFailed)
            return Scan("", b"") if is_lasting else None

    def _source(self, path: str | None) -> str | Path:
        settings = self._settings
        if not path:
            raise DownloadError("Telegram did not say where its file is")
        if Path(path).is_absolute() and settings.api_url != Settings.api_url:
            return Path(path)  # a self-hosted server in its local mode names a file on its disk
        return f"{settings.api_url}/file/bot{settings.token}/{quote(path)}"

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        """It keeps no connection open, and so needs no closing."""
        limits, proxy = httpx.Limits(max_keepalive_connections=0), self._settings.proxy or None
        return httpx.AsyncClient(transport=httpx.AsyncHTTPTransport(limits=limits, proxy=proxy))
