import pytest

from model import Content, fingerprint
from model.text.clues import analyse, named_ids
from tests.model.examples import CHAT


@pytest.mark.parametrize(
    ("disguised", "plain"),
    [
        ("𝐅𝐑𝐄𝐄  ｍｏｎｅｙ", "free money"),
        ("fr\u200bee\u3164 mo\u00adney", "free money"),
        ("frее mοney", "free money"),
        ("зapaбoтoк", "заработок"),
    ],
)
def test_a_disguise_does_not_change_the_content(disguised, plain):
    assert fingerprint(disguised) == fingerprint(plain)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("сор", "cop"),
        ("año", "ano"),
        ("send 100", "send 200"),
        (Content("look", ("a",)), Content("look", ("b",))),
        ("x " * 400 + "one" + " x" * 400, "x " * 400 + "two" + " x" * 400),
        ("x" * 9000 + "one" + "x" * 9000, "x" * 9000 + "two" + "x" * 9000),
    ],
    ids=["script", "accent", "number", "picture", "many words", "long word"],
)
def test_different_content_has_different_fingerprints(one, other):
    assert fingerprint(one) != fingerprint(other)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("(Rolex),", "rolex"),
        ("see:https://www.Shop.example/a?b", "shop.example"),
        ("ask @Helper_bot!", "@helper_bot"),
        ("领取免费礼品", "免费"),
        ("पुस्तकालय।", "पुस्तकालय"),
    ],
)
def test_a_term_is_named_and_can_be_looked_up(empty, text, name):
    empty.learn(CHAT, text, spam=True)
    assert name in dict(named_ids(analyse(Content(text))))
    assert empty.word(CHAT, name).spam_count == 1


def test_a_pair_is_named_by_its_words_and_never_by_a_live_link():
    names = dict(named_ids(analyse(Content("Visit, https://shop.example/pay?id=7"))))
    assert names.keys() - {"[shape]", "[length]", "[disguise]", "[picture]"} == {
        "visit",
        "shop.example",
        "visit shop.example",
    }


def test_the_end_of_the_longest_message_is_read():
    assert "shop.example" in dict(
        named_ids(analyse(Content("word " * 6550 + "https://shop.example")))
    )
