import io
import zipfile

import openpyxl
import pytest

ROWS = [["Text", "Spam"], ["Win a phone", True], ["See you at noon", False]]
PAIRS = [("Win a phone", True), ("See you at noon", False)]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def open_document(rows):
    def cell(value):
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    table = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    sheet = f'<table:table table:name="A">{table}</table:table>'
    body = f"<office:spreadsheet>{sheet}</office:spreadsheet>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        document = f"<office:document-content {spaces}><office:body>{body}</office:body>"
        archive.writestr("content.xml", f"{document}</office:document-content>")
    return file.getvalue()


def test_a_title_above_the_header_and_any_name(pairs):
    assert pairs(workbook(A=[["Our labels"], [], *ROWS]), "labels") == PAIRS


def test_open_document(pairs):
    assert pairs(open_document(ROWS), "labels.ods") == PAIRS


def test_numbers_read_as_they_were_typed(pairs):
    rows = [["text", "label"], ["Call now", 1], [79001234567, 1], ["Two\nlines", 0]]
    assert pairs(workbook(A=rows)) == [
        ("Call now", True),
        ("79001234567", True),
        ("Two\nlines", False),
    ]


def test_sheets_with_labels_are_read_and_notes_are_not(pairs):
    book = workbook(Notes=[["Ask Olga about these"]], May=ROWS, Spam=[["Free coins for all"]])
    assert pairs(book, spam=False) == [*PAIRS, ("Free coins for all", True)]


def test_unlabelled_sheets_must_be_chosen_from(pairs, refusal):
    book = workbook(Notes=[["Ask Olga about these"]], Found=[["Free coins for all"]])
    assert "--sheet" in refusal(book, spam=True)
    assert pairs(book, spam=True, sheet="found") == [("Free coins for all", True)]
    assert '"Notes", "Found"' in refusal(book, sheet="Lost")


def test_a_bad_label_is_named_with_its_row(refusal):
    assert 'line 5: "perhaps"' in refusal(workbook(A=[[], *ROWS, ["Hello there", "perhaps"]]))


def test_a_stray_cell_in_the_far_corner_is_refused(refusal):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "Text", "x"
    book.save(file)
    assert "stray" in refusal(file.getvalue())


@pytest.mark.parametrize("content", [b"\xd0\xcf\x11\xe0" + bytes(600), workbook()])
def test_a_broken_or_empty_one_is_refused(refusal, content):
    assert refusal(content, "a.xlsx").startswith("a.xlsx: ")


def test_a_sheet_that_is_named_after_its_file_labels_nothing(refusal):
    flagged = [["text", "flagged"], ["Win a phone", 1], ["See you at noon", 0]]
    assert "--label-column" in refusal(workbook(spam=flagged))
    assert "has no label" in refusal(workbook(spam=[*ROWS, ["Hello there", None]]))


def test_a_legend_is_not_learned_and_blanks_are_filled_in_each_sheet(pairs):
    legend = [["label", "meaning"], ["spam", "Adverts and scams"], ["ham", "All other messages"]]
    book = workbook(Legend=legend, May=[*ROWS, ["Hello there", None]], June=ROWS)
    assert pairs(book, spam=False) == [*PAIRS, ("Hello there", False), *PAIRS]


def test_a_far_cell_in_open_document_and_damaged_packing_are_refused(refusal):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        row = '<table:table-row table:number-rows-repeated="90000"/><table:table-row>'
        cells = '<table:table-cell table:number-columns-repeated="999"/>'
        archive.writestr("content.xml", f'{row}{cells}<table:table-cell office:value-type="a">')
    assert "stray" in refusal(file.getvalue())
    book = workbook(A=ROWS)
    start = book.index(b"worksheets/sheet1.xml") + 30
    assert "Save it as CSV" in refusal(book[:start] + bytes(40) + book[start + 40 :])
