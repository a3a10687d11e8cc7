"""Each site's own download comes back with the marks in it, and nothing else changed."""

from zipfile import ZipFile

import pytest

from book.homework.filling import fill
from book.homework.gradebook import column_for, gradebook_from
from book.homework.record import Row
from book.homework.sheet import Refused
from tests.support.course import PROOF, Course, moodle

# Ann is known by her account or her number, Bo by his number, and Cy hands in nothing.
MOODLE = """\
Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Last modified (grade)",Comments
"Participant 72","Ann Lee",0041,"Submitted for grading - 2 days late",{},10.00,-,"a ""b""
c"
"Participant 7","Bo Ng",E52,"No submission",{},10.00,-,
"Participant 720","Cy Oz",53,"No submission",,10.00,"Friday, 8 January 2027, 9:00 AM",
"""
GERMAN = """\
ID;Vollständiger Name;ID-Nummer;Bewerter/in;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in72;Ann Lee;41;;{};20,00;-
Teilnehmer/in7;Bo Ng;E52;;{};20,00;-
Teilnehmer/in720;Cy Öz;53;;;20,00;-"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 21 (880),Week 2 (881),Current Score\r
,,,,,,Manual Posting,\r
    Points Possible,,,,,5.00,10.00,(read only)\r
"Lee, Ann",72,0041,alee,A,4.00,{},80\r
"Ng, Bo",7,E52,bng,A,,{},\r
"Oz, Cy",41,53,coz,A,1.00,,20\r
"""
BLACKBOARD = """\
"Last Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 10 Score] |1"\t"HW [Total Pts: 10 Score] |9"
"Lee"\t"a_lee"\t""\t""\t"{}"
"Ng"\t"bng"\t"E52"\t""\t"{}"
"Oz"\t"lee"\t"53"\t""\t""
"""  # noqa: E501
BRIGHTSPACE = """\
OrgDefinedId,Last Name,Week 2 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#0041,Lee,{},#
#E52,Ng,{},#
#53,Oz,,#
"""


def row(student, total, file="emailed.json", **cells):
    return Row(1, {"student": student, "total": total, "file": file, **cells}, [])


def filled(download, *rows, column="", encoding="utf-8"):
    book = gradebook_from(download.encode(encoding))
    return fill(book, column_for(book, "Week 2: the loss", column), [*rows], 10, [])


@pytest.mark.parametrize(
    ("download", "encoding", "ann", "marks"),
    [
        (MOODLE, "utf-8-sig", row("53", "7.5", moodle(72)), ["7.5", "0"]),
        (GERMAN, "cp1252", row("0041", "7.25"), ["14,5", "0"]),
        (CANVAS, "utf-8", row("53", "7.5", "leeann_LATE_72_5001_w.json"), ["7.5", "0"]),
        (CANVAS, "utf-8", row("41", "7.5", "anon_x7_5001_w.json"), ["7.5", "0"]),
        (
            BLACKBOARD,
            "utf-16",
            row("Ann", "7.5", "H_W_a_lee_attempt_2027-01-08-10-00-00_w.json"),
            ["7.5", "0"],
        ),
        (
            BRIGHTSPACE,
            "utf-8",
            row("0041", "7.5", "53-1 - Ann - Jan 8, 2027 1000 AM/w.json"),
            ["7.5", "0"],
        ),
    ],
)
def test_only_the_marks_change(download, encoding, ann, marks):
    rows = ann, row(" e52", "0"), row("Cy Oz", "9")
    found = filled(download.format("", ""), *rows, encoding=encoding)
    assert found.content == download.format(*marks).encode(encoding)
    assert found.lists["Matched nobody in the gradebook"] == ["Cy Oz (emailed.json)"]
    (absent,) = found.lists["No hand-in was found for"]
    assert "z" in absent
    assert ("SCALED" in found.summary) == (download == GERMAN)
    assert bool(found.lists["Late"]) == (download == MOODLE or "LATE" in ann.cells["file"])


def test_a_mark_that_is_not_final_or_not_surely_theirs_is_not_sent():
    download = CANVAS.format("3", "EX")
    unread, other = row("41", "5", **{"to read": "4"}), row("E52", "5")
    for rows in [unread, other], [row("41", "5"), row("alee", "6", "second.json")]:
        assert filled(download, *rows).content == download.encode()
    found = filled(download, row("41", "5", **{"total as typed": "4,5"}))
    assert found.content == CANVAS.format("4.5", "EX").encode()
    assert found.lists["Had another mark in the gradebook"] == [
        "Lee, Ann, ID 72: 3 becomes 4.5"
    ]


def test_a_column_in_doubt_is_asked_for():
    download = CANVAS.replace("Week 2 (", "Loss (")
    with pytest.raises(Refused, match=r'(?s)--column "Week 21 .880.".*--column "Loss .881."'):
        filled(download.format("", ""))
    for asked in "Loss (881)", " loss", "881":
        found = filled(download.format("", ""), row("41", "1"), column=asked)
        assert found.content == download.format(1, "").encode()
    with pytest.raises(Refused, match="not clear"):
        filled(BRIGHTSPACE.format("", "").replace("Week 2", "Week 1"))


@pytest.mark.parametrize(
    ("download", "complaint"),
    [
        ("", "not in a form"),
        ("student,total\nAnn,3\n", "not in a form"),
        ("PK\3\4", "as a CSV"),
        (CANVAS[:-12], "row 6"),
        (MOODLE.format("", ""), "another assignment"),
    ],
)
def test_what_is_not_this_gradebook_is_refused(download, complaint):
    with pytest.raises(Refused, match=complaint):
        filled(download, row("41", "1", moodle(9999)))


@pytest.mark.slow
def test_the_gradebook_and_the_zip_follow_each_later_run(tmp_path, monkeypatch):
    course, download = Course(tmp_path, monkeypatch), tmp_path / "download.csv"
    form, result = MOODLE.replace("10.00", "8.00"), tmp_path / "marks-gradebook.csv"
    download.write_text(form.format("", ""))
    course.mark({moodle(72): course.work("Ann_1")}, gradebook=download)
    assert result.read_text() == form.format("", "")
    course.type({"72": {PROOF: "2.5"}})
    course.mark({"late.json": course.work("E52", proof="")})
    assert result.read_text() == form.format(5.5, 3)
    with ZipFile(tmp_path / "marks-feedback.zip") as archive:
        # As Moodle reads a path.
        pages = {x.split("_")[1]: archive.read(x).decode() for x in archive.namelist()}
    assert ("Ann_1" in pages["72"], "E52" in pages["7"]) == (True, True)
