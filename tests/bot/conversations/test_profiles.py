"""Senders whose advert is their profile, and accounts that only react."""

import pytest

from bot.base.clock import DAY, MINUTE
from bot.moderation.reactions import BURST, LONG_BURST
from tests.samples import MILD_SCAM, PITCH, SCAM, TALK

from .helpers import badges, labels, last, on_disk, remove_when_sure, review, settings

BLAND = "Very interesting, thanks for sharing"
ADVERT = "Earn $500 a day from home, no experience needed 💰 DM me"


@pytest.fixture
def comment(telegram, group):
    """Have a new account with this profile say something."""
    return lambda text=BLAND, **profile: group.say(telegram.user("Lily", **profile), text)


@pytest.fixture
def react(telegram, bot, group, owner):
    posts = [group.say(owner, text) for text in TALK]
    settings(owner, "Send me new alerts")

    def react(who, times):
        for post in posts[:times]:
            group.react(who, post)

    return react


def look_ups(telegram):
    return [call for call in telegram.calls_to("getChat") if call.params["chat_id"] > 0]


def cards(admin):
    return [message for message in admin.inbox if "Not spam" in message.buttons]


def test_an_advert_in_the_bio_badges_a_bland_comment(bot, group, owner, comment):
    earlier, message = comment(), comment(bio=ADVERT)
    (badge,) = message.replies
    assert "profile" in badge.text
    assert ADVERT in review(owner).text
    owner.tap(badge, "Spam")
    assert "profile as spam" in badge.text
    assert message.deleted
    assert labels(bot, group) == [(ADVERT, True)]
    assert earlier.replies == comment().replies == []


def test_the_title_of_their_channel_counts(telegram, comment):
    assert comment(channel=telegram.channel("Free crypto signals, 300% profit daily")).replies


@pytest.mark.parametrize(
    "bio",
    [
        "Gardener in Leeds. Subscribe to my channel 👉 t.me/leeds_plots",
        "Пишу про сад и огород, мой канал: https://t.me/sad_i_ogorod",
        "摄影爱好者，我的频道 @film_walks",
        "@leeds_plots",
    ],
)
def test_a_bio_that_links_to_its_owners_channel_passes(comment, bio):
    assert comment(bio=bio).replies == []


def test_spam_on_a_missed_comment_learns_the_bio(bot, group, owner, comment):
    bio = f"{PITCH} @zorbek_saddles"
    group.say(owner, "/spam", reply_to=comment(bio=bio))
    assert labels(bot, group) == [(bio, True)]
    assert comment("Nice one", bio=bio).replies
    assert comment("Nice one", bio="Saddles from the workshop: @zorbek_saddles").replies
    assert comment().replies == []


@pytest.mark.parametrize(
    "text", [SCAM, PITCH, "Saddles at https://zorbek.example/shop", "Usdt cheap", "DM me"]
)
def test_spam_with_an_innocent_bio_is_learned_itself(bot, group, owner, comment, text):
    group.say(
        owner, "/spam", reply_to=comment(text, bio="Retired teacher, keen gardener and baker")
    )
    assert labels(bot, group) == [(text, True)]


def test_a_bio_of_one_word_is_never_learned(bot, group, owner, comment):
    group.say(owner, "/spam", reply_to=comment("Hello", bio="Berlin"))
    assert comment("Berlin").replies == []


def test_a_profile_alone_never_causes_a_removal(group, owner, comment):
    group.say(owner, "/spam", reply_to=comment(bio=ADVERT))
    remove_when_sure(owner, "delete and ban")
    message = comment(bio=ADVERT)
    assert (message.deleted, len(message.replies), group.banned) == (False, 1, set())


def test_not_spam_clears_the_bio(telegram, group, owner):
    lily = telegram.user("Lily", bio=ADVERT)
    owner.tap(group.say(lily, BLAND).replies[0], "Not spam")
    assert group.say(lily, "Thanks").replies == []


def test_one_look_up_serves_a_sender_and_members_need_none(telegram, bot, group, regular):
    before, other = len(look_ups(telegram)), telegram.group("Choir")
    other.add_bot()
    lily = telegram.user("Lily", bio=ADVERT)
    assert all(chat.say(lily, BLAND).replies for chat in (group, other))
    group.say(regular, TALK[-1])
    group.say(telegram.user("Sam"), SCAM)
    assert len(look_ups(telegram)) == before + 1


