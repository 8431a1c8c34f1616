"""How kernels are compiled and cached.

Numba's own cache lies beside the source, which may be read-only, and misses an edit to a callee in
another file. Ours lies in the user's cache folder, under a hash of the kernel's module and of every
module of the package that it imports.
"""

import contextlib
import functools
import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs
from numba import types
from numba.core import caching, event
from numba.core.runtime import rtsys
from numba.core.typing import templates

from quiltsolve.native import compiling

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[1]
_KEPT: list[Any] = []  # a numba type holds its function only weakly


def _compile(function: Callable[..., Any], **options: bool) -> Any:
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options)(
        function
    )
    # Numba would compile the function once more for each literal that a caller passes.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: resolve(tuple(map(types.unliteral, args)), kws)
    return compiled


def subroutine(function: Function, forceinline: bool = False) -> Function:
    """Let kernels call `function`. Called from Python it stays plain Python, so it needs no compile."""
    compiled = _compile(function, forceinline=forceinline, no_cpython_wrapper=True)
    templates.infer_global(function, types.Dispatcher(compiled))
    _KEPT.append(compiled)
    return function


def inline(function: Function) -> Function:
    """A `subroutine` that is always compiled into its caller."""
    return subroutine(function, forceinline=True)


@inline
def not_literal(number: int) -> int:
    """`number`, typed as any int64. Wrap a constant in it before passing it to a kernel that calls itself."""
    return number


def kernel(function: Function) -> Function:
    """Compile `function`, without the GIL and without reference counts.

    So a kernel cannot allocate or return an array: its caller passes the memory in. A kernel may call
    itself, but not with a literal argument (`0`, `True`): that crashes the process that loads the cache.
    """
    compiled = _compile(function, forceinline=False)
    shared_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_cache_folder(function.__module__))
    try:
        with contextlib.suppress(RuntimeError, OSError):  # nowhere to write: compile on every run
            compiled._cache = _ForgivingCache(function)
    finally:
        numba.config.CACHE_DIR = shared_folder
    return compiled


class _ForgivingCache(caching.FunctionCache):
    """A damaged cache or a full disk costs a compile, not the answer."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # The base class would first import all that a compile needs, which takes half a second.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)


@functools.cache
def _cache_folder(module: str) -> Path:
    root = os.environ.get("QUILTSOLVE_CACHE") or platformdirs.user_cache_dir("quiltsolve")
    digest = hashlib.sha256()
    for path in sorted(_sources(module, set())):
        digest.update(_read(path))
    return Path(root) / f"{module}-{digest.hexdigest()[:16]}"


def _sources(module: str, found: set[Path]) -> set[Path]:
    """The files of `module` and of all that it imports from this package, directly or not."""
    path = _ROOT.parent.joinpath(*module.split(".")).with_suffix(".py")
    if path not in found and path.is_file():
        found.add(path)
        imports = re.findall(r"^from (quiltsolve[\w.]*) import (\([^)]*\)|.*)", _read(path).decode(), re.M)
        for package, names in imports:
            _sources(package, found)
            if _ROOT.parent.joinpath(*package.split(".")).is_dir():
                for name in re.findall(r"\w+", names):
                    _sources(f"{package}.{name}", found)
    return found


@functools.cache
def _read(path: Path) -> bytes:
    return path.read_bytes()


class _Watcher(event.Listener):
    def on_start(self, _: Any) -> None:
        compiling.begin()

    def on_end(self, _: Any) -> None:
        compiling.end()


event.register("numba:compile", _Watcher())
