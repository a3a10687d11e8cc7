"""The book's typefaces, cut down to the characters that it uses.

They travel inside a stylesheet, so that no text is ever laid out in another face first.
"""

import base64
import hashlib
import io
import shutil
import string
from pathlib import Path

from sphinx.application import Sphinx
lazy from fontTools import subset
lazy from fontTools.ttLib import TTFont

from ..paths import PACKAGE, WEB

STYLESHEET = "book/fonts.css"
# Each face: its family, its npm package and file, and the rest of its @font-face rule.
FACES = [
    ("Reader Serif", "source-serif", "SourceSerif4-Regular", ""),
    ("Reader Serif", "source-serif", "SourceSerif4-It", "font-style:italic"),
    ("Reader Serif", "source-serif", "SourceSerif4-Semibold", "font-weight:600 700"),
    ("Reader Sans", "source-sans", "SourceSans3-Regular", "size-adjust:108%"),
    (
        "Reader Sans",
        "source-sans",
        "SourceSans3-Semibold",
        "size-adjust:108%;font-weight:600 700",
    ),
    ("Reader Mono", "source-code-pro", "SourceCodePro-Regular", ""),
]
MADE_BY_THE_BUILD = "\xa0‘’“”–—…−⁻⁰¹²³⁴⁵⁶⁷⁸⁹×›"
NAME_RECORDS = (1, 3, 4, 6)  # family, identifier, full name and PostScript name


def characters_in_use(app: Sphinx) -> str:
    scripts = [file for file in WEB.glob("*/*.ts*") if ".test." not in file.name]
    pages = [*app.srcdir.glob("*.md"), *app.srcdir.glob("[!_]*/*.md")]
    texts = [file.read_text() for file in [*pages, *scripts, *PACKAGE.rglob("*.py")]]
    return "".join(sorted({*string.printable, *MADE_BY_THE_BUILD, *"".join(texts)}))


def cut_down(file: Path, family: str, characters: str) -> bytes:
    font = TTFont(file, recalcTimestamp=False)
    options = subset.Options(hinting=False, layout_features=["kern", "liga", "tnum"])
    options.drop_tables += ["BASE", "DSIG", "SVG"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=characters)
    cutter.subset(font)
    # The licence reserves the original name for unchanged files.
    for record in font["name"].names:
        if record.nameID in NAME_RECORDS:
            record.string = f"{family}-{file.stem.partition('-')[2]}".replace(" ", "")
    font.flavor = "woff2"
    font.save(packed := io.BytesIO())
    return packed.getvalue()


def write_fonts(app: Sphinx) -> None:
    packages, characters = WEB / "node_modules", characters_in_use(app)
    digest = hashlib.sha256(characters.encode() + Path(__file__).read_bytes()).hexdigest()
    cached = packages / f".cache/fonts/{digest[:16]}.css"
    if not cached.exists():
        rules = []
        for family, package, name, more in FACES:
            font = cut_down(packages / package / f"TTF/{name}.ttf", family, characters)
            source = f"url(data:font/woff2;base64,{base64.b64encode(font).decode()})"
            rules.append(f'@font-face{{font-family:"{family}";src:{source};{more}}}\n')
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_text("".join(rules))
    shutil.copy(cached, app.outdir / "_static" / STYLESHEET)
    for package in {package for _, package, *_ in FACES}:
        licence = app.outdir / f"_static/book/fonts/{package}-LICENSE.md"
        shutil.copy(packages / package / "LICENSE.md", licence)
