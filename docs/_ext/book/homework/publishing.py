"""Write a sheet's folder: its page, its printable copy, and the book's scripts and Python."""

import json
import shutil
from pathlib import Path

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from ..addresses import stamped
from ..assets.pyodide import MANIFEST
from ..chromium import chromium
from ..paths import SITE
from .cited import notation_for
from .code_task import CodeTask
from .data_files import as_text, files_of
from .excerpts import fragment
from .pages import TEMPLATES, rendered
from .problems import Problem
from .sandbox import python_files
from .sheet import Refused, Sheet

STAMP = ".sheet"
PRINTABLE = "sheet.pdf"
PAPER_STUDENT = "Paper copy"
# Nothing is copied unless it is named here, since the rest of the site holds the solutions.
ASSETS = [
    "_static/favicon.svg",
    "_static/trimmed.css",
    "_static/book/fonts/*",
    *(f"_static/book/{name}.css" for name in ["fonts", "book", "work", "sheet"]),
    *(f"_static/book/{name}.js" for name in ["theme", "sheet", "workbench"]),
]


def refuse_to_overwrite(out: Path, sheet: Sheet) -> None:
    for secret in filter(None, [sheet.file, sheet.own]):
        if secret.resolve().is_relative_to(out.resolve()):
            raise Refused(f"{out} holds {secret.name}, which must not be published with it.")
    is_taken = out.is_file() or any(out.glob("[!.]*"))
    if is_taken and not (out / STAMP).exists():
        raise Refused(f"{out} is neither empty nor an earlier sheet. Name a new folder.")


def listing(task: CodeTask) -> str:
    session = "".join(
        ">>> " + code.rstrip().replace("\n", "\n... ") + f"\n{printed}"
        for code, printed in task.examples
    )
    return str(highlight(session, get_lexer_by_name("pycon"), HtmlFormatter()))


def body_of(problem: Problem, sheet: Sheet) -> str:
    body = fragment(problem.statement.html)
    parts = TEMPLATES.get_template("sheet-parts.html").module
    if task := problem.code:
        (starter,), (check,) = (
            body.select(".starter"),
            body.select(".starter [data-role=check]"),
        )
        starter["data-shown"], check.string = task.shown, "Try the examples"
        starter.insert_after(
            fragment(vars(parts)["examples"](task, listing(task), sheet.seconds))
        )
    closing = fragment(vars(parts)["closing"](problem))
    if hint := body.select_one("details.fold"):
        hint.insert_before(closing)
    else:
        body.append(closing)
    return str(body)


def print_copy(out: Path) -> None:
    with chromium() as browser:
        page = browser.new_page()
        page.goto((out / "index.html").resolve().as_uri())
        page.locator('[data-role="student"]').fill(PAPER_STUDENT)
        page.keyboard.press("Enter")
        page.evaluate("document.body.classList.add('paper-copy'), document.fonts.ready")
        page.pdf(path=out / PRINTABLE, prefer_css_page_size=True, tagged=True)


def numbers_by_label(problems: list[Problem]) -> dict[str, list[str]]:
    return {each.label: [version.id for version in each.versions] for each in problems}


def redrawn(sheet: Sheet, problems: list[Problem], out: Path) -> list[str]:
    """The exercises whose numbers are not those with which this sheet was last made here."""
    stamp = json.loads((out / STAMP).read_bytes()) if (out / STAMP).exists() else {}
    before, now = stamp.get(sheet.id, {}), numbers_by_label(problems)
    return [label for label in now if before.get(label, now[label]) != now[label]]


def publish(sheet: Sheet, problems: list[Problem], out: Path) -> None:
    bodies = [body_of(problem, sheet) for problem in problems]
    has_code = any("code-controls" in body for body in bodies)
    python = [MANIFEST, *(each["path"] for each in python_files())] * has_code
    out.mkdir(parents=True, exist_ok=True)
    (out / STAMP).write_text(json.dumps({sheet.id: numbers_by_label(problems)}))
    (out / ".nojekyll").touch()
    shutil.rmtree(out / "_static", ignore_errors=True)
    for file in (file for pattern in ASSETS + python for file in SITE.glob(pattern)):
        copy = out / file.relative_to(SITE)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, copy)
    page = rendered(
        "sheet.html",
        sheet=sheet,
        problems=[*zip(problems, bodies, strict=True)],
        stamped=lambda name: stamped(name, (out / name).read_bytes()),
        printable=PRINTABLE,
        notation=notation_for(sheet),
        files=as_text(files_of(sheet)),
    )
    (out / "index.html").write_bytes(page)
    print_copy(out)
