"""Which cells get a Run button, and what the build says about their names."""

import io

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from book.runnable.cells import visible_code

HEADER = (
    "---\nfile_format: mystnb\nkernelspec: {name: python3, display_name: Python}\n---\n# A\n"
)


@pytest.fixture
def read(tmp_path):
    """Read a page of these cells; return the names of the runnable ones, and the warnings."""

    def read_cells(*cells):
        page = HEADER + "".join(f"```{{code-cell}}\n{cell}\n```\n" for cell in cells)
        (tmp_path / "index.md").write_text(page)
        settings = {"extensions": ["myst_nb", "book"], "nb_execution_mode": "off"}
        out, warnings = tmp_path / "out/dummy", io.StringIO()
        with docutils_namespace():
            app = Sphinx(tmp_path, None, out, out, "dummy", settings, None, warnings)
            app.build()
        sources = visible_code(app.env.get_doctree("index"))
        return [each["work"] for each, _ in sources if "work" in each], warnings.getvalue()

    return read_cells


def test_only_cells_that_the_page_can_run_are_runnable(read):
    names, _ = read(
        ":name: load\nimport math, numpy.linalg\nfrom reader_core import fit",
        ":tags: [hide-input]\nprint(math.pi)",
        ":name: folded\n:tags: [hide-input]\nprint(math.e)",
        ":name: peer\nfrom sklearn import svm",
        ":name: uses-peer\nprint(svm)",
        ":name: plot\nfrom reader_core import plots",
        ":name: magic\n%time 1",
        ":name: after\nprint(math.pi)",
    )
    assert names == ["cell/index/load", "cell/index/folded", "cell/index/after"]


@pytest.mark.parametrize(
    ("cells", "warning"),
    [(["1"], "needs a :name:"), ([":name: a\n1", ":name: a\n2"], "two cells are named a")],
)
def test_a_missing_or_repeated_name_is_warned_of(read, cells, warning):
    assert warning in read(*cells)[1]
