"""A table that a course site exported, in which cells can be changed and nothing else."""

import re
from dataclasses import dataclass

from bs4 import UnicodeDammit

from .sheet import Refused

DELIMITERS = ",;\t"


@dataclass(frozen=True)
class Cell:
    text: str
    start: int
    end: int


class SiteTable:
    """``csv`` would rewrite the quotation marks, so this notes where each cell lies."""

    def __init__(self, content: bytes) -> None:
        decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
        self.text, self.encoding = decoded.unicode_markup or "", str(decoded.original_encoding)
        self.byte_order_mark = content.removesuffix(self.text.encode(self.encoding, "replace"))
        if len(self.byte_order_mark) > 4:  # so it could not be written back as it was
            raise Refused("the gradebook is not plain text. Download it as a CSV file.")
        first = re.sub(r'"[^"]*"', "", self.text).partition("\n")[0]
        self.delimiter = mark = max(DELIMITERS, key=first.count)
        field = rf'("(?:[^"]|"")*+"|[^{mark}\r\n]*)({mark}|\r\n?|\n|\Z)'
        lines: list[list[Cell]] = [[]]
        for found in re.finditer(field, self.text):
            text = found[1][1:-1].replace('""', '"') if found[1][:1] == '"' else found[1]
            lines[-1].append(Cell(text.strip(), *found.span(1)))
            if found[2] != mark:
                lines.append([])
        first_line, *self.rows = [x for x in lines if any(cell.text for cell in x)] or [[]]
        self.headings = [cell.text for cell in first_line]

    def changed(self, texts: dict[Cell, str]) -> bytes:
        pieces, at = [], 0
        for cell in sorted(texts, key=lambda cell: cell.start):
            quote = '"' * (
                self.text.startswith('"', cell.start) or self.delimiter in texts[cell]
            )
            pieces += [self.text[at : cell.start], quote + texts[cell] + quote]
            at = cell.end
        return self.byte_order_mark + "".join([*pieces, self.text[at:]]).encode(self.encoding)
