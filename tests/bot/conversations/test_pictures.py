"""Spam in pictures."""

import io

import pytest
from PIL import Image

from bot.base.clock import DAY, MINUTE
from tests.pictures import advert, encoded, photo, qr_code, reuploaded, scene, written_on
from tests.samples import PITCH, SCAM, TALK

from .helpers import badges, labels, last, on_disk, remove_when_sure, review, settings


@pytest.fixture
def post(telegram, stranger):
    """Have a new account post these bytes as a photo."""
    return lambda data, caption=None: stranger(caption, photo=telegram.upload(data))


def files(chat, kind="photo"):
    """The ids of the files that the bot shows in a chat."""
    sent = [message.fields[kind] for message in chat.bot_messages if kind in message.fields]
    return [(file[-1] if kind == "photo" else file)["file_id"] for file in sent]


def file_of(message):
    return message.fields["photo"][-1]["file_id"]


def test_a_scam_in_a_picture_is_badged_and_why_says_so(group, owner, post):
    assert post(advert(TALK[0])).replies == []
    scam = post(advert(SCAM), "Look at my tomatoes")
    assert len(scam.replies) == 1
    group.say(owner, "/why", reply_to=scam)
    answer = owner.tap(last(group), "Show").answer
    assert "from the picture" in answer
    assert "tomatoes" not in answer


def test_every_kind_of_picture_is_read(telegram, stranger):
    def file(**fields):
        file_id = telegram.upload(qr_code(f"{SCAM} {telegram.next_id()}"))
        return {"file_id": file_id, "file_unique_id": file_id, **fields}

    def video():
        return {"file_id": "clip", "file_unique_id": f"{telegram.next_id()}", "thumbnail": file()}

    kinds = [
        {"document": file(mime_type="image/png")},
        {"sticker": file(is_animated=False, is_video=False)},
        {"sticker": video() | {"is_video": True}},
        {"video": video()},
        {"animation": (gif := video()), "document": gif | {"mime_type": "video/mp4"}},
    ]
    assert [len(stranger(**fields).replies) for fields in kinds] == [1] * len(kinds)
    stranger(document=file(mime_type="application/pdf"))
    assert len(telegram.calls_to("getFile")) == len(kinds)


def test_a_labelled_picture_is_known_again_until_the_label_is_undone(group, owner, post):
    group.say(owner, "/spam", reply_to=post(photo(1)))
    assert post(reuploaded(photo(1))).replies
    assert post(photo(2)).replies == []
    group.say(owner, "/undo")
    assert post(reuploaded(photo(1))).replies == []


def test_a_label_finds_the_copies_that_were_uploaded_before(group, owner, post):
    first, copy = post(photo(1)), post(reuploaded(photo(1)))
    group.say(owner, "/spam", reply_to=first)
    assert copy.replies


def test_a_label_teaches_the_words_in_the_picture(group, owner, post, stranger):
    group.say(owner, "/spam", reply_to=post(advert(PITCH, seed=1)))
    assert post(advert(PITCH, seed=2)).replies
    assert stranger(PITCH).replies


def test_not_spam_holds_for_the_same_file_and_for_a_copy(group, owner, post, stranger):
    picture = advert("Looking for people who want extra income, write to me")
    first = post(picture)
    owner.tap(first.replies[0], "Not spam")
    assert stranger(photo=file_of(first)).replies == []
    assert post(reuploaded(picture)).replies == []


def test_a_regulars_picture_is_read_only_once_it_is_labelled(telegram, group, owner, regular, post):
    picture = group.say(regular, photo=telegram.upload(photo(1)))
    assert telegram.calls_to("getFile") == []
    group.say(owner, "/spam", reply_to=picture)
    assert post(reuploaded(photo(1))).replies


def test_a_forwarded_picture_is_learned(telegram, group, owner, spammer, post):
    origin = {**spammer.origin, "date": int(telegram.now())}
    owner.say(photo=telegram.upload(photo(1)), forward_origin=origin)
    owner.tap(last(owner), group.title)
    assert post(reuploaded(photo(1))).replies


def test_an_album_gets_one_badge_and_one_card(telegram, group, owner, spammer):
    settings(owner, "Send me new alerts")
    ids = list(map(telegram.upload, [photo(1), advert(SCAM, 2), advert(SCAM, 3)]))
    group.album(spammer, ids, "My garden")
    assert len(badges(group)) == 1
    assert len([it for it in owner.inbox if "Not spam" in it.buttons]) == 1
    assert files(owner) in ([ids[1]], [ids[2]])


def test_a_picture_that_an_edit_brings_is_read(telegram, post):
    message = post(photo(1))
    message.edit(photo=telegram.upload(advert(SCAM)))
    assert message.replies


def test_a_file_is_read_once(telegram, bot, group, stranger):
    other = telegram.group("Choir")
    other.add_bot()
    file_id = telegram.upload(advert(SCAM))
    with bot.unattended():
        posts = [stranger(photo=file_id) for _ in range(3)]
    bot.settle()
    posts.append(other.say(telegram.user("Sam"), photo=file_id))
    bot.restart()
    posts.append(stranger(photo=file_id))
    assert all(post.replies for post in posts)
    assert len(telegram.calls_to("download")) == 1


