"""What programs can rely on, described as plain data: Python names, command options and JSON keys.

`python -m tests.release.surface > tests/release/surface.json` records a release. Run it only to add a new
release's names, and keep of those what the manual shows: whatever the file holds must keep working.
"""

import dataclasses
import importlib
import inspect
import json
import subprocess
import sys
from pathlib import Path

import typer.main

from quiltsolve.cli import app

ROOT = Path(__file__).parents[2]
MODULES = [
    "quiltsolve",
    "quiltsolve.quilt",
    "quiltsolve.patchwork",
    "quiltsolve.bench",
    "quiltsolve.openspiel",
    "quiltsolve.pettingzoo",
]
SAVED = "tests/release/saved"

COMMANDS = [
    "quilt possible sudoku",
    "quilt possible small-square --confirm",
    "quilt possible --tiles 3x2",
    f"quilt possible --deal {SAVED}/deal.json",
    f"quilt check {SAVED}/answer.json",
    f"quilt verify {SAVED}/certificates/argument.json",
    "quilt count sudoku --tiles 4x4",
    "quilt solutions sudoku --tiles 4x4 --limit 2",
    "quilt puzzle sudoku --tiles 4x4 --seed 1",
    "quilt atlas --tiles 3x2",
    "quilt atlas --tiles 3x2 --together",
    "quilt deal --tiles 2x2 --seed 1",
    f"quilt hint {SAVED}/solitaire.json --nodes 100",
    "quilt odds --tiles 3x3 --games 2 --nodes 100 --seed 1 --workers 1",
    "patchwork new --seed 1",
    "patchwork patches --at 10",
    f"patchwork show {SAVED}/game.json",
    f"patchwork best {SAVED}/game.json --nodes 1000 --top 2",
    f"patchwork perft {SAVED}/game.json 1",
    f"patchwork review {SAVED}/game.json --nodes 200",
    "patchwork race docs/close-game.json --at 28",
    "patchwork pack 1 2",
    "patchwork record --time-limit 0.1",
    "patchwork match greedy random --games 4 --seed 1 --workers 1 --sprt 0 20",
    "patchwork tournament greedy random alphabeta:nodes=1 --games 4 --seed 1 --workers 1",
]


def parameters(function):
    """Each parameter as [name, kind, default]. The default is None if there is none, and else its repr."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _members(cls):
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    found = dict.fromkeys(name for name in fields if not name.startswith("_"))
    ours = [base for base in cls.__mro__ if base.__module__.startswith("quiltsolve")]
    for name in sorted({name for base in ours for name in vars(base) if not name.startswith("_")}):
        member = getattr(cls, name)
        found[name] = parameters(member) if inspect.isfunction(member) or inspect.ismethod(member) else None
    return found


# Users build these themselves. The other classes are results, whose constructors are not public.
_CONSTRUCTED = {"Achievement", "Batch", "Deal", "EngineBot", "Layout", "Rules"}
_CONSTRUCTED |= {
    "ColoursApart",
    "DistinctColours",
    "DistinctPips",
    "EqualTotals",
    "Holes",
    "Pattern",
    "Striped",
    "Symmetric",
}


def python_names():
    """Each public name, as `module.name` or `module.Class.member`, with its parameters if it has any."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            found[path] = parameters(value) if inspect.isfunction(value) else None
            if inspect.isclass(value):
                found |= {f"{path}.{member}": each for member, each in _members(value).items()}
                if name in _CONSTRUCTED:
                    found[path] = parameters(value.__init__)[1:]
    return found


def command_options(command=None, path="quiltsolve"):
    """For each command, its arguments in order and its flags, each as [values taken, required, default]."""
    command = command or typer.main.get_command(app)
    arguments, flags = [], {}
    for each in command.params:
        facts = [0 if getattr(each, "is_flag", False) else each.nargs, each.required, repr(each.default)]
        if each.param_type_name == "argument":
            arguments.append(facts)
        else:
            flags |= dict.fromkeys([*each.opts, *each.secondary_opts], facts)
    found = {path: {"arguments": arguments, "flags": flags}}
    for name, child in getattr(command, "commands", {}).items():
        found |= command_options(child, f"{path} {name}")
    return found


def keys_of(value, prefix=""):
    """The paths of all keys in a JSON value, such as `moves[].best`."""
    if isinstance(value, list):
        return {path for item in value for path in keys_of(item, f"{prefix}[]")}
    if isinstance(value, dict):
        paths = {key: f"{prefix}.{'N' if key.isdigit() else key}".lstrip(".") for key in value}
        return {*paths.values(), *(deep for key in value for deep in keys_of(value[key], paths[key]))}
    return set()


def _printed(command):
    line = [sys.executable, "-m", "quiltsolve", *command.split(), "--json"]
    return json.loads(subprocess.run(line, cwd=ROOT, capture_output=True, text=True).stdout)


if __name__ == "__main__":
    sections = {
        "python": python_names(),
        "options": command_options(),
        "json": {command: sorted(keys_of(_printed(command))) for command in COMMANDS},
    }
    blocks = [
        f' "{title}": {{\n'
        + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in rows.items())
        + "\n }"
        for title, rows in sections.items()
    ]
    print("{\n" + ",\n".join(blocks) + "\n}")
