import json

import pytest

SCAM, TALK = "Win a phone today", "See you at the station"
BOTH = [(SCAM, True), (TALK, False)]

SPAM_NAMES = ["spam", "Is spam?", "isSpam", "is_scam", "LABEL", "class", "target", "spam_label"]
HAM_NAMES = ["ham", "is_ham", "not spam", "non_spam", "Non-Spam", "nonspam", "no_spam", "!spam"]
HAM_NAMES += ["isNotSpam", "isn't spam", "not_junk", "ham_label", "Не спам", "kein Spam", "非垃圾"]
OTHER_NAMES = ["added", "spam_reports", "spam_checked", "label_verified", "has_label", "type", "y"]
OTHER_NAMES += ["category", "spam_or_not", "Wertung"]
UNCLEAR_NAMES = ["not_ham", "spam_or_ham", "marked_not_spam", "spam_free", "no es spam", "ok"]
UNCLEAR_NAMES += ["never_spam", "unspam", "is_clean", "approved"]


@pytest.fixture(params=["numbers", "words", "JSON"])
def table(request):
    """A file whose column of the given name says yes to the scam and no to the talk."""

    def write(name):
        if request.param == "JSON":
            rows = [{"text": text, name: answer} for text, answer in BOTH]
            return json.dumps(rows), "rows.json"
        yes, no = ("1", "0") if request.param == "numbers" else ("yes", "no")
        return f"text,{name}\n{SCAM},{yes}\n{TALK},{no}\n", "rows.csv"

    return write


@pytest.mark.parametrize("name", SPAM_NAMES)
def test_yes_is_spam_under_a_name_that_means_spam(pairs, table, name):
    assert pairs(*table(name)) == BOTH


@pytest.mark.parametrize("name", HAM_NAMES)
def test_yes_is_ham_under_a_name_that_means_ham_whatever_the_options(pairs, table, name):
    for hints in ({}, {"label_column": name}, {"label_column": "2"}, {"spam": True}):
        assert pairs(*table(name), **hints) == [(SCAM, False), (TALK, True)]


@pytest.mark.parametrize("name", OTHER_NAMES + UNCLEAR_NAMES)
def test_under_any_other_name_it_is_no_label(pairs, refusal, table, name):
    message = refusal(*table(name))
    assert "--label-column" in message
    assert "--label spam" in message
    assert pairs(*table(name), spam=True) == [(SCAM, True), (TALK, True)]


@pytest.mark.parametrize("name", OTHER_NAMES)
def test_the_option_makes_it_the_label(pairs, table, name):
    assert pairs(*table(name), label_column=name) == BOTH


@pytest.mark.parametrize("name", UNCLEAR_NAMES)
def test_the_option_does_not_settle_a_name_that_may_mean_ham(refusal, table, name):
    assert "Rename the column" in refusal(*table(name), label_column=name)


@pytest.mark.parametrize("name", ["non_spam", "spam_or_ham", "type"])
def test_spam_and_ham_mean_themselves_under_any_name(pairs, name):
    assert pairs(f"text,{name}\n{SCAM},spam\n{TALK},ham\n") == BOTH


def test_row_numbers_under_a_blank_heading_are_no_labels(pairs):
    assert pairs(f",id,text\n0,a,{SCAM}\n1,b,{TALK}\n", spam=False) == [
        (SCAM, False),
        (TALK, False),
    ]


@pytest.mark.parametrize("column", ["status,ok", "priority,normal", "target,@anna"])
def test_a_logs_other_fields_do_not_overrule_the_label_given(pairs, column):
    name, value = column.split(",")
    assert pairs(f"text,{name}\n{SCAM},{value}\n", spam=True) == [(SCAM, True)]
