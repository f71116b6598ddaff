import csv
import io

from .conftest import GROUP


def teach(store):
    for number in range(5):
        store.filter.learn(GROUP, f"Buy the zorblax {'a' * number} from @zorb_desk", spam=True)
        store.filter.learn(GROUP, f"Water the beans {'b' * number}", spam=False)
    store.filter.learn(GROUP, "Zorblax the beans, rarely", spam=True)


def test_the_strongest_words_of_each_side_with_the_figures_of_word(shell, store):
    teach(store)
    listed = shell.json("words", "--chat", GROUP, "--limit", 1)
    assert [row["word"] for row in listed] == ["zorblax", "water"]
    assert listed[0] == shell.json("word", "zorblax", "--chat", GROUP)
    assert "1.000 6 0 0 zorblax" in " ".join(shell.ok("words", "--chat", GROUP).split())


def test_csv_holds_no_formula(shell, store):
    teach(store)
    rows = list(csv.DictReader(io.StringIO(shell.ok("words", "--chat", GROUP, "--csv"))))
    by_word = {row["word"]: row for row in rows}
    assert by_word["'@zorb_desk"]["spam_count"] == "5"
    assert by_word["beans"]["probability"] == "0.1429"
    assert "the" not in by_word


def test_words_are_as_people_write_them_and_the_talk_tells_the_ordinary_ones(shell, store):
    store.filter.learn(GROUP, "Don't miss the $500 e-mail: t.me/zorb", spam=True)
    store.filter.learn(GROUP, "Zorblax pays", spam=True)
    for number in range(5):
        store.filter.observe(GROUP, f"Water the beans {'b' * number}")
    listed = {row["word"]: row["spam_count"] for row in shell.json("words", "--chat", GROUP)}
    assert [listed[word] for word in ("don't", "$500", "e-mail", "t.me/zorb")] == [1] * 4
    assert list(listed)[-1] == "the"


def test_with_no_labels_the_list_is_empty(shell):
    assert shell.json("words") == []
