"""Books of a page or two, for testing the build."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.hosting import ROOT

NOTEBOOK = """---
file_format: mystnb
kernelspec: {name: python3, display_name: Python 3}
---
# A page
"""


def cell(code):
    return f"\n```{{code-cell}} ipython3\n:name: only\n{code}\n```\n"


def exercise(label):
    return f"""
::::{{exercise}} Add
:label: {label}
:kind: calculation
:level: warm-up

What is 2 + 2?

:::{{hint}}
Count.
:::
::::

::::{{solution}} {label}
```{{doctest}}
>>> 2 + 2
4
```
::::
"""


def complaints(result, page):
    """A failed build's warnings about one page. Each begins with its line's number."""
    assert result.returncode != 0
    warning = rf"(?ms)^\S*/{page}\.md:(\d*:? (?:WARNING|ERROR).*?)(?=^\S*\.md:|\Z)"
    return "\n".join(re.findall(warning, result.stdout))


class SmallBook:
    """A book of a page or two, built with the real settings and its own copy of the package."""

    def __init__(self, root):
        self.root = root
        (root / "docs").mkdir()
        shutil.copytree(ROOT / "reader_core", root / "reader_core")
        self.write("README.md", "# A small book\n")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def build(self, builder="html", *extra):
        options = [
            *extra,
            "-W",
            "--no-color",
            "-b",
            builder,
            "-c",
            ROOT / "docs",
            "-d",
            "out/doctrees",
        ]
        return subprocess.run(
            [sys.executable, "-m", "sphinx", *options, "docs", f"out/{builder}"],
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": str(self.root)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def page(self):
        return (self.root / "out/html/index.html").read_text()
