"""The cache of compiled kernels: one file for each kernel and its argument types.

numba's own cache lies beside the source, which may be read-only. It misses an edit to a callee in another
file, and runs whatever bytes it finds. Ours never falls back to it.

A file's name is a hash of all that the machine code depends on, so a stale file is never found. Its
content starts with a digest of the rest, so a damaged one is never run.
"""

import contextlib
import hashlib
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from quiltsolve.errors import InputError
from quiltsolve.files.atomic import write_atomically
from quiltsolve.native.cache_folder import cache_folder
from quiltsolve.native.sources import source_digest

_DIGEST_BYTES = hashlib.sha256().digest_size
# Those of numba's settings that shape machine code. Others must not count: joblib sets NUMBA_NUM_THREADS.
_CODE_SETTINGS = (
    *("OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DISABLE_INTEL_SVML", "BOUNDSCHECK"),
    *("DEBUGINFO_DEFAULT", "EXTEND_VARIABLE_LIFETIMES", "DEBUG_JIT", "DEBUG_NRT", "ENABLE_PROFILING"),
)


class KernelCache(caching.NullCache):
    """A missing, damaged or unwritable entry costs a compile, not the answer."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._sources = source_digest(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        if self._sources is None:
            return None
        path = self._path(signature, context)
        try:
            content = path.read_bytes()
        except OSError:
            return None
        digest, payload = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        if digest != _digest(path, payload):
            return None
        rtsys.initialize(context)  # all that loading needs; `context.refresh()` takes half a second
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, f"{self._name} holds an address of this process"
        if self._sources is None:
            return
        path, payload = self._path(signature, compiled.target_context), serialize.dumps(compiled._reduce())
        with contextlib.suppress(OSError, InputError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _digest(path, payload) + payload)

    def _path(self, signature: Any, context: Any) -> Path:
        settings = [getattr(numba.config, name) for name in _CODE_SETTINGS]
        tools = sys.version, numba.__version__, llvmlite.__version__, settings
        processor = context.codegen().magic_tuple()
        key = repr((self._sources, [str(kind) for kind in signature], tools, processor))
        return cache_folder() / f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.kernel"


def _digest(path: Path, payload: bytes) -> bytes:
    """It covers the name too, so that one entry cannot pass for another."""
    return hashlib.sha256(path.name.encode() + payload).digest()
