"""The operator's list of spammers' accounts."""

import pytest

from bot.base.clock import DAY, HOUR
from bot.transport.block_list import parse
from bot.transport.downloads import DownloadError
from tests.samples import TALK

from .helpers import last

DOUBTFUL = "Anyone interested can write to me"


def is_listed(bot, user):
    with bot.store() as store:
        return user.id in store.block_list


def test_being_on_it_is_one_more_clue(telegram, bot, group, owner, spammer, stranger, tmp_path):
    (path := tmp_path / "list.csv").write_text(f"user_id,offenses\n{spammer.id},3\n")
    bot.restart(block_list=path)
    assert stranger(DOUBTFUL).replies == group.say(spammer, TALK[0]).replies == []
    message = group.say(spammer, DOUBTFUL)
    assert message.replies
    group.say(owner, "/why", reply_to=message)
    assert "block list" in owner.tap(last(group), "Show").answer
    bot.restart(block_list="")
    assert not is_listed(bot, spammer)


@pytest.mark.faults
def test_it_is_refreshed_daily_and_kept_when_that_fails(telegram, bot, spammer, member, caplog):
    name = telegram.upload(f"user_id\n{spammer.id}\n".encode())
    bot.restart(block_list=f"{telegram.url}/file/bot{telegram.token}/photos/{name}")
    telegram.files[name] = b"<html>\n404\n<p>Not found</p>\n</html>\n"
    bot.wait(23 * HOUR)
    bot.restart()
    assert len(telegram.calls_to("download")) == 1
    bot.wait(DAY)
    bot.restart()
    assert is_listed(bot, spammer)
    assert "not refreshed" in caplog.text
    telegram.files[name] = f"user_id\n{member.id}\n".encode()
    bot.wait(HOUR)
    assert (is_listed(bot, spammer), is_listed(bot, member)) == (False, True)


@pytest.mark.parametrize(
    "data",
    [
        b"7\n42",
        b"\xef\xbb\xbf42\r\n7\r\n\r\n",
        b'"id";"why"\r"42";"ads"\r"7";""\r',
        b"id\n# mine\n 42 spam\n# theirs\n7\tbot\n",
        "id\r\n42\r\n7\r\n".encode("utf-16"),
    ],
)
def test_it_is_read_as_people_save_it(data):
    assert parse(data).tolist() == [7, 42]


@pytest.mark.parametrize("data", [b"", b"id\n", b"id\n1.23E+09\n4,56E+09\n", b'{"ok": false}'])
def test_anything_else_is_refused(data):
    with pytest.raises(DownloadError):
        parse(data)
