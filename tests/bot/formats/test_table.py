import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.imports.formats import Hints
from bot.imports.formats.table import read_table
from bot.imports.formats.text_file import MAX_ROW

SCAM, TALK = "Win a phone today", "See you at the station"
BOTH = [(SCAM, True), (TALK, False)]

FORMS = {
    "header": "text,label\n{s},spam\n{h},ham\n",
    "no header": "{s},spam\n{h},ham",
    "label first": "spam\t{s}\nham\t{h}\n",
    "semicolons": "Message;Label\r\n{s};SPAM\r\n{h};Ham\r\n",
    "bars": "{s}|yes\n{h}|NO\n",
    "old Mac line ends": "text,label\r{s},1\r{h},0\r",
    "numbers from a spreadsheet": "text,label\n{s},1.0\n{h},0E+00\n",
    "row numbers that look like labels": ",text,is_spam\n0,{s},true\n1,{h},False\n",
    "a column named spam": "id,text,spam\n7,{s},1\n8,{h},0\n",
    "a column named spam that says spam": "id,text,spam\n7,{s},spam\n8,{h},ham\n",
    "a column named spam beside unknown names": "Beitrag,spam\n{s},1\n{h},0\n",
    "a column that asks the opposite": "text,is_ham\n{s},no\n{h},yes\n",
    "unknown names": "v1,v2,,\nspam,{s},,\nham,{h},,\n",
    "Excel in Russian": "Сообщение;Спам\n{s};ИСТИНА\n{h};ЛОЖЬ\n",
    "Excel in Ukrainian": "Повідомлення;Спам\n{s};так\n{h};ні\n",
    "Excel in Spanish": "Mensaje;Es spam\n{s};Sí\n{h};No\n",
    "Excel in Chinese": "编号,消息内容,类别\n1,{s},广告\n2,{h},正常\n",
    "PostgreSQL's booleans": "text,is_spam\n{s},t\n{h},f\n",
    "a decimal comma": "{s};1,0\n{h};0,0\n",
    "numbered rows": "No.,Text,Label\n1,{s},spam\n2,{h},ham\n",
    "numbered rows in Russian": "№;Автор;Текст сообщения;Спам?\n1;Ия;{s};Да\n2;Ян;{h};Нет\n",
    "numbered rows and unknown names": "N;Beitrag;Wertung\n1;{s};Spam\n2;{h};kein Spam\n",
    "the opposite in Russian": "Сообщение;Не спам\n{s};0\n{h};1\n",
    "codes beside words": "Message;Kind;KindText\n{s};1;Spam\n{h};2;Normal\n",
    "another yes or no": "text,edited,label\n{s},0,1\n{h},1,0\n",
    "more columns": "ID,AUTHOR,DATE,CONTENT,CLASS\na,bo,2024-01-05,{s},1\nb,al,2024-01-06,{h},0\n",
    "more columns, no header": "7,bo,{s},spam\n8,al,{h},ham\n",
    "a kind that is also a name": "message,{s},spam\nmessage,{h},ham\n",
    "a longer note": "text,comment,label\n{s},{h} {h} {h},1\n{h},{s} {s} {s},0\n",
    "a title": "Our messages, by week\n\ntext,label\n{s},spam\n{h},ham\n",
    "a title that is a name": "Messages\nv1;v2\nspam;{s}\nham;{h}\n",
    "a title and no header": "From the old bot,\n{s},spam\n{h},ham\n",
    "details above": "Exported,2024-01-05\nSource,bot\ntext,label\n{s},spam\n{h},ham\n",
    "Excel's separator line": "sep=;\ntext;label\n{s};spam\n{h};ham\n",
    "empty rows": "\n\ntext,label\n,\n{s},spam\n   \n{h},ham\n,\n\n",
    "spaces and quotes": 'text, label\n"{s}", "spam" \n {h} , not spam\n',
    "two files joined": "text,label\n{s},spam\ntext,label\n{h},ham\n",
}


@pytest.mark.parametrize("name", ["messages.csv", "messages"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(pairs, form, name):
    assert pairs(FORMS[form].format(s=SCAM, h=TALK), name) == BOTH


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8-sig", "Привет 👋"),
        ("ascii", "Call +AGE- now ~{ab~}"),
        ("utf-16", "Привет 😊"),
        ("cp1251", "Кто пойдёт завтра на собрание жильцов нашего дома?"),
        ("cp1252", "¿Quién viene mañana a la reunión? Habrá café"),
        ("latin-1", "Grüße aus Köln, wir sehen uns später"),
        ("utf-16", "明天下午有人一起去图书馆看书吗"),
        ("big5", "明天下午有人一起去圖書館看書嗎"),
        ("gbk", "明天下午有人一起去图书馆看书吗"),
    ],
)
def test_excels_encodings(pairs, encoding, text):
    assert pairs(f"text;label\n{text};ham\n".encode(encoding)) == [(text, False)]


