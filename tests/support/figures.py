"""Where every figure is, explorable or not."""

import re

from tests.support.hosting import NOTEBOOKS, source_of

FIGURES = {
    name: page
    for page in ["index", *NOTEBOOKS, "laboratory"]
    for name in re.findall(r"\{book-figure\} (\S+)", source_of(page))
}