def test_a_raids_look_ups_are_paced_and_delay_no_badge(telegram, bot, group, stranger):
    with bot.unattended():
        for number in range(15):
            stranger(f"Hello from plot {number}")
    bot.settle()
    times = [call.time for call in look_ups(telegram)]
    assert len(times) == 15
    assert times[-1] - times[0] > 1
    with bot.unattended():
        for number in range(30):
            telegram.delay(60, "getChat", user := telegram.user("Raider"))
            group.say(user, f"Hello from shed {number}")
        scam = stranger(SCAM)
        telegram.wait_for(lambda: scam.replies)
        telegram.heal()


def test_a_bio_is_erased_with_its_message(bot, comment):
    comment(bio=PITCH)
    assert on_disk(bot, "Zorbek")
    bot.wait(4 * DAY)
    assert not on_disk(bot, "Zorbek")


def test_a_burst_of_reactions_gets_one_card(telegram, bot, group, owner, react):
    lily = telegram.user("Lily", bio=ADVERT)
    react(lily, BURST - 1)
    assert look_ups(telegram) == []
    react(lily, LONG_BURST)
    bot.wait(20 * MINUTE)
    react(lily, LONG_BURST)
    (card,) = cards(owner)
    assert ADVERT in card.text
    assert badges(group) == []
    owner.tap(card, "Spam and ban")
    assert "48 hours" not in card.text
    assert (labels(bot, group), group.banned) == ([(ADVERT, True)], {lily})
    assert telegram.calls_to("deleteAllMessageReactions")


def test_a_quiet_member_gets_a_card_only_for_a_long_burst(telegram, group, owner, react):
    react(quiet := telegram.user("Quentin", bio="Keen gardener"), LONG_BURST - 1)
    assert cards(owner) == []
    react(quiet, 1)
    shown = list(group.bot_messages)
    owner.tap(cards(owner)[0], "Not spam")
    assert group.bot_messages == shown
    assert "Nothing is waiting" in review(owner).text


def test_an_advert_in_a_reacting_name_counts(telegram, owner, react):
    react(telegram.channel(MILD_SCAM), BURST)
    assert MILD_SCAM in last(owner).text


def test_reactions_of_those_who_write_and_of_admins_do_not_count(telegram, group, owner, react):
    group.say(writer := telegram.user("Wendy"), "Hello")
    react(writer, LONG_BURST)
    react(owner, LONG_BURST)
    assert cards(owner) == []


def test_the_operator_can_switch_profiles_off(telegram, bot, owner, comment, react):
    bot.restart(profiles=False)
    assert comment(bio=ADVERT).replies == []
    react(telegram.user("Lily", bio=ADVERT), LONG_BURST)
    assert look_ups(telegram) == cards(owner) == []


def test_a_ban_for_rudeness_learns_no_bio(bot, group, comment):
    group.ban(comment("shut up", bio="Love life, travel and good coffee").sender)
    assert labels(bot, group) == []


def test_a_learned_bio_badges_the_earlier_comments_that_came_with_it(bot, group, owner, comment):
    earlier, later = comment("Nice one", bio=PITCH), comment(bio=PITCH)
    group.say(owner, "/ham", reply_to=later)
    group.say(owner, "/spam", reply_to=later)
    assert (PITCH, True) in labels(bot, group)
    assert "profile" in earlier.replies[0].text


def test_a_label_that_comes_before_the_look_up_learns_the_bio(telegram, bot, group, owner):
    telegram.delay(60, "getChat", lily := telegram.user("Lily", bio=ADVERT))
    with bot.unattended():
        message = group.say(lily, BLAND)
        group.say(owner, "/spam", reply_to=message)
        telegram.wait_for(lambda: message.deleted)
        telegram.heal()
    bot.settle()
    assert labels(bot, group) == [(ADVERT, True)]
    group.say(owner, "/undo")
    assert labels(bot, group) == []


def test_a_comment_that_is_edited_into_a_scam_is_the_spam_itself(bot, group, owner, comment):
    message = comment(bio=ADVERT)
    message.edit(SCAM)
    (badge,) = message.replies
    assert "profile" not in badge.text
    owner.tap(badge, "Spam")
    assert labels(bot, group) == [(SCAM, True)]


def test_a_ban_by_hand_settles_the_card_of_reactions(telegram, group, owner, react):
    react(lily := telegram.user("Lily", bio=ADVERT), BURST)
    group.ban(lily)
    assert cards(owner) == []
