"""A student's files, from the file chooser to Python and back."""

import numpy as np
from playwright.sync_api import expect

from book_runtime.files import read_picture
from tests.support.accessibility import violations
from tests.support.explorables import PEN_DIGITS
from tests.support.photographs import photograph, save_sideways
from tests.support.workbench import Bench


def test_files_reach_python_and_what_it_writes_can_be_downloaded(visit, tmp_path):
    table, photo, huge = (tmp_path / x for x in ("<b>é.csv", "photo.jpg", "huge.bin"))
    table.write_text("x;kind\n" + "0,5;C\n1,5;C#\n" * 15)
    save_sideways(photograph(PEN_DIGITS[1]["points"]), photo)
    huge.write_bytes(bytes(50_000_001))
    page = visit("chapters/18-own-data", width=360)
    load, refused = Bench.cell(page, "load"), Bench.cell(page, "refused")
    assert load.press("run") == "done"
    load.box.get_by_text("Your files").click()
    load.role("files").set_input_files([table, photo, huge])
    expect(load.box.locator(".own-files [role=status]")).to_contain_text(
        "huge.bin was not kept"
    )
    load.editor.get_by_text("path = WINES").dblclick(position={"x": 80, "y": 8})
    load.box.get_by_label(f"Insert name: {table.name}").click()
    assert refused.press("run") == "done"
    expect(refused.output).to_contain_text("['C' 'C#'] [15 15]")
    assert violations(page, contrast=False) == []

    table.write_text(
        "x;kind\n" + "0,5;D\n1,5;E\n" * 10
    )  # what the cells left must not be reused
    load.role("files").set_input_files(table)
    expect(load.box.locator(".own-files [role=status]")).to_contain_text("Replaced")
    assert refused.press("run") == "done"
    expect(refused.output).to_contain_text("['D' 'E'] [10 10]")

    refused.run("from book_runtime.files import *\nnp.save('p.npy', read_picture('photo.jpg'))")
    expect(load.box.locator(".own-files li")).to_have_count(3)
    with page.expect_download() as download:
        load.box.get_by_label("Download: p.npy").click()
    assert np.abs(np.load(download.value.path()) - read_picture(photo)).max() < 3

    load.box.get_by_label("Remove: photo.jpg").click()
    load.box.get_by_label("Sure?: photo.jpg").click()
    page.reload()  # which, like Stop, starts another Python
    assert refused.press("run") == "failed"
    expect(refused.output).to_contain_text(f"“Your files”: {table.name}, p.npy.")
