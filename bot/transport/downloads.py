"""Fetches a file into memory, within limits on its size and on the time that it takes."""

import asyncio
from pathlib import Path

import httpx


class DownloadError(Exception):
    """Its message says why, and never holds the address, which may hold a secret."""


class TemporaryDownloadError(DownloadError):
    """It is worth another try."""


async def fetch(
    client: httpx.AsyncClient, source: str | Path, *, most_bytes: int, seconds: float
) -> bytes:
    """What is at an address, or in a file on this host."""
    try:
        async with asyncio.timeout(seconds):
            if isinstance(source, Path):
                data = await asyncio.to_thread(_read, source, most_bytes)
            else:
                data = await _download(client, source, most_bytes)
    except TimeoutError:
        raise DownloadError(f"fetching it took over {seconds:g} seconds") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise TemporaryDownloadError(f"the download failed with {type(error).__name__}") from None
    except OSError as error:
        raise DownloadError(f"its file cannot be opened ({error.strerror})") from None
    if len(data) > most_bytes:
        raise DownloadError(f"it is larger than {most_bytes // 2**20} MB")
    return data


def _read(path: Path, most_bytes: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most_bytes + 1)


async def _download(client: httpx.AsyncClient, url: str, most_bytes: int) -> bytes:
    data = bytearray()
    async with client.stream("GET", url, timeout=None) as response:
        if response.status_code != httpx.codes.OK:
            kind = TemporaryDownloadError if response.is_server_error else DownloadError
            raise kind(f"the server answered with status {response.status_code}")
        async for chunk in response.aiter_bytes():
            data += chunk
            if len(data) > most_bytes:
                break
    return bytes(data)
