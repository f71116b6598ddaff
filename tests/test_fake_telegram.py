"""The fake refuses what Telegram refuses, as the real python-telegram-bot sees it."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from telegram import Bot, ChatPermissions, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TimedOut,
)

from tests.fake_telegram import FakeTelegram

HOUR = 3600
pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


class Client:
    """A `Bot` whose methods block."""

    def __init__(self, telegram, runner):
        self.bot, self.run = Bot(telegram.token, base_url=f"{telegram.url}/bot"), runner.run
        self.offset = None

    def __getattr__(self, name):
        return lambda *args, **kwargs: self.run(getattr(self.bot, name)(*args, **kwargs))

    def news(self, **options):
        updates = self.get_updates(self.offset, **options)
        self.offset = updates[-1].update_id + 1 if updates else self.offset
        return updates


@pytest.fixture
def telegram():
    with FakeTelegram(limits=False) as telegram:
        yield telegram


@pytest.fixture
def bot(telegram):
    with asyncio.Runner() as runner:
        client = Client(telegram, runner)
        client.initialize()
        yield client
        client.shutdown()


@pytest.fixture
def ann(telegram):
    return telegram.user("Ann")


@pytest.fixture
def group(telegram, bot):
    group = telegram.group("Gardening", forum=True)
    group.add_bot()
    bot.news()
    return group


def button(label="Go", **target):
    return InlineKeyboardMarkup([[InlineKeyboardButton(label, **target)]])


def test_updates_repeat_until_confirmed(telegram, bot, group, ann):
    group.say(ann, "🌱 /spam")
    (update,) = bot.news()
    assert list(update.message.parse_entities().values()) == ["/spam"]
    assert bot.get_updates() == (update,)
    assert not bot.news()
    assert not telegram.unconfirmed
    telegram.push(update.to_dict())
    assert bot.news() == (update,)


def test_member_changes_must_be_asked_for(bot, group, ann):
    group.promote(ann)
    assert not bot.news(allowed_updates=["chat_member"])
    group.demote(ann)
    group.say(ann, "hello")
    assert [update.chat_member.new_chat_member.status for update in bot.news()] == ["member"]


def test_a_poll_waits_and_a_second_one_cuts_it_off(telegram, bot, group, ann):
    threading.Timer(0.05, group.say, [ann, "hello"]).start()
    assert bot.news(timeout=10)[0].message.text == "hello"
    bot.news()

    async def race():
        async with Bot(telegram.token, base_url=f"{telegram.url}/bot") as other:
            polls = [each.get_updates(timeout=10) for each in (bot.bot, other)]
            await asyncio.gather(*polls)

    with pytest.raises(Conflict, match="terminated by other getUpdates"):
        bot.run(race())


def test_privacy_mode_hides_ordinary_talk(telegram, bot, group, ann):
    group.add_bot(admin=False)
    bot.news()
    for text in ["hello", "/help@other_bot", f"/help@{telegram.bot_username}"]:
        group.say(ann, text)
    assert [update.message.text for update in bot.news()] == [text]


def test_senders_albums_and_edits(telegram, bot, group, ann):
    for sender in [group.anonymous, group.channel_feed, telegram.channel("Deals")]:
        group.say(sender, "hello")
    assert [update.message.from_user.id for update in bot.news()] == [1087968824, 777000, 136817688]
    group.album(ann, ["rose", "tulip"], "Mine")[0].edit("Ours")
    assert [update.effective_message.caption for update in bot.news()] == ["Mine", None, "Ours"]
    assert bot.get_chat(group.id).linked_chat_id == group.linked_channel.id


def test_topics(bot, group, ann):
    roses = group.topic("Roses")
    message = group.say(ann, "hello", topic=roses)
    assert bot.news()[-1].message.reply_to_message.forum_topic_created.name == "Roses"
    bot.send_message(group.id, "hi", message_thread_id=roses.id, reply_to_message_id=message.id)
    assert message.replies[0].topic is roses
    roses.close()
    with pytest.raises(BadRequest, match="Topic_closed"):
        bot.send_message(group.id, "hi", message_thread_id=roses.id)


@pytest.mark.parametrize(
    ("text", "options", "error"),
    [
        ("1 < 2", {}, 'unsupported start tag "" at byte offset 2'),
        ("<b>open", {}, "can't find end tag"),
        ("<b><i>x</b></i>", {}, "unmatched end tag"),
        ("<b> </b>", {}, "text is empty"),
        ("🌱" * 2049, {}, "too long"),
        ("hi", {"reply_markup": button(callback_data="я" * 33)}, "button_data_invalid"),
        ("hi", {"reply_to_message_id": 99}, "to be replied not found"),
        ("hi", {"message_thread_id": 1}, "thread not found"),
    ],
    ids=range(8),
)
def test_bad_messages(bot, group, text, options, error):
    with pytest.raises(BadRequest, match=f"(?i){error}"):
        bot.send_message(group.id, text, parse_mode="HTML", **options)
    assert not group.messages


def test_html_photos_and_edits(bot, group):
    sent = bot.send_message(group.id, " 🌱 <b>1 &lt; 2</b> &copy;", parse_mode="HTML")
    assert (sent.text, *sent.parse_entities().values()) == ("🌱 1 < 2 &copy;", "1 < 2")
    bot.edit_message_text("123", group.id, sent.id)
    with pytest.raises(BadRequest, match="not modified"):
        bot.edit_message_text("123", group.id, sent.id)
    bot.send_photo(group.id, b"\x89PNG chart", "Chart", disable_notification=True)
    seen = [(each.text, each.photo, each.silent) for each in group.bot_messages]
    assert seen == [("123", None, False), ("Chart", b"\x89PNG chart", True)]


def test_deleting_needs_the_right_and_a_recent_message(bot, group, ann):
    old, new = group.say(ann, "old", age=49 * HOUR), group.say(ann, "new")
    with pytest.raises(BadRequest, match="can't be deleted"):
        bot.delete_messages(group.id, [new.id, old.id])
    group.add_bot(delete=False)
    with pytest.raises(BadRequest, match="can't be deleted"):
        bot.delete_message(group.id, new.id)
    group.add_bot()
    bot.delete_messages(group.id, [new.id, 99])
    assert group.messages == [old]


def test_mutes_and_bans(telegram, bot, group, ann):
    until = int(telegram.now() + HOUR)
    bot.restrict_chat_member(group.id, ann.id, ChatPermissions.no_permissions(), until)
    assert group.muted == {ann}
    assert bot.get_chat_member(group.id, ann.id).status == "restricted"
    telegram.advance(HOUR)
    assert not group.muted
    bot.restrict_chat_member(group.id, ann.id, ChatPermissions.no_permissions())
    bot.restrict_chat_member(group.id, ann.id, ChatPermissions.all_permissions())
    assert bot.get_chat_member(group.id, ann.id).status == "left"
    channel = telegram.channel("Deals")
    bot.ban_chat_member(group.id, ann.id)
    bot.ban_chat_sender_chat(group.id, channel.id)
    assert group.banned == {ann, channel}
    bot.unban_chat_member(group.id, ann.id, only_if_banned=True)
    bot.unban_chat_sender_chat(group.id, channel.id)
    assert not group.banned
    group.promote(ann)
    assert len(bot.get_chat_administrators(group.id)) == 3
    with pytest.raises(BadRequest, match="is an administrator"):
        bot.ban_chat_member(group.id, ann.id)


def test_chats_that_are_closed_to_the_bot(telegram, bot, group, ann):
    with pytest.raises(Forbidden, match="can't initiate"):
        bot.send_message(ann.id, "hi")
    bot.send_message(group.id, "hi", reply_markup=button(url=f"{bot.bot.link}?start=review"))
    ann.tap(group.bot_messages[0], "Go")
    assert bot.news()[0].message.text == "/start review"
    bot.send_message(ann.id, "hi")
    ann.block()
    with pytest.raises(Forbidden, match="blocked"):
        bot.send_message(ann.id, "hi")
    assert len(ann.inbox) == 1
    group.remove_bot()
    with pytest.raises(Forbidden, match="kicked from the supergroup"):
        bot.send_message(group.id, "hi")


def test_an_upgrade_changes_the_id(telegram, bot):
    group = telegram.group("Small", kind="group")
    group.add_bot()
    old_id = group.id
    group.upgrade()
    *_, moved, joined = bot.news()
    assert moved.message.migrate_from_chat_id == old_id
    assert joined.my_chat_member.chat.id == group.id
    with pytest.raises(ChatMigrated, match=str(group.id)):
        bot.send_message(old_id, "hi")


def test_taps_are_answered_once_and_expire(telegram, bot, group, ann):
    bot.send_message(group.id, "hi", reply_markup=button("Not spam", callback_data="ham"))
    tap = ann.tap(group.bot_messages[0], "Not")
    query = bot.news()[0].callback_query
    bot.answer_callback_query(query.id, "Admins only", show_alert=True)
    assert (query.data, tap.answer, tap.alert) == ("ham", "Admins only", True)
    with pytest.raises(BadRequest, match="too old"):
        bot.answer_callback_query(query.id)
    ann.forge(group.bot_messages[0], "anything")
    telegram.advance(151)
    assert not bot.news()


def test_rate_limits(telegram, bot, group):
    telegram.limits = True
    bot.send_message(group.id, "first")
    with pytest.raises(RetryAfter):
        bot.send_message(group.id, "within a second")
    for _ in range(19):
        telegram.advance(1)
        bot.send_message(group.id, "paced")
    telegram.advance(1)
    with pytest.raises(RetryAfter):
        bot.send_message(group.id, "the 21st in a minute")


def test_faults(telegram, bot, group):
    telegram.fail("sendMessage", status=502, chat=group)
    with pytest.raises(NetworkError, match="Bad Gateway"):
        bot.send_message(group.id, "lost")
    telegram.delay(60)
    with pytest.raises(TimedOut):
        bot.send_message(group.id, "late", read_timeout=0.1)
    telegram.heal()
    assert telegram.wait_for(lambda: group.messages)[0].text == "late"
    telegram.revoke_token()
    with pytest.raises(InvalidToken):
        bot.get_me()
    assert [call.status for call in telegram.errors] == [502, 401]


def test_a_webhook_is_retried_in_order_with_its_secret(telegram, bot, group, ann):
    received = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            update = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            secret = self.headers["X-Telegram-Bot-Api-Secret-Token"]
            received.append((update["message"]["text"], secret))
            self.send_response(500 if len(received) == 1 else 200)
            self.end_headers()

    bot.news()
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.timeout = 10
        bot.set_webhook(f"http://127.0.0.1:{server.server_port}/hook", secret_token="key")
        group.say(ann, "one")
        group.say(ann, "two")
        for _ in range(3):
            server.handle_request()
    telegram.wait_for(lambda: not telegram.unconfirmed)
    assert received == [("one", "key"), ("one", "key"), ("two", "key")]
    assert "500" in bot.get_webhook_info().last_error_message
    with pytest.raises(Conflict, match="webhook is active"):
        bot.get_updates()
    with pytest.raises(BadRequest, match="https url must be provided"):
        bot.set_webhook("not an address")


def test_after_action_runs_once_for_each_action(telegram, group, ann):
    seen = []
    telegram.after_action = lambda: seen.append(len(group.messages))
    group.album(ann, ["rose", "tulip"])
    group.say(ann, "hello")
    assert seen == [2, 3]
