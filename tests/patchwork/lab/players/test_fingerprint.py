"""What a resumed run notices of a player."""

import json
import os
import subprocess
import sys
import threading

import pytest

from quiltsolve.patchwork.lab.players.fingerprint import of_function, of_program
from quiltsolve.patchwork.lab.players.functions import find_function

HEAD = """
import dataclasses, enum, functools, os, pathlib, re, types
import numpy as np
from random import choice
from quiltsolve.patchwork import best_move, player
"""
# In each, VALUE stands for what changes.
BOTS = {
    "a constant": "def bot(game): return game.legal_moves()[VALUE]",
    "a dict": "W = {'a': [VALUE]}\ndef bot(game): return choice(W['a'])",
    "a set": "W = {'a', 'b', 'c', 'dVALUE'}\ndef bot(game): return W, game in {'x', 'y', 'z'}",
    "an array": "W = np.zeros(5000)\nW[2500] = VALUE\ndef bot(game): return np.exp(W)",
    "a comprehension": "W = [VALUE]\ndef bot(game): return [W for _ in game]",
    "a callee": "def a(n): return bot(n) + b(n)\ndef b(n): return VALUE\ndef bot(game): return a(game)",
    "a cached callee": "@functools.cache\ndef a(): return VALUE\ndef bot(game): return a()",
    "a default": "def bot(game, *, w=[VALUE]): return w",
    "a partial": "bot = functools.partial(best_move, nodes=VALUE)",
    "a bot": "inner = player('random', seed=VALUE)\nbot = lambda game: inner(game)",
    "a method": "W = {1: VALUE}.get\ndef bot(game): return W(1)",
    "an object": "@dataclasses.dataclass\nclass B:\n w: list\n def __call__(self): ...\nbot = B([VALUE])",
    "a base": "class A:\n @staticmethod\n def f(): return VALUE\nclass B(A):\n def g(s): ...\nbot = B().g",
    "a property": "class B:\n @property\n def w(s): return VALUE\n def g(s): return s.w\nbot = B().g",
    "an enum": "class E(enum.Enum):\n A = VALUE\ndef bot(game): return E.A, re.I",
    "a generator of numbers": "R = np.random.default_rng(VALUE)\ndef bot(game): return R.random()",
    "a module": "import helper_VALUE as helper\ndef bot(game): return helper.f()",
    "a late import": "def bot(game):\n from late import f\n return f()",
    "a file": "pathlib.Path('w.txt').write_text('VALUE')\ndef bot(game): return open('w.txt').read()",
    "the environment": "os.environ['BOT_DEPTH'] = 'VALUE'\ndef bot(game): return os.environ['BOT_DEPTH']",
}
PRINT_ALL = """
import json, runpy, sys
from quiltsolve.patchwork.lab.players.fingerprint import of_function
sys.path.insert(0, ".")
print(json.dumps({name: of_function(runpy.run_path(name + ".py")["bot"]) for name in sys.argv[1:]}))
"""


def test_a_function_is_known_in_any_process_until_something_that_it_reaches_changes(tmp_path):
    def fingerprints(value, hash_seed):
        for name in (f"helper_{value}", "late"):
            (tmp_path / f"{name}.py").write_text(f"W = [{value}]\ndef f(): return W")
        for name, code in BOTS.items():
            (tmp_path / f"{name}.py").write_text(hash_seed * "\n" + HEAD + code.replace("VALUE", str(value)))
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONHASHSEED": str(hash_seed)}}
        return json.loads(subprocess.check_output([sys.executable, "-B", "-c", PRINT_ALL, *BOTS], **options))

    first, again, changed = fingerprints(1, 1), fingerprints(1, 2), fingerprints(2, 1)
    assert first == again
    assert [name for name in BOTS if not first[name] or first[name] == changed[name]] == []


def test_what_cannot_be_followed_has_no_fingerprint():
    lock = threading.Lock()
    for function in (lambda _: lock, lambda game: eval(game), lambda game: open(f"{game}.w")):
        assert of_function(function) is None


@pytest.mark.parametrize("changed", ["bot.py", "helper.py", "parts/deep.py", "weights.txt"])
@pytest.mark.parametrize("words", [[sys.executable, "bot.py"], [sys.executable, "-m", "bot"], ["./run"]])
def test_a_program_is_known_by_its_script_and_what_that_names(tmp_path, monkeypatch, words, changed):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parts").mkdir()
    files = {"run": "#!/bin/sh\npython bot.py", "bot.py": "import helper\nfrom parts import deep"}
    files |= {
        "helper.py": "open('weights.txt')",
        "parts/__init__.py": "",
        "parts/deep.py": "",
        "weights.txt": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    before = of_program(words)
    (tmp_path / "unrelated.py").touch()
    assert before and of_program(words) == before
    (tmp_path / changed).write_text(files[changed] + "\n#")
    assert of_program(words) not in (before, None)


def test_a_command_that_names_no_file_has_no_fingerprint():
    assert of_program([sys.executable, "-m", "somewhere.installed"]) is None


def test_a_function_is_found_in_a_module():
    assert find_function("os.path:basename") is os.path.basename
