"""A homework sheet, from the student's name to their marks."""

import json
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.classroom import OWN, command, rows_of, write_sheet
from tests.support.hosting import RELEASED, hosted
from tests.support.workbench import Bench

pytestmark = pytest.mark.xdist_group("sheet")

MARGINS = "def margins(s): return [sorted(r)[-1] - sorted(r)[-2] for r in s]"
WITH_DATA = """
::::{exercise} Heights
:label: heights

```{starter}
def tallest(name): ...
def shortest(name): ...
```
::::

::::{solution} heights
```{testcode}
def tallest(name): return np.loadtxt(name).max()
def shortest(name): return np.loadtxt(name).min()
```

```{doctest}
>>> print(tallest("größe.csv"))
181.0
```

```{cases}
shortest("größe.csv")
```
::::
"""


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "mine.md").write_text(OWN.read_text() + WITH_DATA)
    (folder / "größe.csv").write_text("164\n181\n")
    # Its exercise is on both sheets, and so is its seed.
    command("homework", write_sheet(folder, ["two-drops"], title="Week 3"), "site/week3")
    labels = ["two-drops", "my-lead", "my-margins", "my-ties", "shuffled-pixels"]
    labels += ["my-unmoved", "heights"]
    settings = {"own": "mine.md", "files": ["größe.csv"], "seconds": 1}
    made = write_sheet(folder, labels, title="Week 2 <b>", **settings)
    command("homework", made, "site/week2")
    return made


class Student:
    def __init__(self, page):
        self.page = page
        self.answers, self.message = self.role("answer"), self.role("message")

    def role(self, name):
        return self.page.locator(f'[data-role="{name}"]')

    def name(self, text):
        self.role("student").fill(text)
        self.role("student").press("Enter")

    def numbers(self):
        drops = self.page.locator("#two-drops > p .drawn").all_text_contents()
        lead = self.page.locator("#my-lead .drawn annotation").all_text_contents()
        return [float(each) for each in drops + lead]

    def hand_in(self, folder):
        with self.page.expect_download() as download:
            self.role("hand-in").click()
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file


@pytest.fixture
def sit(visit, sheet):
    with hosted(sheet.file.parent / "site/week2") as address:
        host = address.removesuffix("/week2")
        yield lambda **options: Student(visit("week2/index", host=host, **options))


def test_a_name_picks_the_numbers_however_it_is_typed(sit):
    student = sit()
    expect(student.answers.first).to_be_hidden()
    student.role("hand-in").click()
    expect(student.message).to_contain_text("Give your name")
    seen = []
    for name in ["Zoë Straße", " zoe\u0308   STRASSE\xa0", *map(str, range(1001, 1021))]:
        student.name(name)
        seen.append(tuple(student.numbers()))
    assert seen[0] == seen[1]
    assert len(set(seen)) == len(seen) - 1


def test_work_done_on_the_sheet_gets_its_marks(sit, sheet, tmp_path):
    for name, is_right in ("Zoë/<i>", True), ("20270142", False):
        student = sit()
        student.name(name)
        *p, ahead, behind = student.numbers()
        for place, loss in enumerate(-np.log(p) if is_right else [0.105, 0.693, 4.605]):
            student.answers.nth(place).fill(f"{loss:.3f}".replace(".", ","))
        student.answers.nth(3 if (p[0] / p[1] > p[1] / p[2]) == is_right else 4).check()
        student.answers.nth(
            6 if (1 / (1 + np.exp(behind - ahead)) > 0.8) == is_right else 7
        ).check()
        student.answers.nth(5).fill(f"1/(1+exp({behind}-({ahead})))" if is_right else "abc")
        bench = Bench.starter(student.page, "my-margins")
        bench.role("edit").click()
        # The second passes the example that is shown, and nothing else.
        bench.run(MARGINS if is_right else "def margins(s): return [3, 1]")
        expect(bench.status).to_contain_text("The examples work")
        student.role("proof").fill("Two are equal.")
        for option in ["Taking their mean", "Adding 1"][: 1 + is_right]:
            student.page.get_by_label(option).check()
        bench = Bench.starter(student.page, "heights")
        bench.role("edit").click()
        code = "def tallest(name): return max(map(float, open(name)))\ndef shortest(name):\n"
        bench.run(code + (" return min(np.loadtxt(name))" if is_right else " while 1: pass"))
        expect(bench.status).to_contain_text("The examples work")
        file = student.hand_in(tmp_path)
        expect(student.message).to_contain_text("Still blank: exercise 5.")
    assert file.name == "Week-2-b_20270142.json"
    expect(student.message).to_contain_text("Unreadable: exercise 2 (answer 1).")
    command("mark", sheet, tmp_path, "marks.csv")
    rows = rows_of(sheet.file.with_name("marks.csv"))
    assert [[row[x] for x in ("student", "total", "to read", "notes")] for row in rows] == [
        ["20270142", "0.5", "1", "heights: the code was stopped"],
        ["Zoë/<i>", "5", "1", ""],
    ]
    feedback = sheet.file.with_name("marks-feedback") / rows[0]["feedback"]
    text = " ".join(BeautifulSoup(feedback.read_bytes(), "html.parser").text.split())
    assert "You gave option 3. The answer is options 1 and 3." in text
    assert re.search(r"tallest: ✓ Right. shortest: ✗ .* in time.*shortest\(.größe", text)


