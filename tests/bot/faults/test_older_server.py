"""A self-hosted Bot API server from before some of today's rights existed."""

import pytest

from tests.fake_telegram import members
from tests.samples import PITCH, TALK

NEWER = ("stories", "topics", "tag", "react", "audios", "documents", "photos", "video", "voice")


@pytest.fixture(autouse=True)
def without_newer_rights(monkeypatch):
    def older(make):
        def member(*args, **kwargs):
            fields = make(*args, **kwargs).items()
            return {key: value for key, value in fields if not any(word in key for word in NEWER)}

        return member

    for kind in ("administrator", "restricted"):
        monkeypatch.setattr(members, kind, older(getattr(members, kind)))


def test_admins_are_recognised(telegram, bot, group, owner):
    pitch = group.say(telegram.user("Spammer"), PITCH)
    group.say(owner, "/spam", reply_to=pitch)
    assert pitch.deleted


def test_an_admins_mute_is_remembered(telegram, bot, group):
    member = telegram.user("Member")
    group.say(member, TALK[0])
    group.mute(member)
    with bot.store() as store:
        assert store.restrictions.get(group.id, member.id).permissions == []
