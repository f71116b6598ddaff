import pytest

TALK = ["See you at the station", "Who has the key?"]
INSERT = "INSERT INTO posts VALUES(7,'Win a phone',1,'en');\n"

FORMS = [
    ("SQL", INSERT * 3),
    ("SQL", "insert into `posts` (`id`, `body`) values\n(1, 'Win'),\n(2, 'a phone');\n"),
    ("SQL", "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n" + INSERT),
    ("SQL", "-- MySQL dump\n/*!40101 SET NAMES utf8 */;\n" + INSERT),
    ("SQL", "--\n-- A dump\nCOPY public.posts (body, spam) FROM stdin;\nWin\tt\nHello\tf\n"),
    ("SQL", "CREATE TABLE posts (\n  body text\n);\n"),
    ("SQL", "# Dump of table posts\nDROP TABLE posts;\n" + INSERT),
    ("SQL", "INSERT INTO posts (id, body)\nVALUES (1,'hi');\n"),
    ("SQL", "CREATE TABLE posts\n(\n  body text\n);\n" + INSERT),
    ("XML", '<?xml version="1.0"?><posts><post>Win a phone</post></posts>'),
    ("XML", '<posts lang="en">\n<post>Win\na\nphone\nright\nnow</post>\n</posts>\n'),
    ("XML", '<sms body="Win a phone" />\n<sms body="Hello" />\n'),
    ("HTML", "<p>Win a phone</p>\n<p>Hello</p>\n"),
    ("HTML", "<table><tr><td>Win a phone</td></tr></table>"),
    ("RTF", "{\\rtf1\\ansi\nWin a phone\\par\n}"),
    ("JSON", "{'text': 'Win a phone'}\n{'text': 'Hello'}\n"),
    ("JSON", 'phone"}\n{"text": "Hello"}\n{"text": "Bye"}\n'),
    ("JSON", 'posts = [\n {\n  "text": "Win a phone"\n }\n];\n'),
]


@pytest.mark.parametrize("label", [None, True])
@pytest.mark.parametrize("name", ["dump", "dump.txt", "dump.csv"])
@pytest.mark.parametrize(("form", "content"), FORMS)
def test_markup_and_code_are_refused_by_name(refusal, form, content, name, label):
    cause, _, _ = refusal(content, name, spam=label).partition(", which is not read")
    assert cause.startswith(f"{name}: this is")
    assert form in cause


def test_a_suffix_is_enough(refusal):
    assert "this is YAML" in refusal("- text: Win a phone\n", "posts.yaml", spam=True)


@pytest.mark.parametrize(
    "first",
    [
        "<3 you all",
        "<b>Win</b> a phone",
        "<b>Win a phone</b>",
        "<anna> hello",
        "<waves at everyone>",
        "Insert coin",
        "Insert into the slot (any) and win",
        "Create your account",
        "Create table reservations (free) today",
        "Set your alarm;",
        "-- sent from my phone",
        '"Anna": are you there?',
    ],
)
def test_messages_that_only_start_like_code(pairs, first):
    lines = [first, *TALK]
    assert pairs("\n".join(lines), "talk.txt", spam=False) == [(line, False) for line in lines]


def test_talk_may_quote_code(pairs):
    lines = [*TALK, INSERT.strip(), "<p>Hello</p>", '{"ok": true}']
    assert pairs("\n".join(lines), "talk.txt", spam=False) == [(line, False) for line in lines]


def test_a_table_may_hold_markup(pairs):
    assert pairs("<b>Win a phone</b>,spam\n") == [("<b>Win a phone</b>", True)]
