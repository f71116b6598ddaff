import pytest

from model import Content, is_substantial, near_copies
from model.text.small_talk import is_greeting
from tests.model.examples import SCAM, TALK

GREETINGS = [
    "",
    "Heyyy 👋🏽",
    "Good morning everyone, hope you're all having a wonderful day!",
    "Всем привет! Рад быть здесь, желаю хорошего дня",
    "Доброго ранку всім, бажаю гарного дня і чудового настрою",
    "大家好，很高兴认识你们，祝大家周末愉快",
    "¡Hola a todos! Espero que estén muy bien, buenos dias",
    "Bom dia pessoal, tudo bem com vocês?",
    "Guten Morgen zusammen, ich wünsche euch einen schönen Tag",
    "السَّلام عليكم ورحمة الله وبركاته، اهلا بالجميع",
    "سلام دوستان عزیز، امیدوارم روز خوبی داشته باشید",
    "خوش\u200cآمدید",
    "HERKESE GÜNAYDIN arkadaşlar, umarım iyisinizdir",
    "Selamat pagi teman-teman, semoga sehat selalu",
]


@pytest.mark.parametrize("text", GREETINGS)
def test_pleasantries_say_nothing(text):
    assert is_greeting(text)
    assert not is_substantial(text)


@pytest.mark.parametrize(
    "text",
    [
        "Hi, DM me",
        "hi @everyone",
        "hello.me",
        "@ hello_friend",
        "hi 5550100",
        "привет 💰",
        "大家好加微信",
        "请加入这个群",
        "Join this new group",
    ],
)
def test_a_greeting_with_bait_is_not_a_greeting(text):
    assert not is_greeting(text)


@pytest.mark.parametrize(
    ("text", "substantial"),
    [
        (TALK, True),
        ("Кто знает, когда откроется библиотека?", True),
        ("明天的会议改到三楼教室了", True),
        ("พรุ่งนี้ประชุมที่ห้องสมุด", True),
        ("कल की बैठक पुस्तकालय में होगी", True),
        ("Hello Anna, good morning", False),
        ("spam spam spam spam spam", False),
        ("1 2 3 4 5 🔥💰🚀🎁", False),
    ],
)
def test_substance_takes_several_different_words(text, substantial):
    assert is_substantial(text) == substantial


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        (SCAM, SCAM.replace("500", "900").replace("Anna", "Maria")),
        (SCAM, f"{'. ' * 1500}{SCAM}"),
        (SCAM, SCAM.replace("e", "е\u200b").replace("t", "t\u0336")),
        (f"{SCAM} https://one.example/a", f"{SCAM} https://two.example/b/c/d @someone"),
        ("招聘兼职人员每天轻松赚三百元详情联系客服", "招聘兼职人员每天轻松赚五百元详情联系客服"),
    ],
)
def test_near_copies_are_found_among_other_talk(text, copy):
    assert near_copies(Content(text), map(Content, [TALK, copy, "", "trading bitcoin"])) == [1]


@pytest.mark.parametrize("text", [GREETINGS[2], "buy now"])
def test_short_text_or_a_greeting_is_a_copy_only_by_its_picture(text):
    assert near_copies(Content(text, ("p",)), [Content(text), Content(TALK, ("p",))]) == [1]
