"""What a reply is marked against. ``Key`` in ``_web/answers/verdict.ts`` is the other end."""

import math
from typing import Any

# A question's attributes: its variable, form and pairs, and perhaps places or figures.
type Asked = dict[str, Any]
type Key = dict[str, Any]

LOST_SIGN = "The size is right. Look again at the sign."
# A share of the answer: floating point gives 47499.99999999999 for 47500.
LAST_BITS = 1e-12


def is_whole(asked: Asked) -> bool:
    return "places" not in asked and "figures" not in asked


def precision(asked: Asked) -> str:
    if "places" in asked:
        return f"to {asked['places']} decimal place{'s' * (asked['places'] > 1)}"
    if "figures" in asked:
        return f"to {asked['figures']} significant figures"
    return "a whole number"


def window(asked: Asked, value: float) -> dict[str, float]:
    """A reply is accepted within half a unit of the last place asked for, if one is."""
    if not math.isfinite(value):
        raise ValueError(f"{value} is no answer")
    if "places" in asked:
        unit = 10.0 ** -asked["places"]
    elif "figures" in asked:
        unit = 10.0 ** (math.floor(math.log10(abs(value))) + 1 - asked["figures"])
    else:
        return {"value": float(value), "tolerance": LAST_BITS * max(1.0, abs(float(value)))}
    return {"value": float(value), "tolerance": unit * 0.500001}


def key_of(asked: Asked, namespace: dict[str, Any]) -> Key:
    value = namespace[asked["variable"]]
    if asked["form"] == "choice":
        if str(value) not in dict(asked["pairs"]):
            raise ValueError(f"{value!r} is none of the options")
        return {"choice": str(value)}
    right = window(asked, value)
    whole = is_whole(asked)
    if whole and abs(value - round(value)) > right["tolerance"]:
        raise ValueError(f"{value} is not whole, so :places: or :figures: is needed")
    slips = [(eval(slip, namespace), hint) for slip, hint in asked["pairs"]]
    if value:
        slips.append((-value, LOST_SIGN))
    hints = [{**window(asked, slip), "hint": hint} for slip, hint in slips]
    return {**right, "whole": whole, "precision": precision(asked), "slips": hints}


def right_answer(asked: Asked, key: Key) -> str:
    if "choice" in key:
        return f"option {list(dict(asked['pairs'])).index(key['choice']) + 1}"
    if "figures" in asked:
        return f"{key['value']:#.{asked['figures']}g}".removesuffix(".")
    return f"{key['value']:z.{asked.get('places', 0)}f}"
