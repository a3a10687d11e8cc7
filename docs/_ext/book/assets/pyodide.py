"""Put Python itself into the site: Pyodide, NumPy and the package, and a list of files."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from ..paths import WEB
from .bundle import run_tool
from .wheel import wheel_path

PYODIDE = WEB / "node_modules/pyodide"
MANIFEST = "_static/python/manifest.json"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
]
REQUIREMENTS = WEB / "pyodide-requirements.txt"
# Browsers insist on these. The page sets them itself, so the host need not know them.
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def wasm_wheels() -> list[Path]:
    """Have pip fetch the wheels that suit this Pyodide, unless it has done so already."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    options = [
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        f"--python-version={info['python']}",
        "--only-binary=:all:",
        "--no-deps",
        "--require-hashes",
    ]
    digest = hashlib.sha256(REQUIREMENTS.read_bytes() + repr(options).encode()).hexdigest()
    cache = WEB / "node_modules/.cache/wheels" / digest[:16]
    if not any(cache.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", *options]
        done = subprocess.run(
            [*pip, f"--requirement={REQUIREMENTS}", f"--dest={cache}"],
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise SphinxError(f"pip could not fetch {REQUIREMENTS.name}:\n{done.stderr}")
    return sorted(cache.glob("*.whl"))


def precompiled(wheels: list[Path]) -> list[Path]:
    """Pyodide's library and those wheels, repacked. It takes seconds, so the last is kept."""
    sources = [*wheels, PYODIDE / "python_stdlib.zip", *sorted(WEB.glob("tools/precompile.*"))]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()
    cache = WEB / "node_modules/.cache/python" / digest[:16]
    if not cache.exists():
        shutil.rmtree(cache.parent, ignore_errors=True)
        cache.parent.mkdir(parents=True)
        with TemporaryDirectory(dir=cache.parent) as made:  # so that it is whole, or missing
            run_tool("precompile", {"wheels": [*map(str, wheels)], "out": made})
            Path(made).rename(cache)
    return sorted(cache.iterdir())


def ship_python(app: Sphinx) -> None:
    site = Path(app.outdir)
    folder = site / "_static/python"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    libraries = precompiled([*wasm_wheels(), wheel_path(app)])
    for file in [*(PYODIDE / name for name in PYODIDE_FILES), *libraries]:
        shutil.copy2(file, folder)  # with its date, so that a browser's cached copy holds
    files = [*sorted(folder.iterdir()), site / "_static/book/python-worker.js"]
    manifest = [
        {
            "path": file.relative_to(site).as_posix(),
            "size": file.stat().st_size,
            "type": TYPES.get(file.suffix, ""),
        }
        for file in files
    ]
    (site / MANIFEST).write_text(json.dumps(manifest))
