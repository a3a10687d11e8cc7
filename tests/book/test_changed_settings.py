"""A student may change a chapter's settings, up or down, and run on to its end."""

import ast

import pytest

from tests.support.chapter_cells import cells_of, run_changed
from tests.support.hosting import CHAPTERS

FIT = {"rc.fit(train).theta": ("rc.fit(train, 300).theta", "rc.fit(train, 0.1).theta")}
IMAGE = {"x = train.images[3]": ("x = train.images[0]", "x = train.images[3000]")}
LABELLED = {"[3], train.labels[3]": ("[0], train.labels[0]", "[3000], train.labels[3000]")}
SETTINGS = {
    "01": FIT | IMAGE,
    "02": FIT | IMAGE | {"+= 1.5": ("+= 0", "+= 50")},
    "03": FIT | {"[0.01, 0.5, 1, 3]": ("[0]", "[1, 10, 100, 1000, 1e4]")},
    "04": FIT | {"[0, 1000, 0": ("[0, 1, 0", "[0, 1e6, 0")},
    "05": FIT | {"v = 1000": ("v = 0", "v = 1e6"), "lam=len(train)": ("lam=0.5", "lam=1e6")},
    "06": FIT | {"size = 50": ("size = 3", "size = 1000")},
    "07": FIT | LABELLED | {"epochs=1)": (None, "epochs=3)")},
    "08": FIT | {"[4] * 7": ("[4] * 1", "[4] * 30"), "lam=0.001": ("lam=1e-4", "lam=10")},
    "09": FIT | LABELLED | {"train[:100]": ("train[:2]", "train[:300]")},
    "10": {"0.001, steps=2000": ("0.0001, steps=3", "0.002, steps=2100")},
    "11": FIT | {"[1, 25]": ("[1, 2]", "[1, 500]"), "[1, 10]:": ("[0.5]:", "[1000]:")},
    "12": {"[0.001, 0.01, 0.1, 1, 10, 100]": ("[0.3]", "[3, 30, 300, 3000, 1e4, 1e5, 1e6]")},
    "13": {
        "SGD(), 0.001, 60)": ("SGD(), 0.0001, 2)", "SGD(), 0.003, 70)"),
        "0.001, 60, shrink": ("0.0001, 1, shrink", "0.003, 65, shrink"),
        "range(1200)": ("range(420)", "range(500)"),
    },
    "14": {
        "units = 100": ("units = 24", "units = 130"),
        "epochs=20": ("epochs=1", "epochs=25"),
        "epochs=40": ("epochs=2", "epochs=50"),
    },
    "15": {"units = 12": ("units = 1", "units = 30"), "epochs=5": ("epochs=1", "epochs=8")},
    "16": {"maps = 16": ("maps = 2", "maps = 20"), "epochs=20": ("epochs=1", "epochs=2")},
    "17": {
        "units = 100": ("units = 5", "units = 130"),
        "epochs=200": ("epochs=2", "epochs=220"),
        "maps = 16": ("maps = 1", "maps = 20"),
        "epochs=20, seed": ("epochs=1, seed", "epochs=2, seed"),
        "range(1, 20)": ("range(1, 1)", None),
    },
    "18": {"[::3]": ("[::10]", "[::2]"), "== 0][:100]": ("== 0][:5]", "== 0][:120]")},
    "19": {
        "units = 30": ("units = 1", "units = 50"),
        "train, 1.0": ("train[:1], 0", "test, 9"),
    },
    "20": {
        "[:120_000]": ("[:2500]", "[:9000]"),
        "window, units = 5, 100": ("window, units = 1, 3", "window, units = 20, 120"),
        "length=24": ("length=1", "length=30"),
    },
}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:divide by zero")  # chapter 8 is about that underflow
@pytest.mark.parametrize("way", [0, 1], ids=["down", "up"])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_runs_on_after_a_change(chapter, way, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    settings = SETTINGS[chapter.removeprefix("chapters/")[:2]]
    changes = {old: new[way] for old, new in settings.items() if new[way]}
    # The figures take most of the time, and what breaks them is a list that has shrunk.
    run_changed(chapter, changes, lambda name, code: name or way == 0)
    assert "nan" not in capsys.readouterr().out.split()


def test_an_assert_is_in_view_only_where_two_routes_agree():
    asserting = {
        name or code
        for chapter in CHAPTERS
        for name, code in cells_of(chapter)
        if any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(code)))
    }
    assert asserting == {"probabilities", "two-routes"}
