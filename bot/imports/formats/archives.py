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

# An archive may unpack to a hundred times its size, where real text gives ten, within these bounds.
_MOST_GROWTH, _ALWAYS_ALLOWED, _NEVER_ALLOWED = 100, 100 * 2**20, 4 * 2**30
_MOST_FILES = 200_000
_EXPORT = re.compile(r"result\.json|messages\d*\.html")
_WHOLE_ACCOUNT = "export_results.html"
# The folders beside an export's messages. They may take gigabytes, and hold any file of a member's.
_ATTACHMENTS = {"files", "video_files", "round_video_messages", "voice_messages", "stickers"}
_NOT_MESSAGES = re.compile(
    r"(.*/)?(__MACOSX/.*|\.[^/]*|(readme|licen[cs]e)[^/]*|desktop\.ini|thumbs\.db|[^/]*-(wal|shm))",
    re.IGNORECASE,
)
DAMAGE = OSError, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError, NotImplementedError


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
    except DAMAGE as error:
        raise FileError(f"{path.name}: it is damaged or cut off ({error}).") from error
    exports = {file.parent for file in files if _is_export(file)}
    topmost = [export for export in exports if exports.isdisjoint(export.parents)]
    in_html = [export for export in topmost if not (export / "result.json").exists()]
    if len(in_html) > 1 or any(file.name == _WHOLE_ACCOUNT for file in files):
        raise FileError(
            f"{path.name}: it holds several chats in HTML, which may be private ones. "
            "Unpack it, and name one group's folder."
        )
    if not files:
        raise FileError(f"{path.name}: this archive holds no files.")
    return sorted(topmost + [file for file in files if exports.isdisjoint(file.parents)])


def _is_export(file: Path) -> bool:
    """Other programs write a result.json too."""
    if file.name != "result.json":
        return bool(_EXPORT.fullmatch(file.name))
    with file.open("rb") as start:
        return bool(re.search(rb'"(messages|about|chats)": *["\[{]', start.read(2000)))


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
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        paths = {member: PurePosixPath(member.filename) for member in members}
        exports = {it.parent for it in paths.values() if _EXPORT.fullmatch(it.name)}
        unwanted = {export / name for export in exports for name in _ATTACHMENTS}
        wanted = [member for member in members if unwanted.isdisjoint(paths[member].parents)]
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
