import unicodedata

import pytest

from model.text.normalise import normalise


@pytest.mark.parametrize(
    ("text", "plain", "disguise"),
    [
        ("frее mοney", "free money", "lookalikes"),
        ("ᏔIN ᎪNY PRIZE", "WIN ANY PRIZE", "lookalikes"),
        ("зapaбoтoк нa дoмy, a ещё", "заработок на дому, а ещё", "lookalikes"),
        ("рабοта для всех", "работа для всех", "lookalikes"),
        ("𝐅𝐫𝐞𝐞 ⓒⓐⓢⓗ", "Free cash", "styled"),
        ("ꜰʀᴇᴇ 🅲🅰🆂🅷", "FREE CASH", "styled"),
        ("fr\u200bee mo\u2064ney", "free money", "invisible"),
        ("fr\u3164ee mo\u2800ney", "free money", "invisible"),
        ("f\u0336r\u0336e\u0336e\u0336 cash", "free cash", "marks"),
        ("f\u0301r\u0301e\u0301e\u0301 café", "free café", "marks"),
        ("f r e e  $ 5 0  n o w", "free  $50  now", "spaced"),
        ("f.r.e.e c.a.s.h", "free cash", "spaced"),
        ("加 我 微 信", "加我微信", "spaced"),
        ("ƒŔ££ ĆØΐŇŞ for ¥ØỮ", "free coins for you", "odd"),
        ("ŴĦĂŤŞĂƤƤ me", "whatsapp me", "odd"),
        ("兼职丨日丨结丨工资", "兼职日结工资", "split"),
        ("加|企|鹅 12345", "加企鹅 12345", "split"),
        ("fr33 m0n3y 4 all, 5k or 100usd", "free money 4 all, 5k or 100usd", "digits"),
        ("j0in my gr0up", "join my group", "digits"),
        ("cl4im th3se fr3sh c4sh pr1zes", "claim these fresh cash prizes", "digits"),
        ("3ара60т0к", "заработок", "digits"),
    ],
)
def test_a_disguise_is_undone_and_noted(text, plain, disguise):
    found = normalise(text)
    assert (found.text, list(found.disguises)) == (plain, [disguise])


@pytest.mark.parametrize(
    "text",
    [
        "Ça va très bien, señor Müller",
        "Người Việt được ở đây",
        "ọ̀rọ̀ Yorùbá",
        "за́мок и я в нём",
        "Καλημέρα σε όλους",
        "السَّلَامُ عَلَيْكُمْ",
        "می\u200cخواهم کتاب\u200cها را بخوانم",
        "क्\u200dष हिन्दी में लिखिए",
        "สวัสดีครับ ยินดีที่ได้รู้จัก",
        "明日は東京へ行きます。",
        "Открой PDFку на iPadе, Docker ok",
        "Δt is 5 μs",
        "Żółć, příští, üçüncü, ÞÓÐÐ, ŻÓŁĆ for £££ or 50€",
        "ğğğğğğ çok şükür, ääääää",
        "ΔΣΩm and αβγ-decay",
        "新闻丨今天的天气 北京-上海-广州 卡尔·冯·克劳塞维茨 长*宽*高",
        "log4j, utf8, x86_64, i18n, b2b and 0x3f4a1c 0x7e0b1d",
        "log4j beside neo4j",
        "md5sum, sha1sum and web3js",
        'File "a.py", line 3, in <module>\n    x = a + b - c\nKeyError: 1.2.3.4',
        "count 1 2 3 4 5 6 7 8 9",
    ],
)
def test_honest_text_comes_through_unharmed(text):
    assert normalise(text) == (unicodedata.normalize("NFKC", text), {}, "")


@pytest.mark.parametrize(
    "text",
    [
        "family 👨\u200d👩\u200d👧 ❤\ufe0f 1\ufe0f\u20e3 🇺🇦",
        "Donau\xaddampf\xadschiff",
        "Хто може пiдказати?",
        unicodedata.normalize("NFD", "Người Việt được ở đây"),
    ],
)
def test_honest_oddities_are_no_disguise(text):
    assert normalise(text).disguises == {}


def test_invisible_bulk_does_not_push_the_text_out_of_sight():
    assert normalise("\u200b" * 9000 + "free money" + "\u200b" * 9000).text == "free money"
