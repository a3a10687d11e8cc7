"""The templates, in which all that is not marked as safe is escaped."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["points"] = lambda points: f"{points:g} point{'s' * (points != 1)}"


def rendered(template: str, **context: Any) -> bytes:
    # JSON can carry half of a character, which UTF-8 cannot.
    return TEMPLATES.get_template(template).render(context).encode(errors="replace")
