"""Pictures that are broken, slow to come, or caught by a kill."""

import logging

import pytest

from bot.transport import pictures
from tests.harness import Host
from tests.pictures import qr_code
from tests.samples import OTHER_SCAM, SCAM


@pytest.fixture
def post(telegram, group):
    return lambda data: group.say(telegram.user("Sam"), photo=telegram.upload(data))


@pytest.mark.parametrize("fault", ["broken", "huge", "refused", "lost", "slow", "outage"])
def test_a_fault_costs_one_line_and_no_other_picture(
    telegram, bot, post, caplog, monkeypatch, fault
):
    data = {"broken": b"\xff\xd8\xff nonsense", "huge": bytes(21 * 2**20)}.get(fault, qr_code(SCAM))
    match fault:
        case "refused":
            telegram.fail("getFile", 400, detail="invalid file_id")
        case "lost":
            telegram.fail("download", 404)
        case "slow":
            monkeypatch.setattr(pictures, "DOWNLOAD_TIME", 0.2)
            telegram.delay(60, "download")
        case "outage":
            telegram.fail("getFile", times=None)
    assert post(data).replies == []
    (record,) = [it for it in caplog.records if it.levelno >= logging.WARNING]
    assert telegram.token not in record.getMessage()
    telegram.heal()
    monkeypatch.undo()
    assert post(qr_code(OTHER_SCAM)).replies


def test_text_never_waits_for_a_picture(telegram, bot, group, spammer, post):
    telegram.delay(60, "getFile")
    with bot.unattended():
        picture = post(qr_code(OTHER_SCAM))
        text = group.say(spammer, SCAM)
        telegram.wait_for(lambda: text.replies)
        assert bot._app.core.jobs.held_chats == set()
        assert picture.replies == []
        telegram.heal()
    bot.settle()
    assert picture.replies


def test_a_label_that_comes_before_the_reading_still_learns_it(telegram, bot, group, owner, post):
    telegram.delay(60, "getFile")
    with bot.unattended():
        picture = post(qr_code("https://zorbek.example/saddles"))
        group.say(owner, "/spam", reply_to=picture)
        telegram.wait_for(lambda: picture.deleted)
        telegram.heal()
    bot.settle()
    with bot.store() as store:
        assert store.filter.word(group.id, "zorbek.example").spam_count == 1


def test_a_local_servers_files_are_read_from_its_disk(telegram, post, tmp_path):
    (file := tmp_path / "file_0.jpg").write_bytes(qr_code(SCAM))
    assert post(file).replies
    assert telegram.calls_to("download") == []


def test_a_kill_loses_no_picture(telegram, tmp_path):
    with Host(telegram, tmp_path) as host:
        host.start()
        group = telegram.group("Allotments")
        group.add_bot()
        telegram.delay(60, "download")
        picture = group.say(telegram.user("Sam"), photo=telegram.upload(qr_code(SCAM)))
        telegram.wait_for(lambda: "download" in telegram.delayed)
        host.kill()
        telegram.heal()
        host.start()
        telegram.wait_for(lambda: picture.replies, 60)
        host.stop()
        assert telegram.token not in host.log


def test_a_download_is_tried_again_but_a_broken_file_is_not(telegram, group, spammer, post):
    telegram.fail("download", 502)
    assert post(qr_code(SCAM)).replies
    broken = telegram.upload(b"nonsense")
    for _ in range(3):
        group.say(spammer, photo=broken)
    assert len(telegram.calls_to("download")) == 3
