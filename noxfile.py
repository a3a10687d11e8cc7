"""Every command of the project. Each installs what it needs, at locked versions."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nox

if sys.version_info < (3, 15):  # noqa: UP036 (an older Python must get this far)
    sys.exit("This book needs Python 3.15 or later. Delete .venv, and make it again with one.")

nox.options.default_venv_backend = "uv|venv"
nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "tests"]

LOCK = "requirements.lock"
TORCH = "torch==2.16.0"
NBGRADER = "nbgrader==0.9.6"
PROJECT = nox.project.load_toml("pyproject.toml")
WEB = Path("docs/_web")
SITE = "docs/_build/html"
STRICT = ["--fail-on-warning", "--jobs", "auto", "--doctree-dir", "docs/_build/doctrees"]


def has_node() -> bool:
    """Whether PATH has a Node that suits "engines" in package.json."""
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    version = subprocess.check_output(["node", "--version"], text=True)
    return int(version.removeprefix("v").split(".")[0]) >= 26


def install(session: nox.Session, group: str) -> None:
    """Install a dependency group, the package, Node if need be, and the npm packages."""
    groups = [group] if has_node() else [group, "node"]
    packages = nox.project.dependency_groups(PROJECT, *groups)
    # As pip does by itself. Otherwise each chapter's kernel may compile its imports afresh.
    compiled = {"UV_COMPILE_BYTECODE": str(group != "lint").lower()}
    session.install("--constraint", LOCK, *packages, "--editable", ".", env=compiled)
    stamp = WEB / "node_modules/.installed-from"
    digest = hashlib.sha256((WEB / "package-lock.json").read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        session.run("npm", "ci", "--prefix", str(WEB), "--ignore-scripts", external=True)
        stamp.write_text(digest)


def install_chromium(session: nox.Session) -> None:
    """Use CHROMIUM or one on PATH, else get Debian's (as root) or Playwright's own."""
    wanted = ["chromium", "chromium-headless-shell"]
    if os.environ.get("CHROMIUM") or any(map(shutil.which, ["chromium", "chromium-browser"])):
        return
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        session.run("apt-get", "update", external=True)
        session.run("apt-get", "install", "--yes", *wanted, external=True)
        return
    try:
        session.run("playwright", "install", "chromium")
    except nox.command.CommandFailed:
        session.error(
            "No browser. Install Chromium, then put it on PATH or set CHROMIUM to it."
        )


def sphinx(session: nox.Session, builder: str, out: str, *options: str) -> None:
    session.run("sphinx-build", "--builder", builder, *STRICT, *options, "docs", out)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the book into docs/_build/html."""
    install(session, "docs")
    sphinx(session, "html", SITE)


@nox.session
def pdf(session: nox.Session) -> None:
    """Build the book, print it with Chromium, and link the PDF from its pages."""
    install(session, "browser")
    install_chromium(session)
    sphinx(session, "html", SITE, "--tag", "pdf")


def for_teachers(session: nox.Session, command: str) -> None:
    install(session, "browser")
    install_chromium(session)
    paths = os.pathsep.join(str(Path("docs", name).resolve()) for name in ["_ext", "_runtime"])
    if session.posargs:  # without them there is only the usage to print
        session.log("Bringing the book up to date. The first time, that takes a minute or two.")
        options = ["--builder", "html", *STRICT, "--quiet", "docs", SITE]
        session.run("python", "-m", "book.rebuild", *options, env={"PYTHONPATH": paths})
    session.chdir(session.invoked_from)
    words = ["python", "-m", "book.homework", command, *session.posargs]
    session.run(*words, env={"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"})


@nox.session
def homework(session: nox.Session) -> None:
    """Make a homework sheet: nox -s homework -- SHEET.toml OUT"""
    for_teachers(session, "homework")


@nox.session
def mark(session: nox.Session) -> None:
    """Mark what was handed in: nox -s mark -- SHEET.toml HAND_INS MARKS.csv"""
    for_teachers(session, "mark")


