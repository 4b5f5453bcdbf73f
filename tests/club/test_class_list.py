import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from flagfall.club.class_list.reading import read_file, read_pasted
from flagfall.refusal import Refused

NAMES = ["Zoë Müller", "Seán O'Neil", "Ann Lee"]
LISTS = {
    "one a line": "Zoë Müller\nSeán O'Neil\n\n  Ann \u00a0 Lee  \n",
    "one line": "Zoë Müller, Seán O'Neil, Ann Lee",
    "numbered": "Class 4B\n1. Zoë Müller\n2) Seán O'Neil\n3 Ann Lee\nTotal: 3",
    "last, first": "Müller, Zoë\nO'Neil, Seán\nAnn Lee",
    "quoted last, first": 'Student,Grade\n"Müller, Zoë",4\n"O\'Neil, Seán",4\n"Lee, Ann",4',
    "last, first among semicolons": "1;Müller, Zoë;f\n2;O'Neil, Seán;m\n3;Lee, Ann;f",
    "spaced columns": "First name, Last name\nZoë, Müller\nSeán, O'Neil\nAnn, Lee",
    "german": "Klasse 4b;;\r\n;;\r\nNr.;Name;Vorname\r\n1;Müller;Zoë\r\n2;O'Neil;Seán\r\n;;\r\n3;Lee;Ann\r\n",
    "french": "sep=;\nNOM;Prénom;Né(e) le\nMüller;Zoë;01/02/2017\nO'Neil;Seán;03/04/2017\nLee;Ann;05/06/2017",
    "spanish": "Apellidos\tNombre\nMüller\tZoë\nO'Neil\tSeán\nLee\tAnn",
    "parents": "Parent name,Pupil's name\nMo Müller,Zoë Müller\nPat O'Neil,Seán O'Neil\nJo Lee,Ann Lee",
    "pupils are numbers": "Student,Name\n1,Zoë Müller\n2,Seán O'Neil\n3,Ann Lee",
    "whole and part": "Name,Surname\nZoë Müller,Müller\nSeán O'Neil,O'Neil\nAnn Lee,Lee",
    "no headings": "Spring\n7,4B,Zoë,Müller,girl,z@a.example\n8,4B,Seán,O'Neil,boy,\n9,4B,Ann,Lee,girl,a@a.example",
    "unknown headings": "Rhif;Enw\n1;Zoë Müller\n2;Seán O'Neil\n3;Ann Lee",
    "repeated headings": "Name;Age\nZoë Müller;9\nName;Age\nSeán O'Neil;9\nAnn Lee;8",
    "facts in the cell": "Zoë Müller <z@a.example>\nSeán O'Neil 03/04/2017\nAnn Lee (20170506)",
    "decorated": "**Zoë Müller** ✅\n* Seán O'Neil\nAnn Lee 👩\u200d🔬",
    "unclosed quote": "Name,Note\nZoë Müller,\"new\nSeán O'Neil,\nAnn Lee,",
}


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_only_the_names_are_read(text):
    assert read_pasted(text)[0].names == NAMES
    assert read_file(text.encode("cp1252", "ignore"))[0].names == NAMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_has_one_reading(encoding):
    assert [reading.names for reading in read_file(LISTS["french"].encode(encoding))] == [NAMES]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Hélène Lefèvre", "José Muñoz", "Søren Ågård"]),
        ("cp1250", ["Łukasz Wójcik", "Małgorzata Dąbrowska"]),
        ("cp1250", ["Jiří Dvořák", "Tomáš Černý"]),
        ("cp1251", ["Иван Петров", "Мария Смирнова"]),
        ("cp1253", ["Γιώργος Παπαδόπουλος", "Μαρία Νικολάου"]),
        ("cp1254", ["Ayşe Çelik", "İbrahim Şahin", "Çağla Öztürk", "Oğuz Güneş"]),
        ("cp932", ["山田 太郎", "佐藤 花子"]),
    ],
)
def test_a_code_page_is_found_from_the_names(encoding, names):
    data = "".join(f"{name};4B\r\n" for name in ["Name", *names]).encode(encoding)
    assert read_file(data)[0].names == names


def test_two_pupils_of_one_name_are_both_kept():
    assert read_pasted("Emma\nEmma\nEmma 2")[0].names == ["Emma", "Emma", "Emma 2"]


def test_last_names_that_are_also_words_of_a_list_are_names():
    assert read_pasted("Ann;Lee\nBob;Child\nCy;Page\nDi;Ray")[0].names == ["Ann Lee", "Bob Child", "Cy Page", "Di Ray"]
    assert read_pasted("Page, Cy\nLee, Ann")[0].names == ["Cy Page", "Ann Lee"]


def test_rows_that_are_left_out_are_reported():
    assert read_pasted("Year 4\nName\nAnn Lee\nB0b Ray")[0].left_out == ["Year 4", "B0b Ray"]


def test_each_visible_sheet_with_names_is_a_reading():
    born = datetime.date(2017, 2, 1)
    data = workbook(
        A=[["Chess"], [], [None, "No", "Surname", "Forename", "Born"], [None, 1, "Müller", "Zoë", born]],
        B=[["Ann Lee", born]],
        marks=[[1, 2]],
        hidden=[["Left School"]],
    )
    readings = [(reading.label, reading.names) for reading in read_file(data)]
    assert readings == [("Sheet “A”", ["Zoë Müller"]), ("Sheet “B”", ["Ann Lee"])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"1;2\n3;4", "No names"),
        (b"Name;Class\n", "No names"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls"),
        (b"%PDF-1.7", "PDF"),
        (b"<html><table><tr><td>Ann</td></tr></table>", "web page"),
        (bytes(range(256)) * 4, "not text"),
        (zipped({"content.xml": ""}), r"\.ods"),
        (zipped({"word/document.xml": ""}), "not an .xlsx"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
        (zipped({"xl/workbook.xml": " " * 11 * 2**20}), "unpacks to over 10 MB"),
        (b"Ann Lee\n" * 1001, "at most 1000 rows"),
        (b"a" * (2**20 + 1), "at most 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_file(data)


@given(st.lists(st.sampled_from(["Ann", "Name", "sep=", "é", "1", "\0", *' ,;\t"\n\r'])).map("".join))
def test_any_text_gives_names_or_a_refusal(text):
    try:
        names = read_pasted(text)[0].names
    except Refused:
        return
    assert all(name.strip() and "\n" not in name for name in names)
