"""What a notebook imports: the pictures, and the checks of its exercises."""

import base64
import json
import numbers
import textwrap
from typing import Any

import numpy as np

from .marker import Check, mark
from .notebook_pictures import draw
from .pictures import Pictures

_pictures = Pictures(draw)
show_image, show_weights = _pictures.show_image, _pictures.show_weights
show_curve = _pictures.show_curve


def unsealed(text: str) -> Any:
    return json.loads(base64.b64decode(text))


def check_code(functions: dict[str, str], namespace: dict[str, Any], check: str) -> None:
    """``functions`` gives the notebook's name for each function of the exercise."""
    attempt = {name: namespace.get(own) for name, own in functions.items()}
    verdict = mark(Check(**unsealed(check)), attempt)
    print(verdict.summary, verdict.advice)
    for label, text in verdict.rows:
        print(f"\n{label}:\n{textwrap.indent(text, '    ')}")


def verdict_on_choice(reply: Any, key: dict[str, Any]) -> str:
    is_list = "several" in key and isinstance(reply, list | tuple | set | np.ndarray)
    chosen = {str(each).strip().lower() for each in (reply if is_list else [reply])}
    if not chosen or chosen - {option.lower() for option in key["options"]}:
        wanted = "a list of some" if "several" in key else "one"
        return f"Cannot read this: give {wanted} of {key['options']}."
    return "Right." if chosen == {*key["choice"].lower().split("\n")} else "Not yet."


def verdict(reply: Any, key: dict[str, Any]) -> str:
    if reply is ...:
        return "Not answered yet."
    if "choice" in key:
        return verdict_on_choice(reply, key)
    if isinstance(reply, np.ndarray) and reply.size == 1:
        reply = reply.item()
    if not isinstance(reply, numbers.Real):
        return "Cannot read this: give one number, without quotes, such as 0.25."
    for window in [key, *key["slips"]]:
        if abs(float(reply) - window["value"]) <= window["tolerance"]:
            return "Right." if window is key else f"Not yet. {window['hint']}"
    return "Not yet."


def check_answer(name: str, namespace: dict[str, Any], key: str) -> None:
    print(f"{name}: {verdict(namespace.get(name, ...), unsealed(key))}")
