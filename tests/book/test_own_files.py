"""Chapter 18, on tables and photographs as students bring them."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import reader_core as rc
from book_runtime.files import WINES, read_picture, read_table
from tests.support.chapter_cells import cells_of, run_changed
from tests.support.explorables import PEN_DIGITS
from tests.support.photographs import photograph, save_sideways

CHAPTER = "chapters/18-own-data"
ROWS = [[f"{n % 5}.5", str(n * n), ["C", "C#", "Lot #1"][n % 3]] for n in range(30)]
HEADING = ["# of legs", "mass, in kg", "kind"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(rows, encoding="utf-8", **form):
    with open("table.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, **form).writerows(rows)
    return "table.csv"


def as_lists(path, **options):
    heading, rows = read_table(path, **options)
    return [heading.tolist(), *rows.tolist()]


def test_the_wines_are_read_as_pandas_reads_them():
    (heading, rows), theirs = read_table(WINES), pd.read_csv(WINES)
    assert list(heading) == list(theirs)
    assert np.array_equal(rows[:, :-1].astype(float), theirs.iloc[:, :-1])


@pytest.mark.filterwarnings("ignore")
@given(st.sampled_from(",;\t"), *[st.booleans()] * 6)
def test_a_table_is_the_same_however_it_is_saved(
    mark, commas, quoted, marked, padded, titled, numbered
):
    rows = [HEADING, *([a.replace(".", ",") if commas else a, *rest] for a, *rest in ROWS)]
    rows = [[str(n or "")] * numbered + row for n, row in enumerate(rows)]
    rows = [[f" {cell} " if padded else cell for cell in row] for row in rows]
    rows = [["My animals"], []] * titled + rows + [[""] * 3]
    form = {"delimiter": mark, "quoting": csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL}
    assert as_lists(saved(rows, "utf-8-sig" if marked else "utf-8", **form)) == [HEADING, *ROWS]


def test_thousands_are_read_unless_they_could_be_decimals():
    rows = [[a, ["1,065", "1 065"][int(b) % 2], kind] for a, b, kind in ROWS]
    assert set(read_table(saved([HEADING, *rows]))[1][:, 1]) == {"1065"}
    with pytest.raises(ValueError, match="decimals or thousands"):
        read_table(saved(row[1:] for row in [HEADING, *rows]))


def test_a_table_needs_no_heading_and_its_classes_need_not_be_last():
    assert as_lists(saved(ROWS))[1:] == ROWS
    rows = [[kind, f"Pet {b}", "ny"[int(b) % 2], a] for a, b, kind in ROWS]
    heading, first, *_ = as_lists(saved([["Kind", "name", "fur", "x"], *rows]), label="kind ")
    assert (heading, first) == (["fur: n", "fur: y", "x", "Kind"], ["1", "0", "0.5", "C"])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["#N/A", "1", "C"], "row 4, column “# of legs” holds “#N/A”"),
        (["1", "", "C"], "row 4, column “mass, in kg” is blank"),
        (["1", "1", " "], "row 4, column “kind” is blank"),
        (["1", "1", "c"], "row 4, column “kind” holds “c”: another row has “C”"),
        (["1", "3 kg", "C"], "row 4, .* holds “3 kg”: write a plain number"),
        (["1", "1,2", "C"], "row 4, .* decimals or thousands"),
        (["1", "1", "C", "x"], "row 4 has 4 cells, but row 1 has 3"),
    ],
)
def test_a_doubtful_cell_is_named(row, message):
    with pytest.raises(ValueError, match=message):
        read_table(saved([HEADING, *ROWS[:2], row, *ROWS[2:]]))


def test_what_is_no_table_of_classes_or_no_picture_is_refused():
    with pytest.raises(ValueError, match=r"“mass, in kg” has 30 different .* label="):
        read_table(saved([row[:2] for row in [HEADING, *ROWS]]))
    with pytest.raises(ValueError, match="CSV UTF-8"):
        read_table(saved([["größe", "b", "c"], *ROWS], "cp1252"))
    with pytest.raises(ValueError, match="JPEG or PNG"):
        read_picture("table.csv")


@pytest.mark.slow
@pytest.mark.parametrize("columns", [[3, 1, 2], [4, 2]], ids=["one constant", "one huge"])
def test_the_section_on_tables_runs_with_only_its_path_changed(columns):
    table = np.array([[*HEADING, "same", "huge"], *([*x, "0.1", x[1] + "e9"] for x in ROWS)])
    path, reached = saved(table[:, columns]), set()

    def is_on_tables(name, code):
        reached.add(name)
        return "alarms" not in reached

    names = run_changed(CHAPTER, {"path = WINES": f"path = {path!r}"}, is_on_tables)
    assert set(names["labels"][names["held"]]) == set(names["labels"][~names["held"]])
    assert np.abs(names["scaled"]).max() < 3
    assert list(np.load(Path("reader.npz"))["names"]) == ["C", "C#", "Lot #1"]


@pytest.mark.slow
def test_chapter_20_runs_on_a_text_in_another_alphabet():
    Path("mine.txt").write_text("Ёжик читает,\r\nа मछली 3 раза пишет! " * 150, "utf-8-sig")
    names = run_changed("chapters/20-next-letter", {"path = PROSE": "path = 'mine.txt'"})
    assert names["text"].startswith("ёжик читает, а मछली раза пишет ёжик")
    assert names["tops"][0] < names["by_pairs"]


@pytest.fixture(scope="module")
def received():
    cells, names = dict(cells_of(CHAPTER)), {"np": np}
    exec(f"{cells['preparing']}\n{cells['cropping']}", names)
    return lambda path: names["shrunk"](names["cropped"](names["inked"](read_picture(path))))


def test_a_photograph_is_received_as_it_would_be_from_clean_paper(received):
    clean = photograph(PEN_DIGITS[1]["points"])
    clean.save("clean.png")
    save_sideways(clean, "sideways.jpg")
    Image.merge("LA", [clean.point(lambda _: 0), clean.point(lambda x: 255 * (x < 150))]).save(
        "transparent.png"
    )
    shaded = np.array(clean) * np.where(np.add.outer(range(400), range(300)) > 350, 0.5, 1)
    shaded[370:378, 10:18] = 0  # and a speck
    Image.fromarray(shaded.astype("uint8")).save("shaded.png")
    for path in "sideways.jpg", "transparent.png", "shaded.png":
        assert np.abs(received(path) - received("clean.png")).mean() < 0.03, path


def test_digits_in_a_thin_pen_are_mostly_read(received):
    theta, right = rc.fit(rc.load_optdigits()[0]).theta, 0
    for digit in PEN_DIGITS[-40:]:
        photograph(digit["points"]).save("digit.bmp")
        right += rc.predict(theta, received("digit.bmp")) == digit["label"]
    assert right >= 30
