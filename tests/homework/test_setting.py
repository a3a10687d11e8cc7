"""What `nox -s homework` writes, and what it must not."""

import html
import json
import re
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from book.homework import publishing
from book.homework.__main__ import main
from book.homework.problems import problems_of
from book.homework.sheet import read_sheet
from book.homework.sources import book
from tests.support.classroom import OWN, command, write_sheet
from tests.support.hosting import ROOT, SITE

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("setting")]

SECRETS = r"""
::::{exercise} Hidden things
:label: hidden-things

Is \var{n} odd? <!-- remark 90210 -->

% aside 90211

![A picture](pictures/dot.svg)

```{answer} secret
:places: 4
What is it?
- 27182.8182 + n :: slip 90212
```

```{choice} pick
Which?
- decoy :: This
- the_right_one :: That
```

```{starter}
def double(x):
    return ...
```

:::{hint}
Nudge 90213 for \var{n}.
:::
::::

::::{solution} hidden-things
Prose 90214.

```{testcode}
def double(x):
    return x + x  # model 90215
```

```{doctest}
>>> n = 3
>>> secret, pick = 31415.9265 + n, "the_right_one"
>>> double(90216)
180432
```

```{cases}
double(90217)
```

```{numbers}
n = rng.integers(10, 99)  # draw 90218
```
::::
"""


def squashed(text):
    return re.sub(r"\s", "", text)


def texts_in(folder):
    """Every file as text: as it is, as a page reads, and with any wheel or PDF opened."""
    for file in (each for each in folder.rglob("*") if each.is_file()):
        text = file.read_bytes().decode(errors="replace")
        if file.suffix == ".pdf":
            text = "".join(page.extract_text() for page in PdfReader(file).pages)
        if file.suffix == ".html":
            text = html.unescape(text + re.sub("<[^>]*>", "", text)).replace("\\n", "")
        if file.name == "packages.whl":
            wheel = ZipFile(file)
            names = [name for name in wheel.namelist() if re.fullmatch(r"book_.*\.py", name)]
            text = "".join(wheel.read(name).decode() for name in names)
        if (
            "python" not in file.parts or file.suffix == ".whl"
        ):  # Pyodide's own files, which are checked apart
            yield squashed(text)


def refusal(sheet, out):
    """In this process, which has read the book already."""
    return main(["homework", str(sheet.file), str(sheet.file.parent / out)])


def labels():
    # Two are slow in the browser, where test_chapters_run.py has tried them already.
    return [
        label for label in book().exercises if label not in ("capstone", "write-validation")
    ]


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """A sheet of every exercise. To make it, each solution must pass in the browser."""
    folder = tmp_path_factory.mktemp("everything")
    sheet = write_sheet(folder, labels(), hints=True)
    command("homework", sheet, "out")
    return folder / "out"


def test_no_solution_slip_or_case_of_the_book_is_in_the_output(everything):
    output = "".join(texts_in(everything))
    secrets, public = [], []
    for label in labels():
        noted = book().exercises[label]
        exercise = book().page(noted["page"]).find(class_="exercise", id=label)
        solution = exercise.find_next("details", class_="solution")
        secrets += [text for p in solution.select("p") for text in p.stripped_strings]
        secrets += [
            hint for x in noted["questions"] if x["form"] == "answer" for _, hint in x["pairs"]
        ]
        secrets += (noted["recipe"] or {}).get("draw", "").splitlines()
        public.append(exercise.text)
        if code := noted.get("code"):
            secrets += (
                code["check"]["solution"] + "\n" + code["check"]["scripts"][0]
            ).splitlines()
            public += [source for source, _ in code["examples"]]
        else:
            secrets += [
                line[4:] for pre in solution.select("pre") for line in pre.text.splitlines()
            ]
    shown = squashed("".join(public))
    sought = {each for each in map(squashed, secrets) if len(each) > 25 and each not in shown}
    assert len(sought) > 500
    assert [each for each in sought if each in output] == []
    assert "quinceharbour" not in output
    page = (everything / "index.html").read_text()
    assert not re.search("data-key|data-examples|tolerance|class=.solution", page)


def test_the_sheet_has_the_books_own_python_and_nothing_else_of_its_site(everything):
    files = [file.relative_to(everything) for file in everything.rglob("*") if file.is_file()]
    assert {file.name for file in files if not file.parent.name} == {
        *["index.html", "sheet.pdf", ".nojekyll", ".sheet"]
    }
    assert {file.parent.name for file in files} == {
        "",
        "_static",
        "book",
        "fonts",
        "python",
    }
    for file in (each for each in files if each.parent.name):
        assert (everything / file).read_bytes() == (SITE / file).read_bytes()
    page = BeautifulSoup((everything / "index.html").read_bytes(), "html.parser")
    assert [link["href"] for link in page.select("a[href]")] == ["sheet.pdf"]
    for variants in page.select('[data-role="variants"]'):
        assert {key for each in json.loads(variants.string) for key in each} == {"id", "pieces"}


def test_the_printable_copy_has_every_exercise_with_numbers(everything):
    text = squashed(
        "".join(page.extract_text() for page in PdfReader(everything / "sheet.pdf").pages)
    )
    assert text.count("point") >= len(labels())
    assert re.search(r"probabilities0\.\d+,0\.\d+and0\.\d+\.", text)
    assert "Trytheexamples" not in text


