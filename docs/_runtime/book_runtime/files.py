"""What the chapters import to read a student's own table, text or photograph."""

import errno
import sys
import unicodedata
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .tables import read_table

__all__ = ["PROSE", "WINES", "read_picture", "read_table", "read_text"]

WINES = str(files("reader_core") / "wine.csv")
PROSE = str(files(__package__) / "prose.txt")
# python/mirror.ts has the browser decode each picture, to the same size, and leaves it here.
DECODED = Path("/tmp/pictures")
LONGEST_SIDE = 512
FEWEST_LETTERS = 2000
LUMA = [0.299, 0.587, 0.114]


def read_text(path: str | Path) -> str:
    """The text of a UTF-8 file, which must be long enough to learn from."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as plain text, in UTF-8") from None
    if (count := sum(map(str.isalpha, text))) < FEWEST_LETTERS:
        raise ValueError(f"{path} has {count:,} letters; give at least {FEWEST_LETTERS:,}")
    return unicodedata.normalize("NFC", text)


def read_picture(path: str | Path) -> NDArray[np.float64]:
    """A picture as a table of greys, from 0 for black to 255 for white.

    It is turned upright, laid on white if it is transparent, and made at most 512 dots a side.
    """
    if not Path(path).exists():
        raise FileNotFoundError(errno.ENOENT, "No such file", str(path))
    try:
        colours = (
            from_browser(Path(path)) if sys.platform == "emscripten" else from_pillow(path)
        )
    except OSError:
        raise ValueError(
            f"{path} cannot be read as a picture; save it as JPEG or PNG"
        ) from None
    return np.asarray(colours[:, :, :3] @ LUMA, dtype=np.float64)


def from_browser(path: Path) -> NDArray[np.uint8]:
    dots = np.fromfile(DECODED / path.name, np.uint8)
    return dots[4:].reshape(-1, dots[:4].view(np.uint32)[0], 4)


def from_pillow(path: str | Path) -> NDArray[np.uint8]:
    from PIL import Image, ImageOps  # it comes with matplotlib

    with Image.open(path) as file:
        picture = ImageOps.exif_transpose(file).convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return np.asarray(Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture))
