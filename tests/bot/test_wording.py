"""The texts and their translations. bot/views/locales/README.md says how to update them."""

import ast
import io
import re
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po

import bot
from bot.store.report import Report
from bot.store.stats import Stats
from bot.views import texts
from bot.views.language import (
    LOCALES,
    NAMES,
    Html,
    clip,
    language,
    percent,
    supported,
    without_markup,
)
from bot.views.report import describe, key_in_words
from model import Tally

ENGLISH = {text for _, text, _, _ in extract_from_file("python", texts.__file__)}
TRANSLATED = sorted(NAMES.keys() - {"en"})
POP_UP, CAPTION = 200, 1024  # Telegram's limits
MANY = 999_999

each_translation = pytest.mark.parametrize("code", TRANSLATED)
each_language = pytest.mark.parametrize("code", NAMES)


def catalogue_file(code, suffix):
    return io.BytesIO((LOCALES / code / "LC_MESSAGES" / f"spambadge{suffix}").read_bytes())


def catalogue(code):
    return read_po(catalogue_file(code, ".po"), abort_invalid=True)


def translations(messages):
    return {message.id: message.string for message in messages if message.id}


def placeholders(text):
    return [name for _, name, _, _ in Formatter().parse(text) if name is not None]


def fixed_parts(text):
    """Placeholders, tags and commands, in any order."""
    return sorted(re.findall(r"\{[^}]*\}|<[^>]*>|(?<!\w)/\w+", text))


def filled(code, text, **values):
    return language(code).say(text, **dict.fromkeys(placeholders(text), MANY) | values)


def fits(markup, limit):
    return clip(without_markup(markup), limit) == without_markup(markup)


def test_the_languages_on_offer_are_those_with_a_catalogue():
    assert sorted(path.parts[-3] for path in LOCALES.rglob("*.po")) == TRANSLATED


@each_translation
def test_every_text_is_translated(code):
    translated = {
        text for text, translation in translations(catalogue(code)).items() if translation
    }
    assert ENGLISH - translated == set()


@each_translation
def test_no_translation_is_fuzzy(code):
    # That includes the header: pybabel compiles no catalogue whose header is fuzzy.
    assert [message.id for message in catalogue(code) if message.fuzzy] == []


@each_translation
def test_no_translation_is_obsolete(code):
    messages = catalogue(code)
    assert list(messages.obsolete) == []
    assert translations(messages).keys() - ENGLISH == set()


@each_translation
def test_translations_keep_placeholders_tags_and_commands(code):
    for text, translation in translations(catalogue(code)).items():
        assert fixed_parts(translation) == fixed_parts(text), translation


@each_translation
def test_the_compiled_catalogue_is_up_to_date(code):
    fresh = io.BytesIO()
    write_mo(fresh, catalogue(code))
    fresh.seek(0)
    assert translations(read_mo(catalogue_file(code, ".mo"))) == translations(read_mo(fresh))


@each_language
def test_every_text_is_well_formed_markup(code):
    for text in ENGLISH:
        message = filled(code, text)
        assert "".join(ElementTree.fromstring(f"<p>{message}</p>").itertext()) == without_markup(
            message
        )


@each_language
def test_pop_ups_fit(code):
    refusals = (
        texts.CANNOT_DELETE,
        texts.CANNOT_RESTRICT,
        texts.CANNOT_MUTE,
        texts.YOU_CANNOT_DELETE,
        texts.YOU_CANNOT_RESTRICT,
        texts.PROTECTED_ADMIN,
        texts.TOO_OLD,
        texts.TOO_MANY_LABELS,
    )
    for text in (*refusals, texts.WHY_WORD):
        assert fits(filled(code, text, word="w" * 40), POP_UP), text


@each_language
def test_a_busy_groups_report_fits_a_caption(code):
    counts = Stats(
        checked=100 * MANY,
        badged=3 * MANY,
        confirmed=MANY,
        rejected=MANY,
        missed=MANY,
        removed=MANY,
        banned=MANY,
    )
    report = Report(1800, 0, counts, counts, counts, counts, [], Tally(spam=MANY, ham=MANY))
    speaker, longest_title = language(code), "t" * 128
    caption = f"{key_in_words(code)}\n\n{longest_title}\n{describe(report, speaker)}"
    assert fits(caption, CAPTION)


def test_every_text_is_used():
    used = {
        node.attr
        for path in Path(bot.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "texts"
    }
    assert {name for name in vars(texts) if re.fullmatch("[A-Z][A-Z0-9_]*", name)} - used == set()


@pytest.mark.parametrize(
    ("code", "expected"),
    [("en", "Cancel"), ("ru", "Отмена"), ("es", "Cancelar"), ("zh", "取消"), ("xx", "Cancel")],
)
def test_say_translates(code, expected):
    assert language(code).say(texts.CANCEL) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("</b><i>Tom & Jerry", "&lt;/b&gt;&lt;i&gt;Tom &amp; Jerry"),
        ("&lt;", "&amp;lt;"),
        ("{title} %s", "{title} %s"),
        (Html("<i>safe</i>"), "<i>safe</i>"),
        (1234567, "1,234,567"),
    ],
)
def test_say_escapes_values(value, expected):
    assert language("en").say(texts.HEADING, title=value) == f"<b>{expected}</b>"


@pytest.mark.parametrize(
    ("code", "count", "weight"),
    [
        ("en", "12,345", "+0.5"),
        ("ru", "12\u00a0345", "+0,5"),
        ("es", "12.345", "+0,5"),
        ("zh", "12,345", "+0.5"),
    ],
)
def test_numbers_are_written_as_each_language_does(code, count, weight):
    assert language(code).say(texts.AS_IS, text=12345) == count
    assert language(code).number(0.5, "+.1f") == weight


def test_say_does_not_escape_its_own_output_twice():
    say = language("en").say
    assert say(texts.HEADING, title=say(texts.AS_IS, text="a & b")) == "<b>a &amp; b</b>"


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        ("", 3, ""),
        ("abc", 3, "abc"),
        ("abcd", 3, "ab…"),
        ("垃圾消息", 3, "垃圾…"),
        ("🚩🚩", 4, "🚩🚩"),
        ("🚩🚩", 3, "🚩…"),
        ("🚩🚩🚩", 4, "🚩…"),
    ],
)
def test_clip_counts_utf16_units_and_splits_no_character(text, limit, expected):
    assert clip(text, limit) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [("ru", "ru"), ("zh-hans", "zh"), ("ES-419", "es"), ("xx", "en"), ("", "en"), (None, "en")],
)
def test_supported_picks_the_base_language_or_english(code, expected):
    assert supported(code) == expected


@pytest.mark.parametrize("written", ["hello", "<i>1 < 2 & 3 > 2</i>", "&amp;", "two\nlines"])
def test_plain_drops_our_markup_and_keeps_what_people_wrote(written):
    assert without_markup(language("en").say(texts.HEADING, title=written)) == written


@pytest.mark.parametrize(
    ("probability", "expected"),
    [(0, "1%"), (0.004, "1%"), (0.5, "50%"), (0.876, "88%"), (0.996, "99%"), (1, "99%")],
)
def test_percent_never_claims_certainty(probability, expected):
    assert percent(probability) == expected
