"""Data that the page loads late. ``_web/frame/loading.ts`` is the other end."""

import json
from typing import Any


def data_script(data: Any) -> bytes:
    """A script, because a page opened from disk may not fetch."""
    return f"document.currentScript.data={json.dumps(data, separators=(',', ':'))}".encode()