def test_code_runs_and_a_failing_example_is_shown(sit):
    student = sit()
    student.name("1")
    bench = Bench.starter(student.page, "my-margins")
    bench.role("edit").click()
    assert "Expected[3, 1]Returned[5, 4]" in bench.run("def margins(s): return s.max(axis=1)")
    assert "may not use js" in bench.run("import js")
    scratch = Bench.experiment(student.page, "shuffled-pixels")
    scratch.role("edit").click()
    assert scratch.run("len(train)").strip() == "3823"
    assert "back as it was" in scratch.run("open('größe.csv', 'w').close()")
    assert scratch.run("print(open('größe.csv').read())").split() == ["164", "181"]
    with student.page.expect_download() as download:
        student.page.locator("[data-file]").click()
    assert download.value.path().read_text() == "164\n181\n"


def test_a_corrected_name_keeps_the_work_and_flags_what_it_outdates(sit, tmp_path):
    student = sit()
    student.name("1001")
    student.answers.first.fill("1/4")
    student.role("proof").fill("Since")
    expect(student.role("feedback").first).to_have_text("Read as 0.25.")
    student.name("1002")
    student.role("same-student").click()
    student.page.reload()
    expect(student.answers.first).to_have_value("1/4")
    expect(student.role("proof")).to_have_value("Since")
    assert json.loads(student.hand_in(tmp_path).read_bytes())["student"] == "1002"
    expect(student.message).to_contain_text("numbers changed: exercise 1 (answer 1).")
    student.name("1001")
    student.role("same-student").click()
    expect(student.role("feedback").first).to_have_text("Read as 0.25.")
    expect(student.role("exported")).to_contain_text("changed since")


@pytest.mark.no_python
def test_two_students_at_one_browser_keep_their_work_apart(sit, tmp_path):
    student = sit()
    student.name("Ann")
    expect(student.role("reminder")).to_be_empty()
    student.role("proof").fill("Ann’s")
    expect(student.role("reminder")).to_contain_text("only in this browser")
    anns = student.hand_in(tmp_path)
    expect(student.role("reminder")).to_be_empty()
    bench = Bench.starter(student.page, "my-margins")
    bench.role("edit").click()
    bench.type("ann = 1")

    student.name("Bo")
    expect(student.role("proof")).to_be_hidden()
    student.role("hand-in").click()
    expect(student.message).to_contain_text("whose sheet")
    student.role("keep-name").click()
    expect(student.role("student")).to_have_value("Ann")
    student.name("Bo")
    with student.page.expect_event("load"):
        student.role("another-student").click()
    expect(student.role("proof")).to_have_value("")
    expect(bench.box).not_to_contain_text("ann")
    student.role("proof").fill("Bo’s")
    assert "nn" not in str(json.loads(student.hand_in(tmp_path).read_bytes())["entries"])

    student.name(" ann")
    expect(bench.box).to_contain_text("ann = 1")
    expect(student.role("reminder")).to_contain_text("has changed")
    expect(student.role("second-way")).to_be_hidden()
    student.role("clear-work").click()
    student.page.get_by_role("button", name="Remove it all").click()
    student.name("Bo")
    student.role("file").set_input_files(anns)
    expect(student.role("proof")).to_have_value("Ann’s")
    student.name("Bo")
    expect(student.role("proof")).to_have_value("Bo’s")


