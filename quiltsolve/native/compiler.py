"""Handing kernels to numba. Only `jit` imports this module, once a kernel is called."""

from collections.abc import Callable
from typing import Any

import numba
from numba import types
from numba.core import event
from numba.core.typing import templates

from quiltsolve.errors import InputError
from quiltsolve.native import compiling
from quiltsolve.native.bits import INLINED, Wide
from quiltsolve.native.cache import KernelCache
from quiltsolve.native.lowering import bits, lanes

_NUMBA_TYPES = {int: types.int64, bool: types.boolean, Wide: bits.WIDE, bytes: lanes.BYTES}
_KEPT: list[Any] = []  # a numba type holds its function only weakly


def new_kernel(function: Callable[..., Any]) -> Any:
    dispatcher = _dispatcher(function, forceinline=False)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def declare_subroutine(function: Callable[..., Any], inline: bool) -> None:
    dispatcher = _dispatcher(function, forceinline=inline, no_cpython_wrapper=True)
    templates.infer_global(function, types.Dispatcher(dispatcher))
    _KEPT.append(dispatcher)


def declare_instruction(
    function: Callable[..., Any], result: type, arguments: tuple[type, ...], emit: Callable[..., Any]
) -> None:
    bits.declare(function, _NUMBA_TYPES[result], tuple(_NUMBA_TYPES[kind] for kind in arguments), emit)


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options)(
        function
    )
    # numba would compile the function once more for each literal that a caller passes.
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: resolve(tuple(map(types.unliteral, args)), kws)
    return dispatcher


class _Watcher(event.Listener):
    def on_start(self, happening: Any) -> None:
        compiling.begin(happening.data["dispatcher"].py_func.__module__)

    def on_end(self, happening: Any) -> None:
        compiling.end()


if numba.config.DISABLE_JIT:
    raise InputError("the searches run only as compiled code, but NUMBA_DISABLE_JIT is set; unset it")
event.register("numba:compile", _Watcher())
for _function in INLINED:
    declare_subroutine(_function, inline=True)
