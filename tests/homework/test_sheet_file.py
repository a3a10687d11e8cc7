import pytest

from book.homework.data_files import files_of
from book.homework.sheet import Refused, read_sheet

CLEAN = 'title = "Week 2"\nseed = 7\nexercises = ["two-drops", "write-loss"]\n'


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "week.toml").write_text(text, encoding=encoding, newline="")
    return read_sheet(tmp_path / "week.toml")


def test_three_lines_are_enough(tmp_path):
    sheet = read(tmp_path, CLEAN)
    assert (sheet.points, sheet.hints) == ({"two-drops": 1, "write-loss": 1}, False)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("two-drops", " Two-Drops ").replace("title", "Title"),
        CLEAN.replace("7", '" 7"').replace("Week 2", " Week  2"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_sheet(tmp_path, text):
    assert read(tmp_path, text) == read(tmp_path, CLEAN)


def test_the_encoding_of_an_accent_does_not_make_another_sheet(tmp_path):
    ids = {read(tmp_path, CLEAN.replace("Week", accent)).id for accent in ["\xe9", "e\u0301"]}
    assert len(ids) == 1


def test_only_the_title_and_the_seed_make_another_sheet(tmp_path):
    changes = [("", ""), ("two-drops", "address"), ("Week 2", "Week 3"), ("7", "8")]
    same, revised, *others = (read(tmp_path, CLEAN.replace(*each)).id for each in changes)
    assert same == revised
    assert len({same, *others}) == 3


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CLEAN.replace("seed = 7\n", ""), "seed is missing"),
        (CLEAN.replace("7", '""'), "seed is missing"),
        (CLEAN + "hint = true", "Did you mean 'hints'"),
        (CLEAN + 'hints = "false"', "true or false"),
        (CLEAN + 'points = { write-loss = "1,5" }', "such as 2 or 1.5"),
        (CLEAN + "points = { write-loss = -1 }", "must be a number"),
        (CLEAN + "points = { write-loss = nan }", "must be a number"),
        (CLEAN + "points = { write-los = 2 }", "Did you mean 'write-loss'"),
        (CLEAN + "[points]\nhints = true", "Put it above"),
        (CLEAN + 'files = "a.csv"', "a list of names"),
        (CLEAN + "files = [1]", "a list of names"),
        (CLEAN + "seconds = 0", "from 1 to 600"),
        (CLEAN.replace("write-loss", "two-drops"), "twice"),
        (CLEAN.replace('"write-loss"', "4.3"), "each in quotes"),
        (CLEAN.replace('"Week 2"', "“Week 2”"), "line 1.*straight quotes"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, complaint):
    with pytest.raises(Refused, match=complaint):
        read(tmp_path, text)


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(Refused, match="save it as UTF-8"):
        read(tmp_path, CLEAN, "utf-16")


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("plant.csv", None, "Did you mean 'plants.csv'"),
        (".", None, "is a folder"),
        ("week.toml", None, "yours alone"),
        ("more/Plants.csv", "1", "two are called"),
        ("big.csv", "1" * 5 * 10**6, "limit of 5 MB"),
        ("tools.py", "", "is code"),
        ("copy.txt", CLEAN, "holds a sheet's seed"),
        ("old.md", "::::{solution} mine", "holds solutions"),
        ("m.csv", "\ufeffstudent,a,total,out of,to read,notes", "holds a class's marks"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_go_out_is_named(tmp_path, name, content, complaint):
    (tmp_path / "more").mkdir()
    (tmp_path / "plants.csv").write_text("student,seed\nseed = 7")
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(Refused, match=complaint):
        files_of(read(tmp_path, CLEAN + f'files = ["plants.csv", "{name}"]'))
