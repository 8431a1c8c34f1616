"""A digest of the source code that a kernel is compiled from."""

import functools
import hashlib
import modulefinder
import sys
import time
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from quiltsolve.native.compiling import IMPORTED_AT

_COMPILER = [f"quiltsolve.native.{name}" for name in ("compiler", "lowering.bits", "lowering.lanes")]


@functools.cache
def source_digest(module: str) -> str | None:
    """A digest of `module`, all that it imports from this package, and the compiler's set-up.

    None if the files may not be what this process runs: one was edited meanwhile, or is no plain source file.
    """
    digest = hashlib.sha256()
    for name in sorted({*imported_by(module), *_COMPILER}):
        loader = sys.modules[name].__loader__
        if not isinstance(loader, SourceFileLoader):
            return None
        try:
            path = Path(loader.path)
            digest.update(hashlib.sha256(path.read_bytes()).digest())
            if IMPORTED_AT < path.stat().st_mtime <= time.time():
                return None
        except OSError:
            return None
    return digest.hexdigest()


def imported_by(module: str) -> set[str]:
    """`module`, and each module of this package that it imports at its top, directly or not."""
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += _direct_imports(name)
    return found


@functools.cache
def _direct_imports(module: str) -> list[str]:
    loader = sys.modules[module].__loader__
    if not isinstance(loader, SourceFileLoader) or not (code := loader.get_code(loader.name)):
        return []
    found = []
    for kind, details in modulefinder.ModuleFinder().scan_opcodes(code):
        if (
            kind == "absolute_import"
            and (source := details[1]).startswith("quiltsolve")
            and source in sys.modules
        ):
            for name in details[0] or [""]:
                value = getattr(sys.modules[source], name, None)
                found.append(value.__name__ if isinstance(value, ModuleType) else source)
    return found
