"""A user's function as a player: finding it by name, and its way to the workers."""

import contextlib
import functools
import importlib
import io
import marshal
import os
import pickle
import runpy
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.patchwork.game.game import Game

Function = Callable[[Game], Any]

_PYTHON = "{}.{}".format(*sys.version_info)


class UserFunction:
    """It travels as bytes, so that a worker which cannot load it can say why."""

    def __init__(self, function: Function) -> None:
        inner = function.func if isinstance(function, functools.partial) else function
        self.name: str = getattr(inner, "__name__", type(inner).__name__)
        self._function: Function | None = function
        self._packed, self._python = b"", _PYTHON

    def pack(self) -> None:
        """Make it ready to be sent to other processes."""
        try:
            self._function, self._packed = None, _pickled(self._function)
        except Exception as error:
            raise InputError(
                f"the player {self.name} cannot be sent to a worker ({error}); "
                "--workers 0 (workers=0) plays it here"
            ) from None

    def load(self) -> Function:
        if self._python != _PYTHON:  # its bytecode would crash the worker
            raise InputError(
                f"the player {self.name} comes from Python {self._python}, but a worker runs {_PYTHON}; "
                "start the workers on the same version"
            )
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


def find_function(reference: str) -> Function:
    """The function that `bots.py:name` or `package.module:name` means."""
    place, _, name = reference.strip().rpartition(":")
    if not place or not name.isidentifier():
        raise InputError(f"name a function as in python:bot.py:choose, not as {quoted(reference)}")
    is_file = place.endswith(".py")
    if is_file and not os.path.isfile(place):
        raise InputError(f"there is no file {quoted(place)}")
    if (folder := os.path.abspath(os.path.dirname(place) if is_file else ".")) not in sys.path:
        sys.path.append(folder)  # for the modules beside it; local workers inherit the path
    try:
        with contextlib.redirect_stdout(sys.stderr):
            members = runpy.run_path(place) if is_file else vars(importlib.import_module(place))
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {quoted(place)}: {in_one_line(error)}") from None
    if not callable(members.get(name)):
        raise InputError(f"{quoted(place)} has no function {quoted(name)}")
    return members[name]


def in_one_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"
