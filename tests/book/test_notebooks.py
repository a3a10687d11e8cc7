"""The notebooks, as a student gets them: from the zip, in a new environment."""

import builtins
import doctest
import os
import re
import subprocess
import sys
import venv
import warnings
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from book.names import bound_and_read
from book.notebooks.export import ZIP
from book_runtime.prelude import given
from tests.support.hosting import CHAPTERS, NOTEBOOKS, ROOT, SITE, built, source_of

pytestmark = pytest.mark.slow

NAMES = [Path(chapter).name for chapter in NOTEBOOKS]
LEAKS = r"```\{|:::|\{\w+\}`|\{\.key-|\.(?:md|html)[)#]|^:\w+:|\$\$ \("
PICTURES = """
show_image(train.images[3], title="a 4")
show_weights(np.ones((10, 65)))
show_weights(np.ones(65), "one row")
show_curve([1, 2], {"a": [1, np.nan], "b": [2, 3]}, x_label="step", y_label="J", log=True)
"""
RIGHT = r"(?:(?:\w+: )?Right\b.*\n)+"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("unzipped") / "with a space"
    with ZipFile(SITE / ZIP) as archive:
        archive.extractall(place)
    (unzipped,) = place.iterdir()
    return unzipped


@pytest.fixture(scope="module")
def execute(tmp_path_factory):
    """Run a notebook, in place, in an environment that starts with only pip and Jupyter."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, with_pip=True)
    programs = home / ("Scripts" if sys.platform == "win32" else "bin")
    settings = {
        **os.environ,
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": "",
        "JUPYTER_DATA_DIR": str(home / "jupyter"),
        "OPENBLAS_NUM_THREADS": "1",
        "PIP_CONSTRAINT": (ROOT / "requirements.lock").as_uri(),
    }

    def run(program, *arguments):
        command = [programs / program, *arguments]
        return subprocess.run(command, env=settings, cwd=home, capture_output=True, text=True)

    installed = run("pip", "install", "--no-compile", "ipykernel", "nbclient")
    assert installed.returncode == 0, installed.stderr
    listed = run("pip", "list").stdout
    assert "nbclient" in listed
    assert not re.search("(?i)sphinx|myst|reader|matplotlib |scikit", listed)
    return lambda path: run("jupyter-execute", "--inplace", path)


def read(path):
    return nbformat.read(path, nbformat.NO_CONVERT)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def printed(cell):
    return "".join(out.text for out in cell.outputs if out.get("name") == "stdout")


def worked_solutions(notebook, name):
    """Cells that run each solution's code, then repeat its exercise's checks."""
    solutions = iter(re.findall(r"(?s)\{solution\}.*?\n::::", source_of(f"chapters/{name}")))
    checks = []
    for cell in list(notebook.cells):
        if "check" in cell.metadata.get("tags", []):
            checks.append(cell.source)
        elif "<summary>Solution" in cell.source:
            blocks = re.findall(r"(?s)```\{(?:testcode|doctest)\}\n(.*?)```", next(solutions))
            for block in blocks if checks else []:
                examples = doctest.DocTestParser().get_examples(block)
                yield nbformat.v4.new_code_cell("".join(e.source for e in examples) or block)
            for check in checks:
                renamed = "".join(
                    f"my_{n} = {n}\n" for n in re.findall(r"[\"']my_(\w+)", check)
                )
                yield nbformat.v4.new_code_cell(renamed + check, metadata={"tags": ["solved"]})
            checks = []


def test_zip_holds_the_notebooks_and_the_wheel_of_the_site(folder):
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    (wheel,) = SITE.glob("downloads/*.whl")
    assert files.keys() == {wheel.name, *(f"{name}.ipynb" for name in NAMES)}
    assert files == {name: (SITE / "downloads" / name).read_bytes() for name in files}


@pytest.mark.parametrize("name", NAMES)
def test_notebook_says_what_its_page_says(folder, name):
    notebook = read(folder / f"{name}.ipynb")
    nbformat.validate(notebook)
    page = built(f"chapters/{name}")
    assert page.select(f".downloads a[href='../downloads/{name}.ipynb']")
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert re.findall(LEAKS, prose, re.MULTILINE) == []
    assert re.findall(r"(?<!\\)\]\((?!https://).*?\)", prose) == []

    equations = [f"({number})" for number in re.findall(r"\\tag\{(.*?)\}", prose)]
    assert equations == [number.text for number in page.select(".eqno")]
    numbered = re.findall(
        r"(?:\*\*|### )((?:Figure|Exercise) \d+(?:\.\d+)?)(?:\.\*\*| \()", prose
    )
    assert numbered == [number.text.strip() for number in page.select(".caption-number")]

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    alts = [
        out.metadata["image/png"]["alt"]
        for out in outputs
        if "image/png" in out.get("data", {})
    ]
    assert alts == [svg["aria-label"] for svg in page.select(".figure-static > svg")]
    streams = [output.text.strip() for output in outputs if "text" in output]
    assert streams == [output.text.strip() for output in page.select(".output.stream")]

    assert prose.count("<details><summary>Solution") == len(page.select(".solution"))
    assert ">>>" not in re.sub(r"(?s)<details>.*?</details>", "", prose)
    with_cells = page.select(".starter") + page.select(".exercise:has(.question)")
    assert len(tagged(notebook, "starter")) == len(tagged(notebook, "check")) == len(with_cells)


@pytest.mark.parametrize("name", NAMES)
def test_no_exercise_overwrites_a_name_of_the_chapter(folder, name):
    notebook = read(folder / f"{name}.ipynb")

    def bound(cells):
        return {each for cell in cells for each in bound_and_read(cell.source)[0]}

    own = [cell for cell in notebook.cells if cell.get("execution_count")]
    assert "rc" in bound(own)
    assert bound(tagged(notebook, "starter")) & bound(own) == set()


@pytest.mark.parametrize("name", NAMES)
def test_every_name_is_defined_before_a_cell_needs_it(folder, name):
    """The build has run these very cells, so what can go wrong is that one was left out."""
    notebook, known = read(folder / f"{name}.ipynb"), set(dir(builtins))
    install, *cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    assert not re.search(r"pip install.*reader.core", install.source)
    assert ("scikit-learn" in install.source) == ("sklearn" in str(notebook))
    for cell in cells:
        bound, needed = bound_and_read(cell.source)
        known |= bound
        assert needed - known == set(), cell.source


@pytest.mark.parametrize("name", NAMES)
def test_its_checks_pass_only_the_solutions(folder, name, capsys):
    notebook, scope = read(folder / f"{name}.ipynb"), given()

    def output_of(cell):
        exec(cell.source, scope)
        return capsys.readouterr().out

    output_of(*tagged(notebook, "helpers"))
    checks = tagged(notebook, "check")
    assert checks or f"chapters/{name}" not in CHAPTERS
    for starter, check in zip(tagged(notebook, "starter"), checks, strict=True):
        output_of(starter)
        with warnings.catch_warnings(record=True):  # a starter's bug may well raise some
            said = output_of(check)
        assert re.match(r"Not yet[.:]|(?:\w+: Not answered yet\.\n)+$", said), check.source
    outputs = [(cell, output_of(cell)) for cell in worked_solutions(notebook, name)]
    verdicts = [said for cell, said in outputs if cell.metadata]
    assert len(verdicts) == len(checks)
    assert [said for said in verdicts if not re.fullmatch(RIGHT, said)] == []


@pytest.mark.xdist_group("notebooks")  # so that the new environment is made once
def test_a_notebook_runs_untouched_in_a_new_environment(folder, execute):
    notebook = read(folder / "06-testing.ipynb")  # which needs scikit-learn too
    notebook.cells.append(nbformat.v4.new_code_cell(PICTURES))
    nbformat.write(notebook, copy := folder / "a copy.ipynb")
    done = execute(copy)
    ran = read(copy)
    copy.unlink()
    assert done.returncode == 0, done.stderr
    assert {printed(cell).count("Not ") > 0 for cell in tagged(ran, "check")} == {True}
    pictures = ran.cells[-1].outputs
    assert ["image/png" in output.get("data", {}) for output in pictures] == [True] * 4


@pytest.mark.xdist_group("notebooks")
def test_notebook_without_the_wheel_says_where_to_get_it(folder, execute, tmp_path):
    alone = tmp_path / "alone.ipynb"
    alone.write_bytes((folder / f"{NAMES[0]}.ipynb").read_bytes())
    done = execute(alone)
    assert done.returncode != 0
    assert re.search(r"Put reader_core-\S+\.whl in .* the zip", done.stderr)
