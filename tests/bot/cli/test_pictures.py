"""Pictures on the command line."""

import json
from pathlib import Path

from model import Content, Picture
from tests.pictures import advert, photo, reuploaded
from tests.samples import SCAM, TALK

from .conftest import GROUP


def write(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)


def test_check_reads_a_picture(shell):
    write("advert.jpg", advert(SCAM))
    output = shell.ok("check", "advert.jpg")
    assert output.startswith("Spam")
    assert "Read in advert.jpg: I invested" in output
    result = shell.json("check", "--picture", "advert.jpg", TALK[0])
    assert (result["is_spam"], result["picture"]) == (True, 0)
    assert "pictures" not in shell.json("check", "missing.jpg")


def test_a_broken_picture_is_named(shell):
    write("spam/broken.jpg", b"nonsense")
    assert "broken.jpg cannot be read: it is damaged" in shell.error("check", "spam/broken.jpg")
    assert "broken.jpg cannot be read: it is damaged" in shell.error("evaluate", "spam")


def test_evaluate_plays_pictures_through_the_bot(shell):
    write("all/spam/1.jpg", photo(1))
    write("all/spam/2.JPG", reuploaded(photo(1)))
    write("all/spam/3.jpg", advert(SCAM, 2))
    write("all/ham/1.jpg", advert(TALK[0], 3))
    total = shell.json("evaluate", "all")["total"]
    assert [total[key] for key in ("spam", "ham", "caught", "false_badges")] == [3, 1, 2, 0]


def test_pictures_need_a_label_and_cannot_be_imported(shell):
    write("one.jpg", advert(SCAM))
    assert "--label spam" in shell.error("evaluate", "one.jpg")
    assert shell.json("evaluate", "one.jpg", "--label", "spam")["total"]["caught"] == 1
    assert "this is a picture" in shell.error("import", "one.jpg", "--label", "spam")


def test_evaluate_reads_the_photos_of_an_export(shell):
    write("photos/photo_1@01-02-2026_10-00-00.jpg", advert(SCAM))
    names = "photos/photo_1@01-02-2026_10-00-00.jpg", "(File not included.)"
    messages = [
        {"id": n, "type": "message", "date_unixtime": "1770000000", "from_id": f"user{n}"}
        | {"photo": name, "text": ""}
        for n, name in enumerate(names)
    ]
    chat = {"name": "Choir", "type": "public_supergroup", "id": 5, "messages": messages}
    write("result.json", json.dumps(chat).encode())
    total = shell.json("evaluate", "result.json")["total"]
    assert (total["ham"], total["false_badges"]) == (1, 1)


def test_a_labels_pictures_survive_export_and_import(shell, store):
    content = Content("", ("file",), pictures=(Picture("ab12", "Zorblax pays triple"),))
    label = store.filter.learn(GROUP, content, spam=True)
    write("labels.jsonl", shell.ok("export").encode())
    store.filter.unlearn(label)
    shell.ok("import", "labels.jsonl")
    assert [label.content for label in store.filter.labels(GROUP)] == [content]
