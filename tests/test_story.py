"""The installed command, from being added to a group to its report."""

from tests.fake_telegram import FakeTelegram
from tests.harness import Host
from tests.pictures import qr_code
from tests.samples import PITCH, SCAM, TALK


def test_add_badge_spam_restart_copy_ham_report(tmp_path):
    with FakeTelegram() as telegram, Host(telegram, tmp_path) as host:

        def until(predicate):
            return telegram.wait_for(predicate, timeout=60)

        olga = telegram.user("Olga")
        group = telegram.group("Allotments", owner=olga)
        host.start()
        assert f"t.me/{telegram.bot_username}?startgroup=add&admin=delete_messages" in host.log

        group.add_bot()
        (welcome,) = until(lambda: group.bot_messages)
        assert "/spam" in welcome.text

        talk = group.say(telegram.user("Mia"), TALK[0])
        pitch = group.say(telegram.user("Quin"), PITCH)
        scam = group.say(telegram.user("Sam"), SCAM)
        (badge,) = until(lambda: scam.replies)
        assert badge.buttons == ["Spam", "Not spam", "Spam and ban"]
        assert talk.replies == pitch.replies == []

        commands = [group.say(olga, "/spam", reply_to=spam) for spam in (scam, pitch)]
        until(lambda: all(each.deleted for each in (scam, badge, pitch, *commands)))

        host.stop()
        telegram.advance(1)  # a quick restart would meet Telegram's pause between messages
        host.start()

        copy = group.say(telegram.user("Quentin"), PITCH)
        (badge,) = until(lambda: copy.replies)

        command = group.say(olga, "/ham", reply_to=badge)
        until(lambda: badge.deleted and command.deleted)
        repeat = group.say(telegram.user("Quilla"), PITCH)

        group.say(olga, "/report")
        (report,) = until(lambda: [each for each in group.bot_messages if "checked" in each.text])
        for figure in ("checked: 5", "given: 2", "confirmed: 1", "rejected: 1", "missed: 1"):
            assert figure in report.text
        assert not copy.deleted
        assert repeat.replies == []

        advert = group.say(telegram.user("Quorra"), photo=telegram.upload(qr_code(SCAM)))
        until(lambda: advert.replies)

        host.stop()
        assert [call for call in telegram.errors if call.status not in (409, 429)] == []
        assert "ERROR" not in host.log
