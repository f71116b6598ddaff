"""What is read from an image's bytes."""

import os
import socket
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bot.moderation.picture_copies import is_copy
from bot.pictures.abilities import cyrillic_languages
from bot.pictures.hashes import HASH_BYTES, distances
from bot.pictures.image import scan
from bot.pictures.scan import Unreadable
from tests.pictures import advert, encoded, photo, qr_code, reuploaded, scene, written_on

WORDS = "Fresh honey from the hives by the orchard"


def words_in(data):
    return " ".join(scan(data).text.split())


def is_known(copy, original):
    new, old = scan(copy), scan(original)
    (bits,) = distances(new.hashes, [old.hashes[:HASH_BYTES]])
    return is_copy(bits, new, old)


def test_it_reads_latin_letters_without_the_network(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it went online"))
    assert words_in(advert(WORDS)) == WORDS
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_it_reads_chinese():
    assert "兼职刷单日赚五百" in words_in(Path(__file__).with_name("chinese.png").read_bytes())


@pytest.mark.skipif(not cyrillic_languages(), reason="tesseract-ocr-rus is not installed")
@pytest.mark.parametrize(
    "text", ["Свежий мед с нашей пасеки", "РАБОТА НА ДОМУ", "Пишите нашему менеджеру @honey_desk"]
)
def test_it_reads_cyrillic(text):
    assert words_in(advert(text)) == text


def test_latin_capitals_are_not_taken_for_cyrillic():
    assert words_in(advert("CRYPTO BANK CARD")) == "CRYPTO BANK CARD"


def test_it_reads_a_qr_code():
    assert scan(qr_code("https://t.me/+honey")).text == "https://t.me/+honey"


@pytest.mark.parametrize("ink", ["white", "black"])
def test_it_reads_a_sticker_with_no_background(ink):
    sticker = written_on(Image.new("RGBA", (800, 600)), WORDS, ink)
    assert words_in(encoded(sticker, "WEBP")) == WORDS


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 3  # upside down
    assert words_in(encoded(written_on(scene(1), WORDS).rotate(180), exif=exif)) == WORDS


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000), (400, 300)])
def test_noise_has_no_words(size):
    noise = np.random.default_rng(1).integers(0, 256, (*size, 3), np.uint8)
    assert scan(encoded(Image.fromarray(noise), "PNG")).text == ""


def test_a_blank_picture_has_no_hash_to_be_mistaken_by():
    assert scan(encoded(Image.new("RGB", (300, 300), "white"))).hashes == b""
    assert scan(encoded(Image.linear_gradient("L"))).hashes == b""


def test_a_copy_is_known_and_another_picture_is_not():
    assert is_known(reuploaded(photo(1)), photo(1))
    assert is_known(photo(1), reuploaded(photo(1)))
    assert not is_known(photo(2), photo(1))


def test_the_same_background_with_other_words_is_another_picture():
    assert is_known(reuploaded(advert(WORDS)), advert(WORDS))
    assert not is_known(advert("Lost cat, grey with white paws, answers"), advert(WORDS))


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: b"", "damaged"),
        (lambda: photo(1)[:2000], "damaged"),
        (lambda: encoded(scene(1), "TIFF"), "none of JPEG"),
        (lambda: encoded(Image.new("1", (5000, 5000)), "PNG"), "16 million pixels"),
        (lambda: bytes(21 * 2**20), "20 MB"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause):
        scan(make())


def test_a_qr_code_of_several_lines_and_sixteen_bits_of_grey_are_read():
    assert scan(qr_code("Claim it\nt.me/+honey")).text == "Claim it t.me/+honey"
    grey = np.asarray(written_on(scene(1), WORDS).convert("L"), np.uint16) * 256
    assert words_in(encoded(Image.fromarray(grey), "PNG")) == WORDS
