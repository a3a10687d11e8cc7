"""Two ways to name a file in a page."""

import base64
import mimetypes
import zlib
from pathlib import Path


def stamped(name: str, content: bytes) -> str:
    """An address that changes with the content, so that no browser keeps an old copy."""
    return f"{name}?v={zlib.crc32(content):08x}"


def data_uri(file: Path) -> str:
    content = base64.b64encode(file.read_bytes()).decode()
    return f"data:{mimetypes.guess_type(file)[0]};base64,{content}"
