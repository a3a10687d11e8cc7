"""What a notebook's check cells call. Each notebook holds a copy, after one of marking.py."""

import base64
import json
import numbers
import textwrap
from typing import Any

from .marking import run_examples


def unsealed(text: str) -> Any:
    return json.loads(base64.b64decode(text))


def check_code(namespace: dict[str, Any], examples: str) -> None:
    failures = run_examples(unsealed(examples), dict(namespace))
    print("Not yet." if failures else "Right: every example passes.")
    for failure in failures:
        for part, text in vars(failure).items():
            print(f"\n{part}:\n{textwrap.indent(text, '    ')}", end="")
        print()


def verdict(reply: Any, key: dict[str, Any]) -> str:
    if reply is ...:
        return "Not answered yet."
    if "choice" in key:
        if str(reply) not in key["options"]:
            return f"Cannot read this: give one of {key['options']}."
        return "Right." if str(reply) == key["choice"] else "Not yet."
    if not isinstance(reply, numbers.Real):
        return "Cannot read this: give one number, without quotes, such as 0.25."
    for window in [key, *key["slips"]]:
        if abs(float(reply) - window["value"]) <= window["tolerance"]:
            return "Right." if window is key else f"Not yet. {window['hint']}"
    return "Not yet."


def check_answer(name: str, namespace: dict[str, Any], key: str) -> None:
    print(f"{name}: {verdict(namespace.get(name, ...), unsealed(key))}")
