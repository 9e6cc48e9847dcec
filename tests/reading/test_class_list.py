import random

import openpyxl
import pytest

from hcteach.errors import InputError
from hcteach.reading.class_list import Student, read_class_list

BOTH = [Student("Łucja Żółć", "407123"), Student("Jan Kowalski", "407124")]
NAMES = [Student(student.name) for student in BOTH]
IDS = [Student("", student.id) for student in BOTH]


def seeds_in(tmp_path, text, **options):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    students = read_class_list(tmp_path / "class.csv", 50, **options).students
    return [student.id or student.name for student in students]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Łucja Żółć\nJan Kowalski", NAMES),
        ("Student name\r\n\r\n Łucja  Żółć \r\nJan Kowalski\r\n\r\n", NAMES),
        ("Imię i nazwisko\n1. Łucja Żółć\n2. Jan Kowalski\n", NAMES),
        ("Łucja, Żółć\nJan, Kowalski", NAMES),
        ("No,Name,Mark\n1,Łucja Żółć,17.5\n2,Jan Kowalski,100", NAMES),
        ("Name,Role\nŁucja Żółć,Student\nJan Kowalski,Student", NAMES),
        ("Łucja Żółć,Student,resit\nJan Kowalski,Student,", NAMES),
        ("Data mining 2026\nŁucja Żółć\nJan Kowalski", NAMES),
        ("Class list\nŁucja Żółć\nJan Kowalski", NAMES),
        ("Grupa B:\nŁucja Żółć\nJan Kowalski", NAMES),
        # A title that could be a student gets a spare sheet, and changes no other.
        ("Eksploracja danych\n\nŁucja Żółć\nJan Kowalski", [Student("Eksploracja danych"), *NAMES]),
        (
            "Eksploracja danych\n- Łucja Żółć\n- Jan Kowalski",
            [Student("Eksploracja danych"), *NAMES],
        ),
        ("Data mining\nWinter\n407123\n407124", [Student("Data mining"), Student("Winter"), *IDS]),
        (
            "CS101 Data mining\n407123 Łucja Żółć\n407124 Jan Kowalski",
            [Student("Data mining", "CS101"), *BOTH],
        ),
        ("407123\n407124\n", IDS),
        ("id\n407123\n407124\n", IDS),
        ("407123 Łucja Żółć\n407124 Jan Kowalski", BOTH),
        ("1\tŁucja Żółć\t407123\tB\n2\tJan Kowalski\t407124\tA+", BOTH),
        (
            "Grupa 2, zima\n\nLp.;Imię;Nazwisko;Nr albumu;Ocena\n"
            "1;Łucja;Żółć;407123;4,5\n2;Jan;Kowalski;407124;\n;;;;",
            BOTH,
        ),
        (
            '"First name","Last name","ID number","Email address",Group name\n'
            "Łucja,Żółć,407123,l@example.org,Red\nJan,Kowalski,407124,j@example.org,Red",
            BOTH,
        ),
        (
            "Opiskelija,Numero\nŁucja Żółć,407123\nJan Kowalski,407124",
            [Student("Opiskelija", "Numero"), *BOTH],
        ),
        ("Course ID,Student ID,Name\n5501,407123,Łucja Żółć\n5501,407124,Jan Kowalski", BOTH),
        ("Course ID,Student ID,Name\n5501,407123,Łucja Żółć\n5502,407124,Jan Kowalski", BOTH),
        ("Exam ID,ID,Name\n5501,407123,Łucja Żółć\n5501,407124,Jan Kowalski", BOTH),
        ("CS101,407123,Łucja Żółć\nCS101,407124,Jan Kowalski", BOTH),
        ("Name,Year\nŁucja Żółć,2026\nJan Kowalski,2026", NAMES),
        ("Name of student,Roll No\nŁucja Żółć,407123\nJan Kowalski,407124", BOTH),
        ("Name,ID,HW01\nŁucja Żółć,407123,5\nJan Kowalski,407124,4", BOTH),
        ("Name\nŁucja, Żółć\nJan, Kowalski", NAMES),
        ("Łucja Żółć,407123\nName,ID\nJan Kowalski,407124", BOTH),
        ("Name,ID\nŁucja Żółć,407123\nName,ID\nJan Kowalski,407124", BOTH),
    ],
)
def test_lists_as_people_save_them(tmp_path, text, students, encoding):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert read_class_list(tmp_path / "class.csv", 10).students == students


