"""Pieces of a built page, made fit to stand on another."""

import copy
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag

from ..addresses import data_uri
from .sources import Source


def fragment(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


def excerpt(source: Source, page: str, id: str) -> Tag:
    """A copy, with its images inside it, and without its author's comments."""
    found = copy.copy(source.page(page).find(id=id))
    assert isinstance(found, Tag)
    for part in [
        *found.select(".headerlink"),
        *found.find_all(string=lambda text: isinstance(text, Comment)),
    ]:
        part.extract()
    for image in found.select("img[src]"):
        if not (address := urlsplit(str(image["src"]))).scheme:
            image["src"] = data_uri((source.site / page).parent / unquote(address.path))
    return found


def unlinked(piece: Tag) -> str:
    """Its content as HTML. Only the links that work from anywhere are kept."""
    for link in piece.select("a[href]"):
        if urlsplit(str(link["href"])).scheme not in ("http", "https", "mailto"):
            link.unwrap()
    return piece.decode_contents()