def test_where_a_frame_blocks_the_download_the_text_can_be_copied(sit):
    page = sit().page
    frame = f'<iframe sandbox="allow-scripts" src="{page.url}" width=900 height=700></iframe>'
    page.set_content(frame + "<textarea></textarea>")
    student = Student(page.frame_locator("iframe"))
    student.name("Ann")
    student.role("proof").fill("Since")
    student.page.get_by_role("button", name="Dismiss").click()
    student.role("hand-in").click()
    expect(student.message).to_contain_text("Look for")
    student.role("copy-hand-in").click()
    expect(student.role("copied")).to_have_text("Copied.")
    page.locator("body > textarea").press("ControlOrMeta+V")
    copied = json.loads(page.locator("body > textarea").input_value())
    assert copied["entries"]["proof/my-ties"] == {"text": "Since"}
    page.faults.clear()  # the browser reports each thing that it blocks


def test_work_that_a_released_sheet_stored_is_there(sit):
    stored = json.loads((RELEASED / "sheet-storage.json").read_bytes())
    student = sit()
    name = student.page.locator("meta[name=book-storage]").get_attribute("content")
    stored = {re.sub("^[^:]*", name, key): value for key, value in stored.items()}
    student.page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    student.page.reload()
    expect(student.role("student")).to_have_value("Zoë Ørsted")
    entry = json.loads(stored[f"{name}:1:answer/two-drops/at_ninety"])
    expect(student.answers.first).to_have_value(entry["text"])
    expect(student.role("reminder")).to_be_empty()


def test_work_is_kept_apart_from_other_sheets_and_the_book(sit):
    student = sit()
    student.name("1001")
    student.answers.first.fill("1")
    keys = student.page.evaluate("Object.keys(localStorage)")
    assert all(re.match("homework-[0-9a-f]{16}:", key) for key in keys)
    student.page.goto(student.page.url.replace("week2", "week3"))
    student.name("1001")
    expect(student.answers.first).to_have_value("")
    student.answers.first.fill("2")
    student.page.go_back()
    expect(student.answers.first).to_have_value("1")


def test_a_hand_in_brings_the_work_back_and_keeps_what_it_replaces(sit, tmp_path):
    first, second = sit(), sit()
    first.name("1001")
    first.answers.first.fill("1")
    file = first.hand_in(tmp_path)
    second.role("file").set_input_files(file)
    expect(second.answers.first).to_have_value("1")
    assert second.numbers() == first.numbers()
    second.role("proof").fill("New work")
    second.role("file").set_input_files(file)
    second.page.get_by_role("button", name="Cancel").click()
    expect(second.role("proof")).to_have_value("New work")

    second.role("file").set_input_files(file)
    second.page.get_by_role("button", name="Replace it").click()
    expect(second.role("proof")).to_have_value("")
    assert "New work" not in second.hand_in(tmp_path).read_text()
    second.role("proof").fill("Newer")
    second.page.reload()
    second.page.get_by_role("button", name="Put back").click()
    expect(second.role("proof")).to_have_value("New work")
    expect(second.role("displaced").locator("pre")).to_have_text(["Newer"])
    for words in "Remove", "Remove it":
        second.page.get_by_role("button", name=words, exact=True).click()
    expect(second.role("displaced")).to_be_empty()

    second.role("clear-work").click()
    second.page.get_by_role("button", name="Remove it all").click()
    expect(second.role("student")).to_have_value("")


def test_with_storage_blocked_the_work_can_still_be_handed_in(sit, tmp_path):
    student = sit(script="Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    student.name("1001")
    student.answers.first.fill("1")
    expect(student.page.locator(".cannot-save")).to_be_visible()
    student.page.get_by_role("button", name="Dismiss").click()
    entries = json.loads(student.hand_in(tmp_path).read_bytes())["entries"]
    assert entries["answer/two-drops/at_ninety"]["text"] == "1"


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 1280)])
def test_the_sheet_is_accessible_and_fits_a_phone(sit, theme, width):
    student = sit(width=width, color_scheme=theme)
    student.name("W" * 100)
    assert violations(student.page) == []
    assert student.page.evaluate("document.documentElement.scrollWidth") <= width
