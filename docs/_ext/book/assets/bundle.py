"""Bundle the page's scripts and styles from ``docs/_web``."""

import json
import subprocess
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from reader_core import plots

from ..paths import WEB

PALETTE = {name.lower(): colour for name, colour in vars(plots).items() if name.isupper()}


def run_tool(name: str, request: Any) -> str:
    """Run a script of ``_web/tools`` with JSON as its input; return its output."""
    done = subprocess.run(
        ["node", WEB / "tools" / f"{name}.mjs"],
        input=json.dumps(request),
        capture_output=True,
        cwd=WEB,
        text=True,
    )
    if done.returncode or done.stderr:
        raise SphinxError(f"{name}.mjs failed:\n{done.stderr}")
    return done.stdout


def bundle(app: Sphinx) -> None:
    run_tool("bundle", {"outdir": str(app.outdir / "_static/book"), "palette": PALETTE})
