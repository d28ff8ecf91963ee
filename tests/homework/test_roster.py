import pytest

from pgm_core import PgmError
from pgm_lessons.course.homework import assignment as setting
from pgm_lessons.course.homework.roster import read_roster
from tests.homework.classroom import ROSTER, homework

SAME_CLASS = {
    "moodle": '"First name","Last name","ID number",Institution,"Email address"\n'
    'Ann,Alpha,1001,,a@x.test\nZoë,"van Beta",1002,,z@x.test\nCy,Gamma,1003,,c@x.test',
    "german": "Vorname;Nachname;ID-Nummer\nAnn;Alpha;1001\nZoë;van Beta;1002\nCy;Gamma;1003",
    "canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"Alpha, Ann",7,1001,a,S,\n"van Beta, Zoë",8,1002,z,S,3\n'
    '"Gamma, Cy",9,1003,c,S,\n"Student, Test",99,,f00,S,',
    "title and gaps": "Class list, winter\nName\n\n,,\n,NAME,id\n,Cy Gamma,1003\n,,\n"
    ",Ann Alpha,1001\n,Zoë van Beta,1002\n",
    "excel": ("sep=;\n" + ROSTER.replace(",", ";")).replace("\n", "\r\n").encode("cp1252"),
    "unicode text": ROSTER.replace(",", "\t").encode("utf-16"),
    "decomposed": ROSTER.replace("ë", "e\u0308"),
    "a total and a rule": ROSTER + "-,-\n3006,Total",
    "a row twice": ROSTER + ROSTER,
    "name for surname": "Name;Vorname;Matr.-Nr.\nAlpha;Ann;1001\nvan Beta;Zoë;1002\nGamma;Cy;1003",
}


@pytest.mark.parametrize("roster", SAME_CLASS.values(), ids=SAME_CLASS)
def test_a_roster_saved_another_way_gives_the_same_homework(roster):
    assert homework(roster) == homework()


@pytest.mark.parametrize("written", ["01001", "1001.0", "1 001", '"1,001"', "１００１"])
def test_an_id_that_a_spreadsheet_has_reformatted_gives_the_same_questions(written):
    assert (
        homework(ROSTER.replace("1001", written)).students[0].sheet == homework().students[0].sheet
    )


def test_names_alone_will_do_and_an_unused_id_column_gives_way():
    assert read_roster("Student name\nAnn Alpha\n") == [("Ann Alpha", "Ann Alpha")]
    assert read_roster("Name,ID number,Email\nA,1,a@x\nB,,b@x") == [("a@x", "A"), ("b@x", "B")]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Ann Alpha,1001\nCy Gamma,1003", "No row of the roster names its columns"),
        ("ID,Name\n", "no students"),
        ("ID,Name\n1,Ann\n01,Cy", "Rows 2 and 3 give the ID 01 to both Ann and Cy"),
        ("Name\nAnn\nann", "Rows 2 and 3 are both"),
        ("ID,Name\n1,Ann\n,Cy", r"Row 3 \(Cy\) has no ID"),
        ("ID,Name\n1.23E+11,Ann", "a spreadsheet has rounded"),
        ("Name,ID\nAlpha, Ann,1", "Row 2 has more cells"),
        ("ID,Name,id\n1,Ann,2", "Row 2 has 1 and 2 as its ID"),
        (b"PK\x03\x04rest", "Save the sheet as CSV"),
        ("ID\n" + "\n".join(map(str, range(2001))), "2,001 students"),
    ],
    ids=range(10),
)
def test_a_roster_that_is_ambiguous_is_refused_with_its_cause(roster, cause):
    with pytest.raises(PgmError, match=cause):
        read_roster(roster)


def test_a_later_roster_is_matched_by_the_column_that_was_used_first():
    first = homework("Name,Email\nAnn Alpha,a@example.org")
    later = "Name,ID number,Email\nAnn Alpha,1,A@Example.org\nCy Gamma,2,c@example.org"
    both = setting.enrolled(first, read_roster(later, ["a@example.org"]))
    assert both.students[0] == first.students[0]
    assert both.students[1].id == "c@example.org"
    with pytest.raises(PgmError, match="has a sheet already"):
        setting.enrolled(first, read_roster("Name,ID\nAnn Alpha,1"))
