"""Handing kernels to numba. Only `jit` imports this module, once a kernel is called."""

import gc
from collections.abc import Callable
from graphlib import TopologicalSorter
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite.binding import Linkage
from numba import types
from numba.core import codegen, compiler, event
from numba.core.typing import templates

from quiltsolve.errors import InputError
from quiltsolve.native import compiling
from quiltsolve.native.bits import INLINED, Wide
from quiltsolve.native.cache import KernelCache
from quiltsolve.native.lowering import bits, lanes

_NUMBA_TYPES = {int: types.int64, bool: types.boolean, Wide: bits.WIDE, bytes: lanes.BYTES}
_KEPT: list[Any] = []  # a numba type holds its function only weakly


class _SubroutineCode(codegen.JITCodeLibrary):
    """LLVM code that is optimised and assembled only as a part of a kernel.

    numba would do that for each subroutine with all that it calls, and again for each caller up the chain.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)  # there is no address to write to

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _KernelCode(codegen.JITCodeLibrary):
    def finalize(self) -> None:
        """Link each subroutine after all its callers, because LLVM drops what nothing calls yet."""
        callees: dict[Any, list[Any]] = {}
        waiting: list[Any] = self._linking_libraries[:]  # type: ignore[has-type]
        while waiting:
            if (code := waiting.pop()) not in callees:
                callees[code] = code._linking_libraries if isinstance(code, _SubroutineCode) else []
                waiting += callees[code]
        self._linking_libraries = list(TopologicalSorter(callees).static_order())[::-1]
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:  # LLVM may then drop its unused arguments
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class _KernelCompiler(compiler.Compiler):
    code: type = _KernelCode

    def define_pipelines(self) -> Any:
        self.state.library = self.code(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        return super().define_pipelines()


class _SubroutineCompiler(_KernelCompiler):
    code = _SubroutineCode


def new_kernel(function: Callable[..., Any]) -> Any:
    dispatcher = _dispatcher(function, pipeline_class=_KernelCompiler, forceinline=False)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def declare_subroutine(function: Callable[..., Any], inline: bool) -> None:
    dispatcher = _dispatcher(
        function, pipeline_class=_SubroutineCompiler, forceinline=inline, no_cpython_wrapper=True
    )
    templates.infer_global(function, types.Dispatcher(dispatcher))
    _KEPT.append(dispatcher)


def declare_instruction(
    function: Callable[..., Any], result: type, arguments: tuple[type, ...], emit: Callable[..., Any]
) -> None:
    bits.declare(function, _NUMBA_TYPES[result], tuple(_NUMBA_TYPES[kind] for kind in arguments), emit)


def _dispatcher(function: Callable[..., Any], **options: Any) -> Any:
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options)(
        function
    )
    # numba would compile the function once more for each literal that a caller passes.
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: resolve(tuple(map(types.unliteral, args)), kws)
    return dispatcher


class _Watcher(event.Listener):
    """It also pauses the garbage collector, which would take a tenth of a compile's time and free little."""

    def on_start(self, happening: Any) -> None:
        if not compiling.in_progress():
            self._was_collecting = gc.isenabled()
            gc.disable()
        compiling.begin(happening.data["dispatcher"].py_func.__module__)

    def on_end(self, happening: Any) -> None:
        compiling.end()
        if self._was_collecting and not compiling.in_progress():
            gc.enable()


if numba.config.DISABLE_JIT:
    raise InputError("the searches run only as compiled code, but NUMBA_DISABLE_JIT is set; unset it")
event.register("numba:compile", _Watcher())
for _function in INLINED:
    declare_subroutine(_function, inline=True)
