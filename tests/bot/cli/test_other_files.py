"""Archives, tg-spam's database and Desktop's HTML export, through `import` and `evaluate`."""

import gzip
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from bot.imports.formats import Hints, read
from tests import samples

from .conftest import GROUP, SCAM, TALK

CSV = f'text,label\n"{SCAM}",spam\n{TALK},ham\n'.encode()
LABELS = sorted([(SCAM, "spam"), (TALK, "ham")])


def zipped(name, files):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return name


def tg_spam(name):
    with closing(sqlite3.connect(name)) as db, db:
        db.execute("CREATE TABLE samples (id INTEGER PRIMARY KEY, type, message)")
        db.executemany("INSERT INTO samples (message, type) VALUES (?, ?)", LABELS)
        db.execute("CREATE TABLE detected_spam AS SELECT 'Only suspected' AS text")
    return name


def message(number, text, name="Rita", extra=""):
    sender = f'<div class="from_name">\n{name}\n</div>' if name else ""
    date = f'<div class="date" title="{number + 1:02}.03.2026 12:00:00 UTC+04:00">'
    body = f'{date}12:00</div>{sender}{extra}<div class="text">\n{text}\n  </div>'
    return f'<div class="message default" id="message{number}"><div class="body">{body}</div></div>'


def export(*pages):
    Path("Export").mkdir()
    for number, messages in enumerate(pages, 1):
        head = '<div class="page_header"><div class="text bold">Choir</div></div>'
        body = f'{head}<div class="page_body chat_page">{"".join(messages)}</div>'
        name = f"Export/messages{number if number > 1 else ''}.html"
        Path(name).write_text(f"<!DOCTYPE html>\n<html><body>{body}</body></html>", "utf-8")
    return "Export"


def test_tg_spams_samples(shell):
    shell.ok("import", tg_spam("tg-spam.db"))
    assert shell.labels() == LABELS


def test_other_databases_are_refused_by_name(shell, store):
    assert "spambadge restore" in shell.error("import", "spambadge.db")
    with closing(sqlite3.connect("other.db")) as db:
        db.execute("CREATE TABLE posts (text)")
    assert "no samples" in shell.error("import", "other.db")


@pytest.mark.parametrize("form", ["gzip", "piped gzip", "zip", "database"])
def test_an_archive_reads_as_what_it_holds(shell, form):
    content = Path(tg_spam("a.db")).read_bytes() if form == "database" else CSV
    Path("packed.gz").write_bytes(gzip.compress(content))
    clutter = {"__MACOSX/._a.csv": b"\0\5", "data/.DS_Store": b"\0", "README": "About these"}
    name = zipped("a.zip", {"data/a.csv": CSV} | clutter) if form == "zip" else "packed.gz"
    stdin = Path(name).read_bytes() if form == "piped gzip" else None
    shell.ok("import", "-" if stdin else name, stdin=stdin)
    assert shell.labels() == LABELS
    assert shell.json("evaluate", name)["files"][0]["file"].startswith(f"{name}/")


def test_an_archive_writes_nothing_outside_its_scratch_folder(shell, tmp_path):
    shell.ok("import", zipped("a.zip", {f"../../../../..{tmp_path}/out.csv": CSV}))
    assert not Path("out.csv").exists()


def test_an_archive_that_is_too_large_cut_off_or_empty_is_refused(shell):
    Path("bomb.gz").write_bytes(gzip.compress(bytes(2**20)) * 200)
    assert "unpacks to over 100 MB" in shell.error("import", "bomb.gz")
    Path("cut.csv.gz").write_bytes(gzip.compress(CSV)[:-12])
    assert "cut.csv.gz: it is damaged" in shell.error("import", "cut.csv.gz")
    assert "holds no files" in shell.error("import", zipped("a.zip", {"folder/": ""}))
    assert not Path("spambadge.db").exists()


@pytest.mark.parametrize("packed", [None, "zip", "gztar"])
def test_an_html_export_teaches_talk_and_makes_no_regular(shell, store, packed):
    name = export(*([message(n, text)] for n, text in enumerate(samples.TALK)))
    name = shutil.make_archive("packed", packed, base_dir=name) if packed else name
    assert "--chat" in shell.error("import", name)
    result = shell.json("import", name, "--chat", GROUP)
    assert (result["observed"], result["regulars"]) == (10, 0)
    assert shell.json("evaluate", name)["total"]["ham"] == 10


def test_a_page_gives_its_texts_links_senders_and_replies(shell):
    reply = '<div class="reply_to details"><a href="#go_to_message1">this message</a></div>'
    links = '<a href="https://a.example/x">here</a>, <a href="https://t.me/anna_k">@anna_k</a>'
    page = [
        message(1, "1 &lt; 2<br>and so on"),
        message(2, links, ""),
        message(3, "Yes", "Mia", reply),
    ]
    rows = list(read(Path(export(page), "messages.html"), Hints(origins=True)).rows)
    texts = [row.content.text for row in rows]
    assert texts == ["1 < 2\nand so on", "here, @anna_k\nhttps://a.example/x", "Yes"]
    assert [row.origin[::2] for row in rows] == [("Rita", False), ("Rita", False), ("Mia", True)]
    assert rows[0].at == 1772438400


def test_an_archive_gives_an_export_and_the_files_beside_it_but_no_attachment(shell):
    page = Path(export([message(1, samples.TALK[0])]), "messages.html").read_bytes()
    files = {"Export/messages.html": page, "Export/files/result.json": "[", "Export/css/a.css": "a"}
    result = shell.json("import", zipped("a.zip", files | {"a.csv": CSV}), "--chat", GROUP)
    assert (result["spam"], result["ham"], result["observed"]) == (1, 1, 1)


def test_a_whole_account_in_html_is_refused_as_it_has_private_chats(shell):
    page = Path(export([message(1, samples.TALK[0])]), "messages.html").read_bytes()
    chats = {f"chats/chat_{number}/messages.html": page for number in (1, 2)}
    assert "several chats" in shell.error("import", zipped("a.zip", chats), "--chat", GROUP)
