"""Digests of what decides a player's moves, by which a resumed run knows that it is the same player.

They err to one side: a change that does not matter may count, and None stands for "cannot tell".
"""

import copyreg
import functools
import hashlib
import inspect
import os
import random
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from dis import get_instructions
from modulefinder import ModuleFinder
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from quiltsolve.patchwork.engine.evaluation import weights

_PATCHWORK = Path(__file__).parents[2]
_ENGINE_FILES = "model/*.py", "engine/**/*.py", "analysis/*.py"
_SCRIPTS = (".py", ".js", ".mjs", ".ts", ".rb", ".lua", ".jl", ".pl", ".php", ".r", ".sh", ".bat", ".ps1")
_WORD, _LONGEST_COMMAND = re.compile(r"[\w./\\~-]+"), 1000
_UNTRACEABLE = {"eval", "exec", "globals", "__import__", "import_module"}
_READERS = {"open", "load", "loadtxt", "read_text", "read_bytes", "read_csv"}


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _content(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@functools.cache
def of_engine() -> str:
    """The shipped weights and the searches' source; as text, since line ends depend on the system."""
    paths = [path for files in _ENGINE_FILES for path in _PATCHWORK.glob(files)]
    return digest(sorted(path.read_text("utf-8") for path in paths), _content(weights.SHIPPED))


def of_program(words: Sequence[str]) -> str | None:
    """The executable, the files that the command names, and those that any script among them names."""
    program, *arguments = words
    executable = Path(shutil.which(program) or program)
    found = _files_named([word for each in arguments for word in (each, *_WORD.findall(each))], ".py")
    is_launcher = shutil.which(executable.name) or executable.name.startswith("python")
    if arguments and not found and is_launcher:  # such as `cargo run`
        return None
    try:
        return digest(_with_what_they_name([executable, *found]))
    except OSError:
        return None


def _files_named(words: list[str], suffix: str = "", folder: Path = Path()) -> list[Path]:
    """The files that these words may mean: as paths, or as modules whose files have that suffix."""
    found: list[Path] = []
    for word in dict.fromkeys(words):
        paths = [Path(word), folder / word]
        if suffix:
            module = folder / word.strip("./").replace(".", "/")
            paths.append(Path(f"{module}{suffix}"))
            if module != folder and os.path.isfile(module / "__init__.py"):
                paths += module.rglob("*.py")
        found += filter(os.path.isfile, paths)
    return found


def _with_what_they_name(waiting: list[Path]) -> list[str]:
    contents: dict[Path, str] = {}
    while waiting:
        if (path := waiting.pop().resolve()) not in contents:
            contents[path] = _content(path)
            if path.suffix.lower() in _SCRIPTS or _has_shebang(path):
                text = path.read_text("utf-8", "replace").removeprefix("#!")
                waiting += _files_named(_WORD.findall(text), path.suffix, path.parent)
    return sorted(contents.values())


def _has_shebang(path: Path) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == b"#!"


def of_function(function: object) -> str | None:
    """Its code, and all that it can reach: values, other functions, and the files that its strings name."""
    walk = _Walk()
    try:
        found = walk.digest(function)
    except Exception:  # such as a lock or a connection, which has no content
        return None
    opens_unknown_files = walk.names & _READERS and not walk.has_files
    return None if walk.names & _UNTRACEABLE or opens_unknown_files else found


class _Walk:
    """A walk over objects by their content. A pickle would not do: its bytes differ from run to run."""

    def __init__(self) -> None:
        self.names: set[str] = set()  # all that the user's code mentions
        self.has_files = False
        dice: list[Any] = [random.random, np.random.random]  # the referee seeds these for each game
        self._seen: dict[int, tuple[object, str]] = {id(each.__self__): (each, "dice") for each in dice}

    def digest(self, thing: Any) -> str:
        if type(thing) in (int, float, complex, bool, type(None)):
            return repr(thing)
        if id(thing) not in self._seen:  # the entry keeps the thing alive, so that its id stays its own
            self._seen[id(thing)] = thing, "circular"
            self._seen[id(thing)] = thing, digest(type(thing).__name__, self._facts(thing))
        return self._seen[id(thing)][1]

    def _facts(self, thing: Any) -> object:
        if type(thing) in (bytes, bytearray):
            return hashlib.sha256(thing).hexdigest()
        if type(thing) is str or isinstance(thing, Path):
            return self._text(str(thing))
        if isinstance(thing, set | frozenset):
            return sorted(map(self.digest, thing))
        if isinstance(thing, ModuleType | type | FunctionType) and (origin := _library_of(thing)):
            return origin, [self.digest(cell) for cell in _closure(thing)]  # a decorator holds users' code
        return [self.digest(part) for part in self._parts(thing)]

    def _text(self, text: str) -> object:
        """A string may name a file, a variable of the environment, or be a command that names files."""
        if len(text) > _LONGEST_COMMAND or not text.isprintable():
            return text
        files = _with_what_they_name(_files_named([text, *_WORD.findall(text)]))
        self.has_files |= bool(files)
        return text, files, os.environ.get(text)

    def _parts(self, thing: Any) -> Any:
        if type(thing) in (list, tuple):
            return thing
        if type(thing) in (dict, MappingProxyType):
            return thing.items()
        if isinstance(thing, ModuleType | type):
            members = [item for item in vars(thing).items() if _is_own_member(*item)]
            return *members, getattr(thing, "__bases__", None)
        if isinstance(thing, CodeType):
            self.names.update(thing.co_names)
            return thing.co_code, thing.co_exceptiontable, " ".join(thing.co_names).encode(), thing.co_consts
        if isinstance(thing, FunctionType):
            bound = thing.__defaults__, thing.__kwdefaults__, _closure(thing), vars(thing)
            return thing.__code__, *bound, *_globals_used(thing.__code__, thing.__globals__)
        if isinstance(thing, property | functools.cached_property):
            return [thing.fget if isinstance(thing, property) else thing.func]
        if _library_of(type(thing)) and (inner := inspect.getattr_static(thing, "__wrapped__", None)):
            return [inner if callable(inner) else thing.__wrapped__]  # such as a cache or a static method
        reducer = copyreg.dispatch_table.get(type(thing))
        parts = reducer(thing) if reducer else thing.__reduce_ex__(4)
        if isinstance(parts, str):  # pickled by its name, as a function written in C is
            return parts.encode(), sys.modules.get(getattr(thing, "__module__", ""))
        return *parts[:3], *(list(items or ()) for items in parts[3:5])


def _is_own_member(name: str, value: object) -> bool:
    """Not one of Python's own notes on a module or a class."""
    return inspect.isfunction(value) or not name.startswith(("__", "_abc_"))


def _closure(function: object) -> list[object]:
    return [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]


def _globals_used(code: CodeType, space: dict[str, Any]) -> Iterator[object]:
    for step in get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in space:
            yield space[step.argval]
        elif isinstance(step.argval, CodeType):
            yield from _globals_used(step.argval, space)
    for kind, details in ModuleFinder().scan_opcodes(code):
        if kind != "store":
            parts: Any = details if kind == "relative_import" else (0, *details)
            level, names, module = parts
            yield __import__(module, space, None, names or (), level)


def _library_of(thing: ModuleType | type | FunctionType) -> object:
    """What stands for code that is built in, compiled or installed; None for a user's own Python."""
    if isinstance(thing, FunctionType):
        name, path = thing.__globals__.get("__name__", ""), thing.__globals__.get("__file__")
    else:
        name = thing.__name__ if isinstance(thing, ModuleType) else thing.__module__
        path = getattr(sys.modules.get(name), "__file__", None)
    package = name.partition(".")[0]
    if package == "quiltsolve":
        return name, thing.__name__, of_engine()
    if name in sys.builtin_module_names:
        return name, thing.__name__
    if path and (not path.endswith(".py") or any(map(Path(path).is_relative_to, _library_folders()))):
        return name, thing.__name__, getattr(sys.modules.get(package), "__version__", None), _content(path)
    return None


@functools.cache
def _library_folders() -> list[str]:
    on_path = [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]
    return [sysconfig.get_path("stdlib"), *on_path]
