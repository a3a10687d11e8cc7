"""Remember all that some cells left behind, so as to carry on from there more than once."""

import inspect
import io
import pickle
import random
from types import CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any

import numpy as np

import reader_core as rc

from .screen import Screen

PLAIN = (int, float, str, type(None))


def own_attributes(kind: type) -> dict[str, Any]:
    made_by_python = "__dict__", "__weakref__", "__static_attributes__", "__slotnames__"
    return {name: each for name, each in vars(kind).items() if name not in made_by_python}


class Copier(pickle.Pickler):
    """Shares what cannot change, copies the rest, and refuses what it cannot copy truly."""

    def __init__(self, file: io.BytesIO, namespace: dict[str, Any]) -> None:
        super().__init__(file)
        self.namespace = namespace
        self.shared: list[Any] = []

    def cannot_change(self, thing: Any) -> bool:
        match thing:
            case FunctionType() if thing.__globals__ is self.namespace:
                defaults = [*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
                plain = all(isinstance(each, PLAIN) for each in defaults)
                return plain and not thing.__closure__ and not vars(thing)
            case type() if thing.__module__ == "__main__" and type(thing) is type:
                # Its attributes can be set, so a snapshot puts them back.
                parts = own_attributes(thing).values()
                is_plain = all(isinstance(x, PLAIN) or self.cannot_change(x) for x in parts)
                return is_plain and thing.__bases__ == (object,)
            case GeneratorType():
                return inspect.getgeneratorstate(thing) == inspect.GEN_CLOSED
            case np.ndarray():
                owner = thing.base if isinstance(thing.base, np.ndarray) else thing
                return not owner.flags.writeable
        # The screen is no part of a cell's state, and a copy of it would lead nowhere.
        return isinstance(thing, ModuleType | CodeType | rc.Dataset | Screen)

    def persistent_id(self, thing: Any) -> int | None:
        if not self.cannot_change(thing):
            return None
        self.shared.append(thing)
        return len(self.shared) - 1

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, type | FunctionType) and thing.__module__ == "__main__":
            raise pickle.PicklingError("a class or a function may hold anything")
        if type(thing) is np.ndarray and isinstance(thing.base, np.ndarray):
            # A slice must go on sharing its numbers with the array that it was cut from.
            offset = thing.ctypes.data - thing.base.ctypes.data
            return np.ndarray, (thing.shape, thing.dtype, thing.base, offset, thing.strides)
        return NotImplemented


def random_state() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))  # noqa: NPY002


class Snapshot:
    """The names, and the settings of NumPy and ``random`` that a cell may have changed."""

    def __init__(self, namespace: dict[str, Any], unused_random_state: bytes) -> None:
        copier = Copier(file := io.BytesIO(), namespace)
        copier.dump({name: each for name, each in namespace.items() if name != "__builtins__"})
        self.pickled, self.shared = file.getvalue(), copier.shared
        self.classes = {x: own_attributes(x) for x in self.shared if isinstance(x, type)}
        self.settings: Any = np.get_printoptions(), np.geterr()
        self.random = None if random_state() == unused_random_state else random_state()

    def restore(self, namespace: dict[str, Any]) -> bytes:
        """Return the state of the random numbers if no cell has yet seeded or drawn them."""
        shared = self.shared

        class Reader(pickle.Unpickler):
            def persistent_load(self, place: int) -> Any:
                return shared[place]

        for kind, attributes in self.classes.items():
            for name in own_attributes(kind).keys() - attributes.keys():
                delattr(kind, name)
            for name, each in attributes.items():
                setattr(kind, name, each)
        namespace.clear()
        namespace.update(Reader(io.BytesIO(self.pickled)).load())
        np.set_printoptions(**self.settings[0])
        np.seterr(**self.settings[1])
        if self.random is None:
            random.seed()
            np.random.seed()  # noqa: NPY002
            return random_state()
        plain, numpy = pickle.loads(self.random)
        random.setstate(plain)
        np.random.set_state(numpy)  # noqa: NPY002
        return b""
