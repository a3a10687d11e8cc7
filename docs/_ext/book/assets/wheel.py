"""Build the package's wheel into the site, for the page's Python and for the notebooks."""

from pathlib import Path

from sphinx.application import Sphinx
lazy from hatchling.builders.wheel import WheelBuilder

from ..paths import PROJECT

WHEELS = "downloads/reader_core-*.whl"


def wheel_path(app: Sphinx) -> Path:
    (path,) = app.outdir.glob(WHEELS)
    return Path(path)


def build_wheel(app: Sphinx) -> None:
    for older in app.outdir.glob(WHEELS):
        older.unlink()
    builder = WheelBuilder(str(PROJECT))
    list(builder.build(directory=str(app.outdir / "downloads"), versions=["standard"]))
