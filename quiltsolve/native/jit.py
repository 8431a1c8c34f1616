"""The decorators that mark compiled code. numba is imported only when the first kernel is called."""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_lock = threading.RLock()
_undeclared: list[Callable[[Any], None]] = []  # each tells the module `compiler` about one function


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, without the GIL and without reference counts, and cache it.

    So a kernel cannot allocate or return an array: its caller passes the memory in. A kernel may call
    itself, but the first call must wrap constant arguments in `not_literal`.
    """
    return cast(Function, Kernel(function))


def subroutine(function: Function) -> Function:
    """Let kernels call `function`. Called from Python it stays plain Python, so it needs no compile."""
    _undeclared.append(lambda compiler: compiler.declare_subroutine(function, inline=False))
    return function


def inline(function: Function) -> Function:
    """A `subroutine` that is always compiled into its caller."""
    _undeclared.append(lambda compiler: compiler.declare_subroutine(function, inline=True))
    return function


def instruction(
    function: Callable[..., Any], result: type, arguments: tuple[type, ...], emit: Callable[..., Any]
) -> None:
    """Let kernels call `function`, as the LLVM code that `emit(builder, *values)` writes.

    The types are `int`, `bool`, `Wide`, and `bytes` for a row of bytes (see `lanes`).
    """
    _undeclared.append(lambda compiler: compiler.declare_instruction(function, result, arguments, emit))


@inline
def not_literal(number: int) -> int:
    """`number`, typed as any int64.

    A constant passed to a kernel that calls itself crashes the process that loads it from the cache.
    """
    return number


def is_loaded(function: Callable[..., Any]) -> bool:
    """Whether a call of this kernel starts at once, with nothing to compile or to load."""
    return bool(cast(Kernel, function).signatures)


class Kernel:
    """Stands in for numba's dispatcher until that is needed."""

    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(self, function)
        self._function = function
        self._dispatcher: Any = None

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self._dispatcher is None:
            self._prepare()
        return self._dispatcher(*arguments, **keywords)

    @property
    def signatures(self) -> list[Any]:
        return self._dispatcher.signatures if self._dispatcher else []

    @property
    def _numba_type_(self) -> Any:
        """numba asks for this when one kernel calls another."""
        self._prepare()
        return self._dispatcher._numba_type_

    def _prepare(self) -> None:
        from quiltsolve.native import compiler

        with _lock:
            while _undeclared:
                _undeclared.pop()(compiler)
            if self._dispatcher is None:
                self._dispatcher = compiler.new_kernel(self._function)