def test_an_accent_far_into_a_plain_file(pairs):
    content = "text,label\n" + f"{TALK},ham\n" * 20_000 + "déjà vu,ham\n"
    assert pairs(content)[-1] == ("déjà vu", False)


@pytest.mark.parametrize("whole_rows", [1, 30, 20_000])
@pytest.mark.parametrize(
    ("whole", "cut"),
    [("Кто взял ключи", "Я"), ("谁拿了钥匙", "我"), ("café", "é"), (TALK, "👋"), (TALK, "’")],
)
def test_utf8_with_a_character_cut_in_half_is_refused_at_its_line(refusal, whole, cut, whole_rows):
    good = f"{whole},ham\n".encode()
    content = b"text,label\n" + good * whole_rows + b"so " + cut.encode()[:-1] + b",ham\n" + good
    assert f"line {whole_rows + 2}: a character is damaged" in refusal(content)


def test_utf8_that_ends_within_a_character_is_refused(refusal):
    assert "line 2:" in refusal("Кто взял\nключи".encode()[:-1], "talk.txt", spam=False)


def test_a_named_encoding_outranks_a_likeness_to_utf8(pairs):
    assert pairs("谢谢你,ham\n".encode("gbk"), encoding="gbk") == [("谢谢你", False)]


def test_a_wrong_encoding_is_an_error_and_not_garbled_text(refusal):
    assert "--encoding" in refusal("text,label\nçà,ham\n".encode("cp1252"), encoding="utf-8")


