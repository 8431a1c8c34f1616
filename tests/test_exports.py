"""Whatever a public function returns has a public type, so that users can name it."""

import importlib
import inspect
import re
import sys
import types
import typing
from pathlib import Path

import pytest


def classes_in(annotation, module):
    """The package's classes in an annotation, which may be nested or written as text."""
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str):
        known = {name: value for each in ours() for name, value in vars(each).items()} | vars(module)
        found = [known.get(name) for name in re.findall(r"\w+", annotation)]
        return {each for value in found if not isinstance(value, str) for each in classes_in(value, module)}
    parts = annotation if isinstance(annotation, list) else typing.get_args(annotation)
    is_ours = inspect.isclass(annotation) and annotation.__module__.startswith("quiltsolve")
    own = {annotation} if is_ours and typing.Protocol not in annotation.__bases__ else set()
    return own.union(*(classes_in(part, module) for part in parts))


def ours():
    return [module for name, module in sys.modules.items() if name.startswith("quiltsolve")]


def returned_by(value):
    """The classes that a function returns, or that a class's public members give."""
    if isinstance(value, property):
        value = value.fget
    value = inspect.unwrap(getattr(value, "func", value))
    if inspect.isfunction(value) or inspect.ismethod(value):
        module = sys.modules.get(value.__module__)
        return classes_in(value.__annotations__.get("return"), module) if module else set()
    if not inspect.isclass(value):
        return set()
    found = set()
    for base in value.__mro__:
        for name, annotation in inspect.get_annotations(base).items():
            if not name.startswith("_"):
                found |= classes_in(annotation, sys.modules[base.__module__])
    for name, member in inspect.getmembers(value, lambda member: not inspect.isclass(member)):
        if not name.startswith("_"):
            found |= returned_by(member)
    return found


def unexported(package):
    public = {name: getattr(package, name) for name in package.__all__}
    classes = {value for value in public.values() if inspect.isclass(value)}
    return {
        f"{name}: {each.__name__}" for name, value in public.items() for each in returned_by(value) - classes
    }


def test_the_check_sees_a_missing_type():
    from quiltsolve.patchwork import Match, match

    assert unexported(types.SimpleNamespace(__all__=["match"], match=match)) == {"match: Match"}
    assert "Match: Fault" in unexported(types.SimpleNamespace(__all__=["Match"], Match=Match))


@pytest.mark.parametrize("game", ["quilt", "patchwork"])
def test_every_returned_type_is_exported(game):
    assert unexported(importlib.import_module(f"quiltsolve.{game}")) == set()


@pytest.mark.parametrize("module", ["quilt", "patchwork", "openspiel", "pettingzoo"])
def test_the_manuals_index_lists_every_public_name(module):
    page = (Path(__file__).parents[1] / "docs" / "index.md").read_text()
    names = importlib.import_module(f"quiltsolve.{module}").__all__
    assert [name for name in names if f"`{name}`" not in page] == []
