import datetime
import pickle
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from flagfall.club.accounts.names import player_name
from flagfall.club.groups.class_list.reading import read_again, read_file, read_pasted
from flagfall.rules.refusal import Refused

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
    "addressees": '"Müller, Zoë" <z@a.example>, Seán O\'Neil <s@a.example>, "Lee, Ann" <a@a.example>',
    "a sentence": "Zoë Müller, Seán O'Neil and Ann Lee.",
    "pairs after labels": "Year 4: Zoë Müller, Seán O'Neil\nYear 5: Ann Lee",
    "opponents": "Zoë Müller vs Seán O'Neil\nAnn Lee",
    "lettered": "a) Zoë Müller\nii. Seán O'Neil\n- [x] Ann Lee",
    "remarks": "Zoë Müller - paid\nSeán O'Neil - Year 4\nAnn Lee Y5",
    "ages": "Zoë Müller, age 9\nSeán O'Neil, age 8\nAnn Lee, age 10",
    "a word processor's line ends": "Zoë Müller\vSeán O'Neil\fAnn Lee",
    "kept as text": 'ID,First,Last\n="01",="Zoë",="Müller"\n="02",="Seán",="O\'Neil"\n="03",="Ann",="Lee"',
    "tight headings": "No  Surname   Forename\n1   Müller    Zoë\n2   O'Neil    Seán\n3   Lee       Ann",
    "headings in one cell": "Name Class DOB\nZoë Müller 4B 1/2/2017\nSeán O'Neil 4B 3/4/2017\nAnn Lee 4A 5/6/2017\nTBC",
    "grouped headings": "Parent,,Pupil,\nFirst,Last,First,Last\nMo,Ay,Zoë,Müller\nPat,Orr,Seán,O'Neil\nJo,Wu,Ann,Lee",
    "tickets": "Buyer Name,Attendee Name\nMo Müller,Zoë Müller\nPat O'Neil,Seán O'Neil\nJo Lee,Ann Lee",
    "directory": "sn,givenName\nMüller,Zoë\nO'Neil,Seán\nLee,Ann",
    "a title above parents": "Club: Chess\nZoë Müller,Mo Müller\nSeán O'Neil,Pat O'Neil\nAnn Lee,Jo Lee",
    "a count on top": "Class,4B,Pupils,3\nForename,Surname,Forename,Surname\nZoë,Müller,Seán,O'Neil\nAnn,Lee,,",
    "a letter": "#1 Zoë Müller (captain)\n2/ Seán O'Neil - Class Oak\nAnn Lee\nKind regards,",
    "other names": "SN,Surname,Other names\n1,Müller,Zoë\n2,O'Neil,Seán\n3,Lee,Ann",
    "a team": "Coach,Athlete\nMo Ay,Zoë Müller\nPat Orr,Seán O'Neil\nJo Wu,Ann Lee",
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
    reading = read_pasted("Year 4\nName\nAnn Lee\nB0b Ray\nMrs Hart\nCy Fox")[0]
    left_out = {row.text: row.why for row in reading.left_out}
    assert left_out == {"Year 4": "above", "B0b Ray": "no_name", "Mrs Hart": "staff"}


def test_each_visible_sheet_with_names_is_a_reading():
    born = datetime.date(2017, 2, 1)
    data = workbook(
        A=[["Chess"], [], [None, "No", "Surname", "Forename", "Born"], [None, 1, "Müller", "Zoë", born]],
        B=[["Ann Lee", born]],
        marks=[[1, 2]],
        hidden=[["Left School"]],
    )
    readings = [(str(reading.sheet.label), reading.names) for reading in read_file(data)]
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
        (zipped({"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": "<c/>" * 10**6}), "too many cells"),
        (zipped({"xl/workbook.xml": '<sheet name="a"/>' * 41}), "over 40 sheets"),
        (zipped({"xl/workbook.xml": '<workbook xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>'}), "Strict"),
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