def test_a_persian_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["ردیف", "نام", "نام خانوادگی", "شماره دانشجویی"])
    book.active.append([1, "علی", "رضایی", 40012345])
    book.active.append([2, "مریم", "حسن‌زاده", "۴۰۰۱۲۳۴۶"])
    book.save(tmp_path / "class.xlsx")
    expected = [Student("علی رضایی", "40012345"), Student("مریم حسن‌زاده", "۴۰۰۱۲۳۴۶")]
    assert read_class_list(tmp_path / "class.xlsx", 10).students == expected


def test_names_that_look_like_headings_or_gaps_are_students(tmp_path):
    (tmp_path / "class.txt").write_text("Adi\nIda\nNa\nO'Neil\nNan")
    names = [student.name for student in read_class_list(tmp_path / "class.txt", 10).students]
    assert names == ["Adi", "Ida", "Na", "O'Neil", "Nan"]


@pytest.mark.parametrize(
    ("text", "says"),
    [("Name\n", "no students"), ("Jan\n" * 11, "up to 10"), ("Jan\n" * 999, "up to 10")],
)
def test_an_empty_or_an_endless_list(tmp_path, text, says):
    (tmp_path / "class.txt").write_text(text)
    with pytest.raises(InputError, match=says):
        read_class_list(tmp_path / "class.txt", 10)


@pytest.mark.parametrize(
    "text",
    [
        "Ann List\nBo Chen\nCy Diaz",
        "Ann Lee\n\nBo Chen\n\nCy Diaz",
        "Student 1\nStudent 2\nStudent 3",
        "4071 Ann\n\n4072 Bo\n4073 Cy",
        "407123 Ann\nBo\nCy",
        "4071 Ann\nBo\nCy",
        "Ann Lee\n\nBo Chen\nCy Diaz",
        "Ann Class\nBo Chen\nCy Diaz",
        "Ann Lee 2\nBo Chen\nCy Diaz",
        "Ann Lee\n1. Bo Chen\n2. Cy Diaz",
        "Ann Lee,\nBo Chen,407124\nCy Diaz,407125",
        "Ann Lee,pending\nBo Chen,407124\nCy Diaz,407125",
        "Ann Lee\nBo Chen\nCy Diaz,407125",
        "Ann Lee,Student\nBo Chen,Auditor\nCy Diaz,Auditor",
        "Ann Lee,email\nBo Chen,phone\nCy Diaz,post",
    ],
)
def test_the_first_student_is_not_taken_for_a_title(tmp_path, text):
    (tmp_path / "class.txt").write_text(text)
    assert len(read_class_list(tmp_path / "class.txt", 10).students) == 3


def test_a_student_called_mark_is_no_header(tmp_path):
    text = "Lee, Ann\nRoy, Bob\nHill, Mark\nYoung, Cy"
    assert seeds_in(tmp_path, text) == ["Lee Ann", "Roy Bob", "Hill Mark", "Young Cy"]


@pytest.mark.parametrize("seed", range(40))
def test_no_student_is_lost_whatever_their_name_and_place(tmp_path, seed):
    draw = random.Random(seed)
    firsts = draw.sample(["Mark", "Adi", "Sira", "Ad", "Ida", "Ann", "Bob"], 5)
    lasts = draw.sample(["Marks", "No", "Grade", "List", "Lee", "Roy"], 5)
    between = draw.choice([" ", ", ", ";", "\t"])
    lines = [f"{first}{between}{last}" for first, last in zip(firsts, lasts, strict=True)]
    text = draw.choice(["", "Name\n", "Class list\n"]) + "\n".join(lines)
    assert seeds_in(tmp_path, text) == [line.replace(between, " ") for line in lines]


