"""A program written against a release works with this tree. New names and options may be added freely."""

import json
from pathlib import Path

import pytest

from tests.release import surface

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text())
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")


def breaks(old, new):
    """Why a call that fits the old parameters might not fit the new ones."""
    old_names = {name for name, _, _ in old}
    by_position = [each for each in old if each[1] in POSITIONAL]
    faults = ["the order changed"] if new[: len(by_position)] != by_position else []
    faults += [f"{each[0]} changed" for each in old if each not in new]
    faults += [
        f"{name} is required"
        for name, kind, default in new
        if name not in old_names and default is None and not kind.startswith("VAR")
    ]
    return faults


def test_the_comparison_sees_a_break():
    old = surface.parameters(lambda game, seconds=1, *, top=1: None)
    assert not breaks(old, surface.parameters(lambda game, seconds=1, *, moves=None, top=1: None))
    assert breaks(old, surface.parameters(lambda game, nodes=0, seconds=1, *, top=1: None))
    assert breaks(old, surface.parameters(lambda game, seconds=1, *, top=2: None))
    assert breaks(old, surface.parameters(lambda game, seconds=1, *, top=1, moves: None))


def test_python_names_and_signatures():
    now = surface.python_names()
    assert [name for name in RELEASED["python"] if name not in now] == []
    faults = {name: breaks(old, now[name]) for name, old in RELEASED["python"].items() if old is not None}
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("command", RELEASED["options"])
def test_commands_keep_their_arguments_and_flags(command):
    old, new = RELEASED["options"][command], surface.command_options()[command]
    for (before, *rest), (now, *same) in zip(old["arguments"], new["arguments"], strict=True):
        assert now in (before, -1) and same == rest  # -1 takes any number of values
    assert {flag: new["flags"].get(flag) for flag in old["flags"]} == old["flags"]
    assert [
        flag for flag, (_, needed, _) in new["flags"].items() if needed and flag not in old["flags"]
    ] == []


@pytest.mark.parametrize("command", RELEASED["json"])
def test_commands_keep_their_json_keys(command, cli, monkeypatch):
    monkeypatch.chdir(surface.ROOT)
    assert set(RELEASED["json"][command]) - surface.keys_of(cli(*command.split(), "--json").json) == set()
