import pytest

from bot.handlers.commands import COMMANDS
from tests.bot.conversations.helpers import figures, labels, last, settings
from tests.samples import PITCH, SCAM


def test_on_being_added_it_says_how_to_teach_it(group):
    (welcome,) = group.bot_messages
    assert "/spam" in welcome.text
    assert "/ham" in welcome.text
    assert len(welcome.text.splitlines()) <= 4


@pytest.mark.parametrize(
    ("rights", "switch"),
    [({"admin": False}, "privacy mode"), ({"delete": False}, "Delete messages")],
)
def test_it_names_the_switch_that_it_lacks_until_it_has_it(telegram, bot, rights, switch):
    group = telegram.group("Choir")
    group.add_bot(**rights)
    warning = last(group)
    assert switch in warning.text

    group.add_bot()
    assert warning.deleted
    assert "can now read and delete" in last(group).text


@pytest.mark.parametrize(
    ("code", "button"),
    [("ru", "Спам"), ("zh-hans", "垃圾消息"), ("de", "Spam"), (None, "Spam")],
)
def test_a_group_starts_in_the_language_of_whoever_added_it(telegram, bot, spammer, code, button):
    group = telegram.group("Choir", owner=telegram.user("Owner", code))
    group.add_bot()
    assert group.say(spammer, SCAM).replies[0].buttons[0] == button


def test_start_offers_to_add_it_with_its_rights(bot, member):
    member.say("/start")
    (button,) = last(member).keyboard
    assert "startgroup" in button["url"]
    assert "delete_messages" in button["url"]


def test_help_and_menus_show_each_person_their_commands(telegram, group, owner, member):
    group.say(owner, "/help")
    assert all(f"/{name} " in last(group).text for name in COMMANDS)
    assert telegram.commands["all_chat_administrators", ""].keys() == COMMANDS.keys()

    group.say(member, "/help")
    assert "/report" in last(group).text
    assert "/ham" not in last(group).text
    assert "ham" not in telegram.commands["all_group_chats", "ru"]

    member.say("/help")
    assert "/ham" in last(member).text


def test_a_command_for_another_bot_is_ignored(telegram, group, owner, stranger):
    pitch = stranger(PITCH)
    group.say(owner, "/spam@some_other_bot", reply_to=pitch)
    assert not pitch.deleted
    group.say(owner, f"/spam@{telegram.bot_username}", reply_to=pitch)
    assert pitch.deleted


def test_each_group_has_its_own_model(telegram, taught, stranger, spammer):
    other = telegram.group("Choir")
    other.add_bot()
    assert stranger(PITCH).replies
    assert not other.say(spammer, PITCH).replies


@pytest.fixture
def basic(telegram, bot, owner):
    basic = telegram.group("Choir", owner=owner, kind="group")
    basic.add_bot()
    return basic


def test_model_settings_and_figures_move_to_the_supergroup(bot, basic, owner, spammer):
    basic.say(owner, "/spam", reply_to=basic.say(spammer, PITCH))
    settings(owner, "Language", "Español")
    before = figures(bot, basic)

    basic.upgrade()
    assert figures(bot, basic) == before
    assert basic.say(spammer, PITCH).replies[0].buttons == ["Spam", "No es spam", "Spam y vetar"]

    basic.say(owner, "/undo")
    assert labels(bot, basic) == []


def test_an_old_message_id_deletes_nothing_in_the_supergroup(bot, basic, owner, member, spammer):
    scam = basic.say(spammer, SCAM)
    basic.upgrade()
    talk = [basic.say(member, "ok") for _ in range(scam.id + 1)]

    owner.say("/review")
    owner.tap(last(owner), "Spam")
    assert labels(bot, basic) == [(SCAM, True)]
    assert not any(message.deleted for message in talk)


def test_forget_reaches_cards_from_before_the_upgrade(basic, owner, spammer):
    basic.say(spammer, SCAM)
    owner.say("/review")
    basic.upgrade()
    basic.say(owner, "/forget")
    owner.tap(last(basic), "Yes")
    assert owner.inbox == []


@pytest.mark.parametrize("join_first", [False, True])
def test_an_upgrade_brings_no_second_welcome_but_a_return_does(basic, join_first):
    def welcomes():
        return sum(message.text.startswith("Hello!") for message in basic.bot_messages)

    basic.upgrade(join_first)
    assert welcomes() == 1
    basic.remove_bot()
    basic.add_bot()
    assert welcomes() == 2