@nox.session
def serve(session: nox.Session) -> None:
    """Serve the book on localhost, and rebuild it on every edit."""
    install(session, "serve")
    watching = ["--watch", "reader_core", "--re-ignore", "_build|node_modules|__pycache__"]
    session.run("sphinx-autobuild", *watching, *session.posargs, *STRICT, "docs", SITE)


@nox.session
def doctest(session: nox.Session) -> None:
    """Run every solution, and the examples in the docstrings and the README."""
    install(session, "docs")
    sphinx(session, "doctest", "docs/_build/doctest")


@nox.session
def lint(session: nox.Session) -> None:
    """Lint and type-check the Python and the TypeScript."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy", "--num-workers=2")
    session.run("npm", "run", "--prefix", str(WEB), "lint", external=True)


def test_typescript(session: nox.Session) -> None:
    session.run("npm", "test", "--prefix", str(WEB), external=True)


def pytest(session: nox.Session, *options: str) -> None:
    # The tests run side by side, so more threads in each would only get in the way.
    parallel = ["--numprocesses=auto", "--dist=loadgroup"]
    session.run("pytest", *parallel, *options, env={"OPENBLAS_NUM_THREADS": "1"})


@nox.session
def quick(session: nox.Session) -> None:
    """For daily work: ruff, and every test that needs neither a build nor a browser."""
    install(session, "quick")
    session.run("ruff", "check")
    test_typescript(session)
    folders = ["tests/core", "tests/book", "tests/homework"]
    pytest(session, "-m", "not slow", *(session.posargs or folders))


@nox.session
def tests(session: nox.Session) -> None:
    """Build the site, and run all but tests/engines. Arguments go to pytest."""
    install(session, "tests")
    install_chromium(session)
    test_typescript(session)
    sphinx(session, "html", SITE)
    pytest(session, *session.posargs)


@nox.session
def browsers(session: nox.Session) -> None:
    """Test the site, as last built, in Firefox and WebKit. Arguments go to pytest."""
    install(session, "engines")
    install_chromium(session)  # which makes and marks the homework
    if not Path(SITE, "index.html").exists():
        sphinx(session, "html", SITE)
    session.run("pytest", "tests/engines", *session.posargs)


def install_nbgrader(session: nox.Session) -> str:
    """Return its Python. It lives apart, since its Jupyter would change the book's kernels."""
    home = session.cache_dir.resolve() / "nbgrader"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        session.run("python", "-m", "venv", "--clear", "--without-pip", str(home))
    pip = ["python", "-m", "pip", "--python", str(python)]
    session.run(*pip, "install", "--quiet", "--constraint", LOCK, NBGRADER, "numpy")
    return str(python)


@nox.session
def bench(session: nox.Session) -> None:
    """Measure speed and weight beside the peers. Arguments name the groups to run."""
    install(session, "bench")
    # Kept out of the lock: which build of it is wanted depends on the machine.
    session.run("python", "-m", "pip", "install", "--quiet", "--constraint", LOCK, TORCH)
    install_chromium(session)
    sphinx(session, "html", SITE)
    paths = os.pathsep.join(["docs/_ext", "docs/_runtime"])
    env = {"PYTHONPATH": paths, "NBGRADER_PYTHON": install_nbgrader(session)}
    session.run("python", "-m", "tests.benchmarks", *session.posargs, env=env)


@nox.session
def lock(session: nox.Session) -> None:
    """Rewrite requirements.lock. Pass --upgrade to move to the newest versions."""
    session.install("--constraint", LOCK, "uv")
    groups = [f"--group={group}" for group in PROJECT["dependency-groups"]]
    options = [
        "--universal",
        "--python-version=3.15",
        "--no-header",
        "--no-annotate",
        "--quiet",
    ]
    session.run(
        "uv",
        "pip",
        "compile",
        "pyproject.toml",
        *groups,
        *options,
        "-o",
        LOCK,
        *session.posargs,
    )
