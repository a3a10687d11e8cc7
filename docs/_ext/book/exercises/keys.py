"""What a reply is marked against. ``Key`` in ``_web/answers/verdict.ts`` is the other end."""

import math
from collections.abc import Iterable
from typing import Any

# A question's attributes: its variable, form and pairs, and perhaps places, figures or several.
type Asked = dict[str, Any]
type Key = dict[str, Any]

LOST_SIGN = "The size is right. Look again at the sign."
# A share of the answer: floating point gives 47499.99999999999 for 47500.
LAST_BITS = 1e-12
# Between the keys of several options, in a key and in a reply. No option's key can hold it.
BETWEEN = "\n"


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


def choice_key(asked: Asked, value: Any) -> Key:
    is_many = isinstance(value, Iterable) and not isinstance(value, str)
    if is_many and "several" not in asked:
        raise ValueError("a choice needs :several: to have a list of right options")
    if not (right := {*map(str, value if is_many else [value])}):
        raise ValueError("no tick is taken as no answer, so add an option “none of these”")
    if unknown := right - dict(asked["pairs"]).keys():
        raise ValueError(f"{min(unknown)!r} is none of the options")
    several = {"several": True} if "several" in asked else {}
    return {"choice": BETWEEN.join(sorted(right)), **several}


def options_named(keys: list[str], chosen: str) -> str:
    """Such as "options 1, 2 and 4"."""
    *most, last = (str(n) for n, key in enumerate(keys, 1) if key in chosen.split(BETWEEN))
    return f"options {', '.join(most)} and {last}" if most else f"option {last}"


def key_of(asked: Asked, namespace: dict[str, Any]) -> Key:
    value = namespace[asked["variable"]]
    if asked["form"] == "choice":
        return choice_key(asked, value)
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
        return options_named([*dict(asked["pairs"])], key["choice"])
    if "figures" in asked:
        return f"{key['value']:#.{asked['figures']}g}".removesuffix(".")
    return f"{key['value']:z.{asked.get('places', 0)}f}"
