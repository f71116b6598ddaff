"""Unpacks gzip, zip and tar archives, within a limit, and finds the files of messages in them."""

import gzip
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from bot.imports.formats.rows import FileError
from bot.pictures.scan import is_picture

# An archive may unpack to a hundred times its size, where real text gives ten, within these bounds.
_MOST_GROWTH, _ALWAYS_ALLOWED, _NEVER_ALLOWED = 100, 100 * 2**20, 4 * 2**30
_MOST_FILES = 200_000
_EXPORT = re.compile(r"result\.json|messages\d*\.html")
_NOT_MESSAGES = re.compile(
    r"(.*/)?(__MACOSX/.*|\.[^/]*|readme[^/]*|licen[cs]e[^/]*)", re.IGNORECASE
)
_DAMAGE = OSError, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError, NotImplementedError


def starts_with(path: Path, signature: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(signature)) == signature


def is_workbook(path: Path) -> bool:
    """Excel's and OpenDocument's are zip archives, except for Excel's oldest form."""
    if not (starts_with(path, b"PK") and zipfile.is_zipfile(path)):
        return starts_with(path, b"\xd0\xcf\x11\xe0")
    with zipfile.ZipFile(path) as archive:
        return not {"[Content_Types].xml", "content.xml"}.isdisjoint(archive.namelist())


def check_unpacked_size(path: Path, size: int) -> None:
    limit = min(max(_MOST_GROWTH * path.stat().st_size, _ALWAYS_ALLOWED), _NEVER_ALLOWED)
    if size > limit:
        raise FileError(f"it unpacks to over {limit // 2**20:,} MB. If that is right, unpack it.")


def unpack(path: Path, folder: Path) -> list[Path]:
    """The files to read in an archive's place, unpacked into a new folder. Any other stays."""
    try:
        is_gzip = starts_with(path, b"\x1f\x8b")
        if not (is_gzip or starts_with(path, b"PK\3\4")) or is_workbook(path):
            return [path]
        files = _write(path, _gzipped(path) if is_gzip else _zipped(path), folder)
    except FileError as error:
        raise FileError(f"{path.name}: {error}") from error
    except _DAMAGE as error:
        raise FileError(f"{path.name}: this archive cannot be unpacked ({error}).") from error
    if exports := {file.parent for file in files if _EXPORT.fullmatch(file.name)}:
        return sorted(exports)
    if not files:
        raise FileError(f"{path.name}: this archive holds no files.")
    return sorted(file for file in files if not file.name.endswith(("-wal", "-shm")))


def _gzipped(path: Path) -> Iterator[tuple[str, IO[bytes] | gzip.GzipFile]]:
    with gzip.open(path) as file:
        is_tar = file.read(262).endswith(b"ustar")
        file.seek(0)
        if not is_tar:
            yield re.sub(r"(?<=.)\.gz(ip)?$", "", path.name, flags=re.IGNORECASE), file
            return
        with tarfile.open(fileobj=file, mode="r|") as archive:
            for member in archive:
                if member.isfile() and (content := archive.extractfile(member)):
                    yield member.name, content


def _zipped(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """Of an export, only its messages and photos, as its videos may take gigabytes."""
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        pages = {it for it in members if _EXPORT.fullmatch(PurePosixPath(it.filename).name)}
        wanted = [it for it in members if not pages or it in pages or is_picture(Path(it.filename))]
        check_unpacked_size(path, sum(member.file_size for member in wanted))
        for member in wanted:
            if member.flag_bits & 1:
                raise FileError("this archive has a password. Unpack it first.")
            with archive.open(member) as content:
                yield member.filename, content


def _write(
    path: Path, members: Iterator[tuple[str, IO[bytes] | gzip.GzipFile]], folder: Path
) -> list[Path]:
    files, size = set(), 0
    for number, (name, content) in enumerate(members):
        parts = [part for part in re.split(r"[/\\:]", name) if part.strip(".")]  # none leads out
        if number == _MOST_FILES:
            raise FileError(f"it holds over {_MOST_FILES:,} files.")
        files.add(target := folder.joinpath(*parts or ["file"]))
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            while chunk := content.read(2**20):
                check_unpacked_size(path, size := size + file.write(chunk))
    kept = [it for it in files if not _NOT_MESSAGES.fullmatch(it.relative_to(folder).as_posix())]
    return kept or list(files)
