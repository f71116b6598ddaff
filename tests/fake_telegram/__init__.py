"""A strict stand-in for Telegram: real HTTP on loopback for the bot, people for the test.

with FakeTelegram() as telegram:  # give the bot telegram.url and telegram.token
    ann, mallory = telegram.user("Ann"), telegram.user("Mallory")
    group = telegram.group("Gardening", owner=ann)
    group.add_bot()
    scam = group.say(mallory, "Double your bitcoin")
    badge = telegram.wait_for(lambda: scam.replies)[0]
    ann.tap(badge, "Spam")
    telegram.wait_for(lambda: scam.deleted)
"""

from .group import Group, Topic
from .message import Message
from .server import Call
from .user import Tap, User
from .world import FakeTelegram

__all__ = ["Call", "FakeTelegram", "Group", "Message", "Tap", "Topic", "User"]