PUPILS = [("Zoë", "Müller"), ("Seán", "O'Neil"), ("Ann", "Lee")]
EXPORTS = {
    "google admin": (
        "First Name [Required],Last Name [Required],Org Unit Path",
        "{f},{l},/Pupils/Y4",
        "Jo,Hart,/Staff",
    ),
    "google classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,1 May\nPoints,,,10",
        "{l},{f},{n}@a.example,7",
        "",
    ),
    "google forms": ("Timestamp,Your name,What is the full name of your child?", "1/2/26,Mo {l},{f} {l}", ""),
    "a long question": ("Name,Name of the child who will come", "Mo {l},{f} {l}", ""),
    "microsoft forms": ("ID,Start time,Completion time,Email,Name,Name2", "{n},8:00,8:01,anonymous,Mo {l},{f} {l}", ""),
    "parts of both": ("First name,Last name,Student first name,Student last name", "Mo,Ray{l},{f},{l}", ""),
    "canvas": (
        "Student,ID,Section\n,,Manual Posting\n  Points Possible,,",
        '"{l}, {f}",{n},Art',
        '"Student, Test",9,Art',
    ),
    "moodle": ("First name,Surname,ID number,Institution", "{f},{l},{n},Hill School", "Overall average,,,"),
    "webuntis": ("name\tlongName\tforeName\tklasse.name", "{l}{f}\t{l}\t{f}\t4b", ""),
    "sims": ("Legal Surname,Legal Forename,Preferred Surname,Preferred Forename", "Old{l},{f},{l},", ""),
    "pronote": ("Élèves;Né(e) le;Sexe;Nom du responsable", "{f} {l};01/02/2017;Féminin;Mo {l}", "Moyenne;;;"),
    "unused usual name": ("Nom;Nom d'usage;Prénom;Prénom d'usage", "{l};;{f};", ""),
    "powerschool": ("Student_Number\tLastFirst\tGrade_Level", "{n}\t{l}, {f}\t4", ""),
    "oneroster": ("sourcedId,role,username,givenName,familyName", "{n},student,x{l},{f},{l}", "9,teacher,jh,Jo,Hart"),
    "zoom": (
        "Topic,Participants\nClub,4\n\nName (Original Name),User Email",
        "{f} {l},{n}@a.example",
        "Ann Lee,2@a.example",
    ),
    "old teams": (
        "Full Name\tUser Action\tTimestamp",
        "{f} {l} (Guest)\tJoined\t8:00\n{f} {l} (Guest)\tLeft\t9:00",
        "",
    ),
    "teams": (
        "1. Summary\nMeeting title\tClub\n\n2. Participants\nName\tFirst Join\tRole\nJo Hart\t8:00\tOrganizer",
        "{f} {l}\t8:00\tPresenter",
        "\n3. Later Activities\nName\tJoin Time\tLeave Time\tRole\nAnn Lee\t8:00\t9:00\tPresenter",
    ),
    "roles without headings": ("", "{f} {l},Student", "Jo Hart,Teacher"),
    "role first": ("", "Pupil;{f};{l}", ""),
    "parents without headings": ("", "{f} {l}\tMo {l}", ""),
    "houses without headings": ("", "{f}, {l}, Red", ""),
    "a login first": ("", "x{l},{n},{f} {l}", ""),
    "a club's members": ("Member,Rating,Club", "{f} {l},1500,Hill Rooks", ""),
}


@pytest.mark.parametrize(("top", "row", "end"), EXPORTS.values(), ids=EXPORTS)
def test_exports_give_the_pupils_and_nobody_else(top, row, end):
    rows = [row.format(f=first, l=last, n=number) for number, (first, last) in enumerate(PUPILS)]
    assert read_pasted("\n".join([top, *rows, end]))[0].names == NAMES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Al Ray, Bo Fox, Cy Day\nDi Orr, Ed Poe, Flo Gee", "Al Ray|Bo Fox|Cy Day|Di Orr|Ed Poe|Flo Gee"),
        ("Al, Bo, Cy, Di,\nEd, Flo, Gil, Hu", "Al|Bo|Cy|Di|Ed|Flo|Gil|Hu"),
        ("Class 4B: Al, Bo and Cy\nDi\nEd\nFlo", "Al|Bo|Cy|Di|Ed|Flo"),
        ("Al Ray, Bo Fox\nCy Day, Di Orr", "Al Ray|Bo Fox|Cy Day|Di Orr"),
        ("Ray, Al; Fox, Bo; Day, Cy", "Al Ray|Bo Fox|Cy Day"),
        ("Al Ray\tBo Fox\nCy Day\tDi Orr\nEd Poe", "Al Ray|Bo Fox|Cy Day|Di Orr|Ed Poe"),
        ("1\tAl Ray\t3\tBo Fox\n2\tCy Day\t4\tDi Orr", "Al Ray|Bo Fox|Cy Day|Di Orr"),
        ("Name;Age;Name;Age\nAl Ray;9;Bo Fox;8\nCy Day;9;;", "Al Ray|Bo Fox|Cy Day"),
        ("Eva Lena\tRay\nJo Ann\tFox\nCy\tDay", "Eva Lena Ray|Jo Ann Fox|Cy Day"),
        ("Eva Lena,Ray\nJo Ann,Fox\nCy,Day", "Eva Lena Ray|Jo Ann Fox|Cy Day"),
        ("Roepnaam;Achternaam;Tussenvoegsel\nKlas;Berg;van den\nAd;Smit;", "Klas van den Berg|Ad Smit"),
        ("Apellido 1;Apellido 2;Nombre\nRuiz;Ruiz;Ana\nGil;Paz;Eva", "Ana Ruiz Ruiz|Eva Gil Paz"),
        ("Al\nAd\nNimi\nBo", "Al|Ad|Nimi|Bo"),
        ("Ray, Al, Jr.\nFox, Bo", "Al Ray Jr.|Bo Fox"),
        ("1、张伟\n2、刘洋", "张伟|刘洋"),
        ("张伟、刘洋、陈静", "张伟|刘洋|陈静"),
        ("Al Ray • Bo Fox • Cy Day", "Al Ray|Bo Fox|Cy Day"),
        ("• Al Ray\n• Bo Fox\n• Cy Day", "Al Ray|Bo Fox|Cy Day"),
        ("Al Ray / Bo Fox / Cy Day", "Al Ray|Bo Fox|Cy Day"),
        ("1. Al Ray 2. Bo Fox 3) Cy Day", "Al Ray|Bo Fox|Cy Day"),
        ("Al Ray     Bo Fox\nCy Day     Di Orr\nEd Poe", "Al Ray|Bo Fox|Cy Day|Di Orr|Ed Poe"),
        ("Al      Ray\nJo Ann   Fox\nCy      Day", "Al Ray|Jo Ann Fox|Cy Day"),
        ("Name       House\nAl Ray     Red\nBo Fox     Blue", "Al Ray|Bo Fox"),
        ("Mr Al Ray\nMrs Bo Fox", "Mr Al Ray|Mrs Bo Fox"),
    ],
)
def test_nobody_is_dropped_or_merged(text, names):
    assert read_pasted(text)[0].names == names.split("|")


