"""What the chapters import to read a student's own table or photograph."""

import errno
import sys
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .tables import read_table

__all__ = ["WINES", "read_picture", "read_table"]

WINES = str(files("reader_core") / "wine.csv")
# python/mirror.ts has the browser decode each picture, to the same size, and leaves it here.
DECODED = Path("/tmp/pictures")
LONGEST_SIDE = 512
LUMA = [0.299, 0.587, 0.114]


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
