"""The marker's calls, as they reach the browser from ``book/homework/packing.py``."""

import base64
import io
import json
import pickle
from collections.abc import Callable
from typing import Any

from ..marker.attempt import Call, refuse_missing, response
from ..marker.marking import only_warning
from ..prelude import given
from ..screen import screen
from .results import encoded


def function_from(source: str, name: str, defaults: Any) -> Any:
    """Pickle then fills in the names that it reads, which may include its own."""
    namespace: dict[str, Any] = {}
    exec(source, namespace)
    namespace[name].__defaults__, namespace[name].__kwdefaults__ = defaults
    return namespace[name]


def give_names(function: Any, names: dict[str, Any]) -> None:
    function.__globals__.update(names)


def answer_calls(
    parcels: list[str],
    names: list[str],
    attempt: dict[str, Any],
    restore_files: Callable[[], None],
) -> None:
    """Report what the student's functions return. Whether that is right is decided outside."""
    refuse_missing(names, attempt)
    shared = given()

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            if name in shared:
                return shared[name]
            refuse_missing([own := name.removeprefix("own ")], attempt)
            return attempt[own]

    screen.report("calling")
    for parcel in parcels:
        call: Call = Unpacker(io.BytesIO(base64.b64decode(parcel))).load()
        with only_warning():
            result, slips = response(attempt, call)
        restore_files()
        # As text, since a report's own JSON may not hold NaN.
        reply = json.dumps([encoded(result), [*slips]])
        screen.report("result", text=reply)