# Sheets that were handed out depend on these seeds.
@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ('Student,ID,SIS User ID\n"Lee, Ann",71,407123\n"Roy, Bob",72,407124', ["71", "72"]),
        ("Last Name,First Name,Username\nLee,Ann,alee\nRoy,Bob,broy", ["Lee Ann", "Roy Bob"]),
        ("Sıra,Öğrenci No,Adı,Soyadı\n1,2201,İpek,Kaya\n2,2202,Ali,Can", ["2201", "2202"]),
        ("Nachname;Vorname;Matrikelnummer\nBerg;Pia;s1201\nMeyer;Kai;s1202", ["s1201", "s1202"]),
        ("No,Student,Mark\n1,Ann Lee,5\n2,Bob Roy,4\n,,4.5", ["Ann Lee", "Bob Roy"]),
        ("ID,Name\n1,Ann Lee\n2,Bob Roy", ["Ann Lee", "Bob Roy"]),
        ("Name,ID\nAnn Lee,\nBob Roy,4072", ["Ann Lee", "4072"]),
        ("ID,Username\n4071,alee\n4072,broy", ["4071", "4072"]),
        ("Email\nann@example.org\nbob@example.org", ["ann@example.org", "bob@example.org"]),
        ("Ann Lee,4071,Biology\nBob Roy,4072,Physics", ["4071", "4072"]),
        ("Ann Lee", ["Ann Lee"]),
    ],
)
def test_seeds_never_change(tmp_path, text, seeds):
    assert seeds_in(tmp_path, text) == seeds


def test_a_code_on_every_line_is_nobodys_id(tmp_path):
    assert seeds_in(tmp_path, "CS101 407123 Ann\nCS101 407124 Bob") == ["407123", "407124"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, Bob Roy, Cy Young, Di Hill",
        "Ann;Bob",
        "Ann Bob Cy Di",
        "407123 407124 407125",
        "Name\nAnn, Bob, Cy, Di",
        "Ann Lee,Bob Roy\nCy Young,Di Hill",
        "Ann,Bob,Cy\nDi,Ed,Flo",
        "4071,Ann,4072,Bob\n4073,Cy,4074,Di",
        "Name,ID,Name,ID\nAnn,4071,Bob,4072\nCy,4073,Di,4074",
    ],
)
def test_students_side_by_side_are_not_taken_for_one(tmp_path, text):
    with pytest.raises(InputError, match="each on a row of their own"):
        seeds_in(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "columns", "students"),
    [
        ("Hallgató,ID\nŁucja Żółć,407123\nJan Kowalski,407124", ["hallgató", "ID"], BOTH),
        ("Hallgató,ID\nŁucja Żółć,407123\nJan Kowalski,407124", ["1-2"], BOTH),
        ("Data Science,Łucja Żółć\nApplied Maths,Jan Kowalski", ["2"], NAMES),
        ("Łucja, Żółć", [0, 1], NAMES[:1]),
        ("Name,Login\nAnn,alee\n,broy", "Login", [Student("alee"), Student("broy")]),
    ],
)
def test_naming_the_columns_settles_an_unclear_list(tmp_path, text, columns, students):
    with pytest.raises(InputError, match=r'columns=\["\d"'):
        seeds_in(tmp_path, text)
    assert read_class_list(tmp_path / "class.csv", 10, columns=columns).students == students


def test_each_row_that_gets_no_sheet_is_named(tmp_path):
    (tmp_path / "class.csv").write_text("Group 2\nName,Mark\nAnn,5\nBob,4\n,4.5")
    notes = read_class_list(tmp_path / "class.csv", 10).notes
    assert notes == ['These rows got no sheet: "Group 2", "Name, Mark", "4.5".']
