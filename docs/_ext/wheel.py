"""Build the package's wheel into the site, for the page's Python and for the notebooks."""

from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

PROJECT = Path(__file__).parents[2]
WHEELS = "downloads/reader_core-*.whl"


def wheel_path(app: Sphinx) -> Path:
    (path,) = app.outdir.glob(WHEELS)
    return Path(path)


def build_wheel(app: Sphinx) -> None:
    if app.builder.name != "html":
        return
    for older in app.outdir.glob(WHEELS):
        older.unlink()
    builder = WheelBuilder(str(PROJECT))
    list(builder.build(directory=str(app.outdir / "downloads"), versions=["standard"]))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", build_wheel, priority=400)  # before whatever asks for it
    return {"parallel_read_safe": True}