@given(
    st.lists(st.tuples(st.text('ab ,;\t"\n', max_size=12), st.booleans()), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
def test_what_a_spreadsheet_writes_is_read_back(pairs, examples, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [("label", "text"), *((int(spam), f"x{text}x") for text, spam in examples)]
    )
    assert pairs(file.getvalue()) == [(f"x{text}x", spam) for text, spam in examples]


def test_first_rows_that_read_like_labels_are_no_header(pairs):
    assert pairs(f"ok,ham\nno,ham\n{SCAM},spam\n") == [("ok", False), ("no", False), (SCAM, True)]


def test_short_chinese_texts_are_told_from_names(pairs):
    content = "张三,加微信领取红包,1\n李四,明天一起吃饭吗,0\n"
    assert pairs(content) == [("加微信领取红包", True), ("明天一起吃饭吗", False)]


@pytest.mark.parametrize("header", ["", "Текст сообщения\n"])
def test_one_column_keeps_its_unquoted_commas(pairs, header):
    texts = [f"{SCAM}, friend", f"{TALK}, ok?"]
    assert pairs(header + "\n".join(texts), spam=True) == [(text, True) for text in texts]


def test_a_stray_quote_swallows_no_rows(pairs):
    texts = ['"Never closed', "between", 'a screen of 15"', '"Quoted" and more']
    assert pairs("".join(f"ham\t{text}\n" for text in texts)) == [(t, False) for t in texts]


def test_two_stray_quotes_do_not_make_one_cell_of_the_rows_between(pairs):
    texts = ['"Never closed', "between", 'a screen of 15"']
    assert pairs("".join(f"ham\t{text}\n" for text in texts)) == [(t, False) for t in texts]


def test_a_stray_quote_leaves_the_other_rows_quoted(pairs):
    content = '"Never closed,ham\n"Well, maybe",ham\n'
    assert pairs(content) == [('"Never closed', False), ("Well, maybe", False)]


def test_a_stray_quote_beside_a_cell_of_several_lines_is_refused(refusal):
    content = f'text,label\n"two\nlines",ham\n"Win" a phone,spam\n{TALK},ham\n'
    assert "line 4: a quote is out of place" in refusal(content)


@pytest.mark.parametrize("name", ["messages.csv", "messages"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "content",
    [
        'label,text\nham,"Never closed\nspam,"two\nlines"\nham,fine\n',
        'label,text\nham,"Never closed\nham,between\nspam,"""two""\nlines"\nham,fine\n',
        'text,label\n"Never closed,ham\n"two\nlines",spam\nfine,ham\n',
        'label,name,text\nspam,"Never closed,"two\nlines"\nham,Ann,fine\n',
    ],
)
def test_an_unclosed_quote_before_the_only_cell_of_several_lines_is_refused(
    refusal, content, separator, name
):
    assert "line 2: a quote is out of place" in refusal(content.replace(",", separator), name)


def test_a_cell_of_several_lines_may_hold_tabs_and_numbers(pairs):
    assert pairs('"Steps:\n1\tPay\n2\tWin",spam\n') == [("Steps:\n1\tPay\n2\tWin", True)]


def test_cells_may_come_from_any_source():
    sheet = [["Our messages", ""], ["", ""], ["Text", "Spam"], [SCAM, "True"], [TALK, "False"]]
    parsed = read_table(enumerate(sheet, 1), "a sheet", Hints())
    assert [(row.content.text, row.spam) for row in parsed.rows] == BOTH


@pytest.mark.parametrize("form", ["label,text\nham,{}\n", "{},ham\nfine,ham\n"])
def test_commas_left_unquoted_stay_in_the_text(pairs, form):
    assert pairs(form.format("Well, maybe, later"))[0] == ("Well, maybe, later", False)


def test_a_label_with_no_text_is_an_empty_row(rows):
    read = rows(f"text,label\n,spam\n{TALK},ham\n")
    assert [row.is_empty for row in read] == [True, False]


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        (f'text,label\n"two\nlines",ham\n{SCAM},maybe\n', ["line 4", '"maybe"']),
        (f"text,label\n{SCAM},2\n{TALK},3\n", ["line 2", '"2"']),
        (f"maybe,{SCAM}\nham,{TALK}\nham,{TALK}\n", ["line 1", '"maybe"']),
        (f"text,label\n{TALK},ham\n{SCAM},\n", ["line 3", SCAM, "no label", "--label"]),
        ("text,author,label\nhi,al,ham\nwell, no,bo,ham\n", ["line 3", "4 cells"]),
        (f"text,spam,label\n{SCAM},1,0\n{TALK},0,0\n", ['"spam" and "label"', "--label-column"]),
        (f"text,anna,boris\n{SCAM},1,0\n{TALK},0,0\n", ['"anna"', '"boris"', "--label-column"]),
        (f"left,right,label\n{SCAM},{TALK},1\n", ['"left"', '"right"', "--text-column"]),
        ("author,date,label\nanna,May 5,spam\n", ['"author"', "--text-column"]),
        (f"id,text\n5,{SCAM}\n", ['"id"', '"text"', "--label spam"]),
        (f"text,label\n{TALK},ham\n{'x' * MAX_ROW},ham\n", ["line 3", "200,000"]),
        ('text,label\nhi,ham\n"' + "line\n" * MAX_ROW + '",ham\n', ["line 3", "200,000"]),
        ("text,label\n", ["no messages"]),
        ("message,non_spam\n", ["no messages"]),
        ("", ["no messages"]),
        (b"PK\x03\x04" + bytes(range(256)), ["not a text file", "CSV"]),
        ("<!DOCTYPE html>\n<html>", ["web page"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_refusal_names_the_cause(refusal, content, parts):
    message = refusal(content)
    assert [part for part in ["messages.csv", *parts] if part not in message] == []


def test_options_settle_the_columns(pairs):
    content = f"left,right,anna,boris\n{SCAM},{TALK},1,0\n"
    assert pairs(content, text_column="Right", label_column="4") == [(TALK, False)]


def test_an_unknown_column_is_refused(refusal):
    assert 'no column "body"' in refusal(f"text,label\n{SCAM},1\n", text_column="body")


@pytest.mark.parametrize(
    "content",
    [
        'message\n"{}"\n',
        "{}\n",
        "id;text\n1;{}\n",
        'text,forwarded\n"{}",no\n',
        "spam\n{}\n",
        "{};;\n",
        "{},\n",
    ],
)
def test_a_table_without_labels_takes_the_one_given(pairs, content):
    assert pairs(content.format(SCAM), spam=True) == [(SCAM, True)]


def test_a_rows_own_label_outranks_the_one_given(pairs):
    assert pairs(f"text,label\n{SCAM},\n{TALK},ham\n", spam=True) == BOTH


@pytest.mark.parametrize(
    "lines",
    [
        ["yes, tomorrow", "no, thanks", "ok, see you"],
        ['"Opens a quote', *[TALK * 20] * 600, 'and closes one"'],
        ["[AD] buy now", "{braces} too"],
        ["message", "a; b", "c\td"],
    ],
)
def test_plain_text_is_a_message_a_line(pairs, lines):
    assert pairs("\n\n".join(lines), "talk.txt", spam=False) == [(line, False) for line in lines]


def test_plain_text_needs_a_label(refusal):
    assert "--label spam" in refusal(f"{SCAM}\n{TALK}\n", "talk.txt")


def test_an_unnamed_index_is_no_label(pairs):
    assert pairs(",text\n0,Win a prize\n1,Cheap loans\n", spam=True) == [
        ("Win a prize", True),
        ("Cheap loans", True),
    ]