def test_what_is_in_a_picture_is_never_learned_as_talk(telegram, bot, group, member):
    for text in TALK[:3]:
        group.say(member, text)
    bot.wait(11 * MINUTE)
    group.say(member, TALK[3], photo=telegram.upload(advert("Quillon keeps llamas up there")))
    bot.wait(11 * MINUTE)
    with bot.store() as store:
        words = [store.filter.word(group.id, word) for word in ("fence", "llamas")]
    assert [word.observed_count for word in words] == [1, 0]


def test_review_shows_each_cards_picture_and_no_other(owner, post, stranger):
    stranger(SCAM)
    scam = post(advert("Looking for people who want extra income, write to me"))
    owner.say("/review")
    (card,) = owner.inbox
    owner.tap(card, "Skip")
    assert "🖼 Looking for people" in card.text
    assert files(owner) == [file_of(scam)]
    assert last(owner).reply_to is card
    owner.tap(card, "Not spam")
    assert files(owner) == []


def test_not_spam_posts_a_removed_picture_again(telegram, group, owner, spammer):
    remove_when_sure(owner, "delete")
    ids = list(map(telegram.upload, [photo(1), advert(SCAM)]))
    assert all(part.deleted for part in group.album(spammer, ids))
    review(owner)
    owner.tap(owner.inbox[-2], "Not spam")
    assert files(group) == ids
    assert "by mistake" in group.bot_messages[-3].text
    group.say(owner, "/undo")
    assert files(group) == []


@pytest.mark.parametrize("caption", ["Is this real?", "Beware, this is a scam"])
def test_a_screenshot_with_a_question_or_a_warning_is_only_badged(owner, post, caption):
    remove_when_sure(owner, "delete")
    message = post(advert(SCAM), caption)
    assert (message.deleted, len(message.replies)) == (False, 1)


def test_no_image_is_stored_and_its_text_is_erased_with_its_message(bot, post):
    post(encoded(Image.open(io.BytesIO(advert(PITCH))), comment="inside-the-file"))
    assert (on_disk(bot, "Zorbek"), on_disk(bot, "inside-the-file")) == (True, False)
    bot.wait(4 * DAY)
    assert not on_disk(bot, "Zorbek")


def test_the_operator_can_switch_pictures_off(telegram, bot, group, owner, post):
    bot.restart(pictures=False)
    scam = post(advert(SCAM))
    assert scam.replies == []
    group.say(owner, "/spam", reply_to=scam)
    assert labels(bot, group) == [("", True)]
    assert telegram.calls_to("getFile") == []


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_advert_and_the_picture_that_it_was_drawn_on_are_not_copies(group, owner, post, order):
    posts = {n: post([photo(5), advert(SCAM, 5)][n]) for n in order}
    group.say(owner, "/spam", reply_to=posts[1])
    assert posts[0].replies == post(photo(5)).replies == []


def test_other_short_words_on_the_same_ground_are_no_copy(group, owner, post):
    group.say(owner, "/spam", reply_to=post(advert("Earn money")))
    assert post(advert("Good night")).replies == []


def test_a_likeness_alone_is_only_badged(group, owner, post):
    group.say(owner, "/spam", reply_to=post(photo(1), PITCH))
    remove_when_sure(owner, "delete and ban")
    copy = post(reuploaded(photo(1)), TALK[0])
    assert (copy.deleted, len(copy.replies)) == (False, 1)


def test_not_spam_holds_for_a_copy_with_blatant_words(group, owner, post):
    owner.tap(post(advert(SCAM)).replies[0], "Not spam")
    assert post(reuploaded(advert(SCAM)), "Here it is again").replies == []


def test_not_spam_on_a_shared_picture_clears_no_scam_in_a_caption(group, owner, post):
    scam = post(photo(1), SCAM)
    group.say(owner, "/ham", reply_to=post(reuploaded(photo(1)), TALK[0]))
    assert scam.replies


def test_not_spam_on_a_swapped_picture_does_not_clear_the_advert(telegram, owner, post):
    message = post(advert(SCAM))
    message.edit(photo=telegram.upload(photo(3)))
    owner.tap(message.replies[0], "Not spam")
    assert post(advert(SCAM)).replies


def test_all_of_an_album_that_its_caption_had_removed_comes_back(telegram, group, owner, spammer):
    remove_when_sure(owner, "delete")
    ids = [telegram.upload(photo(seed)) for seed in range(3)]
    assert all(part.deleted for part in group.album(spammer, ids, SCAM))
    review(owner)
    owner.tap(owner.inbox[-2], "Not spam")
    assert files(group) == ids


def test_a_label_that_is_read_late_finds_the_copies(telegram, group, owner, regular, post):
    copy = post(reuploaded(photo(1)))
    group.say(owner, "/spam", reply_to=group.say(regular, photo=telegram.upload(photo(1))))
    assert copy.replies


def test_a_report_and_a_reading_make_one_card(telegram, bot, group, owner, member, post):
    settings(owner, "Send me new alerts")
    telegram.delay(60, "getFile")
    with bot.unattended():
        scam = post(advert(SCAM))
        group.say(member, "/spam", reply_to=scam)
        telegram.wait_for(lambda: telegram.advance(0.01) or files(owner))
        telegram.heal()
    bot.settle()
    (card,) = [it for it in owner.inbox if "Not spam" in it.buttons]
    assert "Possible spam" in card.text


def test_an_advert_along_the_edge_does_not_condemn_the_picture(group, owner, post):
    group.say(owner, "/spam", reply_to=post(encoded(written_on(scene(5), "DM @helen_fx", top=560))))
    assert post(photo(5)).replies == []