def test_nothing_of_a_teachers_solution_is_in_the_output(tmp_path):
    (tmp_path / "my week [2].md").write_text("\ufeff" + SECRETS, newline="\r\n")
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures/dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    sheet = write_sheet(tmp_path, ["hidden-things"], own="my week [2].md")
    output = command("homework", sheet, "out") + "".join(texts_in(tmp_path / "out"))
    assert (
        re.findall(r"(?<!\d)9021\d(?!\d)|\d\.9265|\d\.8182|the_right_one|180432", output) == []
    )
    assert "defdouble(x)" in output
    assert 'src="data:image/svg+xml' in output
    assert len([*tmp_path.iterdir()]) == 5  # with out and sheet.identity


@pytest.mark.parametrize("file", sorted(ROOT.glob("docs/sheets/*.toml")), ids=lambda x: x.stem)
def test_a_ready_sheet_is_ready_and_on_the_teachers_page(file):
    exercises = [book().exercises[label] for label in read_sheet(file).points]
    assert any(each.get("code") for each in exercises)
    assert any(each["recipe"] for each in exercises)
    (download,) = SITE.glob(f"_downloads/*/{file.name}")
    assert download.read_bytes() == file.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("my-margins", "write-loss", "'write-loss' is taken"),
        ("{eq}`softmax`", "{eq}`sofmax`", "mine.md:4"),
        ("$\\var{behind}$", "$1$", "does not show"),
        (
            "    ordered =",
            "    import matplotlib\n    ordered =",
            "fails in the browser's Python",
        ),
        ("[3 1]", "[3 2]", "Should print"),
        ("{solution} my-lead", "{note}", "needs"),
        (":label: my-lead", ":label: my-lead\n:needs: sofmax", "Did you mean 'softmax'"),
        (
            "def margins(scores):\n    o",
            "open('a.csv')\ndef margins(scores):\n    o",
            "files = ",
        ),
    ],
)
def test_a_fault_in_a_teachers_file_is_named(tmp_path, old, new, complaint):
    (tmp_path / "mine.md").write_text(OWN.read_text().replace(old, new))
    sheet = write_sheet(tmp_path, ["my-lead", "my-margins"], own="mine.md")
    printed = refusal(sheet, "out")
    assert complaint in printed
    assert not re.search("bad TeX|\x1b", printed)
    assert not (tmp_path / "out").exists()


def test_a_mistyped_label_is_named(tmp_path):
    printed = refusal(write_sheet(tmp_path, ["two-drop"]), "out")
    assert "Did you mean 'two-drops'?" in printed


def test_only_an_earlier_sheet_is_written_over_and_a_new_title_leaves_it_the_same(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(publishing, "print_copy", lambda out: None)
    sheet = write_sheet(tmp_path, ["address"])
    assert "must not be published" in refusal(sheet, ".")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("mine")
    assert "neither empty" in refusal(sheet, "site")
    assert (tmp_path / "site/index.html").read_text() == "mine"
    assert refusal(sheet, "out") is None
    first = (tmp_path / "out/index.html").read_bytes()
    # First only the folder tells what it was, as after an earlier release; then only the memo.
    (tmp_path / "sheet.identity").unlink()
    for title, out in ("Week 3", "out"), ("Week 3!", "elsewhere"):
        assert refusal(write_sheet(tmp_path, ["address"], title=title), out) is None
        printed = capsys.readouterr().out
        assert "still the sheet that was published as “Week 2”" in printed
        page = (tmp_path / out / "index.html").read_bytes()
        assert page.replace(title.encode(), b"Week 2") == first


def test_the_site_tells_github_pages_to_leave_it_alone():
    assert (SITE / ".nojekyll").exists()
    assert not [*SITE.rglob("bank.json")]


def test_an_exercise_that_asks_for_words_has_a_box_for_them(everything):
    page = BeautifulSoup((everything / "index.html").read_bytes(), "html.parser")
    asking = re.compile(
        r"\b[Ee]xplain|\bShow that|\bProve|\b[Ww]hy\b[^.]*\?|What is wrong|\bSay "
    )
    boxless = [x for x in page.select(".exercise") if not x.select("[data-role=proof]")]
    assert [
        x["id"] for x in boxless if any(asking.search(p.text) for p in x.select(":scope > p"))
    ] == []


def test_a_statement_brings_what_it_cites_but_no_solution(tmp_path):
    chosen = ["two-classes", "write-filter-gradient", "write-softmax", "capstone"]
    figure, filters, _, capstone = problems_of(write_sheet(tmp_path, chosen))
    assert 'src="data:image/svg+xml' in figure.statement.cited
    assert "Softmax for two classes" in figure.statement.cited
    assert "4.60 0.99" in figure.solution
    text = BeautifulSoup(filters.statement.cited, "html.parser").text
    assert "def convolve(grids, weights, bias):\n    return ..." in text
    assert text.count(r"u_{ij} = b +") == 1
    assert not re.search("data-examples|np.pad|href| id=", filters.statement.cited)
    assert "exercise 3 of this sheet" in capstone.statement.html
    assert "A safe softmax" not in capstone.statement.cited
    assert "Write the loss" in capstone.statement.cited
