"""Where the book's own files are. An adapted book may keep its text elsewhere."""

from pathlib import Path

import reader_core

DOCS = Path(__file__).parents[2]
PROJECT = DOCS.parent
BUILD = DOCS / "_build"
SITE = BUILD / "html"
RUNTIME = DOCS / "_runtime"
THEME = DOCS / "_theme"
WEB = DOCS / "_web"
PACKAGE = Path(reader_core.__file__).parent