def test_two_pupils_in_one_cell_are_listed_as_left_out():
    reading = read_pasted("Al Ray • Bo Fox\nCy Day\nDi Orr")[0]
    assert (reading.names, [row.text for row in reading.left_out]) == (["Cy Day", "Di Orr"], ["Al Ray • Bo Fox"])


@pytest.mark.parametrize("title", ["", "Hill Rooks\n"])
def test_headings_with_nobody_under_them_are_no_pupils(title):
    with pytest.raises(Refused, match="No names were found"):
        read_pasted(f"{title}First name,Last name,Rating")


def test_a_line_of_more_names_than_a_table_has_columns_is_read_whole():
    names = [f"{a}o {b}ay" for a in "BCDFGHJKL" for b in "BCDFGHJKL"]
    assert read_pasted(", ".join(names))[0].names == names


@pytest.mark.parametrize(
    "name", ["צ\u05f3רל\u05d9 כהן", "アンナ・スミス", "D\u00b4Arcy", "Gal·la", "Jo\u2011Ann", "བཀྲ་ཤིས"]
)
def test_lists_and_sign_up_take_the_same_names(name):
    listed = read_pasted(f"Ann Lee\n{name}")[0].names[1]
    assert listed == name.replace("\u00b4", "'")
    assert player_name(name) == listed.replace("\u2011", "\u2010")


def test_an_unsure_reading_asks_and_takes_the_teachers_choice_of_columns():
    reading = pickle.loads(pickle.dumps(read_pasted("Ana Sol\tGil Paz\nEva Luz\tRuiz Mar")))[0]
    assert reading.sheet.is_unsure
    assert read_again(reading.sheet.as_json(), {1: "first", 2: "last"})[0].names == [
        "Ana Sol Gil Paz",
        "Eva Luz Ruiz Mar",
    ]
    for sheet, uses in [("[]", {}), (reading.sheet.as_json(), {1: "middle"})]:
        with pytest.raises(Refused, match="did not arrive whole"):
            read_again(sheet, uses)


def test_a_workbook_is_read_as_it_is_shown_however_far_down():
    book, file = load_workbook(BytesIO(workbook(A=[["Name"], ["Al_x000D_ Ray"], ["Bo Fox"]]))), BytesIO()
    book["A"].row_dimensions[3].hidden = True
    book["A"]["A900000"] = "Cy Day"
    book.save(file)
    reading = read_file(file.getvalue())[0]
    assert reading.names == ["Al Ray", "Cy Day"]
    assert [(row.text, row.why) for row in reading.left_out] == [("Bo Fox", "hidden")]


def test_initials_and_double_names_are_not_taken_for_lettering_or_remarks():
    names = ["A. Mary Lee", "B. Orr", "Eva Bos - de Wit", "Xi Wu"]
    assert read_pasted("\n".join(names))[0].names == names


def test_a_file_of_contacts_is_refused_by_kind():
    with pytest.raises(Refused, match="contacts"):
        read_file(b"BEGIN:VCARD\nN:Lee;Ann;;;\nFN:Ann Lee\nEND:VCARD")
