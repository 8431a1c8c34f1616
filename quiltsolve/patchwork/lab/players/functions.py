"""A user's function as a player: its name, a digest of its code, and its way to the workers."""

import functools
import hashlib
import inspect
import io
import marshal
import pickle
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.patchwork.game.game import Game

Function = Callable[[Game], Any]

_PLAIN = (int, float, str, type(None))


class UserFunction:
    """It travels as bytes, so that a worker which cannot load it can say why."""

    def __init__(self, function: Function) -> None:
        inner = function.func if isinstance(function, functools.partial) else function
        self.name: str = getattr(inner, "__name__", type(inner).__name__)
        self.digest = hashlib.sha256(repr(list(_facts(function))).encode()).hexdigest()[:12]
        self._function: Function | None = function
        self._packed = b""

    def pack(self) -> None:
        """Make it ready to be sent to other processes."""
        try:
            self._function, self._packed = None, _pickled(self._function)
        except Exception as error:
            raise InputError(
                f"the player {self.name} cannot be sent to a worker ({error}); workers=0 plays it here"
            ) from None

    def load(self) -> Function:
        try:
            return pickle.loads(self._packed) if self._function is None else self._function
        except Exception as error:
            raise InputError(f"a worker cannot load the player {self.name}: {error}") from None


def _pickled(function: object) -> bytes:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):
        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, CodeType):  # cloudpickle would drop its file name, which a traceback needs
                return marshal.loads, (marshal.dumps(thing),)
            return super().reducer_override(thing)

    data = io.BytesIO()
    Pickler(data).dump(function)
    return data.getvalue()


def _facts(function: Any) -> Iterator[object]:
    """The function's own code, and the plain values that it is bound to. What it calls is not followed."""
    if isinstance(function, functools.partial):
        yield from _facts(function.func)
        values = [*function.args, *function.keywords.values()]
    elif inspect.ismethod(function):
        yield from _facts(function.__func__)
        values = [*getattr(function.__self__, "__dict__", {}).values()]
    elif inspect.isfunction(function):
        yield from _code_facts(function.__code__)
        bound = inspect.getclosurevars(function)
        named = {**bound.globals, **bound.nonlocals, **(function.__kwdefaults__ or {})}
        values = [*(function.__defaults__ or ()), *(named[name] for name in sorted(named))]
    else:
        if inspect.ismethod(function.__call__):
            yield from _facts(function.__call__)
        values = []
    yield from (value for value in values if isinstance(value, _PLAIN))


def _code_facts(code: CodeType) -> Iterator[object]:
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_facts(constant)
        elif isinstance(constant, frozenset):  # its order changes from run to run
            yield sorted(map(repr, constant))
        else:
            yield constant
