"""Fit matplotlib's SVG to the book's pages and themes."""

import html
import re

from ..assets.bundle import PALETTE
from ..paths import THEME


def size_of(svg: str) -> tuple[str, str]:
    width, height = re.findall(r'viewBox="0 0 (\S+) (\S+?)"', svg)[0]
    return width, height


def lean(svg: str) -> str:
    """Everything after the opening tag, less a style that would leak and needless digits."""
    body = svg[svg.index("</defs>") + len("</defs>") :]
    body = re.sub(r' (?:d|x|y)="[^"]*"', lambda at: re.sub(r"(\.\d\d)\d+", r"\1", at[0]), body)
    return " ".join(body.split())


def inline(svg: str, alt: str) -> str:
    """To stand inside a page, whose font and colours it takes."""
    body = lean(svg)
    used = set(re.findall(r'(?:href="|url\()#([\w-]+)', body))
    body = re.sub(r' id="([^"]*)"', lambda id: id[0] if id[1] in used else "", body)
    body = re.sub(r"font-family: [^;\"]*;? ?", "", body)
    for idea, colour in PALETTE.items():
        body = body.replace(colour, f"var(--{idea})")
    width, height = size_of(svg)
    return (
        f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{html.escape(alt)}">{body}'
    )


def standalone(svg: str) -> str:
    """To be a file of its own."""
    width, height = size_of(svg)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' viewBox="0 0 {width} {height}" stroke-linejoin="round">'
        f"<style>image{{image-rendering:pixelated}}</style>{lean(svg)}"
    )


def darkened(svg: str) -> str:
    """A file cannot see the page's colours, so the dark theme needs a copy of its own."""
    rules = (THEME / "styles/colours.css").read_text()
    dark = rules.partition('[data-theme="dark"]')[2].partition("}")[0]
    for idea, colour in re.findall(r"--(\w+): (#\w+)", dark):
        if idea in PALETTE:
            svg = svg.replace(PALETTE[idea], colour)
    return svg
